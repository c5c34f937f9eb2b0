"""The open grid of cards, and its lines."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from scorecam.core.reading import Flaw, Reading
from scorecam.core.squaregrid import DOWN, RIGHT, Line, Place, run, top_left
from scorecam.games.iota.cards import Card

LOT = 4
"""The longest line."""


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
