"""Tells whether two differing inputs of one player show a moved piece, or two boards."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from scorecam.core.game import Game, Player
from scorecam.core.options import Options
from scorecam.core.results import Problem, RefusalError
from scorecam.core.words import either, joined, listed, say, together

_Cells: TypeAlias = Mapping[str, str | None]
"""Each cell's piece, as `Game.certain` gives them."""

_EMPTY = "."
_MOST_CLASHES = 4
"""Two swaps change this many cells. Two players' boards from one draw are hardly ever so alike."""


class Shift(NamedTuple):
    piece: str
    start: str
    end: str


def _clashes(first: _Cells, second: _Cells) -> list[str]:
    """The cells in which both have a sure piece, but not the same."""
    pairs = {cell: {piece, second.get(cell)} for cell, piece in first.items()}
    return [cell for cell, both in pairs.items() if len(both - {None, _EMPTY}) == 2]


def shifts(game: Game[Any], first: _Cells, second: _Cells) -> list[Shift]:
    """The pieces that lie in another cell on the second board, if the two are otherwise alike."""
    if not (game.faces and game.round_kind.pieces_stay_put):
        return []
    now = {piece: cell for cell, piece in second.items()}
    found = [
        Shift(piece, cell, now[piece])
        for cell, piece in first.items()
        if piece and piece != _EMPTY and piece in now
        if second.get(cell) not in (None, piece) and first.get(now[piece]) not in (None, piece)
    ]
    return found if max(len(found), len(_clashes(first, second))) <= _MOST_CLASHES else []


def check_one_board(game: Game[Any], states: Sequence[Any]) -> None:
    """Raises `RefusalError` if the states differ too much to show one board."""
    if len(states) < 2:
        return
    for first, second in itertools.combinations(map(game.certain, states), 2):
        if (count := len(_clashes(first, second))) > _MOST_CLASHES:
            advice = either(
                say("give each its own name"), say("keep one, and hand the other in by itself")
            )
            message = say(
                "these are two different boards under one name: {count} cells differ; {advice}",
                count=count,
                advice=advice,
            )
            raise RefusalError("other-board", message)


def moved_pieces(
    seat: int,
    states: Sequence[Any],
    players: Sequence[Player[Any]],
    game: Game[Any],
    options: Options,
) -> Iterator[Problem]:
    """A problem for the first two of a player's `states` between which a piece has moved."""
    seen = list(map(game.certain, states)) if len(states) > 1 else []

    def total(cells: _Cells) -> object:
        """The total of those inputs that agree with these cells, such as a side board's."""
        alike = (s for s, other in zip(states, seen, strict=True) if not shifts(game, cells, other))
        own = replace(players[seat], state=reduce(game.merged, alike), rival=False)
        points = game.score([*players[:seat], own, *players[seat + 1 :]], options)[seat].total
        return say("none") if points is None else points

    for first, second in itertools.combinations(seen, 2):
        if found := shifts(game, first, second):
            cells = tuple(dict.fromkeys(cell for shift in found for cell in shift[1:]))
            totals = say(
                "the total was {before} before, and is {after} after",
                before=total(first),
                after=total(second),
            )
            yield Problem("moved-piece", joined("; ", [together(_told(found)), totals]), cells)
            return


def _told(found: Sequence[Shift]) -> list[str]:
    ways, phrases = {(shift.start, shift.end): shift.piece for shift in found}, list[str]()
    for (start, end), piece in ways.items():
        if (end, start) not in ways:
            phrases.append(
                say("{piece} has moved from {start} to {end}", piece=piece, start=start, end=end)
            )
        elif start < end:
            pair = ((piece, start), (ways[end, start], end))
            both = listed(say("{card} in {cell}", card=own, cell=cell) for own, cell in pair)
            phrases.append(say("{both} have been swapped", both=both))
    return phrases
