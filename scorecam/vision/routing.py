"""A router is a net that tells from small copies of a photo which pieces it shows, and where.

The common router knows several kinds of piece. A game with other pieces brings its own.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from scorecam.vision import calibration, heatmaps, inference
from scorecam.vision.geometry import Floats, project
from scorecam.vision.heatmaps import Area
from scorecam.vision.inference import ModelFile
from scorecam.vision.photo import Photo
from scorecam.vision.probability import logit, softmax

MODEL = "router.onnx"
OUTPUTS_FILE = "router-outputs.json"
STRIDE = 8
SIZES = (10, 64)
"""The smallest and largest pieces that the net was trained on, in pixels across."""

LIKELY = 0.5

_SIDES = (48, 128, 384)
"""The copies' shorter sides, in pixels. They cover pieces from 3% of the photo to all of it."""
_FINEST_SIDE = 720
"""A further copy, used if the others show nothing, or pieces under `_SMALL` pixels across."""
_SMALL = 13
_LONGEST_ASPECT = 2.4
"""A longer picture is shrunk further, so that a panorama takes no more time."""
_BEST_SIZES = np.log((14, 48))
"""Pieces outside these sizes count for less, since another copy shows them better."""
_POSSIBLE = 0.25
"""A place with this probability of a piece is searched. Missing one costs more than searching."""
_CLEAR = 0.95
_MARGIN = 1.8
"""The margin around the possible pieces, in pieces: room for the next cell, and an arm there."""


class OwnRouter(NamedTuple):
    """The files of a router for one kind of piece. Its classes are no piece, and that piece."""

    model: ModelFile
    calibration: ModelFile


Output: TypeAlias = str | OwnRouter
"""What responds to a kind of piece: one of the common router's `outputs`, or a game's own net."""


class Route(NamedTuple):
    """Where pieces of one kind lie, if there are any. `probability` is computed from `features`."""

    area: Area
    features: Floats
    probability: float

    @property
    def rank(self) -> tuple[float, float]:
        """Of two likely kinds, the one with more clear pieces ranks first."""
        return min(self.probability, LIKELY), float(self.features[-1])


class _Places(NamedTuple):
    """The net's output at each place of one copy. Lengths are in the full photo's pixels.

    `probabilities` is (n, outputs). `pieces` is the share of one piece that each place covers,
    reduced where the pieces' size does not suit this copy.
    """

    centres: Floats
    sizes: Floats
    probabilities: Floats
    pieces: Floats


@cache
def outputs() -> list[str]:
    """The names of the net's classes, which training stores beside it. The first is no piece."""
    return list(json.loads(inference.model_file(OUTPUTS_FILE)))


def calibration_file(output: str) -> str:
    """Each output has its own, since a board shows many pieces and a grid may show just one."""
    return f"router-{output}-calibration.json"


def route(photo: Photo, output: Output) -> Route:
    if isinstance(output, str):
        return routes(photo)[output]
    return _search(photo, output.model, {output: output.calibration})[output]


def routes(photo: Photo, shows_other_pieces: Callable[[], bool] = bool) -> dict[Output, Route]:
    """The common router's route for each kind of piece that it knows.

    If it sees none at first, it asks `shows_other_pieces` before it takes a slow, closer look.
    """
    calibrations: dict[Output, ModelFile] = {o: calibration_file(o) for o in outputs()[1:]}
    return _search(photo, MODEL, calibrations, shows_other_pieces)


def _search(
    photo: Photo,
    model: ModelFile,
    calibrations: Mapping[Output, ModelFile],
    shows_other_pieces: Callable[[], bool] = bool,
) -> dict[Output, Route]:
    """`calibrations` are in the order of the net's classes."""

    def routes_in(copies: Sequence[_Places]) -> dict[Output, Route]:
        numbered = enumerate(calibrations.items(), 1)
        return {output: _route(photo, copies, kind, file) for kind, (output, file) in numbered}

    copies = [_places(photo, model, side) for side in _SIDES]
    found, scale = routes_in(copies), _scale(photo, _SIDES[-1])
    best = max(found.values(), key=lambda route: route.rank)
    if scale >= 1 or (best.probability >= LIKELY and best.area.size * scale >= _SMALL):
        return found
    if best.probability < LIKELY and shows_other_pieces():
        return found
    finer = routes_in([*copies, _places(photo, model, _FINEST_SIDE)])
    # Larger pieces would have shown before. What looks like them only now is some fine pattern.
    small = _SMALL if best.probability >= LIKELY else SIZES[0]
    return found | {f: route for f, route in finer.items() if route.area.size * scale < small}


def _scale(photo: Photo, side: int) -> float:
    shorter, longer = sorted((photo.width, photo.height))
    return side / max(shorter, longer / _LONGEST_ASPECT)


def _places(photo: Photo, model: ModelFile, side: int) -> _Places:
    scale = _scale(photo, side)
    view = photo.resized(scale)
    rows, columns = (-(-length // STRIDE) for length in view.pixels.shape[:2])
    planes = heatmaps.planes(model, view.pixels)[:, :rows, :columns]
    values = planes.reshape(len(planes), -1).T
    centres = np.indices((rows, columns))[::-1].reshape(2, -1).T * STRIDE + (STRIDE - 1) / 2
    log_sizes = values[:, 0].clip(-2, 2) + np.log(heatmaps.TYPICAL_SIZE)
    misfit = np.abs(log_sizes - log_sizes.clip(*_BEST_SIZES))
    pieces = (STRIDE / np.exp(log_sizes)) ** 2 * np.exp(-((misfit / 0.3) ** 2))
    in_photo = project(np.linalg.inv(view.frame), centres)
    return _Places(in_photo, np.exp(log_sizes) / scale, softmax(values[:, 1:]), pieces)


def _route(photo: Photo, copies: Sequence[_Places], kind: int, fitted: ModelFile) -> Route:
    """Judged by the copy in which this kind of piece is seen most surely."""
    features = [_features(places, kind) for places in copies]
    best = int(np.argmax([surest + 0.3 * count for surest, count, *_ in features]))
    places = copies[best]
    weights = (
        places.probabilities[:, kind].astype(float) ** 8 * places.pieces * places.sizes**2 + 1e-60
    )
    size = float(np.exp(np.average(np.log(places.sizes), weights=weights)))
    alike = [
        (c.probabilities[:, kind] > _POSSIBLE) & (np.abs(np.log(c.sizes / size)) < 1)
        for c in copies
    ]
    points = np.vstack([c.centres[chosen] for c, chosen in zip(copies, alike, strict=True)])
    whole = photo.box
    box = [points.min(0) - _MARGIN * size, points.max(0) + _MARGIN * size] if len(points) else whole
    probability = float(calibration.logistic(fitted, features[best]))
    return Route(Area(np.clip(box, *whole), size), features[best], probability)


def _features(places: _Places, kind: int) -> Floats:
    """The surest piece's logit; the pieces' log count and mean probability; clear ones' count."""
    probabilities = places.probabilities[:, kind]
    order = np.argsort(-probabilities)[:256]
    shares = np.diff(np.cumsum(places.pieces[order]).clip(max=0.7), prepend=0)
    surest = shares @ logit(probabilities[order]).clip(-8, 9) / 0.7 - 8 * (1 - shares.sum() / 0.7)
    count = (probabilities * (probabilities > _POSSIBLE)) @ places.pieces
    purity = (probabilities**2 * (probabilities > _POSSIBLE)) @ places.pieces / (count + 0.05)
    clear = (probabilities > _CLEAR) @ places.pieces
    return np.array([surest, np.log(count + 0.1), purity, np.log(clear + 0.05)])
