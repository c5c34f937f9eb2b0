"""Asks about everything on a sheet that its chosen interpretation does not explain."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorecam.core.game import ranks
from scorecam.core.results import Answer, Problem
from scorecam.core.words import counted, listed, say, some
from scorecam.forms.form import Values
from scorecam.pads import columns, sum_search
from scorecam.pads.cells import COLUMN, GridLine, GridPlace, exact
from scorecam.pads.columns import Interpretation, PlayerColumn
from scorecam.pads.fixes import EMPTY_IS_ZERO, NOT_CUT_OFF
from scorecam.pads.grid import PadGrid
from scorecam.pads.labels import Meaning
from scorecam.pads.request import NO_GAME, PadRequest
from scorecam.pads.results import PadQuestion
from scorecam.pads.tables import NO_PLAYERS, Exclusion, PlayerTable

_SIDES = {
    "left": say("the left"),
    "right": say("the right"),
    "top": say("the top"),
    "bottom": say("the foot"),
}
_LOOKS_LIKE = {
    "headings": say("the players' numbers or initials"),
    "above": say("a date or a heading"),
    "places": say("the players' places"),
    "bids": say("bids"),
    "labelled": say("something other than a round"),
}
"""What the numbers of each kind of `Exclusion` look like."""
_RULED = 0.5
"""The probability above which a row counts as having a ruled line over it."""


class SheetReading(NamedTuple):
    """The chosen interpretation of a sheet, with its players' columns and names."""

    sheet: Interpretation
    columns: Sequence[PlayerColumn]
    names: Sequence[str]

    @property
    def is_confirmed(self) -> bool:
        return all(column.is_confirmed for column in self.columns)


def line_name(line: GridLine) -> str:
    if line.axis == COLUMN:
        return say("column {name}", name=line.name)
    return say("row {name}", name=line.name)


def _places_in(grid: PadGrid, lines: Iterable[GridLine]) -> list[GridPlace]:
    wanted = set(lines)
    found = (at for at, number in grid.numbers.items() if number.is_filled)
    return sorted(at for at in found if not wanted.isdisjoint(map(GridLine, (0, 1), at)))


def _names(places: Iterable[GridPlace]) -> tuple[str, ...]:
    return tuple(place.name for place in places)


def _leave_out_or_count(lines: Sequence[GridLine], counting: str) -> tuple[Answer, Answer]:
    skip, count = (tuple(f"{use}={line.name}" for line in lines) for use in ("skip", "count"))
    return Answer(say("Leave it out"), skip), Answer(counting, count)


def questions(reading: SheetReading, request: PadRequest) -> Iterator[PadQuestion]:
    """The questions that concern the whole sheet rather than one player."""
    table = reading.sheet.table
    yield from _cut_off(reading)
    for exclusion in table.exclusions:
        cells = _names(_places_in(table.grid, exclusion.lines))
        if cells and not _is_settled(exclusion, reading):
            message = say(
                "left out, because it looks like {what}: {cells}",
                what=_LOOKS_LIKE[exclusion.kind],
                cells=some(cells),
            )
            yield PadQuestion(
                Problem("stray-number", message, cells),
                _leave_out_or_count(exclusion.lines, say("These are scores")),
            )
    yield from _strays(reading)
    yield from [*_nameless(reading)] or _maybe_a_form_column(reading.sheet)
    yield from _lacking_rows(reading)
    yield from _cross_sums(table)
    if not request.sums:
        yield from _ruled_last_row(reading.sheet)


def _cut_off(reading: SheetReading) -> Iterator[PadQuestion]:
    """Asks whether the photo misses a row or column. Correct sums rule out a missing first step."""
    table, answers = reading.sheet.table, (Answer(say("Nothing is missing"), (NOT_CUT_OFF,)),)
    start = ("left" if table.across else "top") if reading.is_confirmed else None
    if sides := [_SIDES[side] for side in table.grid.unseen if side in _SIDES and side != start]:
        message = say(
            "the sheet may go on beyond {sides} of the photo; take one that shows the paper's edge",
            sides=listed(sides),
        )
        yield PadQuestion(Problem("cut-off", message), answers)
    if "covered" in table.grid.unseen:
        message = say("an object on the sheet may hide a row or column; take a photo without it")
        yield PadQuestion(Problem("cut-off", message), answers)


def _is_settled(exclusion: Exclusion, reading: SheetReading) -> bool:
    """Whether these lines can be left out without asking, mostly because the sums confirm it."""
    if exclusion.kind == "places":
        written = reading.sheet.table.values(_places_in(reading.sheet.table.grid, exclusion.lines))
        totals = [column.total for column in reading.columns]
        return reading.is_confirmed and any(
            written == ranks(totals, lowest_wins=way) for way in (False, True)
        )
    return exclusion.kind in ("rounds", "form") or (
        exclusion.kind != "bids"
        and reading.is_confirmed
        and not _is_last(exclusion, reading.sheet.table)
    )


def _is_last(exclusion: Exclusion, table: PlayerTable) -> bool:
    """Whether these are labelled rows after the last step, which no sum can rule out as scores."""
    return (
        exclusion.lines[-1].number > table.step_line(table.length - 1).number
        and exclusion.kind == "labelled"
    )


def labelled_as_no_score(table: PlayerTable) -> list[GridLine]:
    """The rows and columns that a label or a correction says to leave out."""
    steps, players = table.step_line(0).axis, table.player_line(0).axis
    sides = (steps, table.steps, (Meaning.NO_SCORE,)), (players, table.players, NO_PLAYERS)
    return [
        GridLine(axis, n)
        for axis, margin, meanings in sides
        for n in sorted({*margin.words, *margin.uses})
        if margin.meaning(n) in meanings
    ]


def _strays(reading: SheetReading) -> Iterator[PadQuestion]:
    """Asks about numbers that are nobody's score or sum, and that nothing else explains."""
    sheet, table = reading.sheet, reading.sheet.table
    exclusion = [
        *labelled_as_no_score(table),
        *(line for one in table.exclusions for line in one.lines),
    ]
    steps = [n for n in range(table.length) if n not in sheet.unexplained]
    explained = {*_places_in(table.grid, exclusion), *(at for n in steps for at in table.step(n))}
    places = sorted(at for at in table.grid.numbers if table.is_filled(at) and at not in explained)
    if not places:
        return
    cells, axis = _names(places), table.player_line(0).axis
    lines = {GridLine(axis, at[axis]) for at in places if at[axis] not in table.heads}
    lines = lines or set(map(table.step_line, sheet.unexplained))
    counting = Answer(
        say("These are scores"), tuple(f"count={line.name}" for line in sorted(lines))
    )
    if sheet.unexplained and sheet.form and sheet.form.rows:
        counting = Answer(say("Add it up without the form"), option=("game", NO_GAME))
    answers = Answer(say("Leave it out"), tuple(f"{cell}=" for cell in cells)), counting
    message = say("left out, as neither a score nor a sum: {cells}", cells=some(cells))
    yield PadQuestion(Problem("stray-number", message, cells), answers)


def _nameless(reading: SheetReading) -> Iterator[PadQuestion]:
    """Asks whether a column without a name or a sum is a player, if other columns have them."""
    table, margin = reading.sheet.table, reading.sheet.table.players
    headed = [n for n, head in enumerate(table.heads) if head in margin.words]
    summed = [n for n, column in enumerate(reading.columns) if column.final is not None]
    told = [
        n for n, head in enumerate(table.heads) if head in margin.uses or margin.names.get(head)
    ]
    lines = [
        table.player_line(n) for n in range(len(table.heads)) if n not in (*headed, *summed, *told)
    ]
    # In a photo a faint name is easily missed, so ask only if all other columns have one.
    differ = (
        (summed or len(headed) >= max(len(table.heads) - 1, 2)) if table.grid.is_a_photo else headed
    )
    if lines and differ:
        message = counted(
            "{lines} has no name and no sum, and may not be a player",
            "{lines} have no name and no sum, and may not be players",
            len(lines),
            lines=some(map(line_name, lines)),
        )
        yield _player_or_not(message, table, lines)


def _maybe_a_form_column(sheet: Interpretation) -> Iterator[PadQuestion]:
    """Asks whether an unnamed first line is, say, golf's par, if it has only such values."""
    table, head = sheet.table, sheet.table.heads[0]
    is_known = (
        table.players.meaning(head) or head in table.players.uses or table.players.names.get(head)
    )
    if is_known or not sheet.form or len(table.heads) < 2:
        return
    values = table.values(
        at for at, role in zip(table.lines[0], sheet.roles, strict=True) if role == "score"
    )
    for name, allowed in sheet.form.columns.items():
        if isinstance(allowed, Values) and all(value in allowed for value in values):
            line = table.player_line(0)
            yield _player_or_not(
                say("{line} may be {name} rather than a player", line=line_name(line), name=name),
                table,
                [line],
            )


def _player_or_not(message: str, table: PlayerTable, lines: Sequence[GridLine]) -> PadQuestion:
    leave_out, count = _leave_out_or_count(lines, say("It is a player"))
    cells = _names(_places_in(table.grid, lines))
    return PadQuestion(Problem("nameless-column", message, cells), (count, leave_out))


def _lacking_rows(reading: SheetReading) -> Iterator[PadQuestion]:
    """Asks about a form's rows that nobody filled in. A typed golf card may simply end early."""
    sheet, grid = reading.sheet, reading.sheet.table.grid
    if not sheet.form or not sheet.lacking or grid.empty_is_zero or reading.is_confirmed:
        return
    if grid.is_a_photo or sheet.form.empty == "ask":
        message = say("nobody has a score for {rows}", rows=some(sheet.lacking))
        yield PadQuestion(
            Problem("empty-box", message), (Answer(say("That is right"), (EMPTY_IS_ZERO,)),)
        )


def _cross_sums(table: PlayerTable) -> Iterator[PadQuestion]:
    for place, others in table.cross_sums():
        parts = {at.name: sum(table.values([at])) for at in others}
        right = exact(sum(parts.values()))
        for written in (value for value in table.values([place]) if value != right):
            label = table.players.words[place[table.player_line(0).axis]].text
            yield columns.wrong_sum(label, say("the sum"), place.name, written, right, parts)


def _ruled_last_row(sheet: Interpretation) -> Iterator[PadQuestion]:
    """Asks about a last row that alone has a ruled line above it, but is not the scores' sum."""
    table, last = sheet.table, sheet.table.length - 1
    if (
        table.across
        or last < 1
        or sheet.roles[last] != "score"
        or sum_search.stated_role(table, last)
    ):
        return
    *earlier, rule = (sum_search.ruled(table, n) or 0 for n in range(table.length))
    if rule > _RULED > max(earlier[1:], default=0) and not (sheet.form and sheet.form.rows):
        line = table.step_line(last)
        message = say(
            "{line} is ruled off like a sum, but is not the sum of the scores", line=line_name(line)
        )
        answers = (
            Answer(say("It is a sum"), (f"sum={line.name}",)),
            Answer(say("These are scores"), (f"count={line.name}",)),
        )
        yield PadQuestion(
            Problem("unclear-sums", message, _names(_places_in(table.grid, [line]))), answers
        )
