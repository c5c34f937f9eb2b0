"""How a pad's cells are named, and what they can hold besides a number."""

import re
import string
from typing import NamedTuple

STROKE, NOTHING, UNKNOWN = "-", "", "?"
MOST_ROWS, MOST_COLUMNS = 200, 52

_LETTERS = [*string.ascii_uppercase, *(f"A{letter}" for letter in string.ascii_uppercase)]


class Place(NamedTuple):
    row: int
    column: int

    @property
    def name(self) -> str:
        """As in a spreadsheet."""
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def named(cls, name: str) -> "Place | None":
        parts = re.fullmatch(r"([A-Z]+)([1-9]\d{0,2})", name.strip().upper())
        known = parts and parts[1] in _LETTERS and int(parts[2]) <= MOST_ROWS
        return cls(int(parts[2]) - 1, _LETTERS.index(parts[1])) if parts and known else None


def column_name(column: int) -> str:
    return _LETTERS[column]


def value_of(text: str) -> int | None:
    return None if text == UNKNOWN else 0 if text in (STROKE, NOTHING) else int(text)
