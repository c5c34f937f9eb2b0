"""Maps what lies on the table around cards: their faces, their backs, and things that hide them.

A finder recognises a cover by what it overlaps, so it misses one that hides a card exactly. It also
knows few designs of back. This net gives a second opinion on both.
"""

from enum import IntEnum

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

MODEL = "surfaces.onnx"
SQUARE_CARD_PIXELS, PLAYING_CARD_PIXELS = 20, 30
"""The card widths that the net knows. A playing card's face differs from a back in small print."""

_AROUND = 4.5
"""The margin to search, in card widths. The net needs it to tell an object from a pattern."""


class Surface(IntEnum):
    """The net's classes."""

    TABLE = 0
    FACE = 1
    BACK = 2
    COVER = 3  # a hand, paper, a box, a glass, a coin or a reflection


def around(photo: Photo, centres: Floats, width: float, card_pixels: float) -> Regions:
    """The surfaces around cards with these centres and width, at this many pixels a card."""
    box = np.array([centres.min(0) - _AROUND * width, centres.max(0) + _AROUND * width])
    view = heatmaps.view_of(photo, heatmaps.Area(box.clip(*photo.box), width), card_pixels)
    return heatmaps.regions(view, heatmaps.planes(MODEL, view.pixels))
