"""Finds which of a form's rows each row on the paper is. People leave some rows empty."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorecam.forms.form import Form, Row, RowKind
from scorecam.pads import filling, plans
from scorecam.pads.adding import Expectation
from scorecam.pads.cells import NOTHING
from scorecam.pads.filling import Box, Filling
from scorecam.pads.tables import Table
from scorecam.words import name_key

_ALIGNMENTS, _FILLINGS, _FAR_BEHIND = 8, 3, 11
"""How many alignments and readings the search keeps, and the log odds at which it drops one."""
_NOT_WRITTEN, _NOT_PLAYED, _ENDED_EARLY = 0.7, 0.01, 0.01
"""The odds that nobody has filled in a sum or an optional row, a row of scores, or the last rows
of a numbered block."""
_OTHER_ORDER, _OTHER_ROW, _STRAY_ROW, _STRAY_NUMBER = 0.3, 0.3, 0.05, 0.02
_SAME_NAME, _AGAINST_A_LABEL = 20, 1e-6


class Alignment(NamedTuple):
    """`rows` has the form's row for each step so far, or None. `fillings` are each player's."""

    rows: tuple[int | None, ...]
    fillings: Sequence[Sequence[Filling]]
    prior: float
    evidence: float


def alignments(form: Form, table: Table, prior: Expectation) -> list[Alignment]:
    """The likeliest first."""
    gains = filling.gains(form, prior)
    beam = [Alignment((), [[filling.START]] * len(table.lines), 0, 0)]
    for step in range(table.length):
        odds = [_odds(table, step, row) for row in form.rows]
        longer = []
        for before in beam:
            used, skipped = _used(before.rows), _skipped(form, before.rows)
            longer.append(
                _longer(form, before, None, _stray(table, step), _ignoring(before, table, step))
            )
            for n in _next_rows(form, used):
                if _skipped(form, (*before.rows, n)) - skipped > -_FAR_BEHIND:
                    boxes = (
                        Box(form, n, gains[n], table.number(at).readings) for at in table.step(step)
                    )
                    pairs = zip(before.fillings, boxes, strict=True)
                    fillings = [filling.advanced(own, box, prior, _FILLINGS) for own, box in pairs]
                    order = _OTHER_ORDER if n < max(used, default=0) else 1
                    longer.append(_longer(form, before, n, odds[n] * order, fillings))
        longer.sort(key=lambda one: -one.evidence)
        beam = [
            one for one in longer[:_ALIGNMENTS] if one.evidence > longer[0].evidence - _FAR_BEHIND
        ]
    ended = (
        one._replace(
            evidence=one.evidence
            - _skipped(form, one.rows)
            + _skipped(form, one.rows, to_the_end=True)
        )
        for one in beam
        if any(form.rows[n].kind is RowKind.SCORE for n in _used(one.rows))
    )
    return sorted(ended, key=lambda one: -one.evidence)


def _used(rows: Sequence[int | None]) -> set[int]:
    return {n for n in rows if n is not None}


def _longer(
    form: Form, before: Alignment, n: int | None, odds: float, fillings: Sequence[Sequence[Filling]]
) -> Alignment:
    rows, prior = (*before.rows, n), before.prior + math.log(odds)
    weights = sum(math.log(sum(one.weight for one in own) + 1e-300) for own in fillings)
    return Alignment(rows, fillings, prior, prior + weights + _skipped(form, rows))


def _ignoring(before: Alignment, table: Table, step: int) -> list[list[Filling]]:
    pairs = zip(before.fillings, table.step(step), strict=True)
    return [[filling.passed(one, table.number(at)) for one in own] for own, at in pairs]


def _next_rows(form: Form, used: set[int]) -> Iterator[int]:
    """A row that does not count only follows the row before it, lest it swallow a wrong sum."""
    last = max(used, default=-1)
    start = form.rows[last].shuffled.start if used and form.rows[last].shuffled else last + 1
    for n in range(start, len(form.rows)):
        passed = form.rows[last + 1 : n]
        follows = all(row.kind is RowKind.OTHER for row in passed)
        if n not in used and (follows or form.rows[n].kind is not RowKind.OTHER):
            yield n


def _skipped(form: Form, rows: Sequence[int | None], *, to_the_end: bool = False) -> float:
    """The log odds that nobody has written in the rows that were passed."""
    used = _used(rows)
    last = max(used, default=0)
    end = (
        len(form.rows)
        if to_the_end
        else form.rows[last].shuffled.start
        if form.rows[last].shuffled
        else last
    )
    odds = 1.0
    for n, row in enumerate(form.rows[:end]):
        if n in used:
            continue
        if row.kind is not RowKind.SCORE or (row.optional and used.isdisjoint(row.block)):
            odds *= _NOT_WRITTEN if n == row.block.start else 1
        elif used.isdisjoint(range(n, row.block.stop)) and not used.isdisjoint(row.block):
            odds *= _ENDED_EARLY if n - 1 in used else 1
        else:
            odds *= _NOT_PLAYED
    return math.log(odds + 1e-300)


def _odds(table: Table, step: int, row: Row) -> float:
    """That a step is this row, by its label and by the rule or gap before it."""
    said, word = plans.said_of(table, step), table.steps.words.get(table.step_line(step).number)
    if word and name_key(word.text) == name_key(row.name):
        return _SAME_NAME
    if said and (said == "sum") != (row.kind is RowKind.SUM):
        return _AGAINST_A_LABEL
    if row.kind is RowKind.SUM:
        return max(plans.looks_like_a_sum(table, step), 1)
    return (_AGAINST_A_LABEL if said else _OTHER_ROW) if row.kind is RowKind.OTHER else 1


def _stray(table: Table, step: int) -> float:
    """The odds that a step is none of the form's. What is hard to read may be initials or print."""
    odds = _AGAINST_A_LABEL if plans.said_of(table, step) else _STRAY_ROW
    for number in map(table.number, table.step(step)):
        clearest = max((p for text, p in number.readings.items() if text != NOTHING), default=0)
        odds *= max(1 - clearest, _STRAY_NUMBER)
    return odds
