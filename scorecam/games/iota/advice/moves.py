"""IOTA's legal turns for a hand, the highest-scoring first."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.core.squaregrid import DOWN, RIGHT, Place, top_left
from scorecam.games.iota import cards, legality
from scorecam.games.iota.cards import LOT, WILD, Card, CardTable
from scorecam.games.iota.sheets import Turn
from scorecam.games.iota.turns import HAND

_Cards = Mapping[Place, Card]


class _Slot(NamedTuple):
    """Empty `places` that make one whole line with the cards `along` it.

    `across` has the cards in each place's other line.
    """

    places: tuple[Place, ...]
    along: tuple[Place, ...]
    across: tuple[tuple[Place, ...], ...]


class _Play(NamedTuple):
    total: int
    places: tuple[Place, ...]
    cards: tuple[Card, ...]
    swaps: _Cards

    @property
    def order(self) -> tuple[int, int, int]:
        """Of two that score the same, the simpler comes first, and then that which keeps a wild."""
        return -self.total, len(self.swaps), self.cards.count(WILD)


def turns(
    table: CardTable, hand: Sequence[Card], options: Options, *, last: bool
) -> Iterator[Turn]:
    """One for each set of places and total. With `last`, playing the whole hand ends the game.

    The search only skips what is plainly illegal. The rules themselves pass each turn.
    """
    slots = [slot for slot in dict.fromkeys(_slots(table)) if len(slot.places) <= len(hand)]
    plays = [
        play
        for swaps in _swaps(table, hand)
        for play in _plays(table, slots, hand, swaps, last=last)
    ]
    given = set()
    for play in sorted(plays, key=lambda play: play.order):
        if (play.places, play.total) not in given:
            turn = _turn(table, play, options, last=last and len(play.places) == len(hand))
            if not any(legality.problems(turn.table, unplayed=turn.unplayed)):
                given.add((play.places, play.total))
                yield turn


def _slots(table: CardTable) -> Iterator[_Slot]:
    """The slots on the table, except in lines with an unreadable card, where the fit is unknown."""
    taken = table.readings
    rim = sorted({beside for place in taken for beside in place.neighbours()} - taken.keys())

    @cache
    def joined(place: Place, step: Place) -> tuple[Place, ...]:
        """The cards that follow this place without a gap."""
        after = place.plus(step)
        return (after, *joined(after, step)) if after in taken else ()

    for place, (step, side) in itertools.product(rim, ((RIGHT, DOWN), (DOWN, RIGHT))):
        back, other_side = step.turned(2), side.turned(2)
        row = [Place(place.x + n * step.x, place.y + n * step.y) for n in range(-LOT, LOT + 1)]
        for start, end in itertools.product(range(1, LOT + 1), range(LOT + 1, 2 * LOT + 1)):
            line = row[start:end]
            if 1 < len(line) <= LOT and not joined(line[0], back) and not joined(line[-1], step):
                places = tuple(at for at in line if at not in taken)
                along = tuple(at for at in line if at in taken)
                across = tuple(joined(at, side) + joined(at, other_side) for at in places)
                is_known = all(at in table.pieces for at in itertools.chain(along, *across))
                if is_known and max(map(len, across)) < LOT:
                    yield _Slot(places, along, across)


def _swaps(table: CardTable, hand: Sequence[Card]) -> Iterator[_Cards]:
    """Each way to give cards for the wilds on the table, beginning with none."""
    plain = [card for card in hand if card != WILD]
    wilds = [
        place
        for place, reading in table.readings.items()
        if reading.sure == WILD
        and all(at in table.pieces for n in table.through([place]) for at in n)
    ]
    fitting = {place: legality.fitting(table, place) for place in wilds}
    for count in range(len(wilds) + 1):
        for places in itertools.combinations(wilds, count):
            for given in itertools.permutations(plain, count):
                if all(card in fitting[at] for at, card in zip(places, given, strict=True)):
                    yield dict(zip(places, given, strict=True))


def _plays(
    table: CardTable, slots: Sequence[_Slot], hand: Sequence[Card], swaps: _Cards, *, last: bool
) -> Iterator[_Play]:
    lying = {**table.pieces, **swaps}
    held = [WILD if card in swaps.values() else card for card in hand]

    @cache
    def takes(line: tuple[Place, ...], new: tuple[Card, ...]) -> bool:
        return cards.fit(card for card in (*map(lying.__getitem__, line), *new) if card != WILD)

    @cache
    def fillings(along: tuple[Place, ...], count: int) -> list[tuple[Card, ...]]:
        sets = (some for some in itertools.combinations(held, count) if takes(along, some))
        return list(dict.fromkeys(way for some in sets for way in itertools.permutations(some)))

    for places, along, across in slots:
        crossings = [(n, line) for n, line in enumerate(across) if line]
        for way in fillings(along, len(places)):
            if all(takes(line, way[n : n + 1]) for n, line in crossings):
                lines = [
                    [*way, *map(lying.__getitem__, along)],
                    *([way[n], *map(lying.__getitem__, line)] for n, line in crossings),
                ]
                doublings = sum(len(line) == LOT for line in lines) + (len(way) == HAND)
                doublings += last and len(way) == len(hand)
                points = sum(card.points for line in lines for card in line)
                yield _Play(points << doublings, places, way, swaps)


def _turn(table: CardTable, play: _Play, options: Options, *, last: bool) -> Turn:
    new = {**play.swaps, **dict(zip(play.places, play.cards, strict=True))}
    readings = {**table.readings, **{place: Reading(card) for place, card in new.items()}}
    corner = top_left([*play.places, Place(0, 0)])
    after = CardTable({place.minus(corner): reading for place, reading in readings.items()})
    played, swapped = ([at.minus(corner) for at in own] for own in (play.places, play.swaps))
    return Turn(after, options, played, swapped, last)
