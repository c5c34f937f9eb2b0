"""Every way to read a sheet, as a plain pad and as each form that it may be, with its evidence."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorecam.forms import files
from scorecam.forms.form import Form, RowKind
from scorecam.pads import asides, boxes, plans, rounds, stakes, tables
from scorecam.pads.adding import Expectation
from scorecam.pads.columns import Interpretation
from scorecam.pads.grid import Grid
from scorecam.pads.labels import Meaning
from scorecam.pads.request import Request
from scorecam.pads.tables import Aside, Table
from scorecam.words import name_key

RECOGNISED = ("kniffel", "yahtzee", "yatzy", "golf", "wizard", "skat")
"""The forms whose numbers tell them from any other game's. On a tie, the first is taken."""

_FORM = 0.1
"""The odds that a sheet is of one form, against a plain pad with any number of rounds."""
_USUAL_ROUNDS, _ROUNDS_FALL_OFF = 6, 0.8
"""Plain pads most often have so many rounds, and each round more is this much rarer."""
_MOSTLY_ACROSS, _UNUSUAL_SCORES, _LABELLED = 0.7, 0.15, 1e4
_MOST = 0.85
"""The share of a sheet's scores that must be among a form's `usual` ones."""
_WITHOUT_STAKES = 0.01
_BEYOND_DOUBT = 25
"""The log odds from which a form's boxes alone outweigh any plain layout."""


def interpretations(grid: Grid, request: Request, names: int) -> list[Interpretation]:
    """The likeliest first. `names` is the number of players, or 0 where that is not known."""
    form = request.form
    prior = plans.expectation(grid, form.rounds.allows if form else lambda _: True)
    prior = prior._replace(may_fall=request.sums == "running" or bool(form and form.rounds.running))
    ways = {"players": [False], "rounds": [True]}.get(request.columns or "", [False, True])
    wholes = (tables.whole(grid, across) for across in ways)
    bases = [base for whole in wholes if whole.length for base in asides.variants(whole, prior)]
    if form:
        found = list(_as_named(form, bases, prior, request, names))
    else:
        forms = (
            () if request.is_plain or request.sums else map(files.shipped().__getitem__, RECOGNISED)
        )
        found = [one for form in forms for one in _as_recognised(form, bases, prior, names)]
        if not any(_is_beyond_doubt(one, prior) for one in found):
            plain = plans.plans(bases, prior, names, request.sums)
            found += [rounds.interpretation(plan, None, prior) for plan in plain]
    return sorted(found, key=lambda one: -round(one.evidence, 6))


def _is_beyond_doubt(one: Interpretation, prior: Expectation) -> bool:
    """Sums give a plain layout evidence too, so they are not counted here. This saves time."""
    steps = [n for n, role in enumerate(one.roles) if role != "score"]
    numbers = (one.table.number(place) for n in steps for place in one.table.step(n))
    return (
        one.evidence + sum(math.log(prior.usual(number.readings)) for number in numbers)
        > _BEYOND_DOUBT
    )


def _as_named(
    form: Form, bases: Sequence[Table], prior: Expectation, request: Request, names: int
) -> Iterator[Interpretation]:
    """What a person says of the sums comes before the form's rows."""
    tables_ = [table for base in bases for table in _players_only(form, base)]
    if form.rows and not request.sums:
        for table in tables_:
            yield from boxes.interpretations(form, _as_printed(form, table).weighed(names), prior)
        return
    has_stakes = bool(form.rounds.bids or form.rounds.stake)
    if has_stakes and request.sums in (None, "running"):
        yield from (
            one for base in bases for one in stakes.interpretations(form, base, prior, names)
        )
    sums = request.sums or ("running" if form.rounds.running else None)
    for plan in plans.plans(bases if has_stakes else tables_, prior, names, sums):
        odds = math.log(_WITHOUT_STAKES) * has_stakes
        yield rounds.interpretation(plan._replace(prior=plan.prior + odds), form, prior)


def _as_recognised(
    form: Form, bases: Sequence[Table], prior: Expectation, names: int
) -> Iterator[Interpretation]:
    words = {
        name_key(word.text)
        for grid in {id(b.grid): b.grid for b in bases}.values()
        for side in (grid.rows, grid.columns)
        for word in side.words.values()
    }
    is_labelled = any(word.rstrip(" .0123456789") in map(name_key, form.labels) for word in words)
    for base in bases:
        if not form.rows:
            if base.length > 2 and len(base.lines) > 2:
                found = stakes.interpretations(form, base, prior, names)
                yield from (
                    replace(one, evidence=one.evidence + 3 * math.log(_FORM)) for one in found
                )
            continue
        for table in _players_only(form, base):
            if is_labelled or _may_fit(form, table):
                for one in boxes.interpretations(
                    form, _as_printed(form, table).weighed(names), prior
                ):
                    odds = _odds(form, one) * (_LABELLED if is_labelled else 1)
                    yield replace(one, evidence=one.evidence + math.log(odds))


def _may_fit(form: Form, table: Table) -> bool:
    """A quick look, which spares most plain pads the search."""
    boxes_ = [row for row in form.rows if row.kind is RowKind.SCORE]
    needed = sum(not row.optional for row in boxes_)
    if not needed - 2 <= table.length <= len(form.rows) + 2:
        return False
    values = table.values(place for n in range(needed // 2) for place in table.step(n))
    first = {row.values for row in boxes_[: needed // 2]}
    return sum(any(value in allowed for allowed in first) for value in values) > 0.7 * len(values)


def _odds(form: Form, one: Interpretation) -> float:
    """Against a plain pad, which has just so many rounds only by chance."""
    steps = [n for n, role in enumerate(one.roles) if role == "score"]
    values = one.table.values(place for n in steps for place in one.table.step(n))
    is_usual = sum(value in form.usual for value in values) >= _MOST * len(values)
    by_chance = 0.15 * _ROUNDS_FALL_OFF ** abs(len(steps) - _USUAL_ROUNDS)
    return _FORM * (1 if is_usual else _UNUSUAL_SCORES) / by_chance


def _as_printed(form: Form, table: Table) -> Table:
    """With the odds that a photo of this form lies this way round."""
    if not (form.across and table.grid.is_a_photo):
        return table
    odds = _MOSTLY_ACROSS / tables.ACROSS if table.across else 1 - _MOSTLY_ACROSS
    return replace(table, evidence=table.evidence + math.log(odds))


def _players_only(form: Form, table: Table) -> Iterator[Table]:
    """Without the form's columns that are no players, unless none is left."""
    names, words = set(map(name_key, form.columns)), table.players.words
    others = {
        n
        for n, head in enumerate(table.heads)
        if head in words and name_key(words[head].text) in names
    }
    ends = {"first": 0, "last": len(table.heads) - 1}
    is_labelled = any(word.meaning is not Meaning.NAME for word in words.values()) or others
    others |= {ends[at] for at in form.columns.values() if at in ends and not is_labelled}
    others -= {n for n, head in enumerate(table.heads) if head in table.players.uses}
    if len(others) < len(table.heads):
        aside = Aside("form", tuple(map(table.player_line, sorted(others))))
        yield table.without_players(sorted(others), aside, 0) if others else table
