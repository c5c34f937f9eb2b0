"""The interface through which the pipeline reads a game's photos. See `Game.recogniser`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from scorecam.core.options import Options
from scorecam.vision.adapter import Adapter
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo
from scorecam.vision.routing import Output
from scorecam.vision.teaching.subjects import Subject


class Recogniser(NamedTuple):
    """How one game, or several with the same kind of pieces, are read from photos.

    `router_output` says which router finds these pieces in a photo.
    `detect` takes the installed games that share this recogniser, and reads the area where the
    router saw pieces. It may raise `RefusalError`.
    `resolve` takes each player's name with a detection or a typed state, and gives their states.
    `cell` is the type of an observation's cell, for reading one back from the cache.
    `in_play` drops from a detection whatever the chosen rules do not use.
    `loose` reads a game's pieces in any arrangement, such as a hand of cards for a hint.
    `has_board` says that the pieces fill a board's cells, so a name tag among them hides one.
    `fewest_legible` different, clearly legible pieces show the game even if the router is unsure.
    """

    router_output: Output
    detect: Callable[[Sequence[Any], Photo, Area, Adapter | None], Sequence[Detection[Any]]]
    resolve: Callable[[Any, Sequence[tuple[str, Any]], Options], Sequence[Any]]
    cell: type
    teaching: Subject
    in_play: Callable[[Detection[Any], Options], Detection[Any]] = lambda detection, _: detection
    loose: Callable[[Any, Photo, Area, Adapter | None], Detection[Any] | None] | None = None
    has_board: bool = False
    fewest_legible: int = 8
