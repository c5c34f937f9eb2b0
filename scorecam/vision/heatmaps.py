"""What the finders share: they map a photo to planes, whose first are heat maps of landmarks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import Floats, Pixels, project
from scorecam.vision.photo import Photo, View

STRIDE = 4
TYPICAL_SIZE = 28
"""The finders know pieces from about half this many pixels across to about twice."""

_COARSEST_STRIDE = 16
_LONGEST_ASPECT = 2.4
"""A longer picture is searched at a smaller size, so that a panorama costs no more."""


class Spots(NamedTuple):
    """Local maxima: x, y in the full photo's pixels, their heat, and `(n, planes)` values."""

    centres: Floats
    heat: Floats
    values: Floats


def as_input(pixels: Pixels) -> Floats:
    """`(1, 3, height, width)`, with the light evened out over a few pieces."""
    height, width = pixels.shape[:2]
    coarse = imaging.shrunk(pixels, (width // 8, height // 8))
    light = imaging.blurred(coarse.mean(2, dtype=np.float32), 2.5)
    gain = imaging.resized(1.5 / (light + 20), (width, height))
    return np.asarray(pixels.transpose(2, 0, 1) * gain - 1.2, np.float32)[None]


def scale_for(photo: Photo, side: float) -> float:
    """The scale at which the photo's shorter side is `side` pixels."""
    shorter, longer = sorted((photo.width, photo.height))
    return side / max(shorter, longer / _LONGEST_ASPECT)


def planes(model: str, pixels: Pixels, outputs: Sequence[str] = ("planes",)) -> list[Floats]:
    below, beside = (-length % _COARSEST_STRIDE for length in pixels.shape[:2])
    padded = imaging.padded(pixels, below, beside)
    return [output[0] for output in inference.run(model, as_input(padded), outputs)]


def spots(view: View, planes: Floats, kinds: int, faintest: float) -> Spots:
    """`kinds` heat maps come first, and are added up. The two planes after them are offsets."""
    heat = (1 / (1 + np.exp(-planes[:kinds].clip(-30, 30)))).sum(0)
    y, x = np.nonzero((heat > faintest) & imaging.local_maxima(heat))
    values = planes[:, y, x].T
    centres = (np.stack([x, y], 1) + 0.5 + values[:, kinds : kinds + 2]) * STRIDE - 0.5
    return Spots(project(np.linalg.inv(view.frame), centres), heat[y, x], values)


def fitness(log_size: Floats) -> Floats:
    """A piece shows at two sizes of the photo. The one nearer `TYPICAL_SIZE` should win."""
    return np.asarray(np.exp(-0.5 * log_size**4 / np.log(2) ** 2))


def survivors(rivals: Floats) -> Floats:
    """Which spots, strongest first, remain if each yields to the remaining `rivals[n]`."""
    kept = np.zeros(len(rivals), bool)
    for n, row in enumerate(rivals):
        kept[n] = not (row & kept).any()
    return kept
