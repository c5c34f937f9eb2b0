"""Looks closely at cards' corners for the edges of others beneath, too thin for the finder."""

from collections.abc import Sequence

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.cards.assembly import Card
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.photo import Photo

MODEL = "thirteen-edges.onnx"
SIZE, SPAN = 48, 0.64
"""A crop's pixels, and the card widths across it."""
_OUTWARD = pose(-0.02, -0.02)


def cut(pixels: Pixels, corner: Floats) -> Pixels:
    """`corner` is a frame, in card widths, from a corner's landmark into its card."""
    return imaging.straightened(pixels, corner @ _OUTWARD, SPAN, SIZE)


def as_input(crops: Pixels) -> Floats:
    planes = crops.transpose(0, 3, 1, 2).astype(np.float32)
    planes -= planes.mean((2, 3), keepdims=True)
    return np.asarray(planes / (planes.std((1, 2, 3), keepdims=True) + 4))


def stackedness(photo: Photo, cards: Sequence[Card]) -> Floats:
    """For each card, the log odds of an edge beneath it, by its two likeliest corners."""
    if not cards:
        return np.empty(0)
    pixels, to_view = photo.view(0.8 * SIZE / SPAN / np.median([card.width for card in cards]))
    crops = np.array([cut(pixels, to_view @ corner) for card in cards for corner in card.corners])
    (odds,) = inference.run(MODEL, as_input(crops), ["stacked"])
    ends = np.cumsum([len(card.corners) for card in cards])
    return np.array([np.sort(own)[-2:].mean() for own in np.split(odds[:, 0], ends[:-1])])
