"""Tells, from one look at small copies of a photo, which pieces it shows, where and how large."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from scorecam.vision import calibration, heatmaps, inference
from scorecam.vision.geometry import Floats, project
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_odds, softmax

MODEL = "router.onnx"
OUTPUTS_FILE = "router-outputs.json"
STRIDE = 8
SIZES = (10, 64)
"""The net knows pieces from so few pixels across to so many."""

LIKELY = 0.5

_SIDES = (48, 128, 384)
"""Of the photo's shorter side. Between them they suit any piece from 3% of it to all of it."""
_FINEST_SIDE = 720
"""Tried too where the others show nothing, or pieces under `_SMALL` pixels across."""
_SMALL = 13
_LONGEST_ASPECT = 2.4
"""A longer picture is looked at smaller, so that a panorama costs no more."""
_COMFORTABLE = np.log((14, 48))
"""Beyond these sizes the net's word counts for less, since another copy suits the piece better."""
_PERHAPS = 0.25
"""A place with these odds of a piece is searched. Missing one costs more than searching."""
_CLEAR = 0.95
_MARGIN = 1.8
"""In pieces, around all that may be one: room for the place beside it, and for an arm there."""


class Route(NamedTuple):
    """Where pieces of one kind lie if the photo shows any. `signs` are what speaks for that."""

    area: Area
    signs: Floats
    probability: float

    @property
    def rank(self) -> tuple[float, float]:
        """Of two likely kinds, that with more clear pieces leads. The other lies beside it."""
        return min(self.probability, LIKELY), float(self.signs[-1])


class _Places(NamedTuple):
    """What the net says all over one copy. Lengths are in the full photo's pixels.

    `chances` is (n, outputs). `pieces` is how much of a piece of that size each place is, less
    where the size does not suit this copy.
    """

    centres: Floats
    sizes: Floats
    chances: Floats
    pieces: Floats


@cache
def outputs() -> list[str]:
    """The names of the net's classes, which training stores beside it. The first is no piece."""
    return list(json.loads(inference.model_file(OUTPUTS_FILE)))


def calibration_file(output: str) -> str:
    """Each output has its own, since a board shows many pieces and a grid may show just one."""
    return f"router-{output}-calibration.json"


def routes(photo: Photo) -> dict[str, Route]:
    """A route for each kind of piece, by the name of its output."""
    copies = [_places(photo, side) for side in _SIDES]
    found, scale = _routes(photo, copies), _scale(photo, _SIDES[-1])
    best = max(found.values(), key=lambda route: route.rank)
    if scale >= 1 or (best.probability >= LIKELY and best.area.size * scale >= _SMALL):
        return found
    finer = _routes(photo, [*copies, _places(photo, _FINEST_SIDE)])
    # Larger pieces would have shown before. What looks like them only now is some fine pattern.
    small = _SMALL if best.probability >= LIKELY else SIZES[0]
    return found | {f: route for f, route in finer.items() if route.area.size * scale < small}


def _scale(photo: Photo, side: int) -> float:
    shorter, longer = sorted((photo.width, photo.height))
    return side / max(shorter, longer / _LONGEST_ASPECT)


def _places(photo: Photo, side: int) -> _Places:
    scale = _scale(photo, side)
    view = photo.resized(scale)
    rows, columns = (-(-length // STRIDE) for length in view.pixels.shape[:2])
    planes = heatmaps.planes(MODEL, view.pixels)[:, :rows, :columns]
    values = planes.reshape(len(planes), -1).T
    centres = np.indices((rows, columns))[::-1].reshape(2, -1).T * STRIDE + (STRIDE - 1) / 2
    log_sizes = values[:, 0].clip(-2, 2) + np.log(heatmaps.TYPICAL_SIZE)
    misfit = np.abs(log_sizes - log_sizes.clip(*_COMFORTABLE))
    pieces = (STRIDE / np.exp(log_sizes)) ** 2 * np.exp(-((misfit / 0.3) ** 2))
    in_photo = project(np.linalg.inv(view.frame), centres)
    return _Places(in_photo, np.exp(log_sizes) / scale, softmax(values[:, 1:]), pieces)


def _routes(photo: Photo, copies: Sequence[_Places]) -> dict[str, Route]:
    return {output: _route(photo, copies, output) for output in outputs()[1:]}


def _route(photo: Photo, copies: Sequence[_Places], output: str) -> Route:
    """Judged by the copy in which this kind of piece is seen most surely."""
    kind = outputs().index(output)
    signs = [_signs(places, kind) for places in copies]
    best = int(np.argmax([surest + 0.3 * count for surest, count, *_ in signs]))
    places = copies[best]
    weights = places.chances[:, kind].astype(float) ** 8 * places.pieces * places.sizes**2 + 1e-60
    size = float(np.exp(np.average(np.log(places.sizes), weights=weights)))
    alike = [(c.chances[:, kind] > _PERHAPS) & (np.abs(np.log(c.sizes / size)) < 1) for c in copies]
    points = np.vstack([c.centres[chosen] for c, chosen in zip(copies, alike, strict=True)])
    whole = photo.box
    box = [points.min(0) - _MARGIN * size, points.max(0) + _MARGIN * size] if len(points) else whole
    probability = float(calibration.logistic(calibration_file(output), signs[best]))
    return Route(Area(np.clip(box, *whole), size), signs[best], probability)


def _signs(places: _Places, kind: int) -> Floats:
    """How sure the surest piece is, how many there are, how sure on average, how many clear."""
    chances = places.chances[:, kind]
    order = np.argsort(-chances)[:256]
    shares = np.diff(np.cumsum(places.pieces[order]).clip(max=0.7), prepend=0)
    surest = shares @ log_odds(chances[order]).clip(-8, 9) / 0.7 - 8 * (1 - shares.sum() / 0.7)
    count = (chances * (chances > _PERHAPS)) @ places.pieces
    purity = (chances**2 * (chances > _PERHAPS)) @ places.pieces / (count + 0.05)
    clear = (chances > _CLEAR) @ places.pieces
    return np.array([surest, np.log(count + 0.1), purity, np.log(clear + 0.05)])
