"""From what each card may be to how many there are of each colour."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorecam.core.reading import Reading
from scorecam.vision import verdict
from scorecam.vision.cards.finder import SUITS, Kind
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Observation

COLOURS = {kind: kind.name.lower() for kind in SUITS}

NEGLIGIBLE = 0.02
"""A card or a count with a lower probability is not considered."""


class Candidate(NamedTuple):
    """A possible card, with a probability for each `Kind`. `Kind.TABLE` means no card."""

    outline: Floats
    probabilities: Floats


def observations(candidates: Sequence[Candidate]) -> tuple[Observation[str], ...]:
    return tuple(_observation(kind, candidates) for kind in COLOURS)


def _observation(kind: Kind, candidates: Sequence[Candidate]) -> Observation[str]:
    """Its evidence is for a count of 0, 1, 2 and so on."""
    counts = np.ones(1)
    for candidate in candidates:
        share = candidate.probabilities[kind]
        if share > NEGLIGIBLE:
            counts = np.convolve(counts, (0, 1) if share > 1 - NEGLIGIBLE else (1 - share, share))
    return Observation(COLOURS[kind], COLOURS[kind], np.empty((0, 2)), np.log(counts + 1e-12))


def counts(seen: Sequence[Observation[str]], risk: float) -> dict[str, Reading[int]]:
    """By colour, for a photo with this `risk` of an accident."""
    doubts = verdict.doubtful(np.array([1 - np.exp(one.evidence.max()) for one in seen]), risk)
    return {one.cell: _count(one, doubt) for one, doubt in zip(seen, doubts, strict=True)}


def _count(seen: Observation[str], is_doubtful: bool) -> Reading[int]:
    probabilities = np.exp(seen.evidence)
    best, *rest = np.argsort(-probabilities, kind="stable").tolist()
    if not is_doubtful:
        return Reading(best)
    rivals = tuple((n, float(probabilities[n])) for n in rest if probabilities[n] >= NEGLIGIBLE)
    return Reading(best, True, rivals)
