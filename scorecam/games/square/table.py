"""The state of a square-grid game: the pieces on the table, and their lines."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

from scorecam.core.reading import Flaw, P, Reading
from scorecam.core.results import Problem
from scorecam.core.squaregrid import DOWN, RIGHT, Place, SquareLine, names, run, top_left
from scorecam.core.words import listed, say


@dataclass(frozen=True)
class SquareTable(Generic[P]):
    """`readings` has the occupied cells only. A table without pieces stands for a pass.

    `unseen` has the cells beside the pieces that the photo did not show. They may hold more.
    """

    readings: Mapping[Place, Reading[P]]
    unseen: Mapping[Place, Flaw] = field(default_factory=dict)

    @cached_property
    def pieces(self) -> dict[Place, P]:
        """As read, without the unreadable ones."""
        return {place: r.piece for place, r in self.readings.items() if r.piece}

    @cached_property
    def lines(self) -> list[SquareLine]:
        places, found = self.readings, []
        for step in (RIGHT, DOWN):
            starts = (at for at in sorted(places) if at.minus(step) not in places)
            found += [run(places, at, step) for at in starts if at.plus(step) in places]
        return found

    def through(self, places: Collection[Place]) -> list[SquareLine]:
        return [line for line in self.lines if any(place in places for place in line)]

    def but(self, place: Place, reading: Reading[P]) -> "SquareTable[P]":
        """A copy with one cell changed. A piece above or left of A1 shifts all the others."""
        corner = top_left([place, Place(0, 0)])
        readings = {at.minus(corner): r for at, r in {**self.readings, place: reading}.items()}
        unseen = {at.minus(corner): flaw for at, flaw in self.unseen.items() if at != place}
        return SquareTable({at: r for at, r in readings.items() if not r.empty}, unseen)


def unseen_problems(table: SquareTable[P]) -> Iterator[Problem]:
    def beside(flaw: Flaw) -> tuple[str, ...]:
        places = (place for place, why in table.unseen.items() if why == flaw)
        return names(sorted({at for p in places for at in p.neighbours() if at in table.readings}))

    if cells := beside("covered"):
        message = say(
            "something hides the table beside {cells}, where a piece may lie", cells=listed(cells)
        )
        yield Problem("hidden-place", message, cells)
    if cells := beside("cut-off"):
        message = say(
            "the grid may go on beyond the photo's edge at {cells}; step back a little",
            cells=listed(cells),
        )
        yield Problem("cut-off", message, cells)
