"""The inputs and outputs of the pad's four nets."""

from enum import IntEnum

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import Floats, Pixels

SCOUT, FINDER, READER = "pad-scout.onnx", "pad-finder.onnx", "pad-reader.onnx"
SURFACE = "pad-surface.onnx"

SCOUT_STRIDE, FINDER_STRIDE, SURFACE_STRIDE = 8, 2, 2
FINDER_HEIGHT, READER_HEIGHT, SURFACE_HEIGHT = 18, 23, 6
"""A digit's height in pixels, as each net is shown it."""
READER_SIDE = 40
MARGIN = 0.16
"""The space between a number's ink and its outline, in digit heights."""
TURNS_SEEN = (0.8, 0.05, 0.1, 0.05)
"""The shares of the finder's training images that are turned 0 to 3 quarter turns clockwise."""
FAINTEST_PEAK = -2.6
"""The logit, about 7% as a probability, below which the finder reports no peak."""

_COARSEST_STRIDE = 16
_WIDEST_STROKE = 9
"""In pixels. Anything dark that is wider is a shadow or a printed band."""


class GlyphKind(IntEnum):
    """What one handwritten glyph is. The values below 10 are the digits."""

    ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE = range(10)
    HOOKED_ONE = 10
    BARRED_SEVEN = 11
    DASH = 12
    """A minus before a number, and nothing scored where it stands alone."""
    PLUS = 13
    STROKE = 14
    """A slash or a cross."""
    POINT = 15
    """A comma, a full stop or an apostrophe. Its centre is at the height of the digits' centres."""
    HALF = 16
    SYMBOL = 17
    """Any other mark, such as a tick, a star or tally marks."""
    LETTER = 18
    NOTHING = 19
    """Print, a line, a carry, or the paper itself."""


class ScoutPlane(IntEnum):
    """The scout's output channels. `AXIS` is `UP` at twice its angle, which is easier to learn."""

    DIGIT, LOG_HEIGHT, UP_X, UP_Y, AXIS_X, AXIS_Y = range(6)


class FinderPlane(IntEnum):
    """The finder's output channels. `HEAT` is the logit of a glyph's centre.

    The logits of 0 to 3 quarter turns clockwise begin at `TURNS`, and those of each `GlyphKind` at
    `KINDS`.
    """

    HEAT, X, Y, LOG_HEIGHT, WIDTH, FOLLOWS, FOLLOWED, RULED, STRUCK, TURNS = range(10)
    KINDS = TURNS + 4


class PadSurface(IntEnum):
    """What a point of the photo shows: the table, the pad's paper, or an object on the paper."""

    TABLE, PAPER, COVER = range(3)


def as_input(grey: Pixels) -> Floats:
    """`(2, height, width)`: the ink's darkness against the paper, and against the ink nearby.

    The second channel makes pencil as distinct as a felt pen.
    """
    closed = imaging.darkest(imaging.brightest(grey, _WIDEST_STROKE), _WIDEST_STROKE)
    depth = (closed - grey) / (closed + np.float32(12))
    planes = np.empty((2, *grey.shape), np.float32)
    np.sqrt(depth, out=planes[0])
    usual = imaging.averaged(depth, 2 * _WIDEST_STROKE + 1)
    np.divide(depth - usual, 4 * usual + np.float32(0.05), out=planes[1])
    return planes


def crops_as_input(crops: Pixels) -> Floats:
    """`(n, 2, side, side)` for grey squares, which are treated as one tall picture for speed."""
    count, side, _ = crops.shape
    return as_input(crops.reshape(-1, side)).reshape(2, count, side, side).swapaxes(0, 1)


def colours_as_input(pixels: Pixels, paper: Floats) -> Floats:
    """`(3, height, width)`: the log brightness, redness and blueness against the paper's colour.

    A shadow changes mostly the first, and the light's colour changes none.
    """
    red, green, blue = np.log((pixels + np.float32(8)) / (paper + 8)).transpose(2, 0, 1)
    return np.stack([green, 3 * (red - green), 3 * (blue - green)]).astype(np.float32)


def padded_input(grey: Pixels) -> Floats:
    """Like `as_input`, with both sides padded to a multiple of the nets' coarsest stride."""
    below, beside = (-length % _COARSEST_STRIDE for length in grey.shape)
    return as_input(imaging.padded(grey, below, beside))


def run(model: str, image: Floats) -> Floats:
    """The `(channels, height, width)` output of the scout or the surface net for one image."""
    return np.asarray(inference.run(model, image[None], ["planes"])[0][0])


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))
