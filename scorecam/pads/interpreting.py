"""Lists the ways to interpret a sheet: as a plain pad, and as each form that it may be."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorecam.core.words import name_key
from scorecam.forms import files
from scorecam.forms.form import Form, RowKind
from scorecam.pads import aligning, exclusions, form_pads, plain_pads, stakes, sum_search, tables
from scorecam.pads.adding import ScorePrior
from scorecam.pads.cells import exact
from scorecam.pads.columns import Interpretation
from scorecam.pads.grid import Margin, PadGrid
from scorecam.pads.labels import Meaning
from scorecam.pads.request import PadRequest
from scorecam.pads.tables import PlayerTable

RECOGNISED = ("kniffel", "yahtzee", "yatzy", "golf", "wizard", "skat")
"""The forms that can be recognised by their numbers alone. On a tie, the first is taken."""

_FORM = 0.1
"""The prior weight of one particular form, relative to a plain pad with any number of rounds."""
_USUAL_ROUNDS, _ROUNDS_FALL_OFF = 6, 0.8
"""The commonest number of rounds on a plain pad, and the factor for each round more or fewer."""
_MOSTLY_ACROSS, _LABELLED = 0.7, 1e4
"""The share of an `across` form's photos in which each player has a row, and the factor for a form
whose typed labels the sheet has."""
_USUAL_SCORES, _UNUSUAL_SCORES = 8, 0.05
"""The factors for a form when a sheet's scores are its `usual` ones, and when they are not."""
_USUAL_SHARE = 0.85
"""The share of a sheet's scores that must be among a form's `usual` ones."""
_WITH_STAKES, _WITHOUT_STAKES = 0.001, 0.01
"""The prior probability that a pad has bids or stakes, and that such a game's sheet lacks them."""
_SPARSEST = 0.45
"""On a form, a line with less than this share of the fullest line's numbers is not a player's."""
_HOPELESS = -14
"""The evidence below which the search gives up on a form that the user did not name."""
_BEYOND_DOUBT = 25
"""The evidence from a form's score boxes above which no plain layout needs to be tried."""


def interpretations(grid: PadGrid, request: PadRequest, names: int) -> list[Interpretation]:
    """All interpretations, the likeliest first. `names` counts the players, or is 0 if unknown."""
    form = request.form
    prior = sum_search.score_prior(grid, form.rounds.allows if form else lambda _: True)
    may_fall = form is not None and (form.rounds.running or form.rounds.allows(-1))
    prior = prior._replace(may_fall=may_fall or request.sums == "running")
    grid = _with_its_row_names(grid, form) if form else grid
    ways = {"players": [False], "rounds": [True]}.get(request.columns or "", [False, True])
    unfiltered = (_with_cross_sums(tables.whole(grid, across), prior) for across in ways)
    bases = [
        base for whole in unfiltered if whole.length for base in exclusions.variants(whole, prior)
    ]
    if form:
        found = list(_as_named(form, bases, prior, request, names))
    else:
        forms = (
            () if request.is_plain or request.sums else map(files.shipped().__getitem__, RECOGNISED)
        )
        found = [one for form in forms for one in _as_recognised(form, bases, prior, names)]
        if not any(_is_beyond_doubt(one, prior) for one in found):
            plain = sum_search.layouts(bases, prior, names, request.sums)
            found += [plain_pads.interpretation(layout, None, prior) for layout in plain]
    return sorted(found, key=lambda one: -round(one.evidence, 6))


def _with_cross_sums(table: PlayerTable, prior: ScorePrior) -> PlayerTable:
    """Adds the evidence of correct sums across the players, which otherwise pass for totals."""
    sums = (
        (table.values([place]), exact(sum(table.values(parts))))
        for place, parts in table.cross_sums()
    )
    evidence = -sum(math.log(prior.density(right)) for written, right in sums if written == [right])
    return replace(table, evidence=table.evidence + evidence)


def _is_beyond_doubt(one: Interpretation, prior: ScorePrior) -> bool:
    """Whether a form fits decisively even without its sums, which a plain layout could match."""
    steps = [n for n, role in enumerate(one.roles) if role != "score"]
    numbers = (one.table.number(place) for n in steps for place in one.table.step(n))
    of_sums = -sum(math.log(prior.usual(number.readings)) for number in numbers)
    return one.evidence - one.table.evidence - of_sums > _BEYOND_DOUBT


def _as_named(
    form: Form, bases: Sequence[PlayerTable], prior: ScorePrior, request: PadRequest, names: int
) -> Iterator[Interpretation]:
    """Interpretations as the form that the user named. `request.sums` overrides its rows."""
    own = [_players_only(form, base) for base in bases]
    if form.rows and not request.sums:
        for table in own:
            yield from _with_fixed_rows(form, table, prior, names)
        return
    has_stakes = bool(form.rounds.bids or form.rounds.stake)
    if has_stakes and request.sums in (None, "running"):
        yield from (
            one for base in bases for one in stakes.interpretations(form, base, prior, names)
        )
    sums = request.sums or ("running" if form.rounds.running else None)
    found = sum_search.layouts(bases if has_stakes else own, prior, names, sums)
    if has_stakes and not request.sums:  # some people write only each round's points
        found += sum_search.layouts(bases, prior, names, "none")
    for layout in found:
        log_prior = math.log(_WITHOUT_STAKES) * has_stakes
        yield plain_pads.interpretation(
            layout._replace(prior=layout.prior + log_prior), form, prior
        )


def _as_recognised(
    form: Form, bases: Sequence[PlayerTable], prior: ScorePrior, names: int
) -> Iterator[Interpretation]:
    for base in bases:
        if form.rows:
            table, is_labelled = _players_only(form, base), _has_its_labels(form, base.grid)
            if is_labelled or _may_fit(form, table):
                for one in _with_fixed_rows(
                    form, table, prior, names, -math.inf if is_labelled else _HOPELESS
                ):
                    yield _weighed(one, _form_prior(form, one) * (_LABELLED if is_labelled else 1))
        elif base.length > 2 and len(base.lines) > 2:
            found = stakes.interpretations(form, base, prior, names, only_if_likely=True)
            yield from (_weighed(one, _WITH_STAKES) for one in found)


def _weighed(one: Interpretation, factor: float) -> Interpretation:
    return replace(one, evidence=one.evidence + math.log(factor))


def _with_fixed_rows(
    form: Form, table: PlayerTable, prior: ScorePrior, names: int, least: float = -math.inf
) -> Iterator[Interpretation]:
    """Interpretations as a form with fixed rows, weighted by whether its photos lie this way."""
    factor = _MOSTLY_ACROSS / tables.ACROSS if table.across else 1 - _MOSTLY_ACROSS
    for one in form_pads.interpretations(form, _in_order(form, table).weighed(names), prior, least):
        yield _weighed(one, factor if form.across and table.grid.is_a_photo else 1)


def _with_its_row_names(grid: PadGrid, form: Form) -> PadGrid:
    """Treats a label such as Place as a score's, if the form has a score row of that name."""
    scores = {name_key(row.name) for row in form.rows if row.kind is RowKind.SCORE}

    def margin(old: Margin) -> Margin:
        words = {
            n: word._replace(meaning=Meaning.ROUND) if name_key(word.text) in scores else word
            for n, word in old.words.items()
        }
        return replace(old, words=words)

    return replace(grid, rows=margin(grid.rows), columns=margin(grid.columns))


def _in_order(form: Form, table: PlayerTable) -> PlayerTable:
    """Sorts typed rows into the form's order, if each has the name of one of the form's rows."""
    rows = [aligning.row_named(form, table, step) for step in range(table.length)]
    if None in rows:
        return table
    order = sorted(range(table.length), key=lambda step: rows[step] or 0)
    return replace(table, lines=[[line[step] for step in order] for line in table.lines])


def _has_its_labels(form: Form, grid: PadGrid) -> bool:
    words = (word.text for side in (grid.rows, grid.columns) for word in side.words.values())
    return any(
        name_key(word).rstrip(" .0123456789") in map(name_key, form.labels) for word in words
    )


def _may_fit(form: Form, table: PlayerTable) -> bool:
    """A quick test of the row count and the first values, which saves most pads the search."""
    scores = [row for row in form.rows if row.kind is RowKind.SCORE]
    needed = sum(not row.optional for row in scores)
    if not needed - 2 <= table.length <= len(form.rows) + 2:
        return False
    values = table.values(place for n in range(needed // 2) for place in table.step(n))
    first = {row.values for row in scores[: needed // 2]}
    return sum(any(value in allowed for allowed in first) for value in values) > 0.7 * len(values)


def _form_prior(form: Form, one: Interpretation) -> float:
    """The form's prior weight, relative to a plain pad that happens to have as many rounds."""
    steps = [n for n, role in enumerate(one.roles) if role == "score"]
    values = one.table.values(place for n in steps for place in one.table.step(n))
    is_usual = sum(value in form.usual for value in values) >= _USUAL_SHARE * len(values)
    by_chance = 0.15 * _ROUNDS_FALL_OFF ** abs(len(steps) - _USUAL_ROUNDS)
    factor = 1 if not form.usual else _USUAL_SCORES if is_usual else _UNUSUAL_SCORES
    return _FORM * factor / by_chance


def _players_only(form: Form, table: PlayerTable) -> PlayerTable:
    """Drops the form's columns that are not players, such as Par, unless none would be left."""
    table = tables.without_strays(table, _SPARSEST) if form.rows else table
    names, words, heads = set(map(name_key, form.columns)), table.players.words, list(table.heads)
    others = {head for head, word in words.items() if name_key(word.text) in names}
    if not others and all(word.meaning is Meaning.NAME for word in words.values()):
        ends = form.columns.values()
        others = {head for end, head in (("first", heads[0]), ("last", heads[-1])) if end in ends}
    players = [n for n, head in enumerate(heads) if head in others - table.players.uses.keys()]
    if not 0 < len(players) < len(heads):
        return table
    return table.without_players(players, "form")
