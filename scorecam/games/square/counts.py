"""What the number of pieces on the table says about the pile and the players' hands.

Everyone draws back to a full hand while the pile lasts. From then on each piece that is played is
missing from its player's hand, and the turn that empties a hand ends the game.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from scorecam.core.options import Options
from scorecam.games.square.rules import SquareRules

_Hands: TypeAlias = tuple[int, ...]
"""How many pieces each seat holds."""


class Step(NamedTuple):
    """The table grows to `size` pieces: in one turn, or else in any number of anybody's turns.

    `seat` took that one turn, or is None if anyone may have.
    """

    size: int
    is_one_turn: bool = False
    seat: int | None = None


class Outlook(NamedTuple):
    """Whether, after a step, the game may go on or be over. If neither, the step is impossible."""

    goes_on: bool
    is_over: bool


def pile(game: SquareRules[Any], count: int, players: int, options: Options) -> int:
    """The pile's size with `count` pieces on the table. Below 0, the hands lack that many."""
    return game.box_size(options) - players * game.hand - count


def outlooks(
    game: SquareRules[Any], steps: Sequence[Step], players: int, options: Options
) -> Iterator[Outlook]:
    """An outlook for each step, over all the hand sizes that the earlier steps allow."""
    possible: set[_Hands] = {(game.hand,) * players}
    lacking = 0
    for step in steps:
        undrawn = max(-pile(game, step.size, players, options) - lacking, 0)
        lacking += undrawn
        if step.is_one_turn:
            possible = _after_a_turn(possible, undrawn, step.seat)
        else:
            for _ in range(undrawn):
                possible = _after_a_turn(possible, 1, None)
        yield Outlook(any(map(all, possible)), not all(map(all, possible)))


def _after_a_turn(possible: set[_Hands], undrawn: int, seat: int | None) -> set[_Hands]:
    return {
        (*hands[:taker], held - undrawn, *hands[taker + 1 :])
        for hands in filter(all, possible)
        for taker, held in enumerate(hands)
        if seat in (None, taker) and held >= undrawn
    }
