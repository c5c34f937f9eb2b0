"""What lies on top of a board: a spare tile, or anything else that hides a cell."""

from itertools import compress

import numpy as np

from scorecam.core.hexgrid import Hex
from scorecam.games.hex.photos.boards import FoundBoard
from scorecam.vision import strays
from scorecam.vision.geometry import HEXAGON, project
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region

_PROBES = np.vstack([HEXAGON * 0.75, HEXAGON[:, ::-1] * 0.55, HEXAGON * 0.3])


def covered_share(board: FoundBoard, place: Hex) -> float:
    probes = project(board.lattice.cell(place), _PROBES)
    return float(board.lattice.peaks.regions.at(probes)[:, Region.COVER].mean())


def under_strays(photo: Photo, board: FoundBoard) -> set[Hex]:
    """The cells that a spare tile covers, wholly or in part. Their numerals may be its own."""
    frames = [board.lattice.expected(place) for place in board.predictions]
    return set(
        compress(board.predictions, strays.stacked(photo, board.lattice.peaks.regions, frames))
    )
