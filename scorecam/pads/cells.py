"""How a pad's cells, rows and columns are named, and what a cell can hold besides a number."""

import re
import string
from typing import NamedTuple

STROKE, NOTHING, UNKNOWN = "-", "", "?"
"""The texts for a dash or cross (no points), an empty cell, and a number that was not read."""
MOST_ROWS, MOST_COLUMNS = 200, 52
ROW, COLUMN = 0, 1
"""The axes, as indices into a `GridPlace`."""

_LETTERS = [*string.ascii_uppercase, *(f"A{letter}" for letter in string.ascii_uppercase)]


class GridPlace(NamedTuple):
    row: int
    column: int

    @property
    def name(self) -> str:
        """Its name as in a spreadsheet: row 2, column 1 is `B3`."""
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def named(cls, name: str) -> "GridPlace | None":
        parts = re.fullmatch(r"([A-Z]+)(\d+)", name.strip().upper())
        column, row = map(GridLine.named, parts.groups()) if parts else (None, None)
        return cls(row.number, column.number) if row and column else None


class GridLine(NamedTuple):
    """A whole row or column, counted from 0."""

    axis: int
    number: int

    @property
    def name(self) -> str:
        return column_name(self.number) if self.axis == COLUMN else str(self.number + 1)

    @classmethod
    def named(cls, name: str) -> "GridLine | None":
        """`3` is a row, and `C` a column."""
        if (name := name.strip().upper()) in _LETTERS:
            return cls(COLUMN, _LETTERS.index(name))
        is_a_row = re.fullmatch(r"[1-9][0-9]{0,2}", name) and int(name) <= MOST_ROWS
        return cls(ROW, int(name) - 1) if is_a_row else None


def column_name(column: int) -> str:
    return _LETTERS[column]


def value_of(text: str) -> float | None:
    """The number in a text: an `int` if whole, 0 for a stroke or blank, and None if unknown."""
    if text in (STROKE, NOTHING, UNKNOWN):
        return None if text == UNKNOWN else 0
    return float(text) if "." in text else int(text)


def exact(points: float) -> float:
    """Rounds away floating-point error, and gives an `int` for a whole number."""
    return int(rounded) if (rounded := round(points, 2)) == int(rounded) else rounded


def is_a_number(text: str) -> bool:
    return text not in (STROKE, NOTHING, UNKNOWN)
