"""Reads a square-grid game from photos. Imports NumPy, so `Game.recogniser` loads it."""

from dataclasses import dataclass
from functools import cached_property, partial

from scorecam.core.squaregrid import Place
from scorecam.games.square.photos import detection, resolve, teaching
from scorecam.games.square.photos.description import Description
from scorecam.vision.recogniser import Recogniser
from scorecam.vision.routing import OwnRouter

__all__ = ["GridPhotos", "Recogniser"]


@dataclass(frozen=True, eq=False)
class GridPhotos(Description):
    """How a `SquareGame` is read from photos: `Description` has the arguments.

    Make one for the game, and return its `recogniser` from `Game.recogniser`.
    """

    @cached_property
    def recogniser(self) -> Recogniser:
        return Recogniser(
            self.router if isinstance(self.router, str) else OwnRouter(*self.router),
            partial(detection.detect, self),
            partial(resolve.resolve, self),
            Place,
            teaching.subject(self),
            fewest_legible=self.fewest_legible,
            loose=partial(detection.loose, self),
        )
