"""A first look at small copies of a photo: where its digits are, how large, and which way up."""

from typing import NamedTuple

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, project
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import FINDER_HEIGHT, SCOUT_STRIDE, ScoutPlane
from scorecam.vision.photo import Photo

_SIDES = (864, 352, 144)
"""The scout knows digits of 7 to 36 px, so these cover 1 to 25% of the photo's longer side."""
_FAINTEST = 0.25
"""The least probability of a digit at which a point is used."""
_MIDDLES = 60
"""About how many points are tried as the middle of the writing."""
_SAME_SIZE = 0.4
"""Digits count as the same size if their log heights differ by less than this."""


class Overview(NamedTuple):
    """Where the writing is. `points` is `(n, 2)`: points on digits, in the photo's pixels.

    `digits` estimates their count, and `height` their height in pixels. `middle` is where they are
    densest, and `turn` the rotation in degrees that probably sets them upright.
    """

    points: Floats
    digits: float
    height: float
    turn: float
    middle: Floats


def scout(photo: Photo) -> Overview | None:
    points, weights, planes = map(
        np.concatenate, zip(*(_look(photo, s) for s in _SIDES), strict=True)
    )
    if not len(points):
        return None
    sizes = planes[:, ScoutPlane.LOG_HEIGHT]
    candidates = np.arange(sizes.min(), sizes.max() + 0.1, 0.1)
    alike = np.abs(sizes - candidates[:, None]) < _SAME_SIZE
    # A larger digit counts for more, since specks and small print pass for small ones.
    chosen = alike[(alike @ (weights * np.exp(sizes / 2))).argmax()]
    mean = np.average(planes[chosen], 0, weights[chosen])
    axis = np.arctan2(mean[ScoutPlane.AXIS_Y], mean[ScoutPlane.AXIS_X]) / 2
    agreement = mean[ScoutPlane.UP_X] * np.cos(axis) + mean[ScoutPlane.UP_Y] * np.sin(axis)
    turn = -90 - float(np.degrees(axis)) + 180 * (agreement < 0)
    height = float(np.exp(mean[ScoutPlane.LOG_HEIGHT]))
    points, weights = points[chosen], weights[chosen]
    some = points[:: 1 + len(points) // _MIDDLES]
    crowds = np.exp(-(((some[:, None] - points) / (4 * height)) ** 2).sum(2)) @ weights
    return Overview(points, float(weights.sum()), height, turn, some[crowds.argmax()])


def _look(photo: Photo, side: int) -> tuple[Floats, Floats, Floats]:
    """Runs the scout at one size.

    Returns `(n, 2)` points in the photo, the share of a digit that each stands for, and their `(n,
    6)` `ScoutPlane` values, with the heights in the photo's pixels.
    """
    scale = min(side / max(photo.width, photo.height), 2)
    view = photo.resized(scale)
    planes = ink.run(ink.SCOUT, ink.padded_input(imaging.as_grey(view.pixels)))
    heat = ink.sigmoid(planes[ScoutPlane.DIGIT])
    y, x = np.nonzero(heat > _FAINTEST)
    values = planes[:, y, x].T
    heights = FINDER_HEIGHT * np.exp(values[:, ScoutPlane.LOG_HEIGHT])
    values[:, ScoutPlane.LOG_HEIGHT] = np.log(heights / scale)
    points = (np.stack([x, y], 1) + 0.5) * SCOUT_STRIDE - 0.5
    shares = heat[y, x] ** 2 * (SCOUT_STRIDE / heights.clip(12)) ** 2
    return project(np.linalg.inv(view.frame), points), shares, values
