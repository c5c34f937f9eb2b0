"""Reads IOTA's cards, with a second look at the unclear ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.vision import inference
from scorecam.vision.adapter import Adapter, Features
from scorecam.vision.geometry import MIRROR, Floats, Pixels, pose, unit_length
from scorecam.vision.grid import crops
from scorecam.vision.grid.crops import Content
from scorecam.vision.grid.features import extract
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

MODEL = "iota-reader.onnx"

_CARD_PIXELS = 68
"""The least card width at which the photo is decoded, if it has that much."""
_CLEAR = np.log(0.995)
_AUGMENTATIONS = (
    pose(0.015, 0.015, 90, 0.93),
    pose(-0.015, 0.01, 180, 1.05) @ MIRROR,
    pose(0, -0.02, 270, 0.97) @ MIRROR,
)


@dataclass(frozen=True)
class Prediction:
    """Log probabilities. `attributes` is (3, 4): colour, shape and number, in the deck's order.

    `border` is the colours all round the place where a card is white.
    """

    content: Floats
    attributes: Floats
    border: Floats

    def chance(self, *contents: Content) -> float:
        return float(np.exp(self.content[list(contents)]).sum())

    @property
    def clear(self) -> bool:
        legible = self.attributes.max(1).sum() > _CLEAR or self.content.argmax() == Content.WILD
        return bool(legible and self.content.max() > _CLEAR)


def predict(photo: Photo, adapter: Adapter | None, frames: Sequence[Floats]) -> list[Prediction]:
    if not len(frames):
        return []
    pixels, to_view = photo.view(_CARD_PIXELS / float(np.median(list(map(unit_length, frames)))))
    cuts = np.array([crops.cut(pixels, to_view @ frame) for frame in frames])
    images = crops.as_input(cuts)
    if adapter:
        content, *revised = adapter.revised(extract(images, _answers))
        attributes = np.stack(revised, axis=1)
    else:
        content, attributes, _ = _answers(images)
    return list(map(Prediction, content, attributes, crops.borders(cuts)))


def _answers(images: Floats) -> list[Floats]:
    content, attributes, features = inference.run(
        MODEL, images, ["content", "attributes", "features"]
    )
    scores = (content.astype(float), attributes.reshape(-1, 3, 4).astype(float))
    return [*map(log_softmax, scores), features]


def features_of(cuts: Pixels) -> list[Features]:
    return extract(crops.as_input(cuts), _answers)


def augmented(
    photo: Photo, adapter: Adapter | None, frame: Floats, first: Prediction
) -> Prediction:
    """The average of a few turned and shifted crops."""
    if first.clear:
        return first
    predictions = [first, *predict(photo, adapter, [frame @ change for change in _AUGMENTATIONS])]
    content = np.mean([seen.content for seen in predictions], axis=0)
    attributes = np.mean([seen.attributes for seen in predictions], axis=0)
    return Prediction(log_softmax(content), log_softmax(attributes), first.border)
