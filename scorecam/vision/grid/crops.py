"""What the card reader is shown and what it answers. Training uses these same definitions."""

from enum import IntEnum

import numpy as np

from scorecam.vision.geometry import Floats, Pixels
from scorecam.vision.imaging import straightened

SIZE = 48
SPANS = (1.1, 0.52)
"""Card widths across the two views: the whole card, and the tiny marks that give its number."""


class Content(IntEnum):
    CARD = 0
    WILD = 1
    COVERED = 2
    NOTHING = 3  # the table, or a card's back


def cut(pixels: Pixels, frame: Floats) -> Pixels:
    """`(SIZE, SIZE, 6)`: both views of the card whose frame maps card widths to these pixels."""
    return np.dstack([straightened(pixels, frame, span, SIZE) for span in SPANS])


def borders(crops: Pixels) -> Floats:
    """`(n, samples, 3)` colours from the middle of a card's white margin."""
    near, along = round(0.13 * SIZE), slice(SIZE // 4, -SIZE // 4, 2)
    sides: list[tuple[int | slice, int | slice]] = [
        (near, along),
        (-1 - near, along),
        (along, near),
        (along, -1 - near),
    ]
    return np.concatenate([crops[:, y, x, :3] for y, x in sides], axis=1).astype(float)


def as_input(crops: Pixels) -> Floats:
    """`(n, 6, SIZE, SIZE)`, with each card's own white as the measure of exposure."""
    white = np.quantile(crops[:, 4:-4:2, 4:-4:2, :3].max(3), 0.8, axis=(1, 2)).clip(16)
    gain = (2 / white).astype(np.float32)[:, None, None, None]
    return np.ascontiguousarray(crops.transpose(0, 3, 1, 2) * gain - 1)
