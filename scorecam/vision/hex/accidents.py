"""What lies on top of a board: a spare tile, or anything else that hides a cell."""

from collections.abc import Iterator

import numpy as np

from scorecam.games.hex.grid import Hex
from scorecam.vision.geometry import HEXAGON, Floats, origin, pose, project, unit_length
from scorecam.vision.heatmaps import Area
from scorecam.vision.hex import finder
from scorecam.vision.hex.boards import CLEAR_PEAK, FoundBoard
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region

_PROBES = np.vstack([HEXAGON * 0.75, HEXAGON[:, ::-1] * 0.55, HEXAGON * 0.3])
_SHIFTS = np.vstack([(0, 0), HEXAGON * 0.4, HEXAGON[:, ::-1] * 0.75])
"""From a cell's centre, in tile heights: where a spare tile is looked for."""
_SUSPECT, _MOST_SUSPECTS = 0.2, 3
"""With this share of it looking like a tile on top, a spot is searched again, and larger."""
_ASKEW = 0.1
"""So is a tile that lies this far from its place."""
_CLOSER_PIXELS = (36, 44)
_WELL_OFF, _OFF_WEIGHT = (0.03, 0.14), 0.55
"""Between these distances from its place, a tile comes to count as much as this share does."""
_STRAY = 0.9
"""The share and the distance together that make a stray. Lines drawn on a photo give less."""
_OVERLAP = 0.86
"""Of two tiles whose centres are nearer than this, one lies on top of the other."""


def covered_share(board: FoundBoard, place: Hex) -> float:
    probes = project(board.lattice.cell(place), _PROBES)
    return float(board.lattice.peaks.regions.at(probes)[:, Region.COVER].mean())


def under_strays(photo: Photo, board: FoundBoard) -> set[Hex]:
    """The cells that a spare tile covers, wholly or in part. Their numerals may be its own."""
    spots = [spot for spot in _suspects(board) if _is_stray(photo, board, spot)]
    return {
        at for at in board.predictions for spot in spots if np.hypot(*(spot - at.centre)) < _OVERLAP
    }


def _suspects(board: FoundBoard) -> Iterator[Floats]:
    """Spots on the board's plane, the likeliest first."""
    lattice = board.lattice
    held = project(np.linalg.inv(lattice.frame), lattice.peaks.centres[[*lattice.members.values()]])
    spots = np.vstack([held, (_centres(board)[:, None] + _SHIFTS).reshape(-1, 2)])
    odds = _stray_shares(board, lattice.peaks, spots)
    odds[: len(held)] += _SUSPECT * (_distances(board, held) > _ASKEW)
    for _ in range(_MOST_SUSPECTS):
        if odds.max() > _SUSPECT:
            yield (spot := spots[odds.argmax()])
            odds[np.hypot(*(spots - spot).T) < 1] = 0


def _is_stray(photo: Photo, board: FoundBoard, spot: Floats) -> bool:
    frame = board.lattice.frame @ pose(*spot)
    area = Area.around(origin(frame), unit_length(frame))
    looks = [board.lattice.peaks, *(finder.find_tiles(photo, area, n) for n in _CLOSER_PIXELS)]
    share = np.mean([_stray_shares(board, peaks, spot[None]) for peaks in looks])
    off = np.median([_off_place(board, peaks, spot) for peaks in looks])
    return bool(share + np.interp(off, _WELL_OFF, (0, _OFF_WEIGHT)) > _STRAY)


def _stray_shares(board: FoundBoard, peaks: finder.Peaks, spots: Floats) -> Floats:
    probes = project(board.lattice.frame, (spots[:, None] + _PROBES).reshape(-1, 2))
    return np.asarray(peaks.regions.at(probes)[:, Region.STRAY].reshape(len(spots), -1).mean(1))


def _off_place(board: FoundBoard, peaks: finder.Peaks, spot: Floats) -> float:
    """How far from any cell's centre a clear tile at this spot lies."""
    tiles = project(np.linalg.inv(board.lattice.frame), peaks.centres[peaks.strengths > CLEAR_PEAK])
    near = tiles[np.hypot(*(tiles - spot).T) < 0.35]
    return float(_distances(board, near).max(initial=0))


def _distances(board: FoundBoard, points: Floats) -> Floats:
    return np.asarray(np.linalg.norm(points[:, None] - _centres(board), axis=2).min(1))


def _centres(board: FoundBoard) -> Floats:
    return np.array([place.centre for place in board.predictions])
