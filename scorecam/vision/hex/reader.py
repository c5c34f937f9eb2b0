"""Reads tiles: which way is up, what each cell holds, and a second look at the unclear ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.games.hex.grid import Hex
from scorecam.vision import imaging, inference
from scorecam.vision.adapter import Adapter, Features
from scorecam.vision.geometry import MIRROR, Floats, Pixels, pose, unit_length
from scorecam.vision.hex import crops
from scorecam.vision.hex.crops import Content
from scorecam.vision.hex.features import extract
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

MODEL = "tile-reader.onnx"
_PARTS = ("content", "numerals", "symbol", "colours")

_FIRST_PIXELS = 52
_AUGMENTED_PIXELS = 72
"""The least tile height at which the photo is decoded for each look, if it has that much."""

_BATCH = 32
"""Crops in one run of the net, which bounds its memory."""

_FACE = slice(crops.SIZE // 5, -(crops.SIZE // 5))
"""The rows and columns of a crop that lie within the tile."""
_FEATURELESS = 0.1
"""Spread of brightness over its mean. A tile's stripes and numerals give several times this."""
_BURNT_OUT = 230
"""Glare that hides a whole tile is at the top of the sensor's range. Most white things are not."""
_LEGIBLE, _EVEN_ODDS = np.log(0.9), np.log(0.5)
"""One legible numeral shows that a tile is there. Guesses at under even odds do not."""

_CLEAR = np.log(0.998)
_AUGMENTATIONS = (
    pose(0.02, 0.02, 2, 0.96),
    pose(-0.02, -0.02, -2, 1.06),
    pose(0.03, -0.025, -1),
    pose(-0.03, 0.025, 1),
)

_TURNS = [pose(degrees=60 * sixths) for sixths in range(6)]
_BEARINGS = _TURNS + [turn @ MIRROR for turn in _TURNS]
_MIRROR_ODDS = -4.0
_DECISIVE = 9.0
"""A lead, in nats, that ends the search for "up"."""
_MOST_VOTES = 10

_PERHAPS_TURNED = 0.1
"""From this chance on, a tile's other five turns are worth the time it takes to read them."""
_TURNED_LEAD = 2.0
"""By how many nats another turn must read better before a tile is called turned."""


@dataclass(frozen=True)
class Prediction:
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
        upright = np.logaddexp(self.content[Content.UPRIGHT], -7)
        return float(upright + self.numerals.max(1).sum())

    @property
    def clear(self) -> bool:
        return bool(self.numerals.max(1).sum() > _CLEAR and self.content.max() > np.log(0.9))

    @property
    def blank(self) -> bool:
        """Whether there is nothing to read, so that the numerals are mere guesses."""
        best = self.numerals.max(1)
        if self.spread <= _FEATURELESS * self.brightness:
            return bool(best.sum() < _EVEN_ODDS)
        return bool(best.max() < _LEGIBLE and best.mean() < _EVEN_ODDS)

    @property
    def burnt_out(self) -> bool:
        return self.brightness >= _BURNT_OUT

    def chance(self, *contents: Content) -> float:
        return float(np.exp(self.content[list(contents)]).sum())


def predict(
    photo: Photo,
    adapter: Adapter | None,
    frames: Sequence[Floats],
    tile_pixels: float = _FIRST_PIXELS,
) -> list[Prediction]:
    if not frames:
        return []
    pixels, to_view = photo.view(tile_pixels / float(np.median([unit_length(f) for f in frames])))
    predictions: list[Prediction] = []
    for start in range(0, len(frames), _BATCH):
        batch = [crops.cut(pixels, to_view @ frame) for frame in frames[start : start + _BATCH]]
        images = crops.as_input(batch)
        content, numerals, symbol, colours, embedding = _answers(images)
        if adapter:
            content, *stripes = adapter.revised(
                extract(images, content, numerals, colours, embedding)
            )
            numerals = np.stack(stripes, axis=1)
        brightness, spread = zip(*map(_exposure, batch), strict=True)
        predictions += map(Prediction, content, numerals, symbol, colours, brightness, spread)
    return predictions


def _answers(images: Floats) -> list[Floats]:
    *scores, colours, embedding = inference.run(MODEL, images, (*_PARTS, "features"))
    return [*(log_softmax(part.astype(float)) for part in scores), colours, embedding]


def features_of(batch: Sequence[Pixels]) -> list[Features]:
    images = crops.as_input(batch)
    content, numerals, _, colours, embedding = _answers(images)
    return extract(images, content, numerals, colours, embedding)


def _exposure(crop: Pixels) -> tuple[float, float]:
    """Of the brightest channel, since coloured light burns out only that one."""
    means, spreads = imaging.mean_and_spread(crop[_FACE, _FACE])
    return float(means.max()), float(spreads.max())


def upright(photo: Photo, adapter: Adapter | None, lattice: Lattice, votes: int) -> Lattice:
    """The lattice turned, or even mirrored, so that its tiles read best.

    Tiles vote one by one. After so many `votes`, bearings that are far behind are dropped.
    """
    scores = {n: _MIRROR_ODDS * (n >= len(_TURNS)) for n in range(len(_BEARINGS))}
    for count, place in enumerate(lattice.tiles()[:_MOST_VOTES], 1):
        predictions = predict(photo, adapter, [lattice.cell(place) @ _BEARINGS[n] for n in scores])
        scores = {
            n: scores[n] + seen.uprightness for n, seen in zip(scores, predictions, strict=True)
        }
        if count >= votes:
            scores = {n: s for n, s in scores.items() if s > max(scores.values()) - _DECISIVE}
        if len(scores) == 1:
            break
    return lattice.moved(_BEARINGS[max(scores, key=scores.__getitem__)])


def glance(
    photo: Photo, adapter: Adapter | None, lattice: Lattice, places: Sequence[Hex]
) -> dict[Hex, Prediction]:
    return dict(
        zip(places, predict(photo, adapter, [lattice.cell(place) for place in places]), strict=True)
    )


def augmented(
    photo: Photo, adapter: Adapter | None, lattice: Lattice, place: Hex, first: Prediction
) -> Prediction:
    """A second look: the right way up, larger, and averaged over a few shifted crops."""
    if first.clear and first.content.argmax() in (Content.UPRIGHT, Content.EMPTY):
        return first
    frame, turn = lattice.cell(place), 0
    if first.chance(Content.TURNED) > _PERHAPS_TURNED:
        others = predict(photo, adapter, [frame @ change for change in _TURNS[1:]])
        best = int(np.argmax([other.uprightness for other in others]))
        lead = others[best].uprightness - first.uprightness
        if lead > _TURNED_LEAD and others[best].chance(Content.UPRIGHT) > 0.5:
            turn, first = best + 1, others[best]
    shifted = [frame @ _TURNS[turn] @ shift for shift in _AUGMENTATIONS]
    predictions = [first, *predict(photo, adapter, shifted, _AUGMENTED_PIXELS)]
    *scores, colours = (
        np.mean([getattr(seen, part) for seen in predictions], 0) for part in _PARTS
    )
    content, numerals, symbol = map(log_softmax, scores)
    exposure = first.brightness, first.spread
    return Prediction(content, numerals, symbol, colours, *exposure, turned=turn > 0)
