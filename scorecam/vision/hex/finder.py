"""Finds the centres of hexagonal tiles and of empty cells, and whatever lies on top of them."""

from dataclasses import dataclass

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

MODEL = "hex-finder.onnx"

TILE_PIXELS = 30
"""The middle of the tile heights that the net was trained on, leaving room for perspective."""

_FAINTEST = 0.2
_MOST_PEAKS = 600
_SAME_TILE = 0.42
"""Peaks nearer than this, in tile heights, belong to the same tile."""


@dataclass(frozen=True)
class TilePeaks:
    """Candidates, in the full photo's pixels, strongest first."""

    centres: Floats
    sizes: Floats
    strengths: Floats
    empty: Floats
    regions: Regions


def find_tiles(photo: Photo, area: Area, tile_pixels: float = TILE_PIXELS) -> TilePeaks:
    view = heatmaps.view_of(photo, area, tile_pixels)
    planes = heatmaps.planes(MODEL, view.pixels)
    spots = heatmaps.spots(view, planes, 2, _FAINTEST)
    order = np.argsort(-spots.heat, kind="stable")[:_MOST_PEAKS]
    centres, heat, values = (part[order] for part in spots)
    tile, empty, _, _, log_size = values.T[:5]
    sizes = heatmaps.TYPICAL_SIZE * np.exp(log_size) / view.frame[0, 0]
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    kept = heatmaps.non_maximum_suppression(apart < _SAME_TILE * np.minimum.outer(sizes, sizes))
    regions = heatmaps.regions(view, planes[5:])
    return TilePeaks(centres[kept], sizes[kept], heat[kept], (empty > tile)[kept], regions)
