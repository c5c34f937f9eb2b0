"""Finds the corners of playing cards, since overlapping cards hide their centres."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from scorecam.vision import heatmaps, imaging
from scorecam.vision.geometry import Floats, zoom
from scorecam.vision.photo import Photo, View
from scorecam.vision.probability import log_softmax, softmax

MODEL = "thirteen-finder.onnx"
INSET = 0.14
"""A corner's landmark lies this many card widths inside both of its edges."""

_FAINTEST, _CLEAR = 0.1, 0.5
_MOST_CORNERS = 400
_SCOUTING_SIDES = (72, 160, 352)
_THOROUGH_SIDE = 720
_WIDTHS = (46, 36)
"""Card widths in pixels, at which the photo is searched once it is known how large they are."""
_MOST_PIXELS = 1_000_000
_TRANSPOSE = np.array([[0.0, 1, 0], [1, 0, 0], [0, 0, 1]])


class Kind(IntEnum):
    """What shows at a place."""

    TABLE = 0
    BLUE = 1
    YELLOW = 2
    GREEN = 3
    RED = 4
    PURPLE = 5
    FOREIGN = 6
    FACE_DOWN = 7


class Corners(NamedTuple):
    """In the full photo's pixels, strongest first.

    `sides` is (n, 2, 2): the vectors to the landmarks along the short and the long side.
    `kinds` is the log probability of each `Kind`.
    """

    places: Floats
    sides: Floats
    heat: Floats
    kinds: Floats

    @property
    def widths(self) -> Floats:
        return np.asarray(np.linalg.norm(self.sides[:, 0], axis=1) / (1 - 2 * INSET))


class Survey(NamedTuple):
    """`regions` is (rows, columns, kinds): the probability of each `Kind` all over the photo."""

    corners: Corners
    regions: View


def survey(photo: Photo, *, thorough: bool) -> Survey | None:
    """None if no card shows."""
    if (width := _card_width(photo, thorough)) is None:
        return None
    largest = np.sqrt(_MOST_PIXELS / (photo.width * photo.height))
    scale = min(_WIDTHS[0] / width, largest)
    first = _search(photo.resized(scale))
    # A second opinion, from another size and the mirror image.
    pixels, frame = photo.resized(scale * _WIDTHS[1] / _WIDTHS[0])
    second = _search(View(imaging.transposed(pixels), _TRANSPOSE @ frame))
    return Survey(_agreed(first.corners, second.corners), first.regions)


def _card_width(photo: Photo, thorough: bool) -> float | None:
    """By the size of the photo at which the most corners are clear."""
    best, width = 0.0, None
    for side in (_THOROUGH_SIDE,) if thorough else _SCOUTING_SIDES:
        scale = heatmaps.scale_for(photo, side)
        corners = _search(photo.resized(scale)).corners
        clear = corners.heat > _CLEAR
        if clear.sum() > 1 and (mass := float((corners.heat[clear] ** 3).sum())) > best:
            best, width = mass, float(np.median(corners.widths[clear]))
        if width and width * scale > _WIDTHS[1]:
            break
    return width


def _search(view: View) -> Survey:
    (planes,) = heatmaps.planes(MODEL, view.pixels)
    places, heat, values = heatmaps.spots(view, planes, 1, _FAINTEST)
    sides = heatmaps.TYPICAL_SIZE * values[:, 3:7].reshape(-1, 2, 2)
    sides = sides @ np.linalg.inv(view.frame[:2, :2]).T
    order = np.argsort(-heat, kind="stable")[:_MOST_CORNERS]
    corners = Corners(places[order], sides[order], heat[order], log_softmax(values[order, 7:]))
    regions = softmax(planes[7:].transpose(1, 2, 0))
    return Survey(corners, View(regions, zoom(1 / heatmaps.STRIDE) @ view.frame))


def _agreed(first: Corners, second: Corners) -> Corners:
    """The mean of two searches. A corner that only one saw has half its heat."""
    both = Corners(*map(np.concatenate, zip(first, second, strict=True)))
    order = np.argsort(-both.heat, kind="stable")
    places, sides, heat, kinds = (part[order] for part in both)
    widths, origin = both.widths[order], order < len(first.heat)
    apart = np.linalg.norm(places[:, None] - places, axis=2) / widths[:, None]
    inward = sides.sum(1)
    twins = (apart < 0.13) & (inward @ inward.T > 0) & (origin[:, None] != origin)
    rows, free = [], np.ones(len(heat), bool)
    for n in range(len(heat)):
        if not free[n]:
            continue
        near = np.flatnonzero(twins[n] & free)
        pair = [n, int(near[apart[n, near].argmin()])] if len(near) else [n]
        free[pair] = False
        # Two that disagree on which side is the long one would average to nonsense.
        alike = [m for m in pair if np.abs(sides[m] - sides[n]).max() < 0.5 * widths[n]]
        mean = [
            np.average(part[alike], axis=0, weights=heat[alike]) for part in (places, sides, kinds)
        ]
        rows.append((mean[0], mean[1], heat[pair].sum() / 2, mean[2]))
    rows.sort(key=lambda row: -row[2])
    return Corners(*map(np.array, zip(*rows, strict=True))) if rows else first
