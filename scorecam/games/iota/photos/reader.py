"""Reads IOTA's cards by their middles, with a second opinion from the print in their corners."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.iota.photos import crops
from scorecam.games.iota.photos.features import extract
from scorecam.vision import covers, inference, strays
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats, Pixels, unit_length
from scorecam.vision.grid.reader import PieceReader, Prediction, shares
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax
from scorecam.vision.regions import Region, Regions

CORNER_MODEL = "iota-corners.onnx"

_SUSPECT = -0.35
_HIDING_SHARE, _SUSPECT_HIDING_SHARE = 0.5, 0.01
"""The least share of object that hides a place. The second applies above `_SUSPECT`."""
_NOT_ALL_TABLE, _SMALL_PRINT = 0.8, np.log(0.08)
"""A place with less table than the first share has its corners read. A log probability above the
second shows a card there."""


class CardReader(PieceReader):
    """A taught edition's corners are not read, since nothing was taught about them."""

    first_pixels, second_pixels = 62, 96

    def cut(self, pixels: Pixels, frame: Floats) -> Pixels:
        return crops.cut(pixels, frame)

    def read(self, cuts: Pixels) -> list[Prediction]:
        if self.adapter:
            content, *attributes = self.adapter.revised(self.features(cuts))
            middle, corners = np.stack(attributes, axis=1), np.zeros((len(cuts), 3, 4))
        else:
            content, middle, _ = self._middles(crops.views(cuts))
            (each,) = inference.run(CORNER_MODEL, crops.corners(cuts), ["attributes"])
            corners = log_softmax(each.reshape(-1, 4, 3, 4).mean(1, dtype=float))
        return list(map(Prediction, content, np.stack([middle, corners], axis=2)))

    def _middles(self, images: Floats) -> list[Floats]:
        outputs = ("content", "attributes", "features")
        content, attributes, embedding = inference.run(self.nets.reader, images, outputs)
        scores = (content.astype(float), attributes.reshape(-1, 3, 4).astype(float))
        return [*map(log_softmax, scores), embedding]

    def features(self, cuts: Pixels) -> list[Features]:
        return extract(crops.views(cuts), self._middles)

    def averaged(self, views: Floats) -> Floats:
        """The corners count only where they are large and not mirrored."""
        return np.array([views[:, 0].mean(0), views[1:3, 1].mean(0)])

    def stacked(
        self, photo: Photo, regions: Regions, frames: Floats, seen: Sequence[Prediction]
    ) -> Floats:
        return strays.stacked(photo, regions, list(frames))

    def bare(self, photo: Photo, frames: Sequence[Floats]) -> list[bool]:
        """None, since this reader was trained on too few empty cells to overrule the finder."""
        return [False] * len(frames)

    def hidden(self, photo: Photo, regions: Regions, frames: Floats, pieces: Floats) -> Floats:
        """IOTA's finder misses a thing that hides a card exactly, or blots out its middle."""
        objects = covers.objects(photo, pieces, float(np.median(list(map(unit_length, frames)))))
        unlike_the_table = covers.hidden_scores(regions, frames) > _SUSPECT
        least = np.where(unlike_the_table, _SUSPECT_HIDING_SHARE, _HIDING_SHARE)
        hidden = shares(objects, frames, covers.OBJECT) > least
        for n in np.flatnonzero(
            ~hidden & (shares(regions, frames, Region.TABLE) <= _NOT_ALL_TABLE)
        ):
            (seen,) = CardReader(self.nets).predict(photo, [frames[n]])
            hidden[n] = sum(corners.max() for _, corners in seen.attributes) > _SMALL_PRINT
        return np.asarray(hidden)
