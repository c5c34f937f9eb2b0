"""Searches among sets of aims, since a swap of two tiles seldom completes a long line.

Each step forces one aim in, keeps what still fits of the others, and fills up greedily.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from scorecam.games.hex.advice.fitting import Fit, Goal
from scorecam.games.take_it_to_the_limit.advice.aims import Aim, Aims

STEPS = 4000

_HEAT = 60
"""The most points that a step may lose, at first. It falls to 0."""
_DROPPED = 0.3
"""The share of the aims that a step lets go."""
_YARDS_TRIED = 12


class _Plan(NamedTuple):
    points: int
    aims: Sequence[Aim]
    fit: Fit


@lru_cache(16)
def search(aims: Aims) -> Fit:
    """The same on every run: only `random()` is used, whose numbers Python keeps."""
    dice = Random(0)
    best = plan = _planned((), aims)
    for step in range(STEPS):
        kept = [aim for aim in plan.aims if dice.random() > _DROPPED]
        wishes = [*_forced(aims, dice), *_roughly_sorted(kept, dice)]
        yards = [_any(aims.yards, dice) for _ in range(_YARDS_TRIED if aims.yards else 0)]
        new = _planned([*wishes, *yards, *_roughly_sorted(aims.lines, dice), *aims.rays], aims)
        if new.points >= plan.points - _HEAT * (1 - step / STEPS) * dice.random() ** 2:
            plan = new
            best = plan if plan.points > best.points else best
    return best.fit


def _any(options: Sequence[Aim], dice: Random) -> Aim:
    return options[int(dice.random() * len(options))]


def _forced(aims: Aims, dice: Random) -> Iterator[Aim]:
    """Mostly one or two lines, and now and then a long ray or a Scrapyard."""
    for options, chance in (
        (aims.lines, 1),
        (aims.lines, 0.4),
        (aims.rays[:24], 0.1),
        (aims.yards, 0.1),
    ):
        if options and dice.random() < chance:
            yield _any(options, dice)


def _roughly_sorted(aims: Iterable[Aim], dice: Random) -> list[Aim]:
    return sorted(aims, key=lambda aim: -(aim.points + 30) * dice.random())


def _planned(wishes: Iterable[Aim], aims: Aims) -> _Plan:
    """Takes each wish that fits those before it, and then the bonuses that they allow."""
    fit, taken = Fit.free(len(aims.bonuses)), dict[object, Aim]()
    for aim in wishes:
        if aim.kind not in taken:
            after: Fit | None = fit
            for goal in aim.goals:
                after = after and after.reaching(goal)
            if after:
                fit, taken[aim.kind] = after, aim
    points = sum(aim.points for aim in taken.values())
    lines = (aim.goals[0].cells for aim in taken.values() if aim.kind == aim.goals[0].cells)
    crossings = Counter(cell for cells in lines for cell in cells)
    prized = [(tile, bonus) for tile, bonus in enumerate(aims.bonuses) if bonus]
    bonuses = [
        Goal((cell,), 1 << tile, bonus * (count - 1) // 2)
        for cell, count in crossings.items()
        for tile, bonus in prized
        if count > 1 and fit.allowed[cell] >> tile & 1
    ]
    for goal in sorted(bonuses, key=lambda goal: -goal.points):
        if after := fit.reaching(goal):
            fit, points = after, points + goal.points
    return _Plan(points, list(taken.values()), fit)
