"""Checks the places around the grid. One counts as empty only if the bare table is seen there."""

import itertools
from collections.abc import Mapping
from enum import Enum, auto

import numpy as np

from scorecam.core.squaregrid import Place
from scorecam.vision.geometry import Floats, origin, project
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import PROBES, PieceReader
from scorecam.vision.photo import Photo
from scorecam.vision.regions import BOARD, Region, Regions

_PIECE_SHARE = 0.4
"""The least share of a place's visible area that must be piece, for a piece to lie there."""
_SLIVER = 0.1
"""The least share of piece in all of the place that is within the photo, hidden or not."""
_ENOUGH_TABLE = 0.3
"""The least share of table in an empty place. A piece that lies askew leaves less than this."""
_STRIP, _CLEAR_STRIP = 0.35, 0.85
"""If less than the first share of a place is in the photo, the second share must be table."""
_BOARD_SHARE = 0.25
"""The least share of printed board in the places around a grid that lies on one."""
_NEAR_EDGE = 0.3
"""A piece in a place would show at this fraction of the way to its neighbour's centre."""


class Sight(Enum):
    """What a photo shows of a place."""

    TABLE = auto()
    PIECE = auto()
    HIDDEN = auto()
    OUTSIDE = auto()


def sights(
    reader: PieceReader, photo: Photo, regions: Regions, grid: Grid, frames: Mapping[Place, Floats]
) -> dict[Place, Sight]:
    """`frames` are where pieces would lie, in places that touch the grid."""
    seen = {}
    for place, frame in frames.items():
        neighbour = next(grid.frames[at] for at in place.neighbours() if at in grid.frames)
        seen[place] = _sight(photo, regions, frame, neighbour)
    suspects = [place for place, sight in seen.items() if sight is Sight.PIECE]
    holes = itertools.compress(suspects, reader.bare(photo, [frames[at] for at in suspects]))
    return seen | dict.fromkeys(holes, Sight.TABLE)


def is_on_a_board(regions: Regions, grid: Grid) -> bool:
    if regions.probabilities.shape[2] <= BOARD:
        return False
    around = np.array([grid.expected(place) for place in grid.rim()])
    return bool(regions.shares(around, PROBES)[:, BOARD].mean() > _BOARD_SHARE)


def _sight(photo: Photo, regions: Regions, frame: Floats, neighbour: Floats) -> Sight:
    near_edge = (1 - _NEAR_EDGE) * origin(frame) + _NEAR_EDGE * origin(neighbour)
    probes = project(frame, PROBES)
    shown = probes[((probes >= 0) & (probes <= (photo.width, photo.height))).all(1)]
    if not len(shown) or not photo.holds(near_edge):
        return Sight.OUTSIDE
    seen = regions.at(shown).mean(0)
    piece, table = seen[Region.PIECE] + seen[Region.STRAY], seen[Region.TABLE] + seen[BOARD:].sum()
    if piece > max(_PIECE_SHARE * (piece + table), _SLIVER):
        return Sight.PIECE
    if len(shown) < _STRIP * len(probes):
        return Sight.TABLE if table > _CLEAR_STRIP else Sight.OUTSIDE
    return Sight.TABLE if table > _ENOUGH_TABLE else Sight.HIDDEN
