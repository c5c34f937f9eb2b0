"""What a game's advice gives the pipeline. `Game.adviser` returns it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.results import Best, Move, Problem


class Advice(NamedTuple):
    """The best move comes first. `notes` say what holds for all of them, and `problems` are
    what a person should check before relying on them.
    """

    hand: tuple[str, ...]
    moves: tuple[Move, ...]
    notes: tuple[str, ...]
    problems: tuple[Problem, ...] = ()


class Hints(NamedTuple):
    """A player `holds` a "hand" or a "tile", of up to `most` pieces.

    `advise` takes the state and those pieces as text. It raises `UsageError` if nobody can hold
    them, and `RefusalError` for a state that breaks the rules.
    """

    holds: str
    label: str
    example: str
    most: int
    advise: Callable[[Any, str, Options], Advice]


class Adviser(NamedTuple):
    """`best` takes a seat, and the sheets of its whole round."""

    best: Callable[[int, Sequence[Sheet], Options], Best | None]
    hints: Hints | None = None
