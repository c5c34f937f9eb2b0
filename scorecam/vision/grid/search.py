"""Finds the pieces in a photo, the grid among them, and the unseen places beside it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorecam.core.squaregrid import DOWN, RIGHT, Place, run
from scorecam.vision.geometry import Floats, origin, project
from scorecam.vision.grid import finder, layout, surroundings
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import PieceReader, Prediction
from scorecam.vision.grid.surroundings import Sight
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

_SURE_PEAK = 0.6
_SURE_PIECE = 0.9
"""If no piece has this probability, the photo is taken to show something else."""
_SIZE_SLACK = 1.45
_TAKEN = 0.75
"""A place this near to a piece's centre, in piece widths, shows that piece and no other."""


class FoundPiece(NamedTuple):
    frame: Floats
    prediction: Prediction
    certainty: float


class GridSearch(NamedTuple):
    """The game's grid is the first of the `groups`. `sights` are of the places beside it."""

    pieces: list[FoundPiece]
    groups: list[Grid]
    sights: dict[Place, Sight]
    regions: Regions
    reader: PieceReader


def find_grid(
    reader: PieceReader, photo: Photo, area: Area, longest_line: int
) -> GridSearch | None:
    """A place where a piece would make a line longer than `longest_line` is not looked at."""
    peaks, regions = finder.find_pieces(reader.nets.finder, photo, area)
    if peaks.strengths.max(initial=0) < _SURE_PIECE * _SURE_PEAK:
        return None
    pieces = _pieces(reader, photo, peaks.only(_in_scale(peaks)))
    if not any(piece.certainty > _SURE_PIECE for piece in pieces):
        return None
    groups = _groups(photo, pieces)
    sights = _beside(reader, photo, regions, pieces, groups[0], longest_line)
    # Glare, a finger or the photo's edge may have hidden a piece's middle from the finder.
    if frames := [groups[0].expected(at) for at, sight in sights.items() if sight is Sight.PIECE]:
        pieces += [
            FoundPiece(*pair, 0) for pair in zip(frames, reader.predict(photo, frames), strict=True)
        ]
        groups = _groups(photo, pieces)
        sights = _beside(reader, photo, regions, pieces, groups[0], longest_line)
    return GridSearch(pieces, groups, sights, regions, reader)


def _in_scale(peaks: finder.PiecePeaks) -> Floats:
    """Which peaks have about the size of the nearest clear one. Perspective changes it slowly."""
    clear = peaks.strengths >= min(_SURE_PEAK, peaks.strengths[0])
    usual = np.median(peaks.sizes[clear])
    anchors = clear & (np.abs(np.log(peaks.sizes / usual)) < 1.5 * np.log(_SIZE_SLACK))
    anchors[0] |= not anchors.any()
    apart = np.linalg.norm(peaks.centres[:, None] - peaks.centres[anchors], axis=2)
    expected = peaks.sizes[anchors][apart.argmin(1)]
    return np.asarray(np.abs(np.log(peaks.sizes / expected)) < np.log(_SIZE_SLACK))


def _pieces(reader: PieceReader, photo: Photo, peaks: finder.PiecePeaks) -> list[FoundPiece]:
    """The peaks that the reader confirms as pieces. Unclear ones are found later, from the grid."""
    predictions = reader.predict(photo, list(peaks.frames))
    found = (
        FoundPiece(frame, seen, seen.is_a_piece * min(strength / _SURE_PEAK, 1))
        for frame, strength, seen in zip(*peaks, predictions, strict=True)
    )
    return [piece for piece in found if piece.certainty > 0.5]


def _groups(photo: Photo, pieces: Sequence[FoundPiece]) -> list[Grid]:
    """The grids, largest first. Of two equally large, the more central one comes first."""

    def order(group: Grid) -> tuple[int, float]:
        middle = np.mean([origin(frame) for frame in group.frames.values()], axis=0)
        off_centre = np.hypot(*(middle - (photo.width / 2, photo.height / 2)))
        return -len(group.members), float(off_centre)

    return sorted(layout.grids(np.array([piece.frame for piece in pieces])), key=order)


def _beside(
    reader: PieceReader,
    photo: Photo,
    regions: Regions,
    pieces: Sequence[FoundPiece],
    grid: Grid,
    longest_line: int,
) -> dict[Place, Sight]:
    """What shows in each place that touches the grid, and has room for a piece in its lines."""
    centres, frames = np.array([origin(piece.frame) for piece in pieces]), {}
    for place in grid.rim():
        frame, places = grid.expected(place), {*grid.members, place}
        room = all(len(run(places, place, step)) <= longest_line for step in (RIGHT, DOWN))
        # In the place's own frame, since a slanting photo brings its neighbours nearer.
        if room and np.hypot(*project(np.linalg.inv(frame), centres).T).min() > _TAKEN:
            frames[place] = frame
    return surroundings.sights(reader, photo, regions, grid, frames)
