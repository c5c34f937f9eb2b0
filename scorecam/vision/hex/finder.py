"""Finds the centres of hexagonal tiles and of empty cells."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorecam.vision import nets
from scorecam.vision.geometry import Floats, Pixels, project
from scorecam.vision.photo import Photo

MODEL = "hex-finder.onnx"
STRIDE = 4
TYPICAL_SIZE = 28
"""The net knows tiles from about half this many pixels high to about twice."""

_FAINTEST, _CLEAR = 0.2, 0.75
_MOST_PEAKS = 600
_LONGEST_ASPECT = 2.4
"""A longer picture is searched at a smaller size, so that a panorama costs no more."""


@dataclass(frozen=True)
class Peaks:
    """Candidates, in the full photo's pixels, strongest first."""

    centres: Floats
    sizes: Floats
    strengths: Floats
    empty: Floats


def as_input(pixels: Pixels) -> Floats:
    """`(1, 3, height, width)`, with the light evened out over a few tiles."""
    height, width = pixels.shape[:2]
    coarse = cv2.resize(pixels, (width // 8, height // 8), interpolation=cv2.INTER_AREA)
    light = cv2.GaussianBlur(coarse.mean(2, dtype=np.float32), (0, 0), 2.5)
    gain = cv2.resize(1.5 / (light + 20), (width, height))
    return np.asarray(pixels.transpose(2, 0, 1) * gain - 1.2, np.float32)[None]


def scale_for(photo: Photo, side: int) -> float:
    """The scale at which the photo's shorter side is `side` pixels."""
    shorter, longer = sorted((photo.width, photo.height))
    return side / max(shorter, longer / _LONGEST_ASPECT)


def search(photo: Photo, side: int) -> Floats:
    """Rows of x, y, size, strength and emptiness, from one size of the photo."""
    scale = scale_for(photo, side)
    pixels, frame = photo.resized(scale)
    below, beside = (-length % 8 for length in pixels.shape[:2])
    padded = cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    planes = nets.run(MODEL, as_input(padded), ["planes"])[0][0]
    tile, empty = 1 / (1 + np.exp(-planes[:2].clip(-30, 30)))
    heat = tile + empty
    y, x = np.nonzero((heat > _FAINTEST) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    centres = (np.stack([x, y], 1) + 0.5 + planes[2:4, y, x].T) * STRIDE - 0.5
    # A tile shows at two sizes of the photo. The one nearer the middle of the net's range wins.
    fitness = np.exp(-0.5 * planes[4, y, x] ** 4 / math.log(2) ** 2)
    sizes = TYPICAL_SIZE * np.exp(planes[4, y, x]) / scale
    return np.column_stack(
        [project(np.linalg.inv(frame), centres), sizes, heat[y, x] * fitness, (empty > tile)[y, x]]
    )


def merge(searches: Sequence[Floats]) -> Peaks:
    """One peak a tile."""
    rows = np.concatenate(searches)
    rows = rows[np.argsort(-rows[:, 3], kind="stable")[:_MOST_PEAKS]]
    centres, sizes = rows[:, :2], rows[:, 2]
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    smaller, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
    same = (apart < 0.42 * smaller) & (larger < 1.7 * smaller)
    # A large tile's numerals and crossing stripes look faintly like small tiles.
    same |= (apart < 0.55 * sizes) & (rows[:, 3] > _CLEAR) & (rows[:, 3, None] < _CLEAR / 1.5)
    kept = np.zeros(len(rows), bool)
    for n in range(len(rows)):
        kept[n] = not (same[n] & kept).any()
    return Peaks(centres[kept], sizes[kept], rows[kept, 3], rows[kept, 4] > 0)
