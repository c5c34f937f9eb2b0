"""Reads IOTA's cards by their middles, with a second opinion from the print in their corners."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.iota.photos import crops
from scorecam.games.iota.photos.features import extract
from scorecam.vision import inference, stacks, surfaces
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats, Pixels, unit_length
from scorecam.vision.grid import colours
from scorecam.vision.grid.reader import PROBES, PieceReader, Prediction
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax, sign_of
from scorecam.vision.regions import Region, Regions
from scorecam.vision.surfaces import Surface
from scorecam.vision.verdict import Accident

CORNER_MODEL = "iota-corners.onnx"


class CardReader(PieceReader):
    """A taught edition's corners are not read, since nothing was taught about them."""

    first_pixels = second_pixels = 56
    stacked, hidden = Accident.CARD_ON_A_CARD, Accident.HIDDEN_CARD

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

    def signs_of_stacks(
        self, photo: Photo, regions: Regions, frames: Floats, seen: Sequence[Prediction]
    ) -> Floats:
        rims = stacks.signs(photo, frames, stacks.SQUARE_PIECE, self.first_pixels)
        return np.column_stack([rims, sign_of(regions.shares(frames, PROBES)[:, Region.STRAY])])

    def bare(self, photo: Photo, frames: Sequence[Floats]) -> list[bool]:
        """None, since this reader was trained on too few empty cells to overrule the finder."""
        return [False] * len(frames)

    def signs_of_hiding(
        self, photo: Photo, regions: Regions, frames: Floats, pieces: Floats
    ) -> Floats:
        """IOTA's finder misses a thing that hides a card exactly, or blots out its middle."""
        width = float(np.median(list(map(unit_length, frames))))
        seen = surfaces.around(photo, pieces, width, surfaces.SQUARE_CARD_PIXELS)
        first, second = regions.shares(frames, PROBES), seen.shares(frames, PROBES)
        shares = [first[:, Region.TABLE], second[:, Surface.TABLE], second[:, Surface.COVER]]
        odd, face = colours.oddness(regions, frames), sign_of(second[:, Surface.FACE])
        return np.column_stack([*sign_of(np.array(shares)), odd, face])
