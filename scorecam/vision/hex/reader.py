"""Reads tiles: which way is up, what each cell holds, and a second look at the unclear ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorecam.games.hex.grid import Hex
from scorecam.vision import nets
from scorecam.vision.calibration import log_softmax
from scorecam.vision.geometry import MIRROR, Floats, pose, unit_length
from scorecam.vision.hex import crops
from scorecam.vision.hex.crops import Content
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.photo import Photo

MODEL = "tile-reader.onnx"

_FIRST_LOOK_PIXELS = 52
_SECOND_LOOK_PIXELS = 72
"""The least tile height at which the photo is decoded for each look, if it has that much."""

_CLEAR = np.log(0.998)
_SECOND_LOOKS = (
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
_MOST_WITNESSES = 10


@dataclass(frozen=True)
class Look:
    """What the reader says of one crop, as log probabilities.

    `numerals` is (3, 12), for 1 to 12. `symbol` is none, sun, moon. `colours` is (3, 4): each
    stripe's RGB without glare or shadow, and the log of the error to expect in it.
    """

    content: Floats
    numerals: Floats
    symbol: Floats
    colours: Floats
    turned: bool = False

    @property
    def uprightness(self) -> float:
        """High where the tile stands upright and its numerals are legible."""
        upright = np.logaddexp(self.content[Content.UPRIGHT], -7)
        return float(upright + self.numerals.max(1).sum())

    @property
    def clear(self) -> bool:
        return bool(self.numerals.max(1).sum() > _CLEAR and self.content.max() > np.log(0.9))

    def chance(self, *contents: Content) -> float:
        return float(np.exp(self.content[list(contents)]).sum())


def look(
    photo: Photo, frames: Sequence[Floats], tile_pixels: float = _FIRST_LOOK_PIXELS
) -> list[Look]:
    if not frames:
        return []
    pixels, to_view = photo.view(tile_pixels / float(np.median([unit_length(f) for f in frames])))
    looks: list[Look] = []
    for start in range(0, len(frames), 32):
        images = crops.as_input(
            [crops.cut(pixels, to_view @ f) for f in frames[start : start + 32]]
        )
        *scores, colours = nets.run(MODEL, images, ["content", "numerals", "symbol", "colours"])
        content, numerals, symbol = (log_softmax(part.astype(float)) for part in scores)
        looks += map(Look, content, numerals, symbol, colours)
    return looks


def upright(photo: Photo, lattice: Lattice) -> Lattice:
    """The lattice turned, or even mirrored, so that its tiles read best.

    Tiles testify one by one, and bearings that fall far behind are not tried again.
    """
    scores = {n: _MIRROR_ODDS * (n >= len(_TURNS)) for n in range(len(_BEARINGS))}
    for count, place in enumerate(lattice.tiles()[:_MOST_WITNESSES], 1):
        looks = look(photo, [lattice.cell(place) @ _BEARINGS[n] for n in scores])
        scores = {
            n: score + seen.uprightness
            for (n, score), seen in zip(scores.items(), looks, strict=True)
        }
        if count > 1:  # the first may be the one turned tile
            scores = {n: s for n, s in scores.items() if s > max(scores.values()) - _DECISIVE}
        if len(scores) == 1:
            break
    return lattice.moved(_BEARINGS[max(scores, key=scores.__getitem__)])


def glance(photo: Photo, lattice: Lattice, places: Sequence[Hex]) -> dict[Hex, Look]:
    return dict(zip(places, look(photo, [lattice.cell(place) for place in places]), strict=True))


def study(photo: Photo, lattice: Lattice, place: Hex, first: Look) -> Look:
    """A second look: the right way up, larger, and averaged over a few shifted crops."""
    if first.clear and first.content.argmax() in (Content.UPRIGHT, Content.EMPTY):
        return first
    frame, turn = lattice.cell(place), 0
    if first.chance(Content.TURNED) > 0.1:
        others = look(photo, [frame @ change for change in _TURNS[1:]])
        best = int(np.argmax([other.uprightness for other in others]))
        if (
            others[best].uprightness > first.uprightness + 2
            and others[best].chance(Content.UPRIGHT) > 0.5
        ):
            turn, first = best + 1, others[best]
    looks = [
        first,
        *look(photo, [frame @ _TURNS[turn] @ s for s in _SECOND_LOOKS], _SECOND_LOOK_PIXELS),
    ]
    content, numerals, symbol, colours = (
        np.mean([getattr(seen, part) for seen in looks], axis=0)
        for part in ("content", "numerals", "symbol", "colours")
    )
    mean = Look(log_softmax(content), log_softmax(numerals), log_softmax(symbol), colours)
    return replace(mean, turned=turn > 0)
