"""Feature vectors for a card's corner, on which a taught edition's head is fitted."""

from collections.abc import Sequence

import numpy as np

from scorecam.vision import heatmaps, inference
from scorecam.vision.adapter import Features
from scorecam.vision.cards.finder import MODEL
from scorecam.vision.geometry import Floats, Pixels
from scorecam.vision.imaging import straightened
from scorecam.vision.probability import log_softmax

_SPAN, _SIZE = 1.5, 64
_SHOWING = (slice(28, 52), slice(28, 38))
"""The part of a corner's crop that even the next card of a fan leaves in view."""
_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)


def extract(pixels: Sequence[Pixels], frames: Sequence[Floats]) -> list[Features]:
    """Each frame maps card widths from a corner's landmark, pointing into its card, to pixels."""
    crops = [straightened(p, frame, _SPAN, _SIZE) for p, frame in zip(pixels, frames, strict=True)]
    stacked = np.concatenate([heatmaps.as_input(crop) for crop in crops], axis=2)
    planes, embedding = (
        _at_the_corners(o[0], len(crops))
        for o in inference.run(MODEL, stacked, ["planes", "features"])
    )
    log_probabilities = log_softmax(planes[:, 7:].astype(float))
    colours = np.array([_colours(crop[_SHOWING].reshape(-1, 3) + 8.0) for crop in crops])
    return [
        Features(
            np.column_stack([embedding, log_probabilities.clip(-8), np.tile(colours, 3)]),
            log_probabilities,
        )
    ]


def _at_the_corners(planes: Floats, count: int) -> Floats:
    side = planes.shape[2]
    middle = slice(side // 2 - 1, side // 2 + 1)
    return np.asarray(
        planes.reshape(len(planes), count, side, side)[..., middle, middle].mean((2, 3)).T
    )


def _colours(pixels: Floats) -> Floats:
    """Quantiles and means of hue, and quantiles of brightness relative to the brightest pixels."""
    red, green, blue = np.log(pixels).T
    light = np.log(pixels.mean(1) / np.quantile(pixels.mean(1), 0.95))
    hues = np.array([red - green, green - blue, blue - red])
    hues -= hues[:, light > -0.1].mean(1, keepdims=True) / 2
    return np.append(np.quantile([*hues, light], _QUANTILES, axis=1), hues.mean(1))
