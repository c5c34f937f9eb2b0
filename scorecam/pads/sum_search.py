"""Tells scores from sums on a pad without fixed rows, by finding the likeliest layout of steps."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from scorecam.pads import slips, tables
from scorecam.pads.adding import SUMS, ScorePrior, StepKind, SumPath, advanced
from scorecam.pads.cells import NOTHING, GridPlace, is_a_number
from scorecam.pads.grid import PadGrid
from scorecam.pads.labels import Meaning
from scorecam.pads.tables import PlayerTable

Sums: TypeAlias = Literal["last", "none", "running"]
"""What the user says about the sums: only the last row is one, none is, or all are running totals.
"""

_LAYOUTS, _PATHS, _FAR_BEHIND = 5, 5, 7
"""How many layouts and hypotheses the search keeps, and how far one's evidence may trail."""
_MOST_WORK = 600
"""The cap on numbers times tables searched. On a large pad, only the likeliest tables are tried."""
_RULED, _APART, _UNRULED = 40, 12, 0.4
"""The factors for a row being a sum if it is under a ruled line, after a gap, or has no line."""
_SHAKY = 0.01
"""A cell that is at least this likely to be empty may hold only a form's printed text."""
_ONLY_RUNNING, _NOT_RISING = 0.1, -12
"""The prior weight of a pad of running totals only, and the evidence that rules one out."""


class SumLayout(NamedTuple):
    """The kind of each step so far, with each player's hypotheses. `prior` is a log weight."""

    table: PlayerTable
    steps: tuple[StepKind, ...]
    paths: Sequence[Sequence[SumPath]]
    prior: float

    @property
    def evidence(self) -> float:
        weights = (sum(path.weight for path in paths) for paths in self.paths)
        return self.table.evidence + self.prior + sum(math.log(w + 1e-300) for w in weights)


def score_prior(grid: PadGrid, possible: Callable[[float], bool]) -> ScorePrior:
    """Fits a distribution of scores around the median. The last row, often a sum, is left out."""
    last = grid.last.row
    texts = [number.text for place, number in grid.numbers.items() if place.row < max(last, 2)]
    values = [float(text) for text in texts if is_a_number(text)] or [0]
    middle = statistics.median(values)
    scale = max(1.5 * statistics.median(abs(v - middle) for v in values), 1.2, abs(middle) / 8)

    def density(value: float) -> float:
        return 0.9 * slips.spread(value - middle, scale) + 0.01 / (abs(value) + 5)

    return ScorePrior(cache(density), possible, weighs=grid.is_a_photo)


def layouts(
    bases: Sequence[PlayerTable], prior: ScorePrior, names: int, sums: Sums | None
) -> list[SumLayout]:
    """The likeliest layouts of these tables. `names` counts the players, or is 0 if unknown."""
    variants = (
        table.weighed(names)
        for base in bases
        for table in (base, *tables.paired(base), *tables.ragged(base))
    )
    likeliest, found = sorted(variants, key=lambda table: -table.evidence), list[SumLayout]()
    for table in likeliest[: max(2, _MOST_WORK // len(bases[0].grid.numbers))] if bases else ():
        if table.paired:
            steps = (StepKind.SCORE, StepKind.TOTAL) * (table.length // 2)
            found += [] if sums else [with_steps(table, steps, prior, _PATHS)]
        elif sums:
            found.append(with_steps(table, _as_told(table, sums), prior, _PATHS))
        else:
            found += [*_only_running(table, prior), *_searched(table, prior)]
    return found


def _as_told(table: PlayerTable, sums: Sums) -> list[StepKind]:
    last = {"last": StepKind.TOTAL, "none": StepKind.SCORE, "running": StepKind.LEVEL}[sums]
    steps = [StepKind.LEVEL if sums == "running" else StepKind.SCORE] * (table.length - 1) + [last]
    uses = (table.steps.uses.get(table.step_line(n).number) for n in range(table.length))
    return [StepKind.TOTAL if use == "sum" else step for step, use in zip(steps, uses, strict=True)]


def _only_running(table: PlayerTable, prior: ScorePrior) -> Iterator[SumLayout]:
    """The layout in which every step is a running total, if the numbers rise enough for that."""
    if table.length > 2 and not {"count", "sum"} & set(table.steps.uses.values()):
        steps = [
            StepKind.TOTAL if stated_role(table, n) == "sum" else StepKind.LEVEL
            for n in range(table.length)
        ]
        rising = sum(_rising(table, line, prior.may_fall) for line in table.lines)
        if rising > _NOT_RISING:
            layout = with_steps(table, steps, prior._replace(may_fall=True), _PATHS)
            yield layout._replace(prior=math.log(_ONLY_RUNNING) + rising)


def with_steps(
    table: PlayerTable, steps: Sequence[StepKind], prior: ScorePrior, paths: int
) -> SumLayout:
    layout = SumLayout(table, (), [[SumPath()]] * len(table.lines), 0)
    for step in steps:
        layout = _extended(layout, step, 1, prior, paths)
    return layout


def _extended(
    layout: SumLayout, step: StepKind, chance: float, prior: ScorePrior, most: int
) -> SumLayout:
    table, n = layout.table, len(layout.steps)
    paths = [
        advanced(own, step, table.number(line[n]).readings, prior, most)
        for own, line in zip(layout.paths, table.lines, strict=True)
    ]
    return SumLayout(table, (*layout.steps, step), paths, layout.prior + math.log(chance))


def _searched(table: PlayerTable, prior: ScorePrior) -> list[SumLayout]:
    """A beam search over the kind of each step, from the first to the last."""
    beam = [with_steps(table, (), prior, _PATHS)]
    for n in range(table.length):
        looks, sparse = looks_like_a_sum(table, n), _is_sparse(table, n)
        said = stated_role(table, n)
        longer = [
            _extended(layout, step, chance * (looks if step in SUMS else 1), prior, _PATHS)
            for layout in beam
            for step, chance in _obeying(
                said, n, _next_steps(layout.steps, table.length - n - 1, sparse)
            )
        ]
        ranked = sorted(((layout.evidence, layout) for layout in longer), key=lambda pair: -pair[0])
        beam = [layout for e, layout in ranked[:_LAYOUTS] if e > ranked[0][0] - _FAR_BEHIND]
    return beam


def stated_role(table: PlayerTable, n: int) -> Literal["sum", "score"] | None:
    """What a label or a person says that a step is."""
    index = table.step_line(n).number
    if (meaning := table.steps.meaning(index)) is Meaning.SUM:
        return "sum"
    return "score" if meaning is Meaning.ROUND or index in table.steps.uses else None


def _obeying(
    said: str | None, n: int, options: Iterator[tuple[StepKind, float]]
) -> list[tuple[StepKind, float]]:
    """Keeps the options that agree with what is `said` of step `n`. A first step is never a sum."""
    if said == "sum" and n:
        return [(step, chance) for step, chance in options if step in SUMS] or [(StepKind.TOTAL, 1)]
    return [(StepKind.SCORE, 1)] if said else list(options)


def _next_steps(
    steps: Sequence[StepKind], left: int, sparse: bool
) -> Iterator[tuple[StepKind, float]]:
    """The kinds that the next step may be, with their weights. `left` more steps follow it."""
    sums = [n for n, step in enumerate(steps) if step in SUMS]
    scores = len(steps) - 1 - sums[-1] if sums else len(steps)
    running = sum(steps[n] is StepKind.TOTAL and steps[n - 1] is StepKind.SCORE for n in sums) > 1
    closed = bool(sums) and steps[-1] in (StepKind.TOTAL, StepKind.OTHER) and not running
    grand = closed and len(sums) > 1 and (steps[-2] in SUMS or steps[-1] is StepKind.OTHER)
    if closed and left < 2 and (sparse or grand):
        yield StepKind.OTHER, 20 if grand else 3
    if steps and steps[-1] is StepKind.OTHER:
        return
    yield StepKind.SCORE, 1
    if scores > 1 or (scores and sums):
        yield StepKind.TOTAL, 1.5 if not left or running else 0.1 if sums else 0.01
    elif scores:
        yield StepKind.TOTAL, 0.0005
    if sums and scores > 1:
        yield StepKind.SUBTOTAL, 0.3 if left else 0.1
    if sums and not scores and len(sums) > 1:
        yield StepKind.TOTAL, 3 if steps[-1] is not StepKind.TOTAL else 0.3
        yield StepKind.COPY, 0.3 if left else 0.01


def _is_sparse(table: PlayerTable, n: int) -> bool:
    blanks = (table.number(place).readings.get(NOTHING, 0) for place in table.step(n))
    return 2 * sum(blank < _SHAKY for blank in blanks) <= len(table.lines)


def ruled(table: PlayerTable, n: int) -> float | None:
    """The probability of a ruled line above this step, or None if the pad is typed."""
    seen = [table.number(place).ruled for place in table.step(n) if table.is_filled(place)]
    known = [chance for chance in seen if chance is not None]
    return statistics.fmean(known) if known else None


def looks_like_a_sum(table: PlayerTable, n: int) -> float:
    """The factor for this step being a sum, from the ruled line or the gap before it."""
    along = {table.along(place) for place in table.step(n) if table.is_filled(place)}
    line_chance = ruled(table, n)
    factor = 1 if line_chance is None else _UNRULED + (_RULED - _UNRULED) * line_chance**2
    if table.across and not any(table.steps.apart):
        factor = min(factor, 4)  # the line may lie above the row, not before the column
    return max(factor, _APART if along & table.steps.apart else 0) * (1 if along else 0.01)


def _rising(table: PlayerTable, line: Sequence[GridPlace], may_fall: bool) -> float:
    """The evidence that a player's numbers are running totals, rather than scores in any order."""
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
