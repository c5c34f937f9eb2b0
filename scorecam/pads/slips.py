"""How a sum comes to be wrong: how likely each gap is, and the slip behind it."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorecam.core.claims import transposed
from scorecam.core.words import listed, say

WRONG = 0.12
"""The share of sums that are taken to be wrong before any is looked at."""

_CARRIES = (10, 100, 1000)
_SMALL_GAPS: dict[float, float] = {1: 0.08, 2: 0.04, 10: 0.09, 20: 0.015, 100: 0.03}
_ONE_SCORE, _SWAP, _ANY_GAP = 0.08, 0.08, 0.3
"""The shares of all slips. Each of the gaps above has its share in both directions."""


def probability(written: float, right: float, scores: Sequence[float]) -> float:
    """That a sum of these scores is written so, given that it is wrong."""
    gap = written - right
    chance = _SMALL_GAPS.get(abs(gap), 0) + _SWAP * _is_swapped(written, right)
    culprits = scores.count(gap) + scores.count(-gap) + scores.count(-gap / 2)
    chance += _ONE_SCORE * culprits / max(len(scores), 2)
    chance += _ANY_GAP * spread(gap, 3 + abs(right) / 8)
    # A lone score of the sum's size is far more often a further round than a slip.
    return chance if 2 * abs(gap) <= abs(right) + 20 else chance / 4


@lru_cache(4096)
def _is_swapped(written: float, right: float) -> bool:
    return right == int(right) and written in transposed(int(right))


def spread(gap: float, scale: float) -> float:
    """Student's density with two degrees of freedom, whose tails allow for surprises."""
    return math.pow(2 + (gap / scale) ** 2, -1.5) / scale


def explained(written: float, right: float, scores: Mapping[str, float]) -> str | None:
    """The likeliest slip. `scores` are by their cells."""
    gap = written - right
    if _is_swapped(written, right):
        return say("two digits were swapped")
    slips = []
    if cells := [cell for cell, score in scores.items() if gap == -2 * score > 0]:
        slips.append(say("the minus in {cells} was overlooked", cells=listed(cells, "or")))
    if cells := [cell for cell, score in scores.items() if gap == -score]:
        slips.append(say("{cells} was left out", cells=listed(cells, "or")))
    if cells := [cell for cell, score in scores.items() if gap == score]:
        slips.append(say("{cells} was counted twice", cells=listed(cells, "or")))
    if abs(gap) in _CARRIES:
        slips.append(say("a carry was forgotten") if gap < 0 else say("a carry was counted twice"))
    if not slips and abs(gap) < _CARRIES[0]:
        slips.append(say("the units were miscounted"))
    return listed(slips, "or") if slips else None
