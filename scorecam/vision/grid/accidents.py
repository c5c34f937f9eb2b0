"""Cards that lie on top of IOTA's grid."""

from collections.abc import Iterator

import numpy as np

from scorecam.games.iota.table import Place
from scorecam.vision.geometry import SQUARE, Floats, origin, project, unit_length
from scorecam.vision.grid import finder
from scorecam.vision.grid.search import Search
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region, Regions

_SIDE = 0.6
"""Of the square, in card widths, of which some share must look like a card on top."""
_SUSPECT, _MOST_SUSPECTS = 0.3, 3
"""With this share a spot is searched again, and larger."""
_CLOSER_PIXELS = (34, 42)
_STRAY, _STRAY_IF_TIGHT, _TIGHT = 0.66, 0.45, 0.95
"""The share in all searches that makes a stray. Less does where two cards' centres are so near."""
_OVERLAP = 0.87
"""Of two cards whose centres are nearer than this, one lies on top of the other."""


def under_strays(photo: Photo, search: Search) -> set[Place]:
    """The places where one card lies on top of another."""
    main, centres = search.groups[0], [origin(card.frame) for card in search.cards]
    width = float(np.median([unit_length(frame) for frame in main.frames.values()]))
    points = np.array([*centres, *_strays(photo, search.regions, np.array(centres), width)])
    return {
        place
        for place, frame in main.frames.items()
        # One of them is its own centre.
        if (np.abs(project(np.linalg.inv(frame), points)).max(1) < _OVERLAP).sum() > 1
    }


def _strays(photo: Photo, regions: Regions, centres: Floats, width: float) -> Iterator[Floats]:
    spots = regions.blobs(Region.STRAY, _SIDE * width, _SUSPECT)
    for _ in range(_MOST_SUSPECTS):
        if not len(spots):
            return
        area, probes = Area.around(spots[0], width), spots[0] + SQUARE * 0.4 * width
        looks = (finder.find_cards(photo, area, pixels)[1] for pixels in _CLOSER_PIXELS)
        share = np.mean([seen.at(probes)[:, Region.STRAY] for seen in (regions, *looks)])
        near = centres[np.hypot(*(centres - spots[0]).T) < 1.2 * width]
        tight = (np.linalg.norm(near[:, None] - near, axis=2) < _TIGHT * width).sum() > len(near)
        if share > (_STRAY_IF_TIGHT if tight else _STRAY):
            yield spots[0]
        spots = spots[np.hypot(*(spots - spots[0]).T) > width]
