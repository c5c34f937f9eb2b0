"""Feature vectors from the card reader, on which a taught edition's heads are fitted."""

from collections.abc import Callable

import numpy as np

from scorecam.games.iota.photos import crops
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats
from scorecam.vision.grid.reader import ring_means

_USUAL_INK = np.array([-0.65, 0, 0.5], np.float32)[:, None, None]
_MARKS, _PANEL = 0.15, 0.3
"""How far from a card's centre its number marks and its panel reach, in card widths."""

_Y, _X = (np.indices((crops.VIEW, crops.VIEW), np.float32) + 0.5) / crops.VIEW - 0.5


def extract(images: Floats, answers: Callable[[Floats], list[Floats]]) -> list[Features]:
    """Features for the cell's content, followed by those for colour, shape and number."""
    content, attributes, embedding = answers(images)
    inks = np.median(images[:, 3:, np.hypot(_X, _Y) < 0.33], axis=2)
    plain = _in_the_usual_ink(images, inks)
    _, plain_attributes, plain_features = answers(plain)
    whole = np.column_stack([content.clip(-8), embedding, ring_means(images)])
    white = np.quantile(images[:, :3, 4:-4:2, 4:-4:2], 0.85, axis=(2, 3))
    hue = np.log(inks + 1.1) - np.log(white + 1.1)
    colour = np.column_stack(
        [attributes[:, 0].clip(-8), np.tile(hue - hue.mean(1, keepdims=True), 8), inks]
    )
    form = np.column_stack(
        [plain_attributes.reshape(-1, 12).clip(-8), plain_features, ring_means(plain[:, 2::3])]
    )
    log_probabilities = attributes.transpose(1, 0, 2)
    return [Features(whole, content), *map(Features, (colour, form, form), log_probabilities)]


def _in_the_usual_ink(images: Floats, inks: Floats) -> Floats:
    """Each card redrawn as blue on black with white marks, whatever its own colours are."""
    views = []
    for view, span in zip(np.split(images, 2, axis=1), crops.SPANS, strict=True):
        reach = span * np.maximum(abs(_X), abs(_Y))
        apart = np.linalg.norm(view - inks[..., None, None], axis=1)
        contrast = np.quantile(apart[:, reach < min(_PANEL, span / 2)], 0.85, axis=1)[:, None, None]
        other = np.clip(1.6 * apart / (contrast + 0.05) - 0.3, 0, 1)[:, None]
        ground = np.where((span * np.hypot(_X, _Y) < _MARKS) | (reach > _PANEL), 1, -0.8)
        views.append(other * ground + (1 - other) * _USUAL_INK)
    return np.concatenate(views, axis=1).astype(np.float32)
