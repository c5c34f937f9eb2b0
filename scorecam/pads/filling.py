"""Fills one player's numbers into a form's rows, keeping the likeliest ways to read them."""

import heapq
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from scorecam.forms.form import Form, FormRow, RowKind
from scorecam.pads import slips
from scorecam.pads.adding import CARRIED_ON, VAGUE_SCALE, ScorePrior, guess_at
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, exact, is_a_number, value_of

_WRONG = 0.05
"""The prior probability that one of a form's many sums is wrong."""
_IMPOSSIBLE, _BLANK_BOX, _STROKE_FOR_A_SUM, _WRONG_BONUS = 0.003, 0.05, 0.1, 0.01
"""The weights of a forbidden value, an empty box, a stroke for a sum, and a wrong bonus."""
_MOST_GAIN = 30
"""The cap on the factor that a number gets for being among its box's few allowed values."""
_FEW_VALUES = 200
_HOPELESS = 1e-6
"""A hypothesis is dropped when its weight falls below this share of the best one's."""


class Filling(NamedTuple):
    """A hypothesis about a player's cells so far. `values` maps the form's rows to numbers.

    `wrong` has the row and the right value of each sum or bonus that has a slip of its own.
    `guessed` has the rows whose scores could not be read.
    """

    weight: float
    texts: tuple[str, ...]
    values: Mapping[int, float]
    wrong: tuple[tuple[int, float], ...] = ()
    guessed: frozenset[int] = frozenset()


START = Filling(1, (), {})


def worth(form: Form, values: Mapping[int, float], n: int) -> float:
    """The value that row `n` should have, from the scores alone."""
    rows = form.rows
    points = (
        rows[k].bonus * is_met(form, values, rows[k])
        if rows[k].kind is RowKind.BONUS
        else values.get(k, 0)
        for k in leaves(form, n)
    )
    return exact(sum(points))


def is_met(form: Form, values: Mapping[int, float], row: FormRow) -> bool:
    return not row.condition or worth(form, values, row.condition.row) >= row.condition.least


def as_written(form: Form, values: Mapping[int, float], n: int) -> float:
    """The value of row `n` if the writer's own sums are built on, even wrong ones."""
    if n in values or not (parts := form.rows[n].parts):
        return values[n] if n in values else worth(form, values, n)
    return exact(sum(values[k] if k in values else as_written(form, values, k) for k in parts))


@lru_cache(1024)
def leaves(form: Form, n: int) -> tuple[int, ...]:
    """The scores and bonuses that a row adds up."""
    parts = form.rows[n].parts
    return tuple(leaf for part in parts for leaf in leaves(form, part)) if parts else (n,)


def allows(form: Form, values: Mapping[int, float], row: FormRow, text: str) -> bool:
    value = value_of(text) or 0
    return value in row.values and (not value or is_met(form, values, row))


def gains(form: Form, prior: ScorePrior) -> list[float]:
    """For each row, how much likelier an allowed value is in that row than on a plain pad."""
    masses = {
        values: sum(map(prior.density, values)) if 0 < len(values) < _FEW_VALUES else 1
        for values in {row.values for row in form.rows}
    }
    # A numbered block such as golf's holes gains nothing: a plain pad's prior fits it as well.
    return [
        1 if len(row.block) > 1 else min(1 / min(masses[row.values], 1), _MOST_GAIN)
        for row in form.rows
    ]


class Box(NamedTuple):
    """A cell that is taken to be in the form's row `n`. `gain` is that row's entry in `gains`."""

    form: Form
    n: int
    gain: float
    readings: Mapping[str, float]


def advanced(fillings: Sequence[Filling], box: Box, prior: ScorePrior, most: int) -> list[Filling]:
    """Extends the hypotheses by one box, and keeps the `most` likeliest."""
    row, readings = box.form.rows[box.n], _with_ticks(box)
    guess, usual, longer = guess_at(readings), prior.usual(readings), []
    if row.kind is RowKind.SCORE and len(row.block) > 1:  # such rows are alike, as holes are
        readings = prior.as_scores(readings)
    least = _HOPELESS * fillings[0].weight * next(iter(readings.values()))
    for before in (one for one in fillings if one.weight > least):
        due = _due(before, box) if row.kind in (RowKind.SUM, RowKind.BONUS) else None
        for text, chance in readings.items():
            if before.weight * chance < least:
                continue
            after = Filling(before.weight * chance, (*before.texts, text), *before[2:])
            if due:
                after = _checked(after, box, due, text, guess, usual)
            elif row.kind is RowKind.SCORE:
                after = _scored(after, box, text, guess)
            longer.append(after)
    return heapq.nlargest(most, longer, key=itemgetter(0))


class _Due(NamedTuple):
    """What a sum or bonus should be: `right` by the scores, `carried` by the writer's own sums."""

    right: float
    carried: float
    parts: Sequence[float]


def _due(filling: Filling, box: Box) -> _Due:
    right = worth(box.form, filling.values, box.n)
    parts = [as_written(box.form, filling.values, k) for k in box.form.rows[box.n].parts]
    return _Due(right, exact(sum(parts)) if parts else right, parts)


def _with_ticks(box: Box) -> Mapping[str, float]:
    """The box's readings. In a row with `tick`, a cross may mean those points, or none."""
    tick, stroke = str(box.form.rows[box.n].tick), box.readings.get(STROKE, 0)
    if tick == "0" or not stroke:
        return box.readings
    return {**box.readings, STROKE: 0.6 * stroke, tick: box.readings.get(tick, 0) + 0.4 * stroke}


def _text_factor(box: Box, text: str) -> float:
    """The factor for this text in a score's box, regardless of the other boxes."""
    row, empty = box.form.rows[box.n], box.form.empty
    if text == NOTHING:
        return 1 if empty == "zero" or (row.optional and len(row.block) == 1) else _BLANK_BOX
    if text == STROKE:
        return box.gain**0.5 if 0 in row.values and empty != "no score" else _BLANK_BOX
    return 1 if text == UNKNOWN else box.gain if float(text) in row.values else _IMPOSSIBLE


def as_a_score(box: Box) -> tuple[float, float]:
    """The weight of a cell as this box's score, and its likeliest value there."""
    weights = {text: chance * _text_factor(box, text) for text, chance in _with_ticks(box).items()}
    return sum(weights.values()), guess_at(dict(sorted(weights.items(), key=lambda pair: -pair[1])))


def _scored(filling: Filling, box: Box, text: str, guess: float) -> Filling:
    weight, texts, values, wrong, guessed = filling
    if (value := value_of(text)) is None:
        return Filling(weight, texts, {**values, box.n: guess}, wrong, guessed | {box.n})
    is_unearned = value and not is_met(box.form, values, box.form.rows[box.n])
    factor = _IMPOSSIBLE if is_unearned else _text_factor(box, text)
    return Filling(weight * factor, texts, {**values, box.n: value}, wrong, guessed)


def _checked(
    filling: Filling, box: Box, due: _Due, text: str, guess: float, usual: float
) -> Filling:
    """Extends a hypothesis by a sum or a bonus, which people may leave empty."""
    weight, texts, values, wrong, guessed = filling
    form, row = box.form, box.form.rows[box.n]
    (right, carried, parts), is_bonus = due, row.kind is RowKind.BONUS
    if text == NOTHING or (text == STROKE and not (is_bonus and right)):
        return filling._replace(weight=weight * (1 if is_bonus or not text else _STROKE_FOR_A_SUM))
    sources = leaves(form, row.condition.row if row.condition else box.n) if guessed else ()
    if (written := value_of(text)) is None:
        chance = 1 if usual == 1 else slips.spread(carried - guess, VAGUE_SCALE)
        return filling._replace(weight=weight * chance / usual)
    if guessed.intersection(sources):
        chance = slips.spread(written - carried, VAGUE_SCALE)
    elif written in (right, carried):
        chance = (
            1 - _WRONG if right == carried else CARRIED_ON if written == carried else 1 - CARRIED_ON
        )
    else:
        wrong = (*wrong, (box.n, carried))
        if is_bonus:
            chance = _WRONG_BONUS * (1 if written in (0, row.bonus) else _IMPOSSIBLE)
        else:
            chance = _WRONG * slips.probability(written, carried, parts)
    chance /= usual if is_a_number(text) else 1
    return Filling(weight * chance, texts, {**values, box.n: written}, wrong, guessed)
