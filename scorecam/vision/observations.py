"""What a photo shows, before constraints are applied."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from scorecam.core.game import Game
from scorecam.core.reading import Flaw
from scorecam.core.results import Mark, Problem
from scorecam.core.words import listed, say
from scorecam.vision.geometry import Floats
from scorecam.vision.verdict import Signs

Cell = TypeVar("Cell")

RETAKE = say("take it again from above, sharp, with all the pieces filling much of the picture")


@dataclass(frozen=True)
class Observation(Generic[Cell]):
    """One cell: its corners in the photo, and a log likelihood for each piece of the game.

    A cell that is `empty` and has a `flaw` could not be seen, so it may hold a piece after all.
    """

    cell: Cell
    name: str
    outline: Floats
    evidence: Floats
    empty: bool = False
    turned: bool = False
    flaw: Flaw | None = None
    symbol: str | None = None


@dataclass(frozen=True, eq=False)
class Detection(Generic[Cell]):
    """One player's pieces in one photo.

    `risk` is that of an accident which it does not ask about. It comes from the `signs`, which are
    kept for fitting the verdict.
    """

    game: Game[Any]
    observations: tuple[Observation[Cell], ...]
    problems: tuple[Problem, ...] = ()
    marks: tuple[Mark, ...] = ()
    notes: tuple[str, ...] = ()
    risk: float = 0
    signs: Signs = field(default_factory=dict)


def stray_piece(cells: tuple[str, ...]) -> Problem:
    message = say(
        "a spare piece lies on top of others at {cells}; take it off, or put it in place",
        cells=listed(cells),
    )
    return Problem("stray-piece", message, cells)
