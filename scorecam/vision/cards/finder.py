"""Finds the corners of playing cards, since overlapping cards hide their centres."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from scorecam.vision import heatmaps, imaging
from scorecam.vision.geometry import Floats, Pixels
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax
from scorecam.vision.regions import Regions

MODEL = "thirteen-finder.onnx"
INSET = 0.14
"""A corner's landmark lies this many card widths inside both of its edges."""
ASPECT = 1.5
"""A usual card's height, in card widths."""

_FAINTEST = 0.1
_MOST_CORNERS = 400
_WHITEST = 0.996
"""The quantile of each channel that is white: a card's rim, or at least its numeral."""
_MOST_GAIN = 4
_SAME_CORNER = 0.13
"""How far two searches may disagree on a corner's place, in card widths."""


class Kind(IntEnum):
    """What shows at a place."""

    TABLE = 0
    BLUE = 1
    YELLOW = 2
    GREEN = 3
    RED = 4
    PURPLE = 5
    FOREIGN = 6
    FACE_DOWN = 7
    COVER = 8  # anything that lies on top: a hand, paper, a glass
    BURIED = 9  # an edge of a card that shows no corner


SUITS = (Kind.BLUE, Kind.YELLOW, Kind.GREEN, Kind.RED, Kind.PURPLE)
NO_FACE = [Kind.TABLE, Kind.COVER, Kind.BURIED]


class Corners(NamedTuple):
    """In the full photo's pixels, strongest first.

    `sides` is (n, 2, 2): the vectors to the landmarks along the short and the long side.
    `kinds` is the log probability of each `Kind`.
    """

    places: Floats
    sides: Floats
    heat: Floats
    kinds: Floats

    @property
    def widths(self) -> Floats:
        return np.asarray(np.linalg.norm(self.sides[:, 0], axis=1) / (1 - 2 * INSET))


class Survey(NamedTuple):
    corners: Corners
    regions: Regions


def balanced(pixels: Pixels) -> Pixels:
    """With the lamp's colour taken out, supposing that the brightest things are white."""
    white = np.quantile(pixels[::3, ::3].reshape(-1, 3), _WHITEST, axis=0) + 4
    gains = np.minimum(white.max() / white, _MOST_GAIN)
    return imaging.mixed(pixels, np.diag(gains))


def search(photo: Photo, area: Area, card_pixels: float, transposed: bool) -> Survey:
    view = heatmaps.view_of(photo, area, card_pixels, transposed=transposed)
    planes = heatmaps.planes(MODEL, balanced(view.pixels))
    places, heat, values = heatmaps.spots(view, planes, 1, _FAINTEST)
    sides = heatmaps.TYPICAL_SIZE * values[:, 3:7].reshape(-1, 2, 2)
    sides = sides @ np.linalg.inv(view.frame[:2, :2]).T
    order = np.argsort(-heat, kind="stable")[:_MOST_CORNERS]
    corners = Corners(places[order], sides[order], heat[order], log_softmax(values[order, 7:]))
    return Survey(corners, heatmaps.regions(view, planes[7:]))


def mean(surveys: Sequence[Survey]) -> Survey:
    """Merges several searches. A corner that only some found has proportionally less heat."""
    every = Corners(*map(np.concatenate, zip(*(s.corners for s in surveys), strict=True)))
    source = np.repeat(np.arange(len(surveys)), [len(s.corners.heat) for s in surveys])
    apart = np.linalg.norm(every.places[:, None] - every.places, axis=2) / every.widths[:, None]
    inward = every.sides.sum(1)
    apart[(apart > _SAME_CORNER) | (inward @ inward.T < 0)] = np.inf
    votes = []
    for n in np.argsort(-every.heat, kind="stable"):
        if apart[n, n] == 0:
            near = np.flatnonzero(apart[n] < np.inf)
            # Each search has one vote: its nearest corner.
            same = list({source[m]: m for m in near[np.argsort(-apart[n, near])]}.values())
            apart[:, same] = np.inf
            votes.append(np.isin(np.arange(len(source)), same))
    corners = _averaged(every, np.array(votes), len(surveys)) if votes else every
    return Survey(corners, Regions.mean([survey.regions for survey in surveys]))


def _averaged(every: Corners, votes: Floats, voters: int) -> Corners:
    """`votes` is booleans, (merged corners, `every`): which findings make up each merged corner."""
    heat = votes @ every.heat / voters
    votes = votes[np.argsort(-heat, kind="stable")] * every.heat
    # Two that disagree on which side is the long one would average to nonsense.
    leaders, sides = votes.argmax(1), every.sides.reshape(-1, 4)
    alike = np.abs(sides[leaders, None] - sides).max(2) < 0.5 * every.widths[leaders, None]
    shares = votes * (alike | (votes == votes.max(1, keepdims=True)))
    shares /= shares.sum(1, keepdims=True)
    mean_sides = (shares @ sides).reshape(-1, 2, 2)
    return Corners(shares @ every.places, mean_sides, -np.sort(-heat), shares @ every.kinds)
