"""Keeps a pad's questions open in its CSV: those its numbers would not raise become lines."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorecam.core.results import Answer, Problem
from scorecam.core.words import say, some
from scorecam.pads.cells import GridPlace
from scorecam.pads.fixes import ANSWERED
from scorecam.pads.grid import BLANK, PadGrid
from scorecam.pads.results import Pad, PadQuestion, flagged

_MARKED = ("hidden-place", "stray-number", "nameless-column", "unusual-number")
"""The problems that a doubt mark on their cells, such as `2026?`, keeps open by itself."""
_OF_THE_LAYOUT = ("unclear-sums", "nameless-column")
"""The problems that ask what their cells are for. Correcting a number does not answer them."""


def lost(pad: Pad, again: Pad) -> list[Problem]:
    """The questions that `pad` has and `again` lacks. `again` is the result of reading its CSV."""
    found = [
        problem
        for problem in (replace(p, cells=_as_typed(pad, p.cells)) for p in pad.problems)
        if not _is_asked(problem, again)
    ]
    # A typed doubt loses its probabilities, so a sum may settle one that was open in the photo.
    asked = flagged(again).union(*(problem.cells for problem in found))
    if cells := [c for c in _as_typed(pad, [d.cell for d in pad.doubts]) if c not in asked]:
        message = say("the number is in doubt in {cells}", cells=some(cells))
        found.append(Problem("doubtful-number", message, tuple(cells)))
    return found


def _as_typed(pad: Pad, cells: Sequence[str]) -> tuple[str, ...]:
    """These cells' names in the CSV, which drops the rows and columns that have no number."""
    rows, columns = (sorted({cell.at[axis] for cell in pad.cells}) for axis in (0, 1))
    places = filter(None, map(GridPlace.named, cells))
    return tuple(
        GridPlace(bisect_left(rows, at.row), bisect_left(columns, at.column)).name for at in places
    )


def _is_asked(problem: Problem, pad: Pad) -> bool:
    alike = [other for other in pad.problems if other.code == problem.code]
    cells = flagged(pad) if problem.code in _MARKED else {c for p in alike for c in p.cells}
    return cells.issuperset(problem.cells) if problem.cells else bool(alike)


def still_open(grid: PadGrid, asked: Sequence[PadQuestion]) -> Iterator[PadQuestion]:
    """The grid's `question:` lines that no correction answers, and that are not `asked` anyway."""
    for number, problem in grid.questions.items():
        cells = tuple(cell for cell in problem.cells if not _is_settled(cell, problem, grid))
        is_asked = any((q.problem.code, q.problem.cells) == (problem.code, cells) for q in asked)
        if (cells or not problem.cells) and not is_asked:
            answer = Answer(say("It is right as shown"), (f"{ANSWERED}={number}",))
            yield PadQuestion(replace(problem, cells=cells), (answer,))


def _is_settled(cell: str, problem: Problem, grid: PadGrid) -> bool:
    if (place := GridPlace.named(cell)) is None:
        return False
    uses = {grid.rows.uses.get(place.row), grid.columns.uses.get(place.column)} - {None}
    if problem.code in _OF_THE_LAYOUT:
        return bool(uses)
    return "skip" in uses or grid.numbers.get(place, BLANK).corrected
