"""Works out each player's total and questions on a pad that has any number of rounds."""

from collections.abc import Iterator, Sequence
from functools import partial

from scorecam.core.results import Answer, Problem
from scorecam.core.words import say
from scorecam.forms.form import Form
from scorecam.pads import columns, sum_search
from scorecam.pads.adding import SUMS, ScorePrior, StepKind, SumPath
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, GridPlace, exact, value_of
from scorecam.pads.columns import Interpretation, PlayerColumn
from scorecam.pads.results import PadQuestion, Role
from scorecam.pads.sum_search import SumLayout
from scorecam.pads.tables import PlayerTable

PATHS = 120
"""How many hypotheses for each player are kept once an interpretation has been chosen."""

RUNNING = Answer(say("They are running totals"), option=("sums", "running"))
SCORES = Answer(say("They are scores"), option=("sums", "none"))

_ROLES: dict[StepKind, Role] = {
    StepKind.SCORE: "score",
    StepKind.SUBTOTAL: "subtotal",
    StepKind.COPY: "subtotal",
    StepKind.TOTAL: "running",
    StepKind.LEVEL: "running",
    StepKind.OTHER: "other",
}


def interpretation(layout: SumLayout, form: Form | None, prior: ScorePrior) -> Interpretation:
    def details(names: Sequence[str]) -> list[PlayerColumn]:
        paths = sum_search.with_steps(layout.table, layout.steps, prior, PATHS).paths
        own = zip(layout.table.lines, paths, names, strict=True)
        return [
            column(layout.table, places, layout.steps, hypotheses, name, prior)
            for places, hypotheses, name in own
        ]

    totals = tuple(total(layout.steps, paths[0].texts) for paths in layout.paths)
    roles = tuple(_ROLES[step] for step in layout.steps)
    others = tuple(n for n, step in enumerate(layout.steps) if step is StepKind.OTHER)
    return Interpretation(form, layout.table, layout.evidence, roles, totals, details, (), others)


def total(steps: Sequence[StepKind], texts: Sequence[str]) -> float | None:
    """The sum of the scores, or the last of the running totals where only those are written."""
    pairs = list(zip(steps, texts, strict=True))
    if running := [
        text for step, text in pairs if step is StepKind.LEVEL and text not in (NOTHING, STROKE)
    ]:
        return value_of(running[-1])
    values = [value_of(text) for step, text in pairs if step is StepKind.SCORE]
    return None if None in values else exact(sum(filter(None, values)))


def column(
    table: PlayerTable,
    places: Sequence[GridPlace],
    steps: Sequence[StepKind],
    paths: Sequence[SumPath],
    name: str,
    prior: ScorePrior,
) -> PlayerColumn:
    best = columns.best_of(paths, list(map(table.number, places)))
    final = _final(steps, best.texts)

    def role(n: int) -> Role:
        is_first_part = steps[n] is StepKind.TOTAL and StepKind.SUBTOTAL in steps[n:]
        return "total" if n == final else "subtotal" if is_first_part else _ROLES[steps[n]]

    return PlayerColumn(
        places=places,
        roles=list(map(role, range(len(steps)))),
        hypotheses=paths,
        best=best,
        total_of=partial(total, steps),
        scores=_scores(steps, best),
        final=final,
        questions=[
            *_wrong_sums(places, steps, best, name),
            *_faults(places, steps, best, name, prior),
        ],
    )


def _scores(steps: Sequence[StepKind], path: SumPath) -> tuple[float | None, ...]:
    """Each round's points, up to the last number. An empty cell before that counts 0."""
    end = max((n for n, _ in path.scores if path.texts[n] != NOTHING), default=-1)
    points = dict(path.scores)
    turns = [
        n for n, step in enumerate(steps[: end + 1]) if step in (StepKind.SCORE, StepKind.LEVEL)
    ]
    return tuple(None if path.texts[n] == UNKNOWN else points.get(n, 0) for n in turns)


def _final(steps: Sequence[StepKind], texts: Sequence[str]) -> int | None:
    """The step of the player's final written sum, or None if their last number is a score."""
    for n in reversed(range(len(steps))):
        counts = steps[n] in (StepKind.TOTAL, StepKind.LEVEL, StepKind.SCORE)
        if counts and texts[n] not in (NOTHING, STROKE):
            return None if steps[n] is StepKind.SCORE else n
    return None


def _wrong_sums(
    places: Sequence[GridPlace], steps: Sequence[StepKind], path: SumPath, name: str
) -> Iterator[PadQuestion]:
    for n, right in path.wrong:
        start = max((k for k in range(n) if steps[k] in SUMS and path.texts[k]), default=-1)
        parts = {places[k].name: score for k, score in path.scores if start < k < n}
        written = value_of(path.texts[n]) or 0
        yield columns.wrong_sum(name, say("the sum"), places[n].name, written, right, parts)


def _faults(
    places: Sequence[GridPlace],
    steps: Sequence[StepKind],
    path: SumPath,
    name: str,
    prior: ScorePrior,
) -> Iterator[PadQuestion]:
    """Asks about impossible scores, and about running totals that fall when they should not."""
    for count, (n, score) in enumerate(path.scores):
        cell = places[n].name
        if path.texts[n] != UNKNOWN and not prior.possible(score):
            given = {"name": name, "score": score, "cell": cell}
            message = say("{name} cannot have scored {score} in {cell}", **given)
            yield PadQuestion(Problem("impossible-score", message, (cell,)), typed=cell)
        elif count and steps[n] is StepKind.LEVEL and score < 0 and not prior.may_fall:
            message = say("{name}: the running total falls in {cell}", name=name, cell=cell)
            yield PadQuestion(Problem("unclear-sums", message, (cell,)), (RUNNING, SCORES), cell)
