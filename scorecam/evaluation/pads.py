"""Measures scorecam on pads whose true numbers are known."""

import statistics
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorecam import api
from scorecam.core import text
from scorecam.core.results import ScorecamError, Status
from scorecam.core.words import joined
from scorecam.pads.results import Pad, PadCell


@dataclass(frozen=True)
class SheetOutcome:
    """How well one sheet was read.

    `numbers` counts the true numbers, `read` those that were read, and `matched` the longest common
    subsequence of the two. `sure` counts those read without a doubt, and `sure_but_wrong` names the
    unmatched cells among them. `right` says that every total is the true one, and that no wrong sum
    was passed as right.
    """

    photo: str
    status: Status
    right: bool
    numbers: int
    read: int
    matched: int
    sure: int
    sure_but_wrong: tuple[str, ...]
    seconds: float

    @property
    def recall(self) -> float:
        return self.matched / max(self.numbers, 1)

    @property
    def precision(self) -> float:
        return self.matched / max(self.read, 1)


@dataclass(frozen=True)
class PadEvaluation:
    """The figures for all sheets.

    `recall` and `precision` are means over the sheets. `sure` and `sure_but_wrong` count numbers,
    and the other counts are of sheets.
    """

    sheets: int
    recall: float
    precision: float
    sure: int
    sure_but_wrong: int
    right: int
    right_and_ok: int
    wrong_but_ok: int
    median_seconds: float
    outcomes: tuple[SheetOutcome, ...]


def try_photo(photo: Path, truth_file: Path) -> SheetOutcome:
    """Reads a pad's photo, and compares it with the CSV file of its true numbers."""
    truth = api.pad(truth_file)
    if truth.status is Status.REFUSED:
        raise ScorecamError(joined(": ", [truth_file, truth.problems[0].message]))
    text.warn_of_guess(truth_file, truth.notes)
    start = time.perf_counter()
    pad = api.pad(photo)
    return compare(str(photo), pad, truth, round(time.perf_counter() - start, 3))


def compare(photo: str, pad: Pad, truth: Pad, seconds: float) -> SheetOutcome:
    """A `?` in the truth matches any number read, and that pair is left out of all counts."""
    pairs = _matching_cells(pad.cells, truth.cells)
    unknown = {cell for cell, true in pairs if true.value is None}
    read = [cell for cell in pad.cells if cell not in unknown]
    sure = [cell for cell in read if not {"?", "|"} & set(cell.text)]
    matched = {cell for cell, _ in pairs} - unknown
    right = len(pad.columns) == len(truth.columns) and all(
        true.total in (None, own.total) and not (own.holds and true.holds is False)
        for own, true in zip(pad.columns, truth.columns, strict=True)
    )
    numbers = sum(true.value is not None for true in truth.cells)
    wrong = tuple(cell.cell for cell in sure if cell not in matched)
    return SheetOutcome(
        photo, pad.status, right, numbers, len(read), len(matched), len(sure), wrong, seconds
    )


def _matching_cells(
    read: Sequence[PadCell], true: Sequence[PadCell]
) -> tuple[tuple[PadCell, PadCell], ...]:
    """Pairs the cells of the longest common subsequence. A true `?` never displaces a match."""
    best: list[tuple[float, tuple[tuple[PadCell, PadCell], ...]]] = [(0, ())] * (len(true) + 1)
    for cell in read:
        before, best = best, best[:1]
        for n, wanted in enumerate(true):
            options = [best[n], before[n + 1]]
            same = cell.value == wanted.value and _is_stroke(cell) == _is_stroke(wanted)
            if same or wanted.value is None:
                worth = 1 / len(true) / 2 if wanted.value is None else 1
                options.append((before[n][0] + worth, (*before[n][1], (cell, wanted))))
            best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _is_stroke(cell: PadCell) -> bool:
    return cell.value == 0 and cell.text.startswith("-")


def summarise(outcomes: Iterable[SheetOutcome]) -> PadEvaluation:
    sheets = tuple(outcomes)
    ok = [sheet for sheet in sheets if sheet.status is Status.OK]
    return PadEvaluation(
        sheets=len(sheets),
        recall=round(statistics.mean(sheet.recall for sheet in sheets), 4),
        precision=round(statistics.mean(sheet.precision for sheet in sheets), 4),
        sure=sum(sheet.sure for sheet in sheets),
        sure_but_wrong=sum(len(sheet.sure_but_wrong) for sheet in sheets),
        right=sum(sheet.right for sheet in sheets),
        right_and_ok=sum(sheet.right for sheet in ok),
        wrong_but_ok=sum(not sheet.right for sheet in ok),
        median_seconds=statistics.median(sheet.seconds for sheet in sheets),
        outcomes=sheets,
    )
