"""Aligns one table with the next, which may have been photographed from another side."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from scorecam.core.reading import P, Reading
from scorecam.core.squaregrid import Place
from scorecam.games.square.table import SquareTable

_MOST_TRIED = 12
_FEW_PIECES = 3
"""A table this small may share no piece with the next: its wilds may have been swapped."""


@dataclass(frozen=True)
class Overlap(Generic[P]):
    """`before`, turned by `quarters` and moved by `shift`, lies on `after`.

    `wild` is the piece that a player may swap for another, if the game has one.
    """

    before: SquareTable[P]
    after: SquareTable[P]
    wild: P | None
    quarters: int
    shift: Place

    def moved(self, place: Place) -> Place:
        return place.turned(self.quarters).plus(self.shift)

    @cached_property
    def earlier(self) -> Mapping[Place, Reading[P]]:
        """What lay in each of `after`'s places."""
        return {self.moved(place): reading for place, reading in self.before.readings.items()}

    @cached_property
    def swapped(self) -> list[Place]:
        if self.wild is None:
            return []
        now = self.after.readings
        wilds = (at for at, was in self.earlier.items() if was.piece == self.wild and at in now)
        return sorted(at for at in wilds if now[at].named and self.wild not in now[at].named)

    @cached_property
    def disturbed(self) -> list[Place]:
        """Where a piece has gone, or has clearly become another."""
        now = self.after.readings
        changed = (at for at, was in self.earlier.items() if at not in now or _differ(was, now[at]))
        return sorted(set(changed) - set(self.swapped))

    @cached_property
    def added(self) -> list[Place]:
        """The cells with a new piece. One that was only moved is not new."""
        gone = {self.earlier[at].piece for at in self.disturbed} - {None}
        new = (at for at in self.after.readings if at not in self.earlier)
        return sorted(at for at in new if self.after.readings[at].piece not in gone)

    def settled(self) -> SquareTable[P]:
        """`after`, with its doubts settled by `before`, except where a wild lay before."""
        readings = dict(self.after.readings)
        for place, was in self.earlier.items():
            now = readings.get(place)
            if now and now.doubtful and was.sure not in (None, self.wild) and not _differ(was, now):
                readings[place] = was
        return SquareTable(readings, self.after.unseen)


def _differ(first: Reading[P], second: Reading[P]) -> bool:
    if first == second:
        return False
    if any(reading.doubtful and not reading.rivals for reading in (first, second)):
        return False
    return not set(first.named) & set(second.named)


def overlaps(before: SquareTable[P], after: SquareTable[P], wild: P | None) -> list[Overlap[P]]:
    """The alignments that disturb the fewest pieces. There is always at least one."""
    tried = [Overlap(before, after, wild, *way) for way in _ways(before, after, wild)]
    fewest = min(len(overlap.disturbed) for overlap in tried)
    return [overlap for overlap in tried if len(overlap.disturbed) == fewest]


def _ways(before: SquareTable[P], after: SquareTable[P], wild: P | None) -> list[tuple[int, Place]]:
    """The quarter turns and shifts worth trying. Each piece on both tables votes for four."""
    holders = defaultdict(list)
    for place, piece in after.pieces.items():
        holders[piece].append(place)
    votes = Counter(
        (quarters, to.minus(start.turned(quarters)))
        for start, piece in before.pieces.items()
        for to in holders[piece]
        for quarters in range(4)
    )
    if not votes or len(before.readings) <= _FEW_PIECES:
        start, places = min(before.readings), sorted(after.readings)
        anywhere = ((q, to.minus(start.turned(q))) for q in range(4) for to in places)
        return list(dict.fromkeys([*anywhere, *votes]))
    # Wilds and doubtful pieces cast no votes, so the best alignment may lack that many.
    silent = sum(r.sure in (None, wild) for t in (before, after) for r in t.readings.values())
    enough = max(votes.values()) - silent
    return [way for way, count in votes.most_common(_MOST_TRIED) if count >= enough]
