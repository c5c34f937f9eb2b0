"""Cells and lines of an open grid of squares. Cells are named as in a spreadsheet: A1, B1, ..."""

import re
from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias


class Place(NamedTuple):
    """`x` grows to the right and `y` downwards, from 0, 0 in cell A1."""

    x: int
    y: int

    @property
    def name(self) -> str:
        laps, letter = divmod(self.x, len(ascii_uppercase))
        return f"{ascii_uppercase[laps - 1] if laps else ''}{ascii_uppercase[letter]}{self.y + 1}"

    @classmethod
    def named(cls, name: str) -> "Place | None":
        if not (parts := re.fullmatch(r"([A-C]?)([A-Z])([1-9]\d?)", name.upper())):
            return None
        laps = ascii_uppercase.index(parts[1]) + 1 if parts[1] else 0
        return cls(laps * len(ascii_uppercase) + ascii_uppercase.index(parts[2]), int(parts[3]) - 1)

    def plus(self, other: "Place") -> "Place":
        return Place(self.x + other.x, self.y + other.y)

    def minus(self, other: "Place") -> "Place":
        return Place(self.x - other.x, self.y - other.y)

    def turned(self, quarters: int) -> "Place":
        x, y = self
        return Place(*((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4])

    def neighbours(self) -> list["Place"]:
        x, y = self
        return [Place(x + 1, y), Place(x, y + 1), Place(x - 1, y), Place(x, y - 1)]


RIGHT, DOWN = Place(1, 0), Place(0, 1)
SquareLine: TypeAlias = tuple[Place, ...]


def run(places: Collection[Place], start: Place, step: Place) -> SquareLine:
    """The unbroken row or column of `places` that holds `start`."""
    while start.minus(step) in places:
        start = start.minus(step)
    line = [start]
    while line[-1].plus(step) in places:
        line.append(line[-1].plus(step))
    return tuple(line)


def top_left(places: Sequence[Place]) -> Place:
    return Place(min(place.x for place in places), min(place.y for place in places))


def names(places: Iterable[Place]) -> tuple[str, ...]:
    return tuple(place.name for place in places)


def span(line: Sequence[Place]) -> str:
    return f"{line[0].name}-{line[-1].name}"
