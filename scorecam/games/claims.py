"""Checks a claimed score, and looks for the simplest slips that would explain a wrong one."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from scorecam.results import Claim

_MOST_SLIPS = 2
"""Three slips can explain almost any gap, and so explain nothing."""
_MOST_EXPLANATIONS = 5


class Slip(NamedTuple):
    """A mistake in adding up, which changes the total by `change`. A `subject` has one at most."""

    subject: str
    label: str
    change: int


def audited(claimed: int, total: int | None, slips: Sequence[Slip]) -> Claim:
    if total is None:
        return Claim(claimed)
    gap = claimed - total
    for count in range(1, _MOST_SLIPS + 1) if gap else ():
        explanations = [
            tuple(f"{slip.label} ({slip.change:+})" for slip in chosen)
            for chosen in itertools.combinations(slips, count)
            if sum(slip.change for slip in chosen) == gap
            and len({slip.subject for slip in chosen}) == count
        ]
        if explanations:
            return Claim(claimed, False, gap, tuple(explanations[:_MOST_EXPLANATIONS]))
    return Claim(claimed, gap == 0, gap)
