"""What a game's advice gives the pipeline. `Game.adviser` returns it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.results import Best, Move, Problem


class Advice(NamedTuple):
    """The moves that a hint suggests, the best first.

    `notes` apply to all the moves. `problems` are what a person should check before relying on
    them.
    """

    hand: tuple[str, ...]
    moves: tuple[Move, ...]
    notes: tuple[str, ...]
    problems: tuple[Problem, ...] = ()


class Hints(NamedTuple):
    """How a game gives hints. `holds` is "hand" or "tile", and has up to `most` pieces.

    `advise` takes the state and the text of those pieces. It raises `UsageError` if no player could
    hold them, and `RefusalError` for a state that breaks the rules.
    """

    holds: str
    label: str
    example: str
    most: int
    advise: Callable[[Any, str, Options], Advice]


class Adviser(NamedTuple):
    """A game's advice. `best` takes a player's index and the sheets of the whole round."""

    best: Callable[[int, Sequence[Sheet], Options], Best | None]
    hints: Hints | None = None
