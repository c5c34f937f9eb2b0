"""The text form of hex boards: a line for each column."""

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from scorecam.core.hexgrid import Hex, gaps
from scorecam.core.reading import Reading, parse_reading
from scorecam.core.results import RefusalError
from scorecam.core.textform import Line
from scorecam.core.words import listed, quoted, reason, say, term
from scorecam.games.hex.board import Board, Cell, Part
from scorecam.games.hex.tiles import Tile, TileSet, tokens, typed_symbol

GAP = "o"
NO_CELL = "-"

_MOST_ENTRIES = 100
"""In a free outline. Four times what an Orchid has, and still quick to score."""

_LABELLED = re.compile(r'(?:column )?([a-z])(?:\s*[:=)]|\.(?=\s)|[\s,;"])(.*)', re.IGNORECASE)
_TILE_LIKE = re.compile(r"(\d{3,5}|\d\d?[-/.]\d\d?[-/.]\d\d?)([sm!?|].*)?|[.?]", re.IGNORECASE)


class Column(NamedTuple):
    line: Line
    tokens: list[str]


def _column(line: Line) -> tuple[str | None, list[str]] | None:
    """A line's letter, if it has one, and its cells. None if it is no column."""
    labelled = _LABELLED.fullmatch(line.text)
    cells = tokens(labelled[2] if labelled else line.text)
    tiles = sum(bool(_TILE_LIKE.fullmatch(cell)) for cell in cells)
    numeric = all(re.search(r"\d", cell) for cell in cells)
    if labelled and (2 * tiles >= len(cells) or numeric or line.text[1] == ":"):
        return labelled[1].upper(), cells
    return (None, cells) if tiles > 1 and 2 * tiles > len(cells) else None


def familiarity(lines: Sequence[Line], tiles: TileSet, letters: str, most: int) -> int:
    """The number of these tiles in these columns, up to the `most` that a state holds."""
    count = 0
    for letter, cells in filter(None, map(_column, lines)):
        for cell in cells if letter is None or letter in letters else ():
            if (named := _tiles_named(cell, tiles)) is not None:
                count += bool(named or letter)  # a row of dots alone may be any game's
    return min(count, most)


@lru_cache(1024)
def _tiles_named(cell: str, tiles: TileSet) -> int | None:
    """None if it is no cell. Cached, since each piece of a grid's game is asked on every table."""
    try:
        return len(parse_reading(cell, tiles.parse).named)
    except ValueError:
        return None


def columns(lines: Sequence[Line]) -> dict[str, Column]:
    """By letter; lines without one take the next. Whatever precedes the first is a title."""
    found: dict[str, Column] = {}
    for line in itertools.dropwhile(lambda line: _column(line) is None, lines):
        if (column := _column(line)) is None:
            raise line.mistake(
                say("{text} is not a column; start a comment with #", text=quoted(line.text))
            )
        letter = column[0] or ascii_uppercase[len(found) % len(ascii_uppercase)]
        if letter in found:
            raise line.mistake(
                say("a second column {letter}; put --- between two states", letter=letter)
            )
        found[letter] = Column(line, column[1])
    if not found:
        raise RefusalError(
            "bad-state", say("there are no columns of tiles, such as `A: 928 164 963`")
        )
    return found


def fit(typed: Mapping[str, Column], parts: Sequence[Part]) -> dict[Cell, tuple[Line, str]]:
    """Pairs the cells of hexagonal boards with what was typed for them."""
    cells = [cell for part in parts for cell in part.cells()]
    wanted = {letter: list(run) for letter, run in itertools.groupby(cells, lambda c: c.name[0])}
    for letter, (line, entries) in typed.items():
        if letter not in wanted:
            raise line.mistake(
                say(
                    "there is no column {letter}; the columns are {wanted}",
                    letter=letter,
                    wanted=listed(wanted),
                )
            )
        if len(entries) != len(wanted[letter]):
            counts = say(
                "column {letter} has {count} cells, not {other}",
                letter=letter,
                count=len(wanted[letter]),
                other=len(entries),
            )
            first_odd = f"{letter}{min(len(entries), len(wanted[letter])) + 1}"
            raise line.mistake(say("{counts}; write . for an empty cell", counts=counts), first_odd)
    if missing := [letter for letter in wanted if letter not in typed]:
        last = max(column.line for column in typed.values())
        raise last.mistake(say("the state ends without column {missing}", missing=listed(missing)))
    return {
        cell: (typed[letter].line, token)
        for letter, run in wanted.items()
        for cell, token in zip(run, typed[letter].tokens, strict=True)
    }


def fit_outline(typed: Mapping[str, Column], part: Part) -> dict[Cell, tuple[Line, str]]:
    """The same for a free outline, whose columns are centred on one another."""
    placed: dict[Hex, tuple[Line, str]] = {}
    entered = 0
    parity = len(typed[min(typed)].tokens)
    for q, (letter, (line, entries)) in enumerate(sorted(typed.items())):
        if letter != ascii_uppercase[q]:
            raise line.mistake(
                say(
                    "column {previous} is missing before column {letter}",
                    previous=ascii_uppercase[q],
                    letter=letter,
                )
            )
        if (len(entries) + q - parity) % 2:
            raise line.mistake(
                say(
                    "column {letter} does not mesh with the one before, "
                    "whose length must differ by an odd number; write {gap} for an empty orchid, "
                    "and {no_cell} for no cell",
                    letter=letter,
                    gap=GAP,
                    no_cell=NO_CELL,
                )
            )
        if (entered := entered + len(entries)) > _MOST_ENTRIES:
            raise line.mistake(
                say("these are far more cells than the {part} has", part=term(part.name))
            )
        top = (parity - len(entries) - q) // 2
        cells = [(Hex(q, top + n), token) for n, token in enumerate(entries)]
        placed |= {at: (line, t) for at, t in cells if t.lower() not in (GAP, NO_CELL)}
    if not placed:
        raise RefusalError("bad-state", say("the columns hold no tiles"))
    return {cell: placed[cell.place] for cell in part.cells(placed)}


def parse_cells(typed: Mapping[Cell, tuple[Line, str]], tiles: TileSet) -> Board:
    readings: dict[Cell, Reading[Tile]] = {}
    for cell, (line, token) in typed.items():
        try:
            readings[cell] = parse_reading(token, tiles.parse)
        except ValueError as error:
            raise line.mistake(reason(error), cell.name) from None
    symbols = {cell: s for cell, (_, token) in typed.items() if (s := typed_symbol(token))}
    return Board(readings, symbols)


def write(cells: Sequence[Cell], spell: Callable[[Cell], str]) -> str:
    """The columns of one board, padded where needed so that they centre on one another."""
    by_place = {cell.place: cell for cell in cells}
    texts = dict.fromkeys(gaps(by_place), GAP) | {at: spell(cell) for at, cell in by_place.items()}
    heights = [2 * place.r + place.q for place in texts]  # in half tiles
    middle = (min(heights) + max(heights)) // 2
    first = min(by_place)
    rows = []
    for q, column in itertools.groupby(sorted(texts), lambda place: place.q):
        reach = max(abs(2 * place.r + q - middle) for place in column)
        top = (middle - reach - q) // 2
        entries = [texts.get(Hex(q, top + n), NO_CELL) for n in range(reach + 1)]
        letter = chr(ord(by_place[first].name[0]) + q - first.q)
        rows.append(f"{letter}: {' '.join(entries)}\n")
    return "".join(rows)
