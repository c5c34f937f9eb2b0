"""What a family of pieces gives the pipeline. Each family's `recogniser` module has one."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from scorecam.core.options import Options
from scorecam.vision.adapter import Adapter
from scorecam.vision.heatmaps import Area
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo
from scorecam.vision.routing import Family
from scorecam.vision.teaching.subjects import Subject


class Recogniser(NamedTuple):
    """`detect` reads the area where the router saw its `family`, and may refuse the photo.

    `resolve` takes each player's name with a detection or a typed state, and gives their states.
    `cell` makes an observation's cell from its JSON value.
    `in_play` drops from a detection whatever the chosen rules do not use.
    `loose` reads pieces that lie anyhow, such as a hand of cards for a hint.
    """

    family: Family
    detect: Callable[[Photo, Area, Adapter | None], Sequence[Detection[Any]]]
    resolve: Callable[[Any, Sequence[tuple[str, Any]], Options], Sequence[Any]]
    cell: Callable[[Any], Any]
    teaching: Subject
    in_play: Callable[[Detection[Any], Options], Detection[Any]] = lambda detection, _: detection
    loose: Callable[[Photo, Area, Adapter | None], Detection[Any] | None] | None = None
