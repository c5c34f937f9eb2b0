"""Checks running totals against a number beside them: a bid in Wizard, or a stake in Skat."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from scorecam.core.results import Answer, Problem
from scorecam.core.words import say
from scorecam.forms.form import Form, Rounds
from scorecam.pads import plain_pads, slips, tables
from scorecam.pads.adding import ScorePrior, StepKind, SumPath, guess_at
from scorecam.pads.cells import NOTHING, STROKE, GridPlace, exact, is_a_number, value_of
from scorecam.pads.columns import Interpretation, PlayerColumn
from scorecam.pads.grid import Number
from scorecam.pads.results import PadQuestion, Role
from scorecam.pads.tables import PlayerTable

_MET, _MISSED, _WON, _LOST = 0.55, 0.25, 0.7, 0.25
"""The probabilities that a bid is met or missed by one trick, and that a stake is won or lost. A
miss by each further trick is half as likely."""
_SLIP, _ANY_CHANGE = 0.02, 30
"""The share of rounds that break the rule, and the spread of their changes, in points."""
_OTHER_END = 0.2
"""The weight of the stakes being at the other end of the sheet than the form says."""
_FEW_PATHS = 6

_Beside = Sequence[Sequence[GridPlace]]
"""For each player, the line of bids or stakes that goes with their totals."""


def interpretations(
    form: Form, base: PlayerTable, prior: ScorePrior, names: int, *, only_if_likely: bool = False
) -> Iterator[Interpretation]:
    for table, beside in _shared_out(form, base):
        if not only_if_likely or _mostly_fits(form.rounds, table, beside):
            yield _interpretation(form, table.weighed(names), beside, prior)


def _mostly_fits(rules: Rounds, table: PlayerTable, beside: _Beside) -> bool:
    """Whether most rounds follow the rules. For speed, it uses only the likeliest readings."""
    fits = []
    for line, others in zip(table.lines, beside, strict=True):
        total = 0.0
        for place, other in zip(line, others, strict=True):
            for running in table.values([place]):
                fits.append(_chance(rules, running - total, sum(table.values([other]))) > 0)
                total = running
    return 2 * sum(fits) > len(fits)


def _shared_out(form: Form, table: PlayerTable) -> Iterator[tuple[PlayerTable, _Beside]]:
    """Each way to divide the lines into totals, and bids or stakes."""
    count = len(table.lines)
    if form.rounds.bids and count % 2 == 0:
        for first in (1, 0):
            others = range(first, count, 2)
            if any(table.heads[n] in table.players.uses for n in others):
                continue
            own = table.without_players(others, "form")
            yield replace(own, heads=tables.heads_of_pairs(table)), table.lines[first::2]
    if form.rounds.stake:
        ends = 0, table.grid.last[table.player_line(0).axis]
        usual, other = ends if form.columns[form.rounds.stake] == "first" else ends[::-1]
        yield from _with_stakes(table, usual)
        unusual = replace(table, evidence=table.evidence + math.log(_OTHER_END))
        yield from _with_stakes(unusual, other)


def _with_stakes(table: PlayerTable, index: int) -> Iterator[tuple[PlayerTable, _Beside]]:
    """The table and each player's stakes, if the line with this index holds the stakes."""
    stakes = [table.place(index, table.along(at)) for at in table.lines[0]]
    if index in table.heads and len(table.heads) > 1 and index not in table.players.uses:
        table = table.without_players([table.heads.index(index)], "form")
    if index not in table.heads:
        yield table, [stakes] * len(table.lines)


def _chance(rules: Rounds, change: float, beside: float) -> float:
    """The probability of this change in a total, given the bid or stake. 0 if it is forbidden."""
    if bids := rules.bids:
        if beside not in bids.values:
            return 0
        tricks = change / bids.missed if bids.missed else float(change == 0)
        missed = _MISSED / 2 ** min(tricks - 1, 30) if tricks >= 1 and tricks == int(tricks) else 0
        return _MET if change == bids.met + bids.each * beside else missed
    return _WON if change == beside else _LOST * (change == rules.lost * abs(beside))


def _likelihood(rules: Rounds, change: float, beside: Number) -> float:
    anything = slips.spread(change, _ANY_CHANGE)
    chances = (
        chance
        * (
            _chance(rules, change, value_of(text) or 0)
            if is_a_number(text) or text == STROKE
            else anything
        )
        for text, chance in beside.readings.items()
    )
    return sum(chances) + _SLIP * anything


def _paths(
    rules: Rounds,
    table: PlayerTable,
    line: Sequence[GridPlace],
    beside: Sequence[GridPlace],
    prior: ScorePrior,
    most: int,
) -> list[SumPath]:
    paths = [SumPath()]
    for n, (place, other) in enumerate(zip(line, beside, strict=True)):
        readings, longer = table.number(place).readings, []
        for path in paths:
            for text, chance in readings.items():
                after = path._replace(weight=path.weight * chance, texts=(*path.texts, text))
                if text not in (NOTHING, STROKE):
                    running = guess_at(readings) if (value := value_of(text)) is None else value
                    change = exact(running - path.total)
                    factor = _likelihood(rules, change, table.number(other)) / prior.density(
                        running
                    )
                    scores = (*path.scores, (n, change))
                    after = after._replace(
                        weight=after.weight * factor, total=running, scores=scores
                    )
                longer.append(after)
        paths = heapq.nlargest(most, longer, key=itemgetter(0))
        paths = [path._replace(weight=min(path.weight, 1e250)) for path in paths]
    return paths


def _interpretation(
    form: Form, table: PlayerTable, beside: _Beside, prior: ScorePrior
) -> Interpretation:
    rules, steps = form.rounds, [StepKind.LEVEL] * table.length
    prior = prior._replace(possible=lambda _: True, may_fall=True)
    pairs = list(zip(table.lines, beside, strict=True))

    def details(names: Sequence[str]) -> list[PlayerColumn]:
        found = []
        for (line, others), name in zip(pairs, names, strict=True):
            paths = _paths(rules, table, line, others, prior, plain_pads.PATHS)
            column = plain_pads.column(table, line, steps, paths, name, prior)
            assert isinstance(column.best, SumPath)
            questions = _broken_rules(rules, table, column.best, line, others, name)
            found.append(replace(column, questions=list(questions)))
        unscored = list(_unscored(table, beside[0])) if rules.stake else []
        return [replace(found[0], questions=[*found[0].questions, *unscored]), *found[1:]]

    paths = [_paths(rules, table, line, others, prior, _FEW_PATHS) for line, others in pairs]
    evidence = sum(math.log(sum(path.weight for path in own) + 1e-300) for own in paths)
    totals = tuple(plain_pads.total(steps, own[0].texts) for own in paths)
    running: Role = "running"
    roles = (running,) * table.length
    return Interpretation(form, table, table.evidence + evidence, roles, totals, details)


def _broken_rules(
    rules: Rounds,
    table: PlayerTable,
    path: SumPath,
    line: Sequence[GridPlace],
    beside: Sequence[GridPlace],
    name: str,
) -> Iterator[PadQuestion]:
    for n, change in path.scores:
        other, cell = table.number(beside[n]), line[n].name
        values = [value_of(text) or 0 for text in other.readings if is_a_number(text)]
        if (
            values
            and is_a_number(path.texts[n])
            and not any(_chance(rules, change, v) for v in values)
        ):
            message = say(
                "{name}: the total changes by {change} in {cell}, "
                "which does not fit the {number} in {other}",
                name=name,
                change=change,
                cell=cell,
                number=values[0],
                other=beside[n].name,
            )
            answer = Answer(say("The total is right"), (f"{beside[n].name}=",))
            yield PadQuestion(
                Problem("impossible-score", message, (cell, beside[n].name)), (answer,), cell
            )


def _unscored(table: PlayerTable, stakes: Sequence[GridPlace]) -> Iterator[PadQuestion]:
    for n, place in enumerate(stakes):
        if any(table.values([place])) and not table.values(table.step(n)):
            message = say("the game in {cell} changes nobody's total", cell=place.name)
            answer = Answer(say("It did not count"), (f"{place.name}=",))
            yield PadQuestion(Problem("empty-box", message, (place.name,)), (answer,))
