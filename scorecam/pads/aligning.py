"""Finds which of a form's rows each step on the paper is, given that people leave rows empty."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from scorecam.core.words import name_key
from scorecam.forms.form import Form, RowKind
from scorecam.pads import filling, slips, sum_search
from scorecam.pads.adding import ScorePrior, guess_at
from scorecam.pads.cells import NOTHING, is_a_number, value_of
from scorecam.pads.filling import Box
from scorecam.pads.grid import Word
from scorecam.pads.tables import PlayerTable

_ALIGNMENTS, _FAR_BEHIND = 8, 11
"""How many alignments the search keeps, and how far one's evidence may trail the best."""
_NOT_WRITTEN, _NOT_PLAYED, _ENDED_EARLY = 0.7, 0.01, 0.002
"""The weights of nobody filling in a sum or an optional row, a row of scores, and the last rows of
a numbered block."""
_OTHER_ORDER, _OTHER_ROW, _STRAY_ROW, _STRAY_NUMBER = 0.3, 0.3, 0.05, 0.02
"""The weights of a row out of the form's order, a row that does not count, a row that is not on the
form, and each clear number in such a row."""
_INITIALS, _LIKE_A_DIGIT = 0.3, 0.2
"""The weights of the first step being the players' initials, and of one looking like a digit."""
_SAME_NAME, _AGAINST_A_LABEL = 20, 1e-6
"""The factors for a step whose label is the row's name, and for one whose label contradicts it."""
_NEAR_MISS, _FAR_MISS = 0.003, 1e-5
"""The probability of a sum that is within half of what it should be, and of one that is not."""


class Alignment(NamedTuple):
    """`rows[step]` is the form's row for each step so far, or None.

    `values[player]` maps rows to their numbers. `prior` is the log weight of these rows, and `fit`
    that of the numbers in them. For speed, `fit` checks sums against the likeliest scores only.
    """

    rows: tuple[int | None, ...]
    values: Sequence[Mapping[int, float]]
    prior: float = 0
    fit: float = 0

    @property
    def evidence(self) -> float:
        return self.prior + self.fit


def alignments(form: Form, table: PlayerTable, prior: ScorePrior, least: float) -> list[Alignment]:
    """The likeliest first. The search gives up where the evidence falls below `least`."""
    gains, beam = filling.gains(form, prior), [Alignment((), [{}] * len(table.lines))]
    for step in range(table.length):
        beam = _likeliest(list(_extended(form, table, step, beam, gains, prior)))
        if beam[0].evidence < least:
            return []
    ended = [
        one._replace(prior=one.prior - _skipped(form, used) + _skipped(form, used, to_the_end=True))
        for one, used in ((one, _used(one.rows)) for one in beam)
        if any(form.rows[n].kind is RowKind.SCORE for n in used)
    ]
    return _likeliest(ended)


def _extended(
    form: Form,
    table: PlayerTable,
    step: int,
    beam: Sequence[Alignment],
    gains: Sequence[float],
    prior: ScorePrior,
) -> Iterator[Alignment]:
    """Extends each alignment by each row that may come next, and by a step that is no row."""
    cells = [table.number(place).readings for place in table.step(step)]
    log_factor = cache(lambda n: math.log(_row_factor(form, table, step, n)))
    as_scores = cache(lambda n: [filling.as_a_score(Box(form, n, gains[n], own)) for own in cells])
    stray = math.log(_stray(table, step))
    for before in beam:
        yield before._replace(rows=(*before.rows, None), prior=before.prior + stray)
        used = _used(before.rows)
        for n, skipping in _next_rows(form, used):
            found: Sequence[tuple[float, float | None]]
            if form.rows[n].kind is RowKind.SCORE:
                found = as_scores(n)
            else:
                found = [
                    _as_derived(form, n, *own, prior)
                    for own in zip(before.values, cells, strict=True)
                ]
            yield Alignment(
                (*before.rows, n),
                [
                    own if value is None else {**own, n: value}
                    for own, (_, value) in zip(before.values, found, strict=True)
                ],
                before.prior + skipping + log_factor(n),
                before.fit + sum(math.log(chance) for chance, _ in found),
            )


def _as_derived(
    form: Form,
    n: int,
    values: Mapping[int, float],
    readings: Mapping[str, float],
    prior: ScorePrior,
) -> tuple[float, float | None]:
    """The weight of a cell as sum or bonus row `n`, and the value that later sums build on."""
    if form.rows[n].kind is RowKind.OTHER or not is_a_number(next(iter(readings))):
        return 1, None
    right, written = filling.as_written(form, values, n), guess_at(readings)
    matches = sum(
        p for text, p in readings.items() if is_a_number(text) and value_of(text) == right
    )
    is_near = slips.is_near(written, right) or {written, right} == {0, form.rows[n].bonus}
    slip = _NEAR_MISS if is_near else _FAR_MISS
    return (matches + slip) / prior.usual(readings), right if matches > slip else written


def _likeliest(found: Sequence[Alignment]) -> list[Alignment]:
    """The best few, with at most two for each last row, to keep near copies out of the beam."""
    ranked, seen = sorted(found, key=lambda one: -one.evidence), Counter[int]()
    kept = []
    for one in (one for one in ranked if one.evidence > ranked[0].evidence - _FAR_BEHIND):
        seen[last := max(_used(one.rows), default=-1)] += 1
        kept += [one] * (seen[last] <= 2)
    return kept[:_ALIGNMENTS]


def _used(rows: Sequence[int | None]) -> frozenset[int]:
    return frozenset(n for n in rows if n is not None)


@lru_cache(4096)
def _next_rows(form: Form, used: frozenset[int]) -> list[tuple[int, float]]:
    """The rows that may come next, each with the log weight of skipping the rows before it.

    A sum must follow at least one of its scores. A row that does not count must directly follow the
    row before it, or else it could absorb a wrong sum.
    """
    last, found = max(used, default=-1), []
    start = form.rows[last].shuffled.start if used and form.rows[last].shuffled else last + 1
    for n, row in list(enumerate(form.rows))[start:]:
        has_no_parts = row.parts and used.isdisjoint(filling.leaves(form, n))
        follows = all(passed.kind is RowKind.OTHER for passed in form.rows[last + 1 : n])
        if n not in used and not has_no_parts and (follows or row.kind is not RowKind.OTHER):
            evidence = _skipped(form, used | {n}) - _skipped(form, used)
            found.append((n, evidence + math.log(_OTHER_ORDER) * (n < last)))
    return [(n, evidence) for n, evidence in found if evidence > -_FAR_BEHIND]


@lru_cache(4096)
def _skipped(form: Form, used: frozenset[int], *, to_the_end: bool = False) -> float:
    """The log weight of nobody having written in the unused rows before the last used one."""
    last = max(used, default=0)
    passed = form.rows[last].shuffled.start if form.rows[last].shuffled else last
    weight = 1.0
    for n, row in enumerate(form.rows if to_the_end else form.rows[:passed]):
        if n in used:
            continue
        if row.kind is not RowKind.SCORE or (row.optional and used.isdisjoint(row.block)):
            weight *= _NOT_WRITTEN if n == row.block.start else 1
        elif used.isdisjoint(range(n, row.block.stop)) and not used.isdisjoint(row.block):
            weight *= _ENDED_EARLY if n - 1 in used else 1
        else:
            weight *= _NOT_PLAYED
    return math.log(weight + 1e-300)


def row_named(form: Form, table: PlayerTable, step: int) -> int | None:
    """The row of the form whose name a step has as its typed label."""
    label = name_key(table.steps.words.get(table.step_line(step).number, Word()).text)
    named = (n for n, row in enumerate(form.rows) if name_key(row.name) == label)
    return next(named, None) if label else None


def _row_factor(form: Form, table: PlayerTable, step: int, n: int) -> float:
    """The factor for a step being row `n`, from its label and from the line or gap before it."""
    said, named = sum_search.stated_role(table, step), row_named(form, table, step)
    row = form.rows[n]
    if named == n:
        return _SAME_NAME
    # A sheet may call any sum Total, and a card of nine holes may begin at the tenth.
    if (
        named is not None
        and form.rows[named].kind is not RowKind.SUM
        and len(form.rows[named].block) == 1
    ):
        return _AGAINST_A_LABEL
    if said and (said == "sum") != (row.kind in (RowKind.SUM, RowKind.BONUS)):
        return _AGAINST_A_LABEL
    if row.kind is RowKind.SUM:
        return max(sum_search.looks_like_a_sum(table, step), 1)
    return (_AGAINST_A_LABEL if said else _OTHER_ROW) if row.kind is RowKind.OTHER else 1


def _stray(table: PlayerTable, step: int) -> float:
    """The weight of a step being none of the form's rows. Unclear marks may be initials."""
    weight = _STRAY_ROW if step else _INITIALS
    weight = _AGAINST_A_LABEL if sum_search.stated_role(table, step) else weight
    for number in map(table.number, table.step(step)):
        clearest = max((p for text, p in number.readings.items() if text != NOTHING), default=0)
        weight *= max(1 - clearest, _STRAY_NUMBER if step or not number.outline else _LIKE_A_DIGIT)
    return weight
