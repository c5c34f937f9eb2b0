"""Reads IOTA's cards, with a second look at the unclear ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.vision import nets
from scorecam.vision.geometry import MIRROR, Floats, Pixels, pose, unit_length
from scorecam.vision.iota import crops
from scorecam.vision.iota.crops import Content
from scorecam.vision.iota.opinions import opinions
from scorecam.vision.lessons import Opinion
from scorecam.vision.odds import log_softmax
from scorecam.vision.photo import Photo

MODEL = "iota-reader.onnx"

_CARD_PIXELS = 68
"""The least card width at which the photo is decoded, if it has that much."""
_CLEAR = np.log(0.995)
_SECOND_LOOKS = (
    pose(0.015, 0.015, 90, 0.93),
    pose(-0.015, 0.01, 180, 1.05) @ MIRROR,
    pose(0, -0.02, 270, 0.97) @ MIRROR,
)


@dataclass(frozen=True)
class Look:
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


def look(photo: Photo, frames: Sequence[Floats]) -> list[Look]:
    if not len(frames):
        return []
    pixels, to_view = photo.view(_CARD_PIXELS / float(np.median(list(map(unit_length, frames)))))
    cuts = np.array([crops.cut(pixels, to_view @ frame) for frame in frames])
    images = crops.as_input(cuts)
    if lesson := photo.taught(MODEL):
        content, *revised = lesson.revised(opinions(images, _answers))
        attributes = np.stack(revised, axis=1)
    else:
        content, attributes, _ = _answers(images)
    return list(map(Look, content, attributes, crops.borders(cuts)))


def _answers(images: Floats) -> list[Floats]:
    content, attributes, features = nets.run(MODEL, images, ["content", "attributes", "features"])
    scores = (content.astype(float), attributes.reshape(-1, 3, 4).astype(float))
    return [*map(log_softmax, scores), features]


def opinions_of(cuts: Pixels) -> list[Opinion]:
    return opinions(crops.as_input(cuts), _answers)


def study(photo: Photo, frame: Floats, first: Look) -> Look:
    """The average of a few turned and shifted looks."""
    if first.clear:
        return first
    looks = [first, *look(photo, [frame @ change for change in _SECOND_LOOKS])]
    content = np.mean([seen.content for seen in looks], axis=0)
    attributes = np.mean([seen.attributes for seen in looks], axis=0)
    return Look(log_softmax(content), log_softmax(attributes), first.border)
