"""What teaching needs from a family of games."""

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
from scorecam.vision.photo import Photo

SIZE, SPAN = 144, 1.8
"""A stored crop's pixels and piece widths across. Later nets may want more than today's."""
CROP_FRAME = pose((SIZE - 1) / 2, (SIZE - 1) / 2, scale=SIZE / SPAN)
UNLABELLED = -1

_CLEAR_LEAD = 0.12


class Examples(NamedTuple):
    """`(n, SIZE, SIZE, 3)` crops, and for each a label to each of the subject's questions.

    `pieces` numbers the piece that each crop shows, since a card has several corners.
    """

    crops: Pixels
    labels: Floats
    pieces: Floats


class Subject(NamedTuple):
    """`examples` raises `RefusalError` where a photo and its state cannot be paired.

    `foil` makes a crop into a frame, pixels and a first label that show what a piece is not.
    `values` names, by question and label, what the photos must show between them.
    """

    model: str
    examples: Callable[[Photo, Area, Any, Any], Examples]
    features: Callable[[Sequence[Pixels], Sequence[Floats]], list[Features]]
    turn: Callable[[np.random.Generator], Floats]
    foil: Callable[[np.random.Generator, Pixels], tuple[Floats, Pixels, int]] | None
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


def agreement(questions: Sequence[Features], labels: Floats) -> float:
    """How well labels suit some pieces: those alike should look alike, and the net may agree."""
    scores = []
    for features, wanted in zip(questions, labels.T, strict=True):
        known = wanted != UNLABELLED
        vectors, wanted = features.vectors[known], wanted[known]
        vectors = (vectors - vectors.mean(0)) / (vectors.std(0) + 0.1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        kin = (wanted[:, None] == wanted) & ~np.eye(len(wanted), dtype=bool)
        likeness = (vectors @ vectors.T)[kin].mean() if kin.any() else 0
        scores.append(2 * likeness + np.exp(features.odds[known, wanted]).mean() / 2)
    return float(np.mean(scores))


def clearly_best(scores: Sequence[float]) -> int:
    best, *others = np.argsort(scores)[::-1].tolist()
    if others and scores[best] - scores[others[0]] < _CLEAR_LEAD:
        raise RefusalError("conflict", say("the state does not fit the photo from any side"))
    return int(best)
