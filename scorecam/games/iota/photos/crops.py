"""The card readers' input. Training uses these same definitions."""

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels

SIZE, SPAN = 96, 1.12
"""A crop's pixels, and the card widths across it."""
VIEW, CORNER = SIZE // 2, SIZE // 3
"""Pixels across each of the two views of a card, and across each of its corners."""
SPANS = (SPAN, SPAN / 2)
"""Card widths across the two views: the whole card, and the tiny marks that give its number."""


def cut(pixels: Pixels, frame: Floats) -> Pixels:
    """The card whose frame maps card widths to these pixels, seen from straight above."""
    return imaging.straightened(pixels, frame, SPAN, SIZE, fineness=1)


def views(crops: Pixels) -> Floats:
    """`(n, 6, VIEW, VIEW)`: each card whole, and its middle."""
    wholes = imaging.shrunk(crops.reshape(-1, SIZE, 3), (VIEW, VIEW * len(crops)))
    middle = slice(VIEW // 2, -VIEW // 2)
    both = np.concatenate([wholes.reshape(-1, VIEW, VIEW, 3), crops[:, middle, middle]], axis=3)
    return _exposed(both, _white(crops))


def corners(crops: Pixels) -> Floats:
    """`(4 n, 3, CORNER, CORNER)`: each card's corners, turned so that their numerals stand."""
    turned = [np.rot90(crops, n, (1, 2))[:, :CORNER, :CORNER] for n in range(4)]
    return _exposed(np.stack(turned, 1).reshape(-1, CORNER, CORNER, 3), _white(crops).repeat(4))


def _white(crops: Pixels) -> Floats:
    """The brightness of each card's white, by which its exposure is corrected."""
    return np.asarray(np.quantile(crops[:, 8:-8:5, 8:-8:5].max(3), 0.8, axis=(1, 2)).clip(16))


def _exposed(images: Pixels, white: Floats) -> Floats:
    planes = np.ascontiguousarray(images.transpose(0, 3, 1, 2), np.float32)
    planes *= (2 / white).astype(np.float32)[:, None, None, None]
    planes -= 1
    return planes
