"""The places around IOTA's grid. That no card lies in one holds only where the table was seen."""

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
_PART_OF_A_CARD = 0.4
"""So much of what shows of a place must look like a card, for one to lie there."""
_SLIVER = 0.1
"""And so much of the whole place, unless the photo's edge is what leaves less."""
_ENOUGH_TABLE = 0.3
"""Of a place. A card that lies a little askew leaves less of it bare."""
_STRIP, _CLEAR_STRIP = 0.35, 0.85
"""Where the photo's edge leaves only this share of a place, so much of that must be table."""
_SUSPECT = -0.35
_A_THING, _TRACE_OF_A_THING = 0.5, 0.01
"""The share of a place that hides it. The second is enough where it is unlike the table."""
_NOT_ALL_TABLE, _SMALL_PRINT = 0.8, np.log(0.08)
"""With less table than the first, corners that name a card as surely as the second are a rim."""
_NEAR_EDGE = 0.3
"""From a place's centre towards the card beside it. A card there would show at this point."""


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
    """A card whose middle is blotted out looks like a card's back, but for its corners' print."""
    if regions.at(project(frame, _PROBES))[:, Region.TABLE].mean() > _NOT_ALL_TABLE:
        return False
    (seen,) = CardReader(photo).predict([frame])
    return bool(seen.corners.max(1).sum() > _SMALL_PRINT)


def _hidden(photo: Photo, regions: Regions, grid: Grid, frames: Floats) -> Floats:
    """Which of the places that the finder takes for the table are not."""
    centres = np.array([origin(frame) for frame in grid.frames.values()])
    things = covers.things(photo, centres, float(np.median(list(map(unit_length, frames)))))
    shares = np.array([things.at(project(f, _PROBES))[:, covers.THING].mean() for f in frames])
    unlike_the_table = covers.suspicion(regions, frames) > _SUSPECT
    return np.asarray(shares > np.where(unlike_the_table, _TRACE_OF_A_THING, _A_THING))


def _sight(photo: Photo, regions: Regions, frame: Floats, neighbour: Floats) -> Sight:
    near_edge = (1 - _NEAR_EDGE) * origin(frame) + _NEAR_EDGE * origin(neighbour)
    probes = project(frame, _PROBES)
    shown = probes[((probes >= 0) & (probes <= (photo.width, photo.height))).all(1)]
    if not len(shown) or not photo.holds(near_edge):
        return Sight.OUTSIDE
    shares = regions.at(shown).mean(0)
    card, table = shares[Region.PIECE] + shares[Region.STRAY], shares[Region.TABLE]
    if card > max(_PART_OF_A_CARD * (card + table), _SLIVER):
        return Sight.CARD
    if len(shown) < _STRIP * len(probes):
        return Sight.TABLE if table > _CLEAR_STRIP else Sight.OUTSIDE
    return Sight.TABLE if table > _ENOUGH_TABLE else Sight.HIDDEN
