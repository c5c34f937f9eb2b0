"""Reads square cards by their middles and their corners. Unclear ones are read again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.vision import inference
from scorecam.vision.adapter import Adapter, Features
from scorecam.vision.geometry import MIRROR, Floats, Pixels, pose, unit_length
from scorecam.vision.grid import crops
from scorecam.vision.grid.crops import CardContent
from scorecam.vision.grid.features import extract
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

MODEL = "iota-reader.onnx"
CORNER_MODEL = "iota-corners.onnx"

_FIRST_PIXELS, _AUGMENTED_PIXELS = 62, 96
"""The least card width at which the photo is decoded, for a first and a second reading."""
_BATCH = 16
"""Cards in one run of the nets, which keeps their work in the processor's cache."""
_CLEAR = np.log(0.995)
_AUGMENTATIONS = (
    pose(0.015, 0.015, 90, 0.97),
    pose(-0.01, -0.01, 0, 1.02),
    pose(-0.015, 0.01, 180, 1.04) @ MIRROR,
    pose(0, -0.02, 270, 0.98) @ MIRROR,
)
_UNMIRRORED = 2


@dataclass(frozen=True)
class CardPrediction:
    """Log probabilities. `middle` is (3, 4): colour, shape and number, in the deck's order.

    `corners` is the same by the small print in the card's corners, as the mean of all four.
    """

    content: Floats
    middle: Floats
    corners: Floats

    def probability(self, *contents: CardContent) -> float:
        return float(np.exp(self.content[list(contents)]).sum())

    @property
    def clear(self) -> bool:
        agreed = (self.corners.max(1) - self.corners[range(3), self.middle.argmax(1)]).max() < 1
        plain = self.middle.max(1).sum() > _CLEAR and agreed
        legible = plain or self.content.argmax() == CardContent.WILD
        return bool(legible and self.content.max() > _CLEAR)


@dataclass(frozen=True)
class CardReader:
    """A taught edition's corners are not read, since nothing was taught about them."""

    photo: Photo
    adapter: Adapter | None = None

    def predict(
        self, frames: Sequence[Floats], least: float = _FIRST_PIXELS
    ) -> list[CardPrediction]:
        if not len(frames):
            return []
        width = float(np.median([unit_length(frame) for frame in frames]))
        pixels, to_view = self.photo.view(least / width)
        predictions: list[CardPrediction] = []
        for start in range(0, len(frames), _BATCH):
            cuts = [crops.cut(pixels, to_view @ frame) for frame in frames[start : start + _BATCH]]
            predictions += map(CardPrediction, *self._read(np.array(cuts)))
        return predictions

    def _read(self, cuts: Pixels) -> tuple[Floats, Floats, Floats]:
        if self.adapter:
            content, *attributes = self.adapter.revised(features_of(cuts))
            return content, np.stack(attributes, axis=1), np.zeros((len(cuts), 3, 4))
        content, middle, _ = _answers(crops.views(cuts))
        (corners,) = inference.run(CORNER_MODEL, crops.corners(cuts), ["attributes"])
        return content, middle, log_softmax(corners.reshape(-1, 4, 3, 4).mean(1, dtype=float))

    def augmented(self, frame: Floats, first: CardPrediction) -> CardPrediction:
        """An unclear card again: larger, and averaged over a few turned and shifted crops."""
        if first.clear:
            return first
        again = self.predict([frame @ change for change in _AUGMENTATIONS], _AUGMENTED_PIXELS)
        content = np.mean([seen.content for seen in (first, *again)], axis=0)
        middle = np.mean([seen.middle for seen in (first, *again)], axis=0)
        corners = np.mean([seen.corners for seen in again[:_UNMIRRORED]], axis=0)
        return CardPrediction(*map(log_softmax, (content, middle, corners)))


def _answers(images: Floats) -> list[Floats]:
    outputs = ("content", "attributes", "features")
    content, attributes, embedding = inference.run(MODEL, images, outputs)
    scores = (content.astype(float), attributes.reshape(-1, 3, 4).astype(float))
    return [*map(log_softmax, scores), embedding]


def features_of(cuts: Pixels) -> list[Features]:
    return extract(crops.views(cuts), _answers)
