"""Finds cards that lie on top of the grid's cards."""

import numpy as np

from scorecam.core.squaregrid import Place
from scorecam.vision import strays
from scorecam.vision.geometry import origin, project
from scorecam.vision.grid.search import GridSearch
from scorecam.vision.photo import Photo

_OVERLAP = 0.8
"""Of two cards whose centres are nearer than this, one lies on top of the other."""


def under_strays(photo: Photo, search: GridSearch) -> set[Place]:
    """The places where one card lies on top of another."""
    frames, centres = search.groups[0].frames, [origin(card.frame) for card in search.cards]
    stacked = strays.stacked(photo, search.regions, list(frames.values()))
    return {
        place
        for (place, frame), is_stacked in zip(frames.items(), stacked, strict=True)
        # One of the centres is its own.
        if is_stacked
        or (np.abs(project(np.linalg.inv(frame), centres)).max(1) < _OVERLAP).sum() > 1
    }
