"""Tells scores from sums on a pad without fixed rows, by the most likely layout of its rows."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from scorecam.pads import slips, tables
from scorecam.pads.adding import SUMS, Expectation, Path, Step, advanced
from scorecam.pads.cells import NOTHING, Place, is_a_number
from scorecam.pads.grid import Grid
from scorecam.pads.labels import Meaning
from scorecam.pads.tables import Table

Sums: TypeAlias = Literal["last", "none", "running"]

_PLANS, _PATHS, _FAR_BEHIND = 5, 5, 7
"""How many plans and readings the search keeps, and the log odds at which it drops a plan."""
_MOST_WORK = 600
"""Numbers times ways to share them out. On a large pad, only the likeliest ways are tried."""
_RULED, _APART, _UNRULED = 40, 12, 0.4
"""How much likelier a row is a sum under a rule, after a gap, or with neither."""
_SHAKY = 0.01
"""The probability of no handwriting from which a number may be a form's own print."""
_ONLY_RUNNING, _NOT_RISING = 0.1, -12


class Plan(NamedTuple):
    """`paths` are each player's, and `evidence` is a logarithm."""

    table: Table
    steps: tuple[Step, ...]
    paths: Sequence[Sequence[Path]]
    prior: float

    @property
    def evidence(self) -> float:
        weights = (sum(path.weight for path in paths) for paths in self.paths)
        return self.table.evidence + self.prior + sum(math.log(w + 1e-300) for w in weights)


def expectation(grid: Grid, possible: Callable[[float], bool]) -> Expectation:
    """Scores lie around the median, in which the last row has no say, since it is often a sum."""
    last = grid.last.row
    texts = [number.text for place, number in grid.numbers.items() if place.row < max(last, 2)]
    values = [float(text) for text in texts if is_a_number(text)] or [0]
    middle = statistics.median(values)
    scale = max(1.5 * statistics.median(abs(v - middle) for v in values), 1.2, abs(middle) / 8)

    def density(value: float) -> float:
        return 0.9 * slips.spread(value - middle, scale) + 0.01 / (abs(value) + 5)

    return Expectation(cache(density), possible, weighs=grid.is_a_photo)


def plans(bases: Sequence[Table], prior: Expectation, names: int, sums: Sums | None) -> list[Plan]:
    """`names` is the number of players, or 0. `sums` is what the user says of the sums."""
    variants = (
        table.weighed(names)
        for base in bases
        for table in (base, *tables.paired(base), *tables.ragged(base))
    )
    likeliest, found = sorted(variants, key=lambda table: -table.evidence), list[Plan]()
    for table in likeliest[: max(2, _MOST_WORK // len(bases[0].grid.numbers))] if bases else ():
        if table.paired:
            steps = (Step.SCORE, Step.TOTAL) * (table.length // 2)
            found += [] if sums else [followed(table, steps, prior, _PATHS)]
        elif sums:
            found.append(followed(table, _as_told(table, sums), prior, _PATHS))
        else:
            found += [*_only_running(table, prior), *_searched(table, prior)]
    return found


def _as_told(table: Table, sums: Sums) -> list[Step]:
    last = {"last": Step.TOTAL, "none": Step.SCORE, "running": Step.LEVEL}[sums]
    steps = [Step.LEVEL if sums == "running" else Step.SCORE] * (table.length - 1) + [last]
    uses = (table.steps.uses.get(table.step_line(n).number) for n in range(table.length))
    return [Step.TOTAL if use == "sum" else step for step, use in zip(steps, uses, strict=True)]


def _only_running(table: Table, prior: Expectation) -> Iterator[Plan]:
    """A last row that is labelled as a sum repeats the running totals."""
    if table.length > 2 and not {"count", "sum"} & set(table.steps.uses.values()):
        steps = [
            Step.TOTAL if said_of(table, n) == "sum" else Step.LEVEL for n in range(table.length)
        ]
        rising = sum(_rising(table, line, prior.may_fall) for line in table.lines)
        if rising > _NOT_RISING:
            plan = followed(table, steps, prior._replace(may_fall=True), _PATHS)
            yield plan._replace(prior=math.log(_ONLY_RUNNING) + rising)


def followed(table: Table, steps: Sequence[Step], prior: Expectation, paths: int) -> Plan:
    plan = Plan(table, (), [[Path()]] * len(table.lines), 0)
    for step in steps:
        plan = _extended(plan, step, 1, prior, paths)
    return plan


def _extended(plan: Plan, step: Step, chance: float, prior: Expectation, most: int) -> Plan:
    table, n = plan.table, len(plan.steps)
    paths = [
        advanced(own, step, table.number(line[n]).readings, prior, most)
        for own, line in zip(plan.paths, table.lines, strict=True)
    ]
    return Plan(table, (*plan.steps, step), paths, plan.prior + math.log(chance))


def _searched(table: Table, prior: Expectation) -> list[Plan]:
    beam = [followed(table, (), prior, _PATHS)]
    for n in range(table.length):
        looks, sparse, said = looks_like_a_sum(table, n), _is_sparse(table, n), said_of(table, n)
        longer = [
            _extended(plan, step, chance * (looks if step in SUMS else 1), prior, _PATHS)
            for plan in beam
            for step, chance in _obeying(
                said, n, _next_steps(plan.steps, table.length - n - 1, sparse)
            )
        ]
        ranked = sorted(((plan.evidence, plan) for plan in longer), key=lambda pair: -pair[0])
        beam = [plan for e, plan in ranked[:_PLANS] if e > ranked[0][0] - _FAR_BEHIND]
    return beam


def said_of(table: Table, n: int) -> Literal["sum", "score"] | None:
    """What a label or a person says that a step is."""
    index = table.step_line(n).number
    if (meaning := table.steps.meaning(index)) is Meaning.SUM:
        return "sum"
    return "score" if meaning is Meaning.ROUND or index in table.steps.uses else None


def _obeying(
    said: str | None, n: int, options: Iterator[tuple[Step, float]]
) -> list[tuple[Step, float]]:
    """A sum with nothing before it is a player's only score."""
    if said == "sum" and n:
        return [(step, chance) for step, chance in options if step in SUMS] or [(Step.TOTAL, 1)]
    return [(Step.SCORE, 1)] if said else list(options)


def _next_steps(steps: Sequence[Step], left: int, sparse: bool) -> Iterator[tuple[Step, float]]:
    """With their odds against a score. `left` rows come after this one."""
    sums = [n for n, step in enumerate(steps) if step in SUMS]
    scores = len(steps) - 1 - sums[-1] if sums else len(steps)
    running = sum(steps[n] is Step.TOTAL and steps[n - 1] is Step.SCORE for n in sums) > 1
    closed = bool(sums) and steps[-1] in (Step.TOTAL, Step.OTHER) and not running
    grand = closed and len(sums) > 1 and (steps[-2] in SUMS or steps[-1] is Step.OTHER)
    if closed and left < 2 and (sparse or grand):
        yield Step.OTHER, 20 if grand else 3
    if steps and steps[-1] is Step.OTHER:
        return
    yield Step.SCORE, 1
    if scores > 1 or (scores and sums):
        yield Step.TOTAL, 1.5 if not left or running else 0.1 if sums else 0.01
    elif scores:
        yield Step.TOTAL, 0.0005
    if sums and scores > 1:
        yield Step.SUBTOTAL, 0.3 if left else 0.1
    if sums and not scores and len(sums) > 1:
        yield Step.TOTAL, 3 if steps[-1] is not Step.TOTAL else 0.3
        yield Step.COPY, 0.3 if left else 0.01


def _is_sparse(table: Table, n: int) -> bool:
    blanks = (table.number(place).readings.get(NOTHING, 0) for place in table.step(n))
    return 2 * sum(blank < _SHAKY for blank in blanks) <= len(table.lines)


def ruled(table: Table, n: int) -> float | None:
    """The probability that a rule sets this step off, where a photo shows its numbers."""
    seen = [table.number(place).ruled for place in table.step(n) if table.is_filled(place)]
    known = [chance for chance in seen if chance is not None]
    return statistics.fmean(known) if known else None


def looks_like_a_sum(table: Table, n: int) -> float:
    """How much likelier this step is a sum for the rule or the gap before it."""
    along = {table.along(place) for place in table.step(n) if table.is_filled(place)}
    rule = ruled(table, n)
    odds = 1 if rule is None else _UNRULED + (_RULED - _UNRULED) * rule**2
    if table.across and not any(table.steps.apart):
        odds = min(odds, 4)  # the rule that was seen may lie above the row, not before the column
    return max(odds, _APART if along & table.steps.apart else 0) * (1 if along else 0.01)


def _rising(table: Table, line: Sequence[Place], may_fall: bool) -> float:
    """The logarithm of how much likelier these are running totals than scores in any order."""
    values = table.values(line)
    rises = [later - value for value, later in pairwise(values)]
    if not rises:
        return 0
    falls = sum(rise < 0 for rise in rises)
    if falls > 1 + may_fall or values[0] > 4 * max(rises) + 5 or 2 * values[-1] < max(values):
        return _NOT_RISING
    ties = sum(math.lgamma(count + 1) for count in Counter(values).values())
    return (
        math.lgamma(len(values) + 1)
        - ties
        - falls * (2 if may_fall else len(values) * math.log(2) + 2)
    )
