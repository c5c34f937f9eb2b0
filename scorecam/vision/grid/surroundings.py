"""Checks the places around the grid. One counts as empty only if the bare table is seen there."""

from collections.abc import Mapping
from enum import Enum, auto

import numpy as np

from scorecam.core.squaregrid import Place
from scorecam.vision import covers
from scorecam.vision.geometry import Floats, origin, project, unit_length
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import CardReader
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region, Regions

_PROBES = np.array(list(np.ndindex(7, 7))) / 7.5 - 0.4
_CARD_SHARE = 0.4
"""The least share of a place's visible area that must be card, for a card to lie there."""
_SLIVER = 0.1
"""The least share of card in all of the place that is within the photo, hidden or not."""
_ENOUGH_TABLE = 0.3
"""The least share of table in an empty place. A card that lies askew leaves less than this."""
_STRIP, _CLEAR_STRIP = 0.35, 0.85
"""If less than the first share of a place is in the photo, the second share must be table."""
_SUSPECT = -0.35
_HIDING_SHARE, _SUSPECT_HIDING_SHARE = 0.5, 0.01
"""The least share of object that hides a place. The second applies above `_SUSPECT`."""
_NOT_ALL_TABLE, _SMALL_PRINT = 0.8, np.log(0.08)
"""A place with less table than the first share has its corners read. A log probability above the
second shows a card there."""
_NEAR_EDGE = 0.3
"""A card in a place would show at this fraction of the way to its neighbour's centre."""


class Sight(Enum):
    """What a photo shows of a place."""

    TABLE = auto()
    CARD = auto()
    HIDDEN = auto()
    OUTSIDE = auto()


def sights(
    photo: Photo, regions: Regions, grid: Grid, frames: Mapping[Place, Floats]
) -> dict[Place, Sight]:
    """`frames` are where cards would lie, in places that touch the grid."""
    seen = {}
    for place, frame in frames.items():
        neighbour = next(grid.frames[at] for at in place.neighbours() if at in grid.frames)
        seen[place] = _sight(photo, regions, frame, neighbour)
    if bare := [place for place, sight in seen.items() if sight is Sight.TABLE]:
        hidden = _hidden(photo, regions, grid, np.array([frames[at] for at in bare]))
        for place, is_hidden in zip(bare, hidden, strict=True):
            if is_hidden or _shows_a_rim(photo, regions, frames[place]):
                seen[place] = Sight.HIDDEN
    return seen


def _shows_a_rim(photo: Photo, regions: Regions, frame: Floats) -> bool:
    """Finds a card whose middle is blotted out, by the print in its corners."""
    if regions.at(project(frame, _PROBES))[:, Region.TABLE].mean() > _NOT_ALL_TABLE:
        return False
    (seen,) = CardReader(photo).predict([frame])
    return bool(seen.corners.max(1).sum() > _SMALL_PRINT)


def _hidden(photo: Photo, regions: Regions, grid: Grid, frames: Floats) -> Floats:
    """Which of these places are hidden, although the finder takes them for the table."""
    centres = np.array([origin(frame) for frame in grid.frames.values()])
    objects = covers.objects(photo, centres, float(np.median(list(map(unit_length, frames)))))
    shares = np.array([objects.at(project(f, _PROBES))[:, covers.OBJECT].mean() for f in frames])
    unlike_the_table = covers.hidden_scores(regions, frames) > _SUSPECT
    return np.asarray(shares > np.where(unlike_the_table, _SUSPECT_HIDING_SHARE, _HIDING_SHARE))


def _sight(photo: Photo, regions: Regions, frame: Floats, neighbour: Floats) -> Sight:
    near_edge = (1 - _NEAR_EDGE) * origin(frame) + _NEAR_EDGE * origin(neighbour)
    probes = project(frame, _PROBES)
    shown = probes[((probes >= 0) & (probes <= (photo.width, photo.height))).all(1)]
    if not len(shown) or not photo.holds(near_edge):
        return Sight.OUTSIDE
    shares = regions.at(shown).mean(0)
    card, table = shares[Region.PIECE] + shares[Region.STRAY], shares[Region.TABLE]
    if card > max(_CARD_SHARE * (card + table), _SLIVER):
        return Sight.CARD
    if len(shown) < _STRIP * len(probes):
        return Sight.TABLE if table > _CLEAR_STRIP else Sight.OUTSIDE
    return Sight.TABLE if table > _ENOUGH_TABLE else Sight.HIDDEN
