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
MOST_LOGIT = 8
"""Caps a net's logit of a stack, where it is a sign for the verdict."""

_MARGIN = 0.04
"""Around another card, in its widths: room for its shadow, and for errors in its outline."""
_BATCH = 8


def _band(corners: Floats, inside: float, outside: float, height: float = 1) -> Floats:
    """`(3, pixels)`: each pixel's homogeneous place in the frame of a piece with these corners.

    The band reaches `inside` and `outside` the outline, and the frame's y axis is `height` long.
    All are in piece widths.
    """
    ends = np.roll(corners, -1, axis=0)
    outline = np.linspace(corners, ends, ALONG // len(corners), endpoint=False, axis=1)
    growth = 1 + 2 * np.linspace(-inside, outside, ACROSS)[:, None, None] / (1, height)
    x, y = (growth * outline.reshape(-1, 2)).reshape(-1, 2).T
    return np.array([x, y, np.ones_like(x)], np.float32)


HEX_TILE, SQUARE_PIECE = _band(HEXAGON, 0.2, 0.28), _band(SQUARE, 0.2, 0.28)
PLAYING_CARD = _band(SQUARE, 0.15, 0.19, 1.5)


def unrolled(pixels: Pixels, frames: Floats, band: Floats) -> Pixels:
    """A strip for each of the frames, which map pieces to these pixels."""
    x, y, depth = np.moveaxis(frames.astype(np.float32) @ band, 1, 0)
    strips = imaging.remapped(pixels, *(np.reshape(axis / depth, (-1, ALONG)) for axis in (x, y)))
    return strips.reshape(len(frames), ACROSS, ALONG, *pixels.shape[2:])


def among_others(frames: Floats) -> Floats:
    """For playing cards, the pixels of each one's strip that lie on or under another of them."""
    relative = (np.linalg.inv(frames)[None] @ frames[:, None]).astype(np.float32)[..., :2, :]
    is_near = (np.abs(relative[..., 2]) < 1.7).all(2) & ~np.eye(len(frames), dtype=bool)
    reach = 0.5 + np.array([[_MARGIN], [_MARGIN / 1.5]], np.float32)
    taken = [
        (np.abs(others[near] @ PLAYING_CARD) < reach).all(1).any(0)
        for others, near in zip(relative, is_near, strict=True)
    ]
    return np.reshape(taken, (-1, ACROSS, ALONG))


def strips_of(pixels: Pixels, frames: Floats, band: Floats) -> Pixels:
    """Playing cards may overlap, so the other cards' edges are blanked: they are accounted for."""
    strips = unrolled(pixels, frames, band)
    if band is PLAYING_CARD:
        for strip, taken in zip(strips, among_others(frames), strict=True):
            strip[taken] = strip.mean((0, 1))
    return strips


def signs(
    photo: Photo, frames: Sequence[Floats] | Floats, band: Floats, least_pixels: float
) -> Floats:
    """For the piece in each frame, the logit that it is part of a stack, and the photo's usual one.

    The usual logit allows for shake or thick pieces, which raise them all. It is at most 0, since
    most pieces may really be stacks.

    The photo is decoded with at least `least_pixels` across a piece.
    """
    pixels, to_view = photo.view(least_pixels / np.median(list(map(unit_length, frames))))
    strips = strips_of(pixels, to_view @ np.array(frames), band)
    batches = map(inference.standardised, np.array_split(strips, -(-len(strips) // _BATCH)))
    logits = np.vstack([inference.run(MODEL, batch, ["stacked"])[0] for batch in batches])
    usual = np.full_like(logits, min(float(np.median(logits)), 0))
    return np.hstack([logits, usual]).clip(-MOST_LOGIT, MOST_LOGIT)
