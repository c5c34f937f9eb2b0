"""Code shared by the finder nets. Each maps a photo to planes, the first of which are heat maps."""

from typing import NamedTuple

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import TRANSPOSE, Floats, Pixels, pose, project, zoom
from scorecam.vision.photo import Photo, View
from scorecam.vision.regions import Regions

STRIDE = 4
TYPICAL_SIZE = 28
"""The nets give a piece's size relative to this many pixels."""

_COARSEST_STRIDE = 16
_MOST_PIXELS = 1_200_000
"""Bounds the time and memory of one search."""
_MOST_ENLARGEMENT = 1.2
"""An already decoded copy is enlarged up to this factor, to save decoding the photo again."""


class Area(NamedTuple):
    """The top left and bottom right of a part of the photo, and the pixels across a piece there."""

    box: Floats
    size: float


class Spots(NamedTuple):
    """Local maxima: x, y in the full photo's pixels, their heat, and `(n, planes)` values."""

    centres: Floats
    heat: Floats
    values: Floats


def view_of(photo: Photo, area: Area, piece_pixels: float, *, transposed: bool = False) -> View:
    """The area, at the scale that makes its pieces this many pixels across."""
    extent = np.ptp(area.box, axis=0).clip(1)
    scale = min(piece_pixels / area.size, np.sqrt(_MOST_PIXELS / extent.prod()))
    pixels, frame = photo.view(scale / _MOST_ENLARGEMENT)
    start, end = project(frame, area.box).round().astype(int).clip(0)
    left, top = np.minimum(start, np.array(pixels.shape[1::-1]) - 1)
    part = pixels[top : max(end[1], top) + 1, left : max(end[0], left) + 1]
    size = np.maximum(np.multiply(part.shape[1::-1], scale / frame[0, 0]).round(), 1).astype(int)
    stretch = np.diag([*(size / part.shape[1::-1]), 1])
    frame = pose(-0.5, -0.5) @ stretch @ pose(0.5 - left, 0.5 - top) @ frame
    part = imaging.resized(part, (size[0], size[1]))
    return View(imaging.transposed(part), TRANSPOSE @ frame) if transposed else View(part, frame)


def as_input(pixels: Pixels) -> Floats:
    """`(1, 3, height, width)`, with the light evened out over a few pieces."""
    height, width = pixels.shape[:2]
    coarse = imaging.shrunk(pixels, (width // 8, height // 8))
    light = imaging.blurred(coarse.mean(2, dtype=np.float32), 2.5)
    images = np.ascontiguousarray(pixels.transpose(2, 0, 1), np.float32)
    images *= imaging.resized(1.5 / (light + 20), (width, height))
    images -= 1.2
    return images[None]


def planes(model: inference.ModelFile, pixels: Pixels) -> Floats:
    below, beside = (-length % _COARSEST_STRIDE for length in pixels.shape[:2])
    (output,) = inference.run(model, as_input(imaging.padded(pixels, below, beside)), ["planes"])
    return np.asarray(output[0])


def spots(view: View, planes: Floats, kinds: int, faintest: float) -> Spots:
    """`kinds` heat maps come first, and are added up. The two planes after them are offsets."""
    heat = (1 / (1 + np.exp(-planes[:kinds].clip(-30, 30)))).sum(0)
    y, x = np.nonzero((heat > faintest) & imaging.local_maxima(heat))
    values = planes[:, y, x].T
    centres = (np.stack([x, y], 1) + 0.5 + values[:, kinds : kinds + 2]) * STRIDE - 0.5
    return Spots(project(np.linalg.inv(view.frame), centres), heat[y, x], values)


def regions(view: View, logits: Floats) -> Regions:
    middles = (slice(STRIDE // 2, None, STRIDE),) * 2
    colours = imaging.averaged(imaging.padded(view.pixels, 2, 2), STRIDE + 1)[middles]
    logits = logits[:, : colours.shape[0], : colours.shape[1]]
    probabilities = np.exp(logits - logits.max(0))
    probabilities = np.ascontiguousarray((probabilities / probabilities.sum(0)).transpose(1, 2, 0))
    return Regions(probabilities, colours, zoom(1 / STRIDE) @ view.frame)


def non_maximum_suppression(overlapping: Floats) -> Floats:
    """Which spots to keep. They come strongest first, and `overlapping` is `(n, n)` booleans."""
    kept = np.zeros(len(overlapping), bool)
    for n, row in enumerate(overlapping):
        kept[n] = not (row & kept).any()
    return kept
