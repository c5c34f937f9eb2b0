"""Tells scores from sums, by which reading of the rows makes the numbers least of an accident."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from scorecam.pads import slips
from scorecam.pads.adding import SUMS, Expectation, Path, Step, advanced
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN
from scorecam.pads.grid import Grid
from scorecam.pads.headings import says_sum
from scorecam.pads.tables import Table, tables

Sums: TypeAlias = Literal["last", "none", "running"]

_PLANS, _PATHS, _FAR_BEHIND = 5, 5, 7
"""How many plans and readings the search keeps, and the log odds at which it drops a plan."""
_MOST_WORK = 600
"""Numbers times ways to share them out. On a large pad, only the likeliest ways are tried."""
_RULED, _APART, _LABELLED, _UNRULED = 40, 12, 1e6, 0.4
"""How much likelier a row is a sum under a rule, after a gap, beside such a word, or with none."""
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


def expectation(grid: Grid, possible: Callable[[int], bool]) -> Expectation:
    """Scores lie around the median, in which the last row has no say, since it is often a sum."""
    last = max(place.row for place in grid.numbers)
    texts = [number.text for place, number in grid.numbers.items() if place.row < max(last, 2)]
    values = [int(text) for text in texts if text not in (STROKE, UNKNOWN)] or [0]
    middle = statistics.median(values)
    scale = max(1.5 * statistics.median(abs(v - middle) for v in values), 1.2, abs(middle) / 8)
    return Expectation(
        lambda value: 0.9 * slips.spread(value - middle, scale) + 0.01 / (abs(value) + 5), possible
    )


def plans(grid: Grid, prior: Expectation, names: int, sums: Sums | None) -> list[Plan]:
    """The likeliest first. `sums` is what the user says of them."""
    found = []
    likeliest = sorted(tables(grid, prior, names), key=lambda table: -table.evidence)
    for table in likeliest[: max(2, _MOST_WORK // len(grid.numbers))]:
        length = len(table.lines[0])
        if table.paired:
            steps = (Step.SCORE, Step.TOTAL) * (length // 2)
            found += [] if sums else [followed(table, steps, prior, _PATHS)]
        elif sums in ("last", "none"):
            last = Step.TOTAL if sums == "last" else Step.SCORE
            found.append(followed(table, (*(Step.SCORE,) * (length - 1), last), prior, _PATHS))
        else:
            rising = sum(_rising(table, line) for line in range(len(table.lines)))
            levels = Plan(table, (Step.LEVEL,) * length, (), math.log(_ONLY_RUNNING) + rising)
            found += [levels] if length > 2 or sums else []
            found += [] if sums else _searched(table, prior)
    return sorted(found, key=lambda plan: -plan.evidence)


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
    for n in range(len(table.lines[0])):
        looks, left = _looks_like_a_sum(table, n), len(table.lines[0]) - n - 1
        longer = [
            _extended(plan, step, chance * (looks if step in SUMS else 1), prior, _PATHS)
            for plan in beam
            for step, chance in _next_steps(plan.steps, left, _is_sparse(table, n))
        ]
        ranked = sorted(((plan.evidence, plan) for plan in longer), key=lambda pair: -pair[0])
        beam = [plan for e, plan in ranked[:_PLANS] if e > ranked[0][0] - _FAR_BEHIND]
    return beam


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
    blanks = (table.number(line[n]).readings.get(NOTHING, 0) for line in table.lines)
    return 2 * sum(blank < _SHAKY for blank in blanks) <= len(table.lines)


def _looks_like_a_sum(table: Table, n: int) -> float:
    places = [line[n] for line in table.lines if table.is_filled(line[n])]
    along = {table.along(place) for place in places}
    if any(says_sum(table.steps.words[i].text) for i in along & table.steps.words.keys()):
        return _LABELLED
    seen = [r for place in places if (r := table.number(place).ruled) is not None]
    ruled = _UNRULED + (_RULED - _UNRULED) * statistics.mean(seen) ** 2 if seen else 1
    if table.across and not any(table.steps.apart):
        ruled = min(ruled, 4)  # the rule that was seen may lie above the row, not before the column
    return max(ruled, _APART if along & table.steps.apart else 0) * (1 if places else 0.01)


def _rising(table: Table, line: int) -> float:
    """The logarithm of how much likelier these are running totals than scores in any order."""
    texts = [table.number(p).text for p in table.lines[line] if table.is_filled(p)]
    values = [int(text) for text in texts if text not in (STROKE, NOTHING, UNKNOWN)]
    rises = [later - value for value, later in pairwise(values)]
    if not rises:
        return 0
    falls = sum(rise < 0 for rise in rises)
    if falls > 1 or values[0] > 4 * max(rises) + 5 or 2 * values[-1] < max(values):
        return _NOT_RISING
    ties = sum(math.lgamma(count + 1) for count in Counter(values).values())
    return math.lgamma(len(values) + 1) - ties - falls * (len(values) * math.log(2) + 2)
