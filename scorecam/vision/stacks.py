"""Looks along a piece's outline for the rim of another, which may lie almost in line with it.

The band around the outline is unrolled into a strip, so that one net serves every shape of piece.
"""

from collections.abc import Sequence

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import HEXAGON, SQUARE, Floats, Pixels, unit_length
from scorecam.vision.photo import Photo

MODEL = "stacks.onnx"
ACROSS, ALONG = 32, 192
"""A strip's rows, from inside the piece outwards, and its columns."""

_INSIDE, _OUTSIDE = 0.2, 0.28
"""How far the band reaches from the outline, in piece widths."""
_BATCH = 8


def _band(corners: Floats, height: float = 1) -> Floats:
    """`(3, pixels)`: each pixel's homogeneous place in the frame of a piece with these corners.

    `height` is the length of the frame's y axis, in piece widths.
    """
    ends = np.roll(corners, -1, axis=0)
    outline = np.linspace(corners, ends, ALONG // len(corners), endpoint=False, axis=1)
    growth = 1 + 2 * np.linspace(-_INSIDE, _OUTSIDE, ACROSS)[:, None, None] / (1, height)
    x, y = (growth * outline.reshape(-1, 2)).reshape(-1, 2).T
    return np.array([x, y, np.ones_like(x)], np.float32)


HEX_TILE, SQUARE_PIECE, PLAYING_CARD = _band(HEXAGON), _band(SQUARE), _band(SQUARE, 1.5)


def unrolled(pixels: Pixels, frames: Floats, band: Floats) -> Pixels:
    """A strip for each of the frames, which map pieces to these pixels."""
    x, y, depth = np.moveaxis(frames.astype(np.float32) @ band, 1, 0)
    strips = imaging.remapped(pixels, *(np.reshape(axis / depth, (-1, ALONG)) for axis in (x, y)))
    return strips.reshape(len(frames), ACROSS, ALONG, *pixels.shape[2:])


def logits(photo: Photo, frames: Sequence[Floats], band: Floats, least_pixels: float) -> Floats:
    """For the piece in each frame, the logit that it lies on top of another, or beneath one.

    The photo is decoded with at least `least_pixels` across a piece.
    """
    pixels, to_view = photo.view(least_pixels / np.median(list(map(unit_length, frames))))
    batches = np.array_split(to_view @ np.array(frames), -(-len(frames) // _BATCH))
    strips = (inference.standardised(unrolled(pixels, batch, band)) for batch in batches)
    return np.concatenate([inference.run(MODEL, batch, ["stacked"])[0][:, 0] for batch in strips])
