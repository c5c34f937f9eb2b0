"""Weighs the signs that a piece lies on another, or that something hides one beside the grid."""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorecam.core.squaregrid import Place
from scorecam.vision import verdict
from scorecam.vision.geometry import origin, project
from scorecam.vision.grid.search import GridSearch
from scorecam.vision.grid.surroundings import Sight
from scorecam.vision.photo import Photo

_OVERLAP = 0.8
"""Of two pieces whose centres are nearer than this, one lies on top of the other."""


class GridAccidents(NamedTuple):
    """`unseen` places beside the grid may hold a piece. `risk` is that of any further accident."""

    stacked: set[Place]
    unseen: Mapping[Place, Sight]
    risk: float
    signs: verdict.Signs


def weighed(photo: Photo, search: GridSearch) -> GridAccidents:
    grid, reader, regions = search.groups[0], search.reader, search.regions
    frames = np.array([*grid.frames.values()])
    seen = [search.pieces[grid.members[place]].prediction for place in grid.frames]
    signs = {reader.stacked: reader.signs_of_stacks(photo, regions, frames, seen)}
    if bare := [place for place, sight in search.sights.items() if sight is Sight.TABLE]:
        places, centres = np.array([*map(grid.expected, bare)]), np.array([*map(origin, frames)])
        signs[reader.hidden] = reader.signs_of_hiding(photo, regions, places, centres)
    asked, risk = verdict.weigh(signs)
    hidden = dict.fromkeys(compress(bare, asked.get(reader.hidden, ())), Sight.HIDDEN)
    unseen = {at: sight for at, sight in (search.sights | hidden).items() if sight != Sight.TABLE}
    stacked = {*compress(grid.frames, asked[reader.stacked]), *_overlapped(search)}
    return GridAccidents(stacked, unseen, risk, signs)


def _overlapped(search: GridSearch) -> list[Place]:
    """The places with the centre of a second piece in them."""
    centres = [origin(piece.frame) for piece in search.pieces]
    return [
        place
        for place, frame in search.groups[0].frames.items()
        if (np.abs(project(np.linalg.inv(frame), centres)).max(1) < _OVERLAP).sum() > 1
    ]
