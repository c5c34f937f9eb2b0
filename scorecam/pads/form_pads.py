"""Works out each player's total, bonuses and questions on a form that has fixed rows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from scorecam.core.results import Answer, Problem
from scorecam.core.words import listed, say, term
from scorecam.forms.form import Form, FormRow, RowKind
from scorecam.pads import aligning, columns, filling
from scorecam.pads.adding import ScorePrior
from scorecam.pads.cells import NOTHING, STROKE, GridPlace, exact, is_a_number, value_of
from scorecam.pads.columns import Interpretation, PlayerColumn
from scorecam.pads.filling import Box, Filling
from scorecam.pads.plain_pads import PATHS
from scorecam.pads.results import PadItem, PadQuestion, Role
from scorecam.pads.tables import PlayerTable

_ROLES: dict[RowKind, Role] = {
    RowKind.SCORE: "score",
    RowKind.SUM: "subtotal",
    RowKind.BONUS: "bonus",
    RowKind.OTHER: "other",
}
_MOST_ALIGNMENTS, _FAR_BEHIND, _FEW_PATHS = 3, 7, 4
"""How many alignments are worked out, how far their evidence may trail the best one's, and how many
hypotheses each player gets."""
_MOST_OFFERED = 7
"""If a box allows at most this many values, each of them is offered as an answer."""


@dataclass(frozen=True)
class _AlignedTable:
    """A table aligned with a form. `rows[step]` is the index of the form's row, or None."""

    form: Form
    table: PlayerTable
    rows: Sequence[int | None]

    def row(self, step: int) -> FormRow | None:
        return None if (n := self.rows[step]) is None else self.form.rows[n]

    def role(self, step: int) -> Role:
        return _ROLES[row.kind] if (row := self.row(step)) else "other"

    def scores(self, texts: Sequence[str]) -> dict[int, float | None]:
        """Maps the form's score rows to values. None is a box that is unread, or has no score."""
        is_strict = self.form.empty == "no score" and not self.table.grid.empty_is_zero
        return {
            n: None if is_strict and text in (NOTHING, STROKE) else value_of(text)
            for n, text in zip(self.rows, texts, strict=True)
            if n is not None and self.form.rows[n].kind is RowKind.SCORE
        }

    def points(self, texts: Sequence[str]) -> dict[int, float | None]:
        """The scores, and each bonus as the rules give it."""
        scores = self.scores(texts)
        known = {n: score or 0 for n, score in scores.items()}
        bonuses = (n for n, row in enumerate(self.form.rows) if row.kind is RowKind.BONUS)
        return dict(
            sorted({**scores, **{n: filling.worth(self.form, known, n) for n in bonuses}}.items())
        )

    def total(self, texts: Sequence[str]) -> float | None:
        points = list(self.points(texts).values())
        return None if None in points else exact(sum(filter(None, points)))


def interpretations(
    form: Form, table: PlayerTable, prior: ScorePrior, least: float
) -> Iterator[Interpretation]:
    """The likeliest interpretations as this form, or none if the evidence falls below `least`."""
    found = aligning.alignments(form, table, prior, least)
    for alignment in found[:_MOST_ALIGNMENTS]:
        if alignment.evidence < found[0].evidence - _FAR_BEHIND:
            break
        sheet = _AlignedTable(form, table, alignment.rows)
        fillings = _fillings(sheet, prior, _FEW_PATHS)
        rows = list(map(sheet.row, range(table.length)))
        fit = sum(math.log(sum(one.weight for one in own) + 1e-300) for own in fillings)
        yield Interpretation(
            form=form,
            table=table,
            evidence=table.evidence + alignment.prior + fit,
            roles=tuple(map(sheet.role, range(table.length))),
            totals=tuple(sheet.total(own[0].texts) for own in fillings),
            columns=partial(_columns, sheet, prior),
            lacking=tuple(_lacking(sheet)),
            unexplained=tuple(n for n, row in enumerate(rows) if not row),
            optional=tuple(
                n for n, row in enumerate(rows) if row and row.optional and len(row.block) == 1
            ),
        )


def _lacking(sheet: _AlignedTable) -> Iterator[str]:
    used = set(sheet.rows)
    for n, row in enumerate(sheet.form.rows):
        is_left_out = row.optional and used.isdisjoint(row.block)
        if row.kind is RowKind.SCORE and n not in used and not is_left_out:
            yield term(row.name)


def _fillings(sheet: _AlignedTable, prior: ScorePrior, most: int) -> list[list[Filling]]:
    """The `most` likeliest hypotheses about each player's numbers."""
    gains, found = filling.gains(sheet.form, prior), []
    for places in sheet.table.lines:
        fillings = [filling.START]
        for n, number in zip(sheet.rows, map(sheet.table.number, places), strict=True):
            if n is None:
                text = next(iter(number.readings))
                fillings = [one._replace(texts=(*one.texts, text)) for one in fillings]
            else:
                box = Box(sheet.form, n, gains[n], number.readings)
                fillings = filling.advanced(fillings, box, prior, most)
        found.append(fillings)
    return found


def _columns(sheet: _AlignedTable, prior: ScorePrior, names: Sequence[str]) -> list[PlayerColumn]:
    own = zip(sheet.table.lines, _fillings(sheet, prior, PATHS), names, strict=True)
    return [_column(sheet, places, fillings, name) for places, fillings, name in own]


def _column(
    sheet: _AlignedTable, places: Sequence[GridPlace], fillings: Sequence[Filling], name: str
) -> PlayerColumn:
    best = columns.best_of(fillings, list(map(sheet.table.number, places)))
    form, points, steps = sheet.form, sheet.points(best.texts), range(len(places))
    written = zip(sheet.rows, places, best.texts, strict=True)
    cells = {n: place.name for n, place, text in written if n is not None and text != NOTHING}
    scored = {n for n in points if n in cells or points[n]}
    totals = (
        step
        for step, n in enumerate(sheet.rows)
        if n in cells
        and n is not None
        and form.rows[n].parts
        and scored <= set(filling.leaves(form, n))
    )
    final = max(totals, default=None)
    return PlayerColumn(
        places=places,
        roles=["total" if step == final else sheet.role(step) for step in steps],
        hypotheses=fillings,
        best=best,
        total_of=sheet.total,
        scores=tuple(points.values()),
        final=final,
        questions=[*_impossible(sheet, places, best, name), *_wrong(form, cells, best, name)],
        labels=[term(row.name) if row else None for row in map(sheet.row, steps)],
        items=tuple(PadItem(term(form.rows[n].name), points[n], cells.get(n)) for n in points),
    )


def _impossible(
    sheet: _AlignedTable, places: Sequence[GridPlace], best: Filling, name: str
) -> Iterator[PadQuestion]:
    for step, text in enumerate(best.texts):
        row, cell = sheet.row(step), places[step].name
        if not row or row.kind is not RowKind.SCORE or not is_a_number(text):
            continue
        if not filling.allows(sheet.form, best.values, row, text):
            given = {"name": name, "row": term(row.name), "cell": cell, "score": text}
            message = say("{name}: {row} in {cell} cannot be {score}", **given)
            values = list(row.values) if filling.is_met(sheet.form, best.values, row) else [0]
            if values := values if len(values) <= _MOST_OFFERED else []:
                message = say(
                    "{message}, only {values}", message=message, values=listed(values, "or")
                )
            answers = tuple(Answer(str(value), (f"{cell}={value}",)) for value in values)
            yield PadQuestion(Problem("impossible-score", message, (cell,)), answers, cell)


def _wrong(form: Form, cells: dict[int, str], best: Filling, name: str) -> Iterator[PadQuestion]:
    for n, right in best.wrong:
        row, written = form.rows[n], best.values[n]
        if row.condition:
            message = say(
                "{name}: {row} in {cell} is {written}, but should be {right}: "
                "it needs {least} in {other}, and the scores make {points}",
                name=name,
                row=term(row.name),
                cell=cells[n],
                written=written,
                right=right,
                least=row.condition.least,
                other=term(form.rows[row.condition.row].name),
                points=filling.worth(form, best.values, row.condition.row),
            )
            yield columns.should_be(right, Problem("wrong-bonus", message, (cells[n],)))
        else:
            parts = {
                cells.get(k) or term(form.rows[k].name): filling.worth(form, best.values, k)
                for k in filling.leaves(form, n)
            }
            question = columns.wrong_sum(name, term(row.name), cells[n], written, right, parts)
            yield _with_unwritten_points(form, best, n, written - right, question)


def _with_unwritten_points(
    form: Form, best: Filling, n: int, gap: float, question: PadQuestion
) -> PadQuestion:
    """Adds a hint if the error equals an unwritten optional row's points, as for a 2nd Kniffel."""
    for k in filling.leaves(form, n):
        row = form.rows[k]
        if (
            row.optional
            and row.condition
            and not best.values.get(k)
            and filling.allows(form, best.values, row, str(gap))
        ):
            message = say(
                "{message}; it may include {points} for {row}, which then need a row of their own",
                message=question.problem.message,
                points=gap,
                row=term(row.name),
            )
            return replace(question, problem=replace(question.problem, message=message))
    return question
