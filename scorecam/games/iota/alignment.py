"""Lays one table over the next, which may have been seen from another side."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from scorecam.core.reading import Reading
from scorecam.core.squaregrid import Place
from scorecam.games.iota.cards import WILD, Card
from scorecam.games.iota.table import Table

_MOST_TRIED = 12
_FEW_CARDS = 3
"""A table this small may share no card with the next: its wilds may have been swapped."""


@dataclass(frozen=True)
class Overlap:
    """`before`, turned by `quarters` and moved by `shift`, lies on `after`."""

    before: Table
    after: Table
    quarters: int
    shift: Place

    def moved(self, place: Place) -> Place:
        return place.turned(self.quarters).plus(self.shift)

    @cached_property
    def earlier(self) -> Mapping[Place, Reading[Card]]:
        """What lay in each of `after`'s places."""
        return {self.moved(place): reading for place, reading in self.before.readings.items()}

    @cached_property
    def swapped(self) -> list[Place]:
        now = self.after.readings
        wilds = (at for at, was in self.earlier.items() if was.piece == WILD and at in now)
        return sorted(at for at in wilds if now[at].named and WILD not in now[at].named)

    @cached_property
    def disturbed(self) -> list[Place]:
        """Where a card has gone, or has clearly become another."""
        now = self.after.readings
        changed = (at for at, was in self.earlier.items() if at not in now or _differ(was, now[at]))
        return sorted(set(changed) - set(self.swapped))

    @cached_property
    def added(self) -> list[Place]:
        """Without the cards that were only moved."""
        gone = {self.earlier[at].piece for at in self.disturbed} - {None}
        new = (at for at in self.after.readings if at not in self.earlier)
        return sorted(at for at in new if self.after.readings[at].piece not in gone)

    def settled(self) -> Table:
        """`after`, with the doubts closed that `before` answers. A wild may have been swapped."""
        readings = dict(self.after.readings)
        for place, was in self.earlier.items():
            now = readings.get(place)
            if now and now.doubtful and was.sure not in (None, WILD) and not _differ(was, now):
                readings[place] = was
        return Table(readings, self.after.unseen)


def _differ(first: Reading[Card], second: Reading[Card]) -> bool:
    if first == second:
        return False
    if any(reading.doubtful and not reading.rivals for reading in (first, second)):
        return False
    return not set(first.named) & set(second.named)


def overlaps(before: Table, after: Table) -> list[Overlap]:
    """Those that disturb the fewest cards. There is always at least one."""
    tried = [Overlap(before, after, *way) for way in _ways(before, after)]
    fewest = min(len(overlap.disturbed) for overlap in tried)
    return [overlap for overlap in tried if len(overlap.disturbed) == fewest]


def _ways(before: Table, after: Table) -> list[tuple[int, Place]]:
    """The quarter turns and shifts worth trying. Each card on both tables votes for four."""
    holders = defaultdict(list)
    for place, card in after.cards.items():
        holders[card].append(place)
    votes = Counter(
        (quarters, to.minus(start.turned(quarters)))
        for start, card in before.cards.items()
        for to in holders[card]
        for quarters in range(4)
    )
    if not votes or len(before.readings) <= _FEW_CARDS:
        start, places = min(before.readings), sorted(after.readings)
        anywhere = ((q, to.minus(start.turned(q))) for q in range(4) for to in places)
        return list(dict.fromkeys([*anywhere, *votes]))
    # Only a wild or a doubt can lie well in a place without voting for it.
    silent = sum(r.sure in (None, WILD) for t in (before, after) for r in t.readings.values())
    enough = max(votes.values()) - silent
    return [way for way, count in votes.most_common(_MOST_TRIED) if count >= enough]
