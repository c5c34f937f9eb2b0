"""Cells and lines of a grid of flat-topped hexagons."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from math import sqrt
from typing import NamedTuple


class Direction(IntEnum):
    """The three stripes, in the order in which a tile's numbers are written."""

    VERTICAL = 0
    RISING = 1
    FALLING = 2


class Hex(NamedTuple):
    """A cell in axial coordinates: `q` is its column, and `r` grows down the column."""

    q: int
    r: int

    @property
    def centre(self) -> tuple[float, float]:
        """x to the right and y down, in tile heights."""
        return self.q * sqrt(3) / 2, self.r + self.q / 2

    def plus(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def neighbours(self) -> list["Hex"]:
        return [self.plus(step) for step in _AROUND]

    def distance(self, other: "Hex") -> int:
        q, r = self.minus(other)
        return max(abs(q), abs(r), abs(q + r))


ORIGIN = Hex(0, 0)
STEPS = {Direction.VERTICAL: Hex(0, 1), Direction.RISING: Hex(1, -1), Direction.FALLING: Hex(1, 0)}
_AROUND = (Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0))


class HexLine(NamedTuple):
    """The cells from edge to edge, top to bottom or left to right."""

    direction: Direction
    cells: tuple[Hex, ...]


@lru_cache
def hexagon(radius: int) -> tuple[Hex, ...]:
    """The cells within `radius` of the origin, column by column."""
    span = range(-radius, radius + 1)
    return tuple(Hex(q, r) for q in span for r in span if abs(q + r) <= radius)


@lru_cache
def lines(cells: frozenset[Hex]) -> tuple[HexLine, ...]:
    """Every line of two or more of these cells. A line passes over gaps."""
    found: list[HexLine] = []
    for direction in Direction:
        tracks: dict[int, list[Hex]] = defaultdict(list)
        for cell in sorted(cells):
            tracks[(cell.q, cell.q + cell.r, cell.r)[direction]].append(cell)
        found += [HexLine(direction, tuple(t)) for _, t in sorted(tracks.items()) if len(t) > 1]
    return tuple(found)


def gaps(cells: Iterable[Hex]) -> set[Hex]:
    """The places that some line of these cells passes over."""
    held = frozenset(cells)
    passed = set()
    for direction, run in lines(held):
        place = run[0]
        while place != run[-1]:
            place = place.plus(STEPS[direction])
            passed.add(place)
    return passed - held


def rim(cells: Iterable[Hex]) -> set[Hex]:
    """The places that touch these cells from outside."""
    held = set(cells)
    return {beside for cell in held for beside in cell.neighbours()} - held
