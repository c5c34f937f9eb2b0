"""People's mistakes in adding: how likely each error is, and what may have caused it."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorecam.core.claims import transposed
from scorecam.core.words import listed, say

WRONG = 0.12
"""The prior probability that a written sum is wrong."""

_CARRIES = (10, 100, 1000)
_SMALL_GAPS: dict[float, float] = {1: 0.08, 2: 0.04, 10: 0.09, 20: 0.015, 100: 0.03}
"""Among wrong sums, the share that is too high by each amount. As many are too low by it."""
_ONE_SCORE, _SWAP, _ANY_GAP = 0.08, 0.08, 0.3
"""The shares of wrong sums that mishandle one score, swap two digits, or have any other error."""


def probability(written: float, right: float, scores: Sequence[float]) -> float:
    """The probability that a wrong sum of these scores is `written`, when it should be `right`."""
    gap = written - right
    chance = _SMALL_GAPS.get(abs(gap), 0) + _SWAP * _is_swapped(written, right)
    culprits = scores.count(gap) + scores.count(-gap) + scores.count(-gap / 2)
    chance += _ONE_SCORE * culprits / max(len(scores), 2)
    chance += _ANY_GAP * spread(gap, 3 + abs(right) / 8)
    return chance if is_near(written, right) else chance / 4


def is_near(written: float, right: float) -> bool:
    """A number that is further from the sum is more often another round's score than a slip."""
    return 2 * abs(written - right) <= abs(right) + 20


@lru_cache(4096)
def _is_swapped(written: float, right: float) -> bool:
    return right == int(right) and written in transposed(int(right))


def spread(gap: float, scale: float) -> float:
    """Student's density with two degrees of freedom, whose tails allow for surprises."""
    return math.pow(2 + (gap / scale) ** 2, -1.5) / scale


def explained(written: float, right: float, scores: Mapping[str, float]) -> str | None:
    """The likeliest cause of a wrong sum, in words. `scores` maps cell names to scores."""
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
