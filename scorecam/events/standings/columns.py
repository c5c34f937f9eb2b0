"""Scores one column of a pad that gives a round's scores."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from scorecam.core.game import Sheet
from scorecam.core.results import Entry, Item, Problem, Status
from scorecam.core.words import either, say
from scorecam.events.model import Submission
from scorecam.pads.cells import STROKE
from scorecam.pads.results import Pad, PadCell, PadColumn, on_sheet
from scorecam.pipeline import claims, entries
from scorecam.pipeline.entrants import Entrant
from scorecam.report import pads as wording


def of(submission: Submission) -> tuple[Pad, PadColumn | None]:
    """The submission's pad and its column, which is None if the pad cannot be read."""
    assert submission.column
    file, index, *_ = submission.column
    assert file.pad
    return file.pad, file.pad.columns[index] if file.pad.columns else None


def entry(submission: Submission, entrant: Entrant) -> Entry:
    """The column as an entry. `entrant` has its files, its seat's problems, and any ruling."""
    pad, column = of(submission)
    sheet = Sheet(problems=pad.problems)
    if column:
        total = cast(int | None, column.total)  # on a pad it may also be 7.5
        sheet = Sheet(
            total=total,
            range=None if total is None else (total, total),
            items=tuple(_items(column)),
            problems=(*_questions(pad, column, submission), *_strokes(pad, column)),
        )
    found = entries.entry(replace(entrant, state=column), sheet, None)
    if entrant.claimed is None:
        return found
    return claims.of_an_entry(found, entrant.claimed, sheet)


def _items(column: PadColumn) -> Iterator[Item]:
    rounds = ((say("round {name}", name=n), s) for n, s in enumerate(column.scores, 1))
    for label, points in [(item.label, item.points) for item in column.items] or rounds:
        if points is not None:
            yield Item("pad", label, cast(int, points))


def _cells(pad: Pad, column: PadColumn) -> list[PadCell]:
    sheet = pad.sheets[column.sheet] if pad.sheets else pad
    index = [own.line for own in sheet.columns].index(column.line)
    return [cell for cell in sheet.cells if cell.column == index]


def _strokes(pad: Pad, column: PadColumn) -> Iterator[Problem]:
    """A stroke counts 0, but a column of only strokes may be of somebody who did not play."""
    if {cell.text for cell in _cells(pad, column)} == {STROKE}:
        yield Problem(
            "empty-column",
            say("this column has only dashes or crosses; type 0, or rule this player absent"),
        )


def _questions(pad: Pad, column: PadColumn, submission: Submission) -> Sequence[Problem]:
    """The questions about the column's own cells, or if it has none, all those of the pad."""
    if column.status is Status.OK:
        return []
    cells = {cell.cell for cell in _cells(pad, column)}
    cells = {on_sheet(column.sheet, cell) for cell in cells} if pad.sheets else cells
    doubts = (Problem("doubtful-number", wording.question(d), (d.cell,)) for d in pad.doubts)
    everything = [*pad.problems, *doubts]
    own = [one for one in everything if not one.cells or cells & set(one.cells)] or everything
    file = f"{submission.files[0].stem}.csv"
    advice = either(
        say("type the right numbers into {file}", file=file), say("compare it with the paper")
    )
    return [*(replace(one, cells=()) for one in own), Problem("open-pad", advice)]
