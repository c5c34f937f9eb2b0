"""The legal turns for a hand, the highest-scoring first."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple

from scorecam.core.reading import P, Reading
from scorecam.core.squaregrid import DOWN, RIGHT, Place, SquareLine, top_left
from scorecam.games.square import legality
from scorecam.games.square.rules import Run
from scorecam.games.square.table import SquareTable
from scorecam.games.square.turns import Turn


class _Slot(NamedTuple):
    """Empty `places` that make one whole `line` with the pieces on the table.

    `across` has each place's other line, which may be just that place.
    """

    places: SquareLine
    line: SquareLine
    across: tuple[SquareLine, ...]


class _Play(NamedTuple, Generic[P]):
    total: int
    played: Run[P]
    swaps: Mapping[Place, P]


def turns(before: Turn[P], hand: Sequence[P], *, last: bool) -> Iterator[Turn[P]]:
    """One for each set of places and total. With `last`, playing the whole hand ends the game.

    The search only skips what is plainly illegal. The rules themselves pass each turn.
    """
    slots = [slot for slot in dict.fromkeys(_slots(before)) if len(slot.places) <= len(hand)]
    plays = [
        play
        for swaps in _swaps(before, hand)
        for play in _plays(before, slots, hand, swaps, last=last)
    ]
    # Of two that score the same, the simpler comes first, and then that which keeps a wild.
    plays.sort(key=lambda p: (-p.total, len(p.swaps), p.played.pieces.count(before.game.wild)))
    given = set()
    for play in plays:
        if (key := (play.played.places, play.total)) not in given:
            turn = _turn(before, play, last=last and len(play.played.places) == len(hand))
            if not any(legality.problems(turn.game, turn.table, turn.options)):
                given.add(key)
                yield turn


def _slots(before: Turn[P]) -> Iterator[_Slot]:
    """The slots on the table, except in lines with an unreadable piece, where no fit is known."""
    taken, most = before.table.readings, before.game.longest_line
    unread = taken.keys() - before.table.pieces.keys()
    rim = sorted({beside for place in taken for beside in place.neighbours()} - taken.keys())

    @cache
    def joined(place: Place, step: Place) -> SquareLine:
        """The pieces that follow this place without a gap."""
        after = place.plus(step)
        return (after, *joined(after, step)) if after in taken else ()

    for place, (step, side) in itertools.product(rim, ((RIGHT, DOWN), (DOWN, RIGHT))):
        back, other_side = step.turned(2), side.turned(2)
        row = [Place(place.x + n * step.x, place.y + n * step.y) for n in range(-most, most + 1)]
        for start, end in itertools.product(range(1, most + 1), range(most + 1, 2 * most + 1)):
            line = tuple(row[start:end])
            if 1 < len(line) <= most and not joined(line[0], back) and not joined(line[-1], step):
                places = tuple(at for at in line if at not in taken)
                across = tuple(
                    (*joined(at, other_side)[::-1], at, *joined(at, side)) for at in places
                )
                is_known = unread.isdisjoint(itertools.chain(line, *across))
                if is_known and max(map(len, across)) <= most:
                    yield _Slot(places, line, across)


def _swaps(before: Turn[P], hand: Sequence[P]) -> Iterator[Mapping[Place, P]]:
    """Each way to give pieces for the wilds on the table, beginning with none."""
    game, table = before.game, before.table
    plain = [piece for piece in hand if piece != game.wild]
    wilds = [
        place
        for place, reading in table.readings.items()
        if game.wild
        and reading.sure == game.wild
        and all(at in table.pieces for n in table.through([place]) for at in n)
    ]
    fitting = {place: legality.fitting(game, table, place) for place in wilds}
    for count in range(len(wilds) + 1):
        for places in itertools.combinations(wilds, count):
            for given in itertools.permutations(plain, count):
                if all(piece in fitting[at] for at, piece in zip(places, given, strict=True)):
                    yield dict(zip(places, given, strict=True))


def _plays(
    before: Turn[P],
    slots: Sequence[_Slot],
    hand: Sequence[P],
    swaps: Mapping[Place, P],
    *,
    last: bool,
) -> Iterator[_Play[P]]:
    game, lying = before.game, {**before.table.pieces, **swaps}
    held = [game.wild if game.wild and piece in swaps.values() else piece for piece in hand]

    @cache
    def takes(line: SquareLine, new: tuple[P, ...]) -> bool:
        pieces = (*(lying[at] for at in line if at in lying), *new)
        return game.fits([piece for piece in pieces if piece != game.wild])

    @cache
    def fillings(along: SquareLine, count: int) -> list[tuple[P, ...]]:
        sets = (some for some in itertools.combinations(held, count) if takes(along, some))
        return list(dict.fromkeys(way for some in sets for way in itertools.permutations(some)))

    for places, line, across in slots:
        crossings = [(n, other) for n, other in enumerate(across) if len(other) > 1]
        lines = [line, *(other for _, other in crossings)]
        for way in fillings(tuple(at for at in line if at in lying), len(places)):
            if all(takes(other, way[n : n + 1]) for n, other in crossings):
                new, played = dict(zip(places, way, strict=True)), Run(places, way)
                runs = [Run(own, [new.get(at) or lying[at] for at in own]) for own in lines]
                points = game.points(runs, played)
                is_last = last and len(way) == len(hand)
                yield _Play(game.points_if_last(points) if is_last else points, played, swaps)


def _turn(before: Turn[P], play: _Play[P], *, last: bool) -> Turn[P]:
    new = {**play.swaps, **dict(zip(*play.played, strict=True))}
    readings = {**before.table.readings, **{at: Reading(piece) for at, piece in new.items()}}
    corner = top_left([*play.played.places, Place(0, 0)])
    after = SquareTable({place.minus(corner): reading for place, reading in readings.items()})
    played, swapped = ([at.minus(corner) for at in own] for own in (play.played.places, play.swaps))
    return Turn(before.game, after, before.options, played, swapped, last)
