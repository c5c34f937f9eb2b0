"""Decides whether a piece is sure, doubtful or unreadable. No constraint overrules a clear view."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scorecam.core.reading import P, Reading
from scorecam.vision import verdict
from scorecam.vision.calibration import Calibration
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Observation

_CLEARLY_SEEN = 0.997
_WELL_SEEN = 0.95
"""A piece seen this well stays in doubt if the constraints prefer another."""
_ILLEGIBLE = ((0.45, 0.5), (0.25, 0.98))
"""A piece is read as `?` if it is below either pair: its best probability from the photo alone, and
its confidence under the constraints."""
_LEAST_RIVAL = 0.001
_MOST_RIVALS = 3


def decide(
    seen: Sequence[Observation[Any]],
    posteriors: Floats,
    pieces: Sequence[P],
    calibration: Calibration,
    risk: float,
) -> list[Reading[P]]:
    """The readings of one board, whose `risk` of an accident is given.

    `posteriors` has the probability of each of `pieces` in each cell, given the photo and the
    constraints.
    """
    believed = list(map(_believed, seen, posteriors))
    confidences = np.array([calibration.confidence(shares.max()) for shares in believed])
    doubts = verdict.doubtful(np.where([bool(one.flaw) for one in seen], 1, 1 - confidences), risk)
    return [
        _doubt(one, shares, confidence, pieces)
        if is_doubtful
        else Reading(pieces[int(shares.argmax())], turned=one.turned)
        for one, shares, confidence, is_doubtful in zip(
            seen, believed, confidences, doubts, strict=True
        )
    ]


def _believed(seen: Observation[Any], posterior: Floats) -> Floats:
    own = np.exp(seen.evidence)
    if own.argmax() == posterior.argmax() or own.max() < _WELL_SEEN:
        return posterior
    return np.asarray(own if own.max() >= _CLEARLY_SEEN else 0.7 * posterior + 0.3 * own)


def _doubt(
    seen: Observation[Any], posterior: Floats, confidence: float, pieces: Sequence[P]
) -> Reading[P]:
    if any(seen.evidence.max() < np.log(a) and confidence < b for a, b in _ILLEGIBLE):
        return Reading(doubtful=True, flaw=seen.flaw)
    best, *rest = np.argsort(-posterior, kind="stable")
    rivals = [rest[0], *(n for n in rest[1:] if posterior[n] >= _LEAST_RIVAL)]
    if seen.flaw or len(rivals) > _MOST_RIVALS:
        rivals = []
    share = (1 - confidence) / max(posterior[rest].sum(), 1e-12)
    alternatives = tuple((pieces[n], float(min(posterior[n] * share, confidence))) for n in rivals)
    return Reading(pieces[best], True, alternatives, seen.turned, seen.flaw)
