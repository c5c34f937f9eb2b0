"""Checks a claimed score, and looks for the simplest slips that would explain a wrong one."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorecam.results import Claim
from scorecam.words import say

_MOST_SLIPS = 2
"""Three slips can explain almost any gap, and so explain nothing."""
_MOST_EXPLANATIONS = 5


class Slip(NamedTuple):
    """A mistake in adding up, which changes the total by `change`. A `subject` has one at most.

    Mistakes whose changes do not simply add up come as one slip, made of several `parts`.
    """

    subject: str
    label: str
    change: int
    parts: int = 1


def audited(
    claimed: int, total: int | None, bounds: tuple[int, int] | None, slips: Sequence[Slip]
) -> Claim:
    if total is None:
        return Claim(claimed)
    if not (gap := claimed - total):
        return Claim(claimed, holds=True, gap=0)
    if bounds and bounds[0] <= claimed <= bounds[1]:
        return Claim(claimed, gap=gap)
    for mistakes in range(1, _MOST_SLIPS + 1):
        if found := tuple(_explanations(gap, slips, mistakes)):
            return Claim(claimed, holds=False, gap=gap, explanations=found[:_MOST_EXPLANATIONS])
    return Claim(claimed, holds=False, gap=gap)


def _explanations(gap: int, slips: Sequence[Slip], mistakes: int) -> Iterator[tuple[str, ...]]:
    for size in range(1, mistakes + 1):
        for chosen in itertools.combinations(slips, size):
            if (
                sum(slip.change for slip in chosen) == gap
                and sum(slip.parts for slip in chosen) == mistakes
                and len({slip.subject for slip in chosen}) == size
            ):
                yield tuple(
                    say("{slip} ({change:+})", slip=slip.label, change=slip.change)
                    for slip in chosen
                )
