"""One colour across a round: whoever alone holds the most of a suit pays nothing for it."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorecam.core.claims import Slip
from scorecam.core.game import Player
from scorecam.core.reading import Reading
from scorecam.core.results import Item
from scorecam.core.words import say, some, term
from scorecam.games.thirteen.hands import Deck, Hand

PENALTY_POINTS = 2


class _Most:
    """The highest of the seats' counts, and the next, for the seat that holds the highest."""

    def __init__(self, counts: Sequence[int]) -> None:
        self._best = heapq.nlargest(2, ((count, seat) for seat, count in enumerate(counts)))

    def without(self, seat: int) -> int:
        return next((count for count, holder in self._best if holder != seat), 0)


@dataclass(frozen=True)
class Contest:
    """One colour's count for each of `names`. A missing hand's count is unreadable."""

    colour: str
    deck: Deck
    names: Sequence[str]
    counts: Sequence[Reading[int]]

    @classmethod
    def among(cls, players: Sequence[Player[Hand]], colour: str, deck: Deck) -> "Contest":
        counts = [_count(player, colour) for player in players]
        return cls(colour, deck, [player.name for player in players], counts)

    @property
    def rate(self) -> int:
        return PENALTY_POINTS if self.colour == self.deck.penalty else 1

    def read(self, seat: int) -> int:
        return self.counts[seat].piece or 0

    @property
    def seats(self) -> range:
        return range(len(self.counts))

    @cached_property
    def held(self) -> int:
        """The fewest cards that all the hands hold together."""
        return sum(map(self.fewest, self.seats))

    @cached_property
    def _most_read(self) -> _Most:
        return _Most(list(map(self.read, self.seats)))

    @cached_property
    def _most_possible(self) -> list[_Most]:
        """With every doubt at its lowest, and at its highest."""
        possible = list(map(self.possible, self.seats))
        return [_Most(list(map(pick, possible))) for pick in (min, max)]

    @cached_property
    def _holders(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for seat in self.seats:
            found[self.read(seat)].append(seat)
        return found

    @cached_property
    def _is_certain(self) -> bool:
        return not any(count.doubtful for count in self.counts)

    def to_beat(self, seat: int) -> int:
        return self._most_read.without(seat)

    def _leaders(self, seat: int) -> str:
        """The others who hold the most."""
        return some(self.names[n] for n in self._holders[self.to_beat(seat)] if n != seat)

    def fewest(self, seat: int) -> int:
        count = self.counts[seat]
        return 0 if count.doubtful and not count.rivals else min(count.named)

    def possible(self, seat: int) -> list[int]:
        """The counts that a seat may hold. An open doubt allows any that the others leave."""
        count = self.counts[seat]
        if not count.doubtful or count.rivals:
            return count.named
        held = self.held - self.fewest(seat)
        return sorted({*count.named, *range(max(self.deck.size(self.colour) - held, 0) + 1)})

    def cost(self, count: int, to_beat: int) -> int:
        return 0 if self.rate == 1 and count > to_beat else count * self.rate

    def costs(self, seat: int, counts: Sequence[int]) -> list[int]:
        """For each of these counts, with the others' doubts at their best and at their worst."""
        extremes = [most.without(seat) for most in self._most_possible]
        return [self.cost(count, to_beat) for count in counts for to_beat in extremes]

    def item(self, seat: int) -> Item:
        count, to_beat = self.read(seat), self.to_beat(seat)
        colour, kind = term(self.colour), "cards"
        label = say("{colour}: {count} x {rate}", colour=colour, count=count, rate=self.rate)
        if self.rate == 1 and count > to_beat:
            kind, label = (
                "majority",
                say(
                    "{colour}: {count} free, as the next most is {to_beat}",
                    colour=colour,
                    count=count,
                    to_beat=to_beat,
                ),
            )
        elif self.rate == 1 and count == to_beat:
            leaders = self._leaders(seat)
            kind, label = "tie", say("{label}, tied with {leaders}", label=label, leaders=leaders)
        is_known = self.rate == 1 and self._is_certain
        margin = (self._margin(seat),) if is_known else ()
        return Item(kind, label, self.cost(count, to_beat), (self.colour,), working=margin)

    def _margin(self, seat: int) -> str:
        count, to_beat = self.read(seat), self.to_beat(seat)
        leaders = self._leaders(seat)
        if not to_beat:
            standing = say("nobody else has any")
        elif count > to_beat:
            standing = say("{lead} ahead of {leaders}", lead=count - to_beat, leaders=leaders)
        elif count < to_beat:
            standing = say("{lead} behind {leaders}", lead=to_beat - count, leaders=leaders)
        else:
            standing = say("level")
        return say(
            "{standing}; it would cost {more} with one card more, and {fewer} with one fewer",
            standing=standing,
            more=self.cost(count + 1, to_beat),
            fewer=self.cost(count - 1, to_beat),
        )

    def slips(self, seat: int) -> Iterator[Slip]:
        colour, count, item = term(self.colour), self.read(seat), self.item(seat)
        values = {"colour": colour, "count": count, "rate": self.rate, "most": self.to_beat(seat)}
        if item.kind == "majority":
            label = say("the {count} {colour} paid for, though they are the most", **values)
            yield Slip("majority", colour, label, count)
        elif self.rate > 1:
            label = say("the {colour} cards counted as 1 each, not {rate}", **values)
            yield Slip("rate", colour, label, -count)
            label = say("the {colour} cards counted at their face value of 4", **values)
            yield Slip("face value", colour, label, 2 * count)
            label = say("the {colour} cards left out", **values)
            yield Slip("forgotten", colour, label, -item.points)
        elif item.kind == "tie":
            label = say("the tie in {colour} taken as won", **values)
            yield Slip("majority", colour, label, -count)
        else:
            label = say("{colour} taken as free, though another has {most}", **values)
            yield Slip("majority", colour, label, -count)


def _count(player: Player[Hand], colour: str) -> Reading[int]:
    """A ruled total says nothing about the player's cards, on which the others' totals depend."""
    if player.state is None:
        return Reading(0) if player.ruled("absent") else Reading(doubtful=True)
    count = player.state.count(colour)
    if player.ruled("accept") and count.piece is not None:
        return Reading(count.piece)
    return Reading(count.piece, doubtful=True) if player.state.in_question else count
