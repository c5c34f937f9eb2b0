"""What the pad's nets look at, and what they tell apart."""

from enum import IntEnum

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels

_WIDEST_STROKE = 9
"""In pixels. Anything dark that is wider is a shadow or a printed band."""


class Kind(IntEnum):
    """What one handwritten glyph is. The values below 10 are the digits."""

    ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE = range(10)
    HOOKED_ONE = 10
    BARRED_SEVEN = 11
    DASH = 12
    """A minus before a number, and nothing scored where it stands alone."""
    PLUS = 13
    STROKE = 14
    """A slash or a cross."""
    STRUCK = 15
    LETTER = 16
    NOTHING = 17
    """Print, a line, a carry, or the paper itself."""


def as_input(grey: Pixels) -> Floats:
    """`(2, height, width)`: how much darker than the paper, outright and against what is near.

    The second plane makes pencil as plain as a felt pen.
    """
    closed = imaging.darkest(imaging.brightest(grey, _WIDEST_STROKE), _WIDEST_STROKE)
    depth = (closed - grey) / (closed + np.float32(12))
    planes = np.empty((2, *grey.shape), np.float32)
    np.sqrt(depth, out=planes[0])
    usual = imaging.averaged(depth, 2 * _WIDEST_STROKE + 1)
    np.divide(depth - usual, 4 * usual + np.float32(0.05), out=planes[1])
    return planes
