"""The open grid of cards, its lines, and the names of its cells."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from scorecam.core.reading import Flaw, Reading
from scorecam.games.iota.cards import Card

LOT = 4
"""The longest line."""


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
Line: TypeAlias = tuple[Place, ...]


@dataclass(frozen=True)
class Table:
    """No reading is empty. A table without cards stands for a pass.

    Its photo did not show the `unseen` places beside its cards, so they may hold more.
    """

    readings: Mapping[Place, Reading[Card]]
    unseen: Mapping[Place, Flaw] = field(default_factory=dict)

    @cached_property
    def cards(self) -> dict[Place, Card]:
        """As read, without the unreadable ones."""
        return {place: r.piece for place, r in self.readings.items() if r.piece}

    @cached_property
    def lines(self) -> list[Line]:
        places, found = self.readings, []
        for step in (RIGHT, DOWN):
            starts = (at for at in sorted(places) if at.minus(step) not in places)
            found += [run(places, at, step) for at in starts if at.plus(step) in places]
        return found

    def through(self, places: Collection[Place]) -> list[Line]:
        return [line for line in self.lines if any(place in places for place in line)]

    def but(self, place: Place, reading: Reading[Card]) -> "Table":
        """A card beyond the first row or column moves the others on."""
        corner = top_left([place, Place(0, 0)])
        readings = {at.minus(corner): r for at, r in {**self.readings, place: reading}.items()}
        unseen = {at.minus(corner): flaw for at, flaw in self.unseen.items() if at != place}
        return Table({at: r for at, r in readings.items() if not r.empty}, unseen)


def run(places: Collection[Place], start: Place, step: Place) -> Line:
    """The unbroken row or column of `places` that holds `start`."""
    while start.minus(step) in places:
        start = start.minus(step)
    line = [start]
    while line[-1].plus(step) in places:
        line.append(line[-1].plus(step))
    return tuple(line)


def islands(places: Collection[Place]) -> list[set[Place]]:
    """The groups of places that touch, the largest first."""
    left, found = set(places), []
    while left:
        island, edge = set[Place](), {min(left)}
        while edge:
            island |= edge
            left -= edge
            edge = {beside for place in edge for beside in place.neighbours()} & left
        found.append(island)
    return sorted(found, key=len, reverse=True)


def top_left(places: Sequence[Place]) -> Place:
    return Place(min(place.x for place in places), min(place.y for place in places))


def names(places: Iterable[Place]) -> tuple[str, ...]:
    return tuple(place.name for place in places)


def span(line: Sequence[Place]) -> str:
    return f"{line[0].name}-{line[-1].name}"
