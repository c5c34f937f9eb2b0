"""Asks about a player's empty boxes and unusual scores, where no written sum confirms them."""

import statistics
from collections.abc import Iterator

from scorecam.core.results import Answer, Problem
from scorecam.core.words import say, some
from scorecam.pads.cells import NOTHING, STROKE, GridPlace, is_a_number, value_of
from scorecam.pads.columns import PlayerColumn
from scorecam.pads.results import PadQuestion
from scorecam.pads.sheet_checks import SheetReading

_FAR_OUT, _LEEWAY = 6, 12
"""A score is unusual above `_FAR_OUT` times the others' upper quartile, plus `_LEEWAY` points."""


def empty_boxes(reading: SheetReading, player: int) -> Iterator[PadQuestion]:
    """Asks about a player's empty boxes, in a game where an empty box may not mean 0."""
    sheet, column, name = reading.sheet, reading.columns[player], reading.names[player]
    is_strict = bool(sheet.form and sheet.form.rows and sheet.form.empty == "no score")
    if sheet.table.grid.empty_is_zero or (column.is_confirmed and not is_strict):
        return

    def is_a_gap(n: int) -> bool:
        if is_strict:
            return column.best.texts[n] in (NOTHING, STROKE)
        is_meant = sheet.table.number(column.places[n]).corrected or n in sheet.optional
        return column.best.texts[n] == NOTHING and not is_meant

    # Where only running totals are written, the last one alone matters.
    counted = [n for n, role in enumerate(column.roles) if role == "score"] or [
        len(column.roles) - 1
    ]
    if not (steps := list(filter(is_a_gap, counted))):
        return
    cells = tuple(column.places[n].name for n in steps)
    rows = [
        say("{row} in {cell}", row=column.labels[n], cell=cell)
        for n, cell in zip(steps, cells, strict=True)
        if column.labels
    ]
    message = say("{name} has no score for {cells}", name=name, cells=some(rows or cells))
    if is_strict:
        message = say("{message}, so their total cannot be compared", message=message)
    answers = [Answer(say("It counts 0"), tuple(f"{cell}=0" for cell in cells))] * (
        "score" in column.roles
    )
    if len(reading.columns) > 1:
        line = sheet.table.player_line(player)
        answers.append(Answer(say("Leave {name} out", name=name), (f"skip={line.name}",)))
    yield PadQuestion(Problem("empty-box", message, cells), tuple(answers), cells[0])


def unusual_numbers(reading: SheetReading, player: int) -> Iterator[PadQuestion]:
    """Asks about a photo's score far above the others: it may be a year, or have lost a comma."""
    table, column, form = reading.sheet.table, reading.columns[player], reading.sheet.form
    if not table.grid.is_a_photo or column.is_confirmed or (form and form.rows):
        return
    sizes = {at: abs(score) for one in reading.columns for at, score in _scores(one).items()}
    for place, score in _scores(column).items():
        others = [size for at, size in sizes.items() if at != place]
        if len(others) < 2 or table.number(place).corrected:
            continue
        if abs(score) > _FAR_OUT * statistics.quantiles(others, method="inclusive")[-1] + _LEEWAY:
            given = {"name": reading.names[player], "score": score, "cell": place.name}
            message = say("{name}: {score} in {cell} is far from the other scores", **given)
            answers = (
                Answer(say("It is right"), (f"{place.name}={score}",)),
                Answer(say("Leave it out"), (f"{place.name}=",)),
            )
            yield PadQuestion(
                Problem("unusual-number", message, (place.name,)), answers, place.name
            )


def _scores(column: PlayerColumn) -> dict[GridPlace, float]:
    cells = zip(column.places, column.roles, column.best.texts, strict=True)
    return {at: value_of(t) or 0 for at, role, t in cells if role == "score" and is_a_number(t)}
