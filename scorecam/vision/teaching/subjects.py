"""What a recogniser must provide so that users can teach it their own edition."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from scorecam.core.game import Game
from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats, Pixels, pose, unit_length
from scorecam.vision.heatmaps import Area
from scorecam.vision.imaging import straightened
from scorecam.vision.inference import ModelFile
from scorecam.vision.photo import Photo

SIZE, SPAN = 144, 1.8
"""A stored crop's size in pixels and in piece widths. It leaves room for later nets."""
CROP_FRAME = pose((SIZE - 1) / 2, (SIZE - 1) / 2, scale=SIZE / SPAN)
UNLABELLED = -1

_CLEAR_LEAD = 0.12


class Examples(NamedTuple):
    """`(n, SIZE, SIZE, 3)` crops, and `(n, attributes)` labels.

    `pieces` numbers the piece that each crop shows, since a card has several corners.
    """

    crops: Pixels
    labels: Floats
    pieces: Floats


class Subject(NamedTuple):
    """How to teach one net, whose file is `model`.

    `examples` cuts labelled crops from a photo and its true state, or raises `RefusalError`.
    `features` runs the net on crops. `turn` gives a random rotation that keeps the labels.
    `negative` makes a crop into one that shows no proper piece: its frame, pixels and content
    label. `values` names, by attribute and label, everything that the photos together must show.
    """

    model: ModelFile
    examples: Callable[[Photo, Area, Any, Any], Examples]
    features: Callable[[Sequence[Pixels], Sequence[Floats]], list[Features]]
    turn: Callable[["np.random.Generator"], Floats]
    negative: Callable[["np.random.Generator", Pixels], tuple[Floats, Pixels, int]] | None
    values: Callable[[Game[Any], Floats], dict[tuple[int, int], str]]


def cut(photo: Photo, frames: Sequence[Floats]) -> Pixels:
    size = float(np.median([unit_length(frame) for frame in frames]))
    pixels, to_view = photo.view(SIZE / SPAN / size)
    return np.array([straightened(pixels, to_view @ frame, SPAN, SIZE) for frame in frames])


def not_found() -> RefusalError:
    return RefusalError(
        "no-board",
        say("the pieces of this state cannot be found; teaching cannot help with finding"),
    )


def agreement(attributes: Sequence[Features], labels: Floats) -> float:
    """How well labels suit some pieces. Equal labels should look alike, and match the net's."""
    scores = []
    for features, wanted in zip(attributes, labels.T, strict=True):
        known = wanted != UNLABELLED
        vectors, wanted = features.vectors[known], wanted[known]
        vectors = (vectors - vectors.mean(0)) / (vectors.std(0) + 0.1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        same_label = (wanted[:, None] == wanted) & ~np.eye(len(wanted), dtype=bool)
        likeness = (vectors @ vectors.T)[same_label].mean() if same_label.any() else 0
        scores.append(2 * likeness + np.exp(features.log_probabilities[known, wanted]).mean() / 2)
    return float(np.mean(scores))


def clearly_best(scores: Sequence[float]) -> int:
    best, *others = np.argsort(scores)[::-1].tolist()
    if others and scores[best] - scores[others[0]] < _CLEAR_LEAD:
        raise RefusalError("conflict", say("the state does not fit the photo from any side"))
    return int(best)
