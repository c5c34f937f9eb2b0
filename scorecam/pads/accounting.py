"""Says what became of everything on a sheet. Whatever is left over becomes a question."""

import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorecam.games.game import ranks
from scorecam.pads import columns, plans
from scorecam.pads.cells import COLUMN, NOTHING, STROKE, Line, Place, exact, is_a_number, value_of
from scorecam.pads.columns import Column, Interpretation
from scorecam.pads.fixes import EMPTY_IS_ZERO, NOT_CUT_OFF
from scorecam.pads.grid import Grid
from scorecam.pads.labels import Meaning
from scorecam.pads.request import Request
from scorecam.pads.results import Answer, Question
from scorecam.pads.tables import Aside, Table
from scorecam.results import Problem
from scorecam.words import counted, listed, say, some

_SIDES = {
    "left": say("the left"),
    "right": say("the right"),
    "top": say("the top"),
    "bottom": say("the foot"),
}
_LOOKS = {
    "headings": say("the players' numbers"),
    "above": say("a date or a heading"),
    "places": say("the players' places"),
    "bids": say("bids"),
}
_FAR_OUT, _LEEWAY = 4, 12
"""A score is unusual from so many times the upper quartile of the scores, plus so many points."""
_RULED = 0.5


class Reading(NamedTuple):
    """The chosen interpretation of a sheet, with its players' columns and names."""

    sheet: Interpretation
    columns: Sequence[Column]
    names: Sequence[str]

    @property
    def is_borne_out(self) -> bool:
        return all(column.is_borne_out for column in self.columns)


def called(line: Line) -> str:
    if line.axis == COLUMN:
        return say("column {name}", name=line.name)
    return say("row {name}", name=line.name)


def _places_in(grid: Grid, lines: Iterable[Line]) -> list[Place]:
    wanted = set(lines)
    found = (at for at, number in grid.numbers.items() if number.is_filled)
    return sorted(at for at in found if not wanted.isdisjoint(map(Line, (0, 1), at)))


def _names(places: Iterable[Place]) -> tuple[str, ...]:
    return tuple(place.name for place in places)


def _leave_out_or_count(lines: Sequence[Line], counting: str) -> tuple[Answer, Answer]:
    skip, count = (tuple(f"{use}={line.name}" for line in lines) for use in ("skip", "count"))
    return Answer(say("Leave it out"), skip), Answer(counting, count)


def of_the_sheet(reading: Reading, request: Request) -> Iterator[Question]:
    """What concerns every player."""
    table = reading.sheet.table
    if sides := table.grid.cut_off:
        message = say(
            "the sheet may go on beyond {sides} of the photo; take one that shows the paper's edge",
            sides=listed(map(_SIDES.__getitem__, sides)),
        )
        yield Question(
            Problem("cut-off", message), (Answer(say("Nothing is missing"), (NOT_CUT_OFF,)),)
        )
    for aside in table.asides:
        if not _is_settled(aside, reading):
            cells = _names(_places_in(table.grid, aside.lines))
            message = say(
                "left out, as {what}: {cells}", what=_LOOKS[aside.kind], cells=some(cells)
            )
            yield Question(
                Problem("stray-number", message, cells),
                _leave_out_or_count(aside.lines, say("These are scores")),
            )
    yield from _strays(reading)
    yield from _nameless(reading)
    yield from _lacking_rows(reading)
    yield from _cross_sums(table, reading.columns)
    if not request.sums:
        yield from _set_off(reading.sheet)


def _is_settled(aside: Aside, reading: Reading) -> bool:
    if aside.kind == "places":
        written = reading.sheet.table.values(_places_in(reading.sheet.table.grid, aside.lines))
        totals = [column.total for column in reading.columns]
        return reading.is_borne_out and any(
            written == ranks(totals, lowest_wins=way) for way in (False, True)
        )
    return aside.kind in ("rounds", "form") or (aside.kind != "bids" and reading.is_borne_out)


def labelled_as_no_score(table: Table) -> list[Line]:
    """The rows and columns that a label or a person has set aside."""
    steps, players = (
        (table.step_line(0).axis, table.steps),
        (table.player_line(0).axis, table.players),
    )
    return [
        Line(axis, n)
        for (axis, margin), meanings in (
            (steps, [Meaning.NO_SCORE]),
            (players, [Meaning.NO_SCORE, Meaning.SUM, Meaning.ROUNDS]),
        )
        for n in sorted({*margin.words, *margin.uses})
        if margin.meaning(n) in meanings
    ]


def _strays(reading: Reading) -> Iterator[Question]:
    """Numbers that are nobody's score or sum. Beside sums that hold, faint ones are no question."""
    sheet, table = reading.sheet, reading.sheet.table
    aside = [*labelled_as_no_score(table), *(line for one in table.asides for line in one.lines)]
    explained = {
        at for line in table.lines for n, at in enumerate(line) if n not in sheet.unexplained
    }
    explained |= set(_places_in(table.grid, aside))
    places = [
        at for at, number in table.grid.numbers.items() if number.is_filled and at not in explained
    ]
    if not places:
        return
    cells = _names(sorted(places))
    heads = {Line(table.player_line(0).axis, at[table.player_line(0).axis]) for at in places}
    lines = {line for line in heads if line.number not in table.heads} or set(
        map(table.step_line, sheet.unexplained)
    )
    answers = (
        Answer(say("Leave it out"), tuple(f"{cell}=" for cell in cells)),
        Answer(say("These are scores"), tuple(f"count={line.name}" for line in sorted(lines))),
    )
    message = say("left out, as no score and no sum: {cells}", cells=some(cells))
    yield Question(Problem("stray-number", message, cells), answers)


def _nameless(reading: Reading) -> Iterator[Question]:
    """A column may be no player if the others have a name or a sum, and it has neither."""
    table = reading.sheet.table
    margin, summed = table.players, [column.final is not None for column in reading.columns]
    named = [head in margin.words or bool(margin.names.get(head)) for head in table.heads]
    known = [
        a or b or head in margin.uses for a, b, head in zip(named, summed, table.heads, strict=True)
    ]
    have_headings = sum(head in margin.words for head in table.heads)
    others_differ = (
        have_headings >= (len(named) - 1 > 1 and len(named) - 1 if table.grid.is_a_photo else 1) > 0
    )
    if (others_differ or (any(summed) and table.grid.is_a_photo)) and not all(known):
        lines = [table.player_line(n) for n in range(len(known)) if not known[n]]
        message = counted(
            "{lines} has no name and no sum, and may be no player",
            "{lines} have no name and no sum, and may be no players",
            len(lines),
            lines=some(map(called, lines)),
        )
        cells = _names(_places_in(table.grid, lines))
        yield Question(
            Problem("nameless-column", message, cells),
            _leave_out_or_count(lines, say("It is a player"))[::-1],
        )


def _lacking_rows(reading: Reading) -> Iterator[Question]:
    """A typed card may end after any hole, but in a photo a row may have been missed."""
    sheet, grid = reading.sheet, reading.sheet.table.grid
    if not sheet.form or not sheet.lacking or grid.empty_is_zero or reading.is_borne_out:
        return
    if grid.is_a_photo or sheet.form.empty == "ask":
        message = say("nobody has a score for {rows}", rows=some(sheet.lacking))
        yield Question(
            Problem("empty-box", message), (Answer(say("That is right"), (EMPTY_IS_ZERO,)),)
        )


def _cross_sums(table: Table, players: Sequence[Column]) -> Iterator[Question]:
    """A column that is labelled as a sum adds up all players, round by round."""
    for head in (n for n in table.players.words if table.players.meaning(n) is Meaning.SUM):
        for n, first in enumerate(table.lines[0] if not table.paired else ()):
            place = Place(head, first.column) if table.across else Place(first.row, head)
            parts = {
                column.places[n].name: value_of(column.best.texts[n]) or 0 for column in players
            }
            right = exact(sum(parts.values()))
            for written in (value for value in table.values([place]) if value != right):
                label = table.players.words[head].text
                yield columns.wrong_sum(label, say("the sum"), place.name, written, right, parts)


def _set_off(sheet: Interpretation) -> Iterator[Question]:
    """A rule above the last row is there for a reason, unless every row has one."""
    table, last = sheet.table, sheet.table.length - 1
    if table.across or last < 1 or sheet.roles[last] != "score" or plans.said_of(table, last):
        return
    *earlier, rule = (plans.ruled(table, n) or 0 for n in range(table.length))
    if rule > _RULED > max(earlier[1:], default=0) and not (sheet.form and sheet.form.rows):
        line = table.step_line(last)
        message = say(
            "{line} is ruled off like a sum, but is not the sum of the scores", line=called(line)
        )
        answers = (
            Answer(say("It is a sum"), (f"sum={line.name}",)),
            Answer(say("These are scores"), (f"count={line.name}",)),
        )
        yield Question(
            Problem("unclear-sums", message, _names(_places_in(table.grid, [line]))), answers
        )


def of_a_player(reading: Reading, player: int, *, blanks_matter: bool) -> Iterator[Question]:
    """Besides the column's own questions. `blanks_matter` where an empty box may not mean 0."""
    table, column, name = reading.sheet.table, reading.columns[player], reading.names[player]
    form = reading.sheet.form
    is_strict = bool(form and form.rows and form.empty == "no score")
    if table.grid.empty_is_zero or not blanks_matter or (column.is_borne_out and not is_strict):
        steps = []
    else:
        steps = [
            n
            for n, text in enumerate(column.best.texts)
            if column.roles[n] == "score"
            or (n == len(column.roles) - 1 and "score" not in column.roles)
            if text in ((NOTHING, STROKE) if is_strict else (NOTHING,))
            if is_strict
            or not (table.number(column.places[n]).corrected or n in reading.sheet.optional)
        ]
    if steps:
        yield _empty(name, column, steps, table.player_line(player), is_strict)
    if table.grid.is_a_photo and not column.is_borne_out and not (form and form.rows):
        yield from _unusual(reading, column, name)


def _empty(
    name: str, column: Column, steps: Sequence[int], line: Line, is_strict: bool
) -> Question:
    cells = _names(column.places[n] for n in steps)
    where = (
        [say("{row} in {cell}", row=column.labels[n], cell=column.places[n].name) for n in steps]
        if column.labels
        else cells
    )
    message = say("{name} has no score for {cells}", name=name, cells=some(where))
    if is_strict:
        message = say("{message}, so their total cannot be compared", message=message)
    answers = (
        Answer(say("It counts 0"), tuple(f"{cell}=0" for cell in cells)),
        Answer(say("Leave {name} out", name=name), (f"skip={line.name}",)),
    )
    return Question(
        Problem("empty-box", message, cells), answers, cells[0] if len(cells) == 1 else None
    )


def _unusual(reading: Reading, column: Column, name: str) -> Iterator[Question]:
    """With no sum behind it, a number far above the others may be a year, or have lost a comma."""

    def scores(one: Column) -> dict[Place, float]:
        cells = zip(one.places, one.roles, one.best.texts, strict=True)
        return {at: value_of(t) or 0 for at, role, t in cells if role == "score" and is_a_number(t)}

    every = {at: abs(score) for one in reading.columns for at, score in scores(one).items()}
    for place, score in scores(column).items():
        others = [size for at, size in every.items() if at != place]
        if len(others) < 2 or reading.sheet.table.number(place).corrected:
            continue
        if abs(score) > _FAR_OUT * statistics.quantiles(others, method="inclusive")[-1] + _LEEWAY:
            message = say(
                "{name}: {score} in {cell} is far from the other scores",
                name=name,
                score=score,
                cell=place.name,
            )
            answers = (
                Answer(say("It is right"), (f"{place.name}={score}",)),
                Answer(say("Leave it out"), (f"{place.name}=",)),
            )
            yield Question(Problem("unusual-number", message, (place.name,)), answers, place.name)
