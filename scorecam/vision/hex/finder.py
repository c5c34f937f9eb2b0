"""Finds the centres of hexagonal tiles and of empty cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats
from scorecam.vision.photo import Photo

MODEL = "hex-finder.onnx"

_FAINTEST, _CLEAR = 0.2, 0.75
_MOST_PEAKS = 600


@dataclass(frozen=True)
class Peaks:
    """Candidates, in the full photo's pixels, strongest first."""

    centres: Floats
    sizes: Floats
    strengths: Floats
    empty: Floats


def search(photo: Photo, side: int) -> Floats:
    """Rows of x, y, size, strength and emptiness, from one size of the photo."""
    scale = heatmaps.scale_for(photo, side)
    view = photo.resized(scale)
    (planes,) = heatmaps.planes(MODEL, view.pixels)
    centres, heat, values = heatmaps.spots(view, planes, 2, _FAINTEST)
    tile, empty, _, _, log_size = values.T
    sizes = heatmaps.TYPICAL_SIZE * np.exp(log_size) / scale
    return np.column_stack([centres, sizes, heat * heatmaps.fitness(log_size), empty > tile])


def merge(searches: Sequence[Floats]) -> Peaks:
    """One peak a tile."""
    rows = np.concatenate(searches)
    rows = rows[np.argsort(-rows[:, 3], kind="stable")[:_MOST_PEAKS]]
    centres, sizes, strengths = rows[:, :2], rows[:, 2], rows[:, 3]
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    smaller, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
    same = (apart < 0.42 * smaller) & (larger < 1.7 * smaller)
    # A large tile's numerals and crossing stripes look faintly like small tiles.
    detail = (apart < 0.55 * sizes) & (strengths > _CLEAR) & (strengths[:, None] < _CLEAR / 1.5)
    kept = heatmaps.survivors(same | detail)
    return Peaks(centres[kept], sizes[kept], strengths[kept], rows[kept, 4] > 0)
