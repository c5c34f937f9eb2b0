"""IOTA's text form: a line for each row of the grid, or the word `pass`."""

import itertools
import re
from collections.abc import Sequence

from scorecam.games.iota.cards import card_named, parse_card
from scorecam.games.iota.table import Place, Table
from scorecam.games.reading import parse_reading
from scorecam.games.textform import Line
from scorecam.games.words import quoted
from scorecam.results import RefusalError

PASS = "pass"
LONGEST_SIDE = 70
"""Rows or columns. Even all 66 cards in a staircase need fewer."""

_EMPTY = re.compile(r"[-._]*")
_DELIMITER = re.compile("[,;\t]")


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,;\"']+", re.sub(r"\s*\|\s*", "|", " ".join(text.split())))


def _cards_in(line: Line) -> int:
    return sum(bool(card_named(re.split(r"[|?!]", token)[0])) for token in tokens(line.text))


def _is_row(line: Line) -> bool:
    cells = tokens(line.text)
    marks = sum(bool(_EMPTY.fullmatch(cell)) or cell == "?" for cell in cells)
    return 2 * (_cards_in(line) + marks) >= len(cells)


def _is_pass(lines: Sequence[Line]) -> bool:
    return [line.text.lower() for line in lines] == [PASS]


def familiarity(lines: Sequence[Line]) -> int:
    return _is_pass(lines) + sum(map(_cards_in, filter(_is_row, lines[: 2 * LONGEST_SIDE])))


def parse(lines: Sequence[Line]) -> Table:
    """Whatever precedes the first row is a title."""
    if _is_pass(lines):
        return Table({})
    rows = list(itertools.dropwhile(lambda line: not _is_row(line) and not _cards_in(line), lines))
    if rows and not _is_row(rows[0]) and ":" in rows[0].text:
        del rows[0]  # a title that names cards, such as `Anna played: Rc3`
    readings = {}
    for y, (line, cells) in enumerate(zip(rows, _cells(rows), strict=True)):
        for x, token in enumerate(cells):
            if max(x, y) >= LONGEST_SIDE:
                raise line.mistake(f"a grid has at most {LONGEST_SIDE} rows and columns")
            try:
                if not _EMPTY.fullmatch(token):
                    readings[Place(x, y)] = parse_reading(token.replace("!", ""), parse_card)
            except ValueError as error:
                raise line.mistake(str(error), Place(x, y).name) from None
    if not readings:
        raise RefusalError("bad-state", "there are no rows of cards, such as `Rt2 Bp2 . Ys2`")
    return Table(readings)


def _cells(rows: Sequence[Line]) -> list[list[str]]:
    """A spreadsheet leaves empty cells blank, where a person writes a dot."""
    loose = [tokens(line.text) for line in rows]
    dotted = any(_EMPTY.fullmatch(cell) for cells in loose for cell in cells)
    strict = [
        [tokens(field) for field in _DELIMITER.split(line.indent + line.text)] for line in rows
    ]
    if not dotted and all(len(field) < 2 for fields in strict for field in fields):
        cells = [["".join(field) for field in fields] for fields in strict]
        spaced = len({line.indent for line in rows if not _DELIMITER.search(line.indent)}) > 1
    else:
        cells = loose
        spaced = len(set(map(len, loose))) > 1 and len({line.indent for line in rows}) > 1
    if spaced:
        line = max(rows, key=lambda line: len(line.indent))
        raise line.mistake(f"write . for each empty cell before {quoted(line.text)}")
    return cells


def write(table: Table) -> str:
    if not table.readings:
        return f"{PASS}\n"
    texts = {place: reading.written(str) for place, reading in table.readings.items()}
    columns, rows = (range(max(axis) + 1) for axis in zip(*texts, strict=True))
    widths = [max(3, *(len(texts.get(Place(x, y), "")) for y in rows)) for x in columns]
    lines = (" ".join(texts.get(Place(x, y), ".").ljust(widths[x]) for x in columns) for y in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)
