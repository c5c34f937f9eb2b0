"""Simulated annealing over sets of objectives, since swapping two tiles seldom completes a line.

Each step forces one objective in, keeps those of the others that still fit, and fills up greedily.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from scorecam.games.hex.advice.fitting import Goal, Matching
from scorecam.games.take_it_to_the_limit.advice.objectives import Objective, Objectives

STEPS = 4000

_TEMPERATURE = 60
"""The most points that a step may lose, at first. It falls to 0."""
_DROPPED = 0.3
"""The share of the objectives that each step drops."""
_YARDS_TRIED = 12


class _Attempt(NamedTuple):
    points: int
    objectives: Sequence[Objective]
    fit: Matching


@lru_cache(16)
def search(objectives: Objectives) -> Matching:
    """The same on every run: only `random()` is used, whose numbers Python keeps."""
    dice = Random(0)
    best = plan = _planned((), objectives)
    for step in range(STEPS):
        kept = [objective for objective in plan.objectives if dice.random() > _DROPPED]
        wishes = [*_forced(objectives, dice), *_roughly_sorted(kept, dice)]
        tries = _YARDS_TRIED if objectives.yards else 0
        wishes += [_any(objectives.yards, dice) for _ in range(tries)]
        wishes += [*_roughly_sorted(objectives.lines, dice), *objectives.rays]
        new = _planned(wishes, objectives)
        if new.points >= plan.points - _TEMPERATURE * (1 - step / STEPS) * dice.random() ** 2:
            plan = new
            best = plan if plan.points > best.points else best
    return best.fit


def _any(options: Sequence[Objective], dice: Random) -> Objective:
    return options[int(dice.random() * len(options))]


def _forced(objectives: Objectives, dice: Random) -> Iterator[Objective]:
    """Mostly one or two lines, and now and then a long ray or a Scrapyard."""
    for options, probability in (
        (objectives.lines, 1),
        (objectives.lines, 0.4),
        (objectives.rays[:24], 0.1),
        (objectives.yards, 0.1),
    ):
        if options and dice.random() < probability:
            yield _any(options, dice)


def _roughly_sorted(objectives: Iterable[Objective], dice: Random) -> list[Objective]:
    return sorted(objectives, key=lambda objective: -(objective.points + 30) * dice.random())


def _planned(wishes: Iterable[Objective], objectives: Objectives) -> _Attempt:
    """Takes each wish that fits those before it, and then the bonuses that they allow."""
    fit, taken = Matching.free(len(objectives.bonuses)), dict[object, Objective]()
    for objective in wishes:
        if objective.kind not in taken:
            after: Matching | None = fit
            for goal in objective.goals:
                after = after and after.reaching(goal)
            if after:
                fit, taken[objective.kind] = after, objective
    points = sum(objective.points for objective in taken.values())
    lines = (one.goals[0].cells for one in taken.values() if one.kind == one.goals[0].cells)
    crossings = Counter(cell for cells in lines for cell in cells)
    prized = [(tile, bonus) for tile, bonus in enumerate(objectives.bonuses) if bonus]
    bonuses = [
        Goal((cell,), 1 << tile, bonus * (count - 1) // 2)
        for cell, count in crossings.items()
        for tile, bonus in prized
        if count > 1 and fit.allowed[cell] >> tile & 1
    ]
    for goal in sorted(bonuses, key=lambda goal: -goal.points):
        if after := fit.reaching(goal):
            fit, points = after, points + goal.points
    return _Attempt(points, list(taken.values()), fit)
