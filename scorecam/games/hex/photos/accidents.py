"""What lies on top of a board: a spare tile, or anything else that hides a cell."""

import numpy as np

from scorecam.core.hexgrid import Hex
from scorecam.games.hex.photos.boards import FoundBoard
from scorecam.vision import stacks
from scorecam.vision.geometry import HEXAGON, Floats
from scorecam.vision.hex.reader import LEAST_PIXELS
from scorecam.vision.photo import Photo
from scorecam.vision.probability import sign_of
from scorecam.vision.regions import Region

_PROBES = np.vstack([HEXAGON * 0.75, HEXAGON[:, ::-1] * 0.55, HEXAGON * 0.3])


def covered_share(board: FoundBoard, place: Hex) -> float:
    (shares,) = board.lattice.peaks.regions.shares([board.lattice.cell(place)], _PROBES)
    return float(shares[Region.COVER])


def signs_of_spares(photo: Photo, board: FoundBoard) -> dict[Hex, Floats]:
    """For each cell, the signs that a spare tile covers it, wholly or in part."""
    lattice, places = board.lattice, list(board.predictions)
    frames = list(map(lattice.cell, places))
    on_top = lattice.peaks.regions.shares(frames, _PROBES)[:, Region.STRAY]
    rims = stacks.signs(photo, frames, stacks.HEX_TILE, LEAST_PIXELS)
    return dict(zip(places, np.column_stack([rims, sign_of(on_top)]), strict=True))
