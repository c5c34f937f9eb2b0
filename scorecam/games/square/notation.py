"""The text form of a square grid: a line for each row of the grid, or the word `pass`."""

import itertools
import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Generic

from scorecam.core.reading import P, parse_reading
from scorecam.core.results import RefusalError
from scorecam.core.squaregrid import Place
from scorecam.core.textform import PASS, Line, is_pass
from scorecam.core.words import joined, quoted, say
from scorecam.games.square.table import SquareTable

LONGEST_SIDE = 70
"""Rows or columns. A real grid of a hundred pieces needs fewer than half as many."""

_TOO_LARGE = say("a grid has at most {longest_side} rows and columns", longest_side=LONGEST_SIDE)
_EMPTY = re.compile(r"[-._]*")
_DELIMITER = re.compile("[,;\t]")
_BLANK_FIELD = re.compile(r'[,;\t][ "]*[,;\t]')
_WIDE_GAP = re.compile(" {4,}")


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,;\"']+", re.sub(r"\s*\|\s*", "|", " ".join(text.split())))


@dataclass(frozen=True)
class GridNotation(Generic[P]):
    """Parses a grid of one game's pieces. A piece is written as its `str`.

    `piece_named` gives None for a text that is no piece, where `parse_piece` raises `ValueError`.
    `is_mistyped` says whether a text is nearly a piece's.
    `attribute_words` are such as `red`. `no_rows` is the message for an empty input.
    """

    piece_named: Callable[[str], P | None]
    parse_piece: Callable[[str], P]
    is_mistyped: Callable[[str], bool]
    attribute_words: Set[str]
    no_rows: str

    def familiarity(self, lines: Sequence[Line]) -> int:
        rows = filter(self._is_row, lines[: 2 * LONGEST_SIDE])
        return is_pass(lines) + sum(map(self._pieces_in, rows))

    def parse(self, lines: Sequence[Line]) -> SquareTable[P]:
        """Whatever precedes the first row is a title."""
        if is_pass(lines):
            return SquareTable({})
        rows = list(itertools.dropwhile(self._is_title, lines))
        if rows and not self._is_row(rows[0]) and self._has_a_heading(rows[0]):
            del rows[0]
        if len(rows) > LONGEST_SIDE:
            raise rows[LONGEST_SIDE].mistake(_TOO_LARGE)
        readings = {}
        for y, (line, cells) in enumerate(zip(rows, _cells(rows), strict=True)):
            for x, token in enumerate(cells):
                if x >= LONGEST_SIDE:
                    raise line.mistake(_TOO_LARGE)
                if _EMPTY.fullmatch(token):
                    continue
                try:
                    readings[Place(x, y)] = parse_reading(token.replace("!", ""), self.parse_piece)
                except ValueError as error:
                    may_be_a_title = not y and not self._pieces_in(line)
                    message = joined("; ", [error, *[say("begin a title with #")] * may_be_a_title])
                    raise line.mistake(message, Place(x, y).name) from None
        if not readings:
            raise RefusalError("bad-state", self.no_rows)
        return SquareTable(readings)

    def _pieces_in(self, line: Line) -> int:
        cells = (cell for cell in tokens(line.text) if cell != ".")
        return sum(bool(self.piece_named(re.split(r"[|?!]", cell)[0])) for cell in cells)

    def _is_row(self, line: Line) -> bool:
        cells = tokens(line.text)
        marks = sum(bool(_EMPTY.fullmatch(cell)) or cell == "?" for cell in cells)
        return 2 * (self._pieces_in(line) + marks) >= len(cells)

    def _is_title(self, line: Line) -> bool:
        """A row of mistyped pieces is no title, since skipping it would lose them silently."""
        words = [word.rstrip(":") for word in tokens(line.text) if not _EMPTY.fullmatch(word)]
        meant = [
            self.is_mistyped(word) or self._spells_out(word) for word in words if not word.isdigit()
        ]
        return not ((meant and all(meant)) or self._is_row(line) or self._pieces_in(line))

    def _spells_out(self, word: str) -> bool:
        """Whether it may be part of a piece in words, as in `B circle` or `bluec`."""
        return len(word) == 1 or not self.attribute_words.isdisjoint(
            [word.casefold(), word.casefold()[:-1]]
        )

    def _has_a_heading(self, line: Line) -> bool:
        """Whether it is a title that names pieces, such as `Anna played: Rc3`."""
        heading, colon, _ = line.text.partition(":")
        return bool(colon) and not self.piece_named(heading.strip())


def _cells(rows: Sequence[Line]) -> list[list[str]]:
    """A spreadsheet leaves empty cells blank, where a person writes a dot."""
    loose = [tokens(line.text) for line in rows]
    for line, cells in zip(rows, loose, strict=True):
        if len(cells) > LONGEST_SIDE:
            raise line.mistake(_TOO_LARGE)
    dotted = any(_EMPTY.fullmatch(cell) for cells in loose for cell in cells)
    fielded = [list(map(tokens, _DELIMITER.split(line.indent + line.text))) for line in rows]
    if not dotted and all(len(field) < 2 for fields in fielded for field in fields):
        _check_indents([line for line in rows if not _DELIMITER.search(line.indent)])
        return [["".join(field) for field in fields] for fields in fielded]
    if not dotted or len(set(map(len, loose))) > 1:
        _check_indents(rows)
        for line in rows:
            if _has_hole(line, rows):
                raise line.mistake(
                    say("write . for each empty cell in {text}", text=quoted(line.text))
                )
    return loose


def _check_indents(rows: Sequence[Line]) -> None:
    if len({line.indent.replace('"', "") for line in rows}) > 1:
        line = max(rows, key=lambda line: len(line.indent))
        raise line.mistake(say("write . for each empty cell before {text}", text=quoted(line.text)))


def _has_hole(line: Line, rows: Sequence[Line]) -> bool:
    """Whether it has a blank field, or leaves room for a cell of another row."""
    cells = [cell.span() for row in rows for cell in re.finditer(r"\S+", row.text)]
    gaps = [gap.span() for gap in _WIDE_GAP.finditer(line.text)]
    room = any(left <= start and end <= right for left, right in gaps for start, end in cells)
    return room or bool(_BLANK_FIELD.search(line.text))


def write(table: SquareTable[P]) -> str:
    if not table.readings:
        return f"{PASS}\n"
    texts: dict[tuple[int, int], str] = {at: r.written(str) for at, r in table.readings.items()}
    columns, rows = (range(max(axis) + 1) for axis in zip(*texts, strict=True))
    widths = [max(3, *(len(texts.get((x, y), "")) for y in rows)) for x in columns]
    lines = (" ".join(texts.get((x, y), ".").ljust(widths[x]) for x in columns) for y in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)
