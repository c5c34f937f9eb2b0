"""Decides whether a piece is sure, doubtful or unreadable. No constraint overrules a clear view."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scorecam.core.reading import P, Reading
from scorecam.vision.calibration import Calibration
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Observation

SURE = 0.98
"""The calibrated confidence below which a piece is a doubt."""

_CLEARLY_SEEN = 0.997
_WELL_SEEN = 0.95
"""A piece seen this well stays in doubt if the constraints prefer another."""
_ILLEGIBLE = 0.45
"""If its best probability from the photo alone is below this, an unsure piece is read as `?`."""
_LEAST_RIVAL = 0.001
_MOST_RIVALS = 3


def decide(
    seen: Observation[Any], posterior: Floats, pieces: Sequence[P], calibration: Calibration
) -> Reading[P]:
    """`posterior` is the probability of each of `pieces`, given the photo and the constraints."""
    own = np.exp(seen.evidence)
    overruled = own.argmax() != posterior.argmax()
    if overruled and own.max() >= _CLEARLY_SEEN:
        posterior = own
    elif overruled and own.max() >= _WELL_SEEN:
        posterior = 0.7 * posterior + 0.3 * own
    best, *rest = np.argsort(-posterior, kind="stable")
    confidence = calibration.confidence(posterior[best])
    if (confidence >= SURE or posterior is own) and not seen.flaw:
        return Reading(pieces[best], turned=seen.turned)
    if own.max() < _ILLEGIBLE and (confidence < SURE if own.max() < 0.25 else confidence < 0.5):
        return Reading(doubtful=True, flaw=seen.flaw)
    rivals = [rest[0], *(n for n in rest[1:] if posterior[n] >= _LEAST_RIVAL)]
    if seen.flaw or len(rivals) > _MOST_RIVALS:
        rivals = []
    share = (1 - confidence) / max(posterior[rest].sum(), 1e-12)
    alternatives = tuple((pieces[n], float(min(posterior[n] * share, confidence))) for n in rivals)
    return Reading(pieces[best], True, alternatives, seen.turned, seen.flaw)
