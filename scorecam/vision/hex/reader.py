"""Reads what each cell holds. Unclear tiles are read again, with test-time augmentation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.core.hexgrid import Hex
from scorecam.vision import imaging, inference
from scorecam.vision.adapter import Adapter, Features
from scorecam.vision.geometry import Floats, Pixels, pose, unit_length
from scorecam.vision.hex import crops
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.features import extract
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

MODEL = "tile-reader.onnx"
_PARTS = ("content", "numerals", "symbol", "colours")

LEAST_PIXELS = 48
"""The least tile height at which the photo is decoded. More makes no reading better."""

_BATCH = 16
"""Crops in one run of the net, which keeps its work in the processor's cache."""

_FACE = slice(crops.SIZE // 5, -(crops.SIZE // 5))
"""The rows and columns of a crop that lie within the tile."""
_FEATURELESS = 0.1
"""The most spread of brightness over its mean in a blank cell. A tile has several times this."""
_BURNT_OUT = 230
"""The least brightness of glare that hides a whole tile. Most white objects are darker."""
_LEGIBLE, _HALF = np.log(0.75), np.log(0.5)
"""Log probabilities. A numeral above the first shows a tile; under the second it is a guess."""

_CLEAR = np.log(0.998)
_AUGMENTATIONS = (pose(0.02, 0.02, 2, 0.96), pose(-0.02, -0.02, -2, 1.06))

TURNS = [pose(degrees=60 * sixths) for sixths in range(6)]

_PERHAPS_TURNED = 0.1
"""Above this probability of being turned, a tile is read in its other five rotations too."""
_TURNED_LEAD = 2.0
"""The log probability by which another rotation must win before a tile is called turned."""


@dataclass(frozen=True)
class TilePrediction:
    """What the reader says of one crop, as log probabilities.

    `numerals` is (3, 12), for 1 to 12. `symbol` is none, sun, moon. `colours` is (3, 4): each
    stripe's RGB without glare or shadow, and the log of the error to expect in it.
    `brightness` and `spread` are the mean and deviation of the tile's pixels, from 0 to 255.
    """

    content: Floats
    numerals: Floats
    symbol: Floats
    colours: Floats
    brightness: float
    spread: float
    turned: bool = False

    @property
    def uprightness(self) -> float:
        """High where the tile stands upright and its numerals are legible."""
        upright = np.logaddexp(self.content[TileContent.UPRIGHT], -7)
        return float(upright + self.numerals.max(1).sum())

    @property
    def clear(self) -> bool:
        return bool(self.numerals.max(1).sum() > _CLEAR and self.content.max() > np.log(0.9))

    @property
    def blank(self) -> bool:
        """Whether there is nothing to read, so that the numerals are mere guesses."""
        best = self.numerals.max(1)
        guesses = best.sum() if self.spread <= _FEATURELESS * self.brightness else best.mean()
        return bool(best.max() < _LEGIBLE and guesses < _HALF)

    @property
    def burnt_out(self) -> bool:
        return self.brightness >= _BURNT_OUT

    def probability(self, *contents: TileContent) -> float:
        return float(np.exp(self.content[list(contents)]).sum())


@dataclass(frozen=True)
class TileReader:
    photo: Photo
    adapter: Adapter | None = None

    def predict(self, frames: Sequence[Floats]) -> list[TilePrediction]:
        if not frames:
            return []
        view = self.photo.view(LEAST_PIXELS / float(np.median([unit_length(f) for f in frames])))
        cuts = [crops.cut(view.pixels, view.frame @ frame) for frame in frames]
        batches = (cuts[start : start + _BATCH] for start in range(0, len(cuts), _BATCH))
        return [seen for batch in batches for seen in self._read(batch)]

    def _read(self, cuts: Sequence[Pixels]) -> list[TilePrediction]:
        images = crops.as_input(cuts)
        content, numerals, symbol, colours, embedding = _answers(images)
        if self.adapter:
            features = extract(images, content, numerals, colours, embedding)
            content, *stripes = self.adapter.revised(features)
            numerals = np.stack(stripes, axis=1)
        brightness, spread = zip(*map(_exposure, cuts), strict=True)
        return list(map(TilePrediction, content, numerals, symbol, colours, brightness, spread))

    def cells(self, lattice: Lattice, places: Sequence[Hex]) -> dict[Hex, TilePrediction]:
        return dict(zip(places, self.predict(list(map(lattice.cell, places))), strict=True))

    def augmented(self, lattice: Lattice, place: Hex, first: TilePrediction) -> TilePrediction:
        """An unclear tile again: the right way up, and averaged over shifted crops."""
        if first.clear and first.content.argmax() in (TileContent.UPRIGHT, TileContent.EMPTY):
            return first
        frame, turn = lattice.cell(place), 0
        if first.probability(TileContent.TURNED) > _PERHAPS_TURNED:
            others = self.predict([frame @ change for change in TURNS[1:]])
            best = int(np.argmax([other.uprightness for other in others]))
            lead = others[best].uprightness - first.uprightness
            if lead > _TURNED_LEAD and others[best].probability(TileContent.UPRIGHT) > 0.5:
                turn, first = best + 1, others[best]
        shifted = [frame @ TURNS[turn] @ shift for shift in _AUGMENTATIONS]
        several = [first, *self.predict(shifted)]
        *scores, colours = (np.mean([getattr(p, part) for p in several], 0) for part in _PARTS)
        content, numerals, symbol = map(log_softmax, scores)
        exposure = first.brightness, first.spread
        return TilePrediction(content, numerals, symbol, colours, *exposure, turned=turn > 0)


def _answers(images: Floats) -> list[Floats]:
    *scores, colours, embedding = inference.run(MODEL, images, (*_PARTS, "features"))
    return [*(log_softmax(part.astype(float)) for part in scores), colours, embedding]


def features_of(batch: Sequence[Pixels]) -> list[Features]:
    images = crops.as_input(batch)
    content, numerals, _, colours, embedding = _answers(images)
    return extract(images, content, numerals, colours, embedding)


def _exposure(crop: Pixels) -> tuple[float, float]:
    """The largest mean and spread among the channels, since coloured light burns out only one."""
    means, spreads = imaging.mean_and_spread(crop[_FACE, _FACE])
    return float(means.max()), float(spreads.max())
