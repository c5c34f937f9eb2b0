"""Feature vectors from the tile reader, on which a taught edition's heads are fitted."""

from collections.abc import Sequence

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.hex import crops

_NUMERAL_DEGREES = (270, 150, 30)
_STRIP = (20, 7)
"""Samples along and across a stripe, from its free end to its numeral's."""


def extract(
    images: Floats, content: Floats, numerals: Floats, colours: Floats, embedding: Floats
) -> list[Features]:
    """Features for the cell's content, followed by those for each stripe's number."""
    planes = [np.ascontiguousarray(image.transpose(1, 2, 0)) for image in images]
    stripes = [
        np.column_stack(
            [
                embedding[:, d],
                numerals[:, d].clip(-8),
                np.tile(colours[:, d, :3], 12),
                _strips(planes, degrees),
            ]
        )
        for d, degrees in enumerate(_NUMERAL_DEGREES)
    ]
    whole = Features(np.column_stack([content.clip(-8), *stripes]), content)
    return [whole, *(Features(stripe, numerals[:, d]) for d, stripe in enumerate(stripes))]


def _strips(planes: Sequence[Floats], degrees: float) -> Floats:
    """The pixels themselves, since the net's features may not tell strange marks apart."""
    middle, (along, across) = (crops.SIZE - 1) / 2, _STRIP
    step = 0.88 * crops.SIZE / crops.SPAN / along
    warp = pose(middle, middle, degrees, step) @ pose((1 - along) / 2, (1 - across) / 2)
    soft = (imaging.blurred(plane, 1.2, window=5) for plane in planes)
    return np.array([imaging.sampled(plane, warp, _STRIP).ravel() for plane in soft])
