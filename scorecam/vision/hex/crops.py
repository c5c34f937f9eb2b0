"""The tile reader's input and classes. Training uses these same definitions."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels

SIZE = 64
SPAN = 1.08
"""Tile heights across a crop: the numerals stay inside even when the centre is a little off."""

NUMERALS = 12
_FLAT = 0.02
"""Local contrast below this is noise, and is not amplified further."""


class TileContent(IntEnum):
    """What lies in a cell."""

    UPRIGHT = 0
    TURNED = 1  # or mirrored
    EMPTY = 2
    COVERED = 3
    BARE = 4  # no cell at all: the board's margin, or the table


def cut(pixels: Pixels, frame: Floats) -> Pixels:
    """The tile whose frame maps tile heights to these pixels, seen from straight above."""
    return imaging.straightened(pixels, frame, SPAN, SIZE)


def as_input(crops: Sequence[Pixels] | Pixels) -> Floats:
    """`(n, 4, SIZE, SIZE)`: exposure-corrected RGB, and brightness against its surroundings.

    The fourth plane looks the same on both sides of a shadow's edge, and under glare.
    """
    planes = np.empty((len(crops), 4, SIZE, SIZE), np.float32)
    for crop, plane in zip(crops, planes, strict=True):
        mean, spread = imaging.mean_and_spread(crop)
        rgb = crop.astype(np.float32) / np.float32(max((mean + 2 * spread).max(), 16))
        grey = imaging.mixed(rgb, np.array([[0.35, 0.45, 0.2]]))
        detail = grey - imaging.blurred(grey, 3, window=13)
        contrast = np.sqrt(imaging.blurred(detail * detail, 3, window=13))
        plane[:3] = rgb.transpose(2, 0, 1) * 3 - 1.5
        plane[3] = detail / (contrast + _FLAT)
    return planes
