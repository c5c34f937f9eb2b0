"""Looks closely at cards' corners for the edges of others beneath, too thin for the finder."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.finder import ASPECT, INSET
from scorecam.vision.geometry import SQUARE, Floats, Pixels, origin, pose, project
from scorecam.vision.photo import Photo

MODEL = "thirteen-edges.onnx"
SIZE, SPAN = 48, 0.64
"""A crop's pixels, and the card widths across it."""
_OUTWARD = pose(-0.02, -0.02)
_LANDMARKS = SQUARE * (1 - 2 * INSET, 1 - 2 * INSET / ASPECT)
_CROWDED = 0.24
"""The least gap between two cards' landmarks that the net was trained on, in card widths."""


def cut(pixels: Pixels, corner: Floats) -> Pixels:
    """`corner` is a frame, in card widths, from a corner's landmark into its card."""
    return imaging.straightened(pixels, corner @ _OUTWARD, SPAN, SIZE)


def stack_logits(photo: Photo, cards: Sequence[LooseCard]) -> Floats:
    """For each card with a free corner, the logit that another card's edge shows beneath it.

    It is the mean of the card's two highest corners.
    """
    width = float(np.median([card.width for card in cards]))
    if not (free := list(filter(None, (_free_corners(card, cards, width) for card in cards)))):
        return np.empty(0)
    pixels, to_view = photo.view(0.8 * SIZE / SPAN / width)
    crops = np.array([cut(pixels, to_view @ corner) for corners in free for corner in corners])
    (logits,) = inference.run(MODEL, inference.standardised(crops), ["stacked"])
    ends = np.cumsum(list(map(len, free)))
    return np.array([np.sort(own)[-2:].mean() for own in np.split(logits[:, 0], ends[:-1])])


def _free_corners(card: LooseCard, cards: Sequence[LooseCard], width: float) -> list[Floats]:
    """The corners with no counted card close by. In a fan, such a card explains the extra edge."""
    marks = [project(other.frame, _LANDMARKS) for other in cards if other is not card]
    points = np.array(marks).reshape(-1, 2)
    apart = (np.hypot(*(points - origin(c)).T).min(initial=width) for c in card.corners)
    return list(compress(card.corners, (gap > _CROWDED * width for gap in apart)))
