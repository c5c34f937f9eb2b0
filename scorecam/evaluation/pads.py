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
class Outcome:
    """One sheet. `matched` is the longest common subsequence of the numbers read and the true.

    `right` says that the totals are those of the true numbers, and so is each sum's verdict.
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
class Evaluation:
    """`recall` and `precision` are means over the sheets. `sure` counts numbers."""

    sheets: int
    recall: float
    precision: float
    sure: int
    sure_but_wrong: int
    right: int
    right_and_ok: int
    wrong_but_ok: int
    median_seconds: float
    outcomes: tuple[Outcome, ...]


def try_photo(photo: Path, truth_file: Path) -> Outcome:
    truth = api.pad(truth_file)
    if truth.status is Status.REFUSED:
        raise ScorecamError(joined(": ", [truth_file, truth.problems[0].message]))
    text.warn_of_guess(truth_file, truth.notes)
    start = time.perf_counter()
    pad = api.pad(photo)
    return compare(str(photo), pad, truth, round(time.perf_counter() - start, 3))


def compare(photo: str, pad: Pad, truth: Pad, seconds: float) -> Outcome:
    """A true `?` matches any number, and neither is counted."""
    pairs = _common(pad.cells, truth.cells)
    excused = {cell for cell, true in pairs if true.value is None}
    read = [cell for cell in pad.cells if cell not in excused]
    sure = [cell for cell in read if not {"?", "|"} & set(cell.text)]
    matched = {cell for cell, _ in pairs} - excused
    right = len(pad.columns) == len(truth.columns) and all(
        true.total in (None, own.total) and not (own.holds and true.holds is False)
        for own, true in zip(pad.columns, truth.columns, strict=True)
    )
    numbers = sum(true.value is not None for true in truth.cells)
    wrong = tuple(cell.cell for cell in sure if cell not in matched)
    return Outcome(
        photo, pad.status, right, numbers, len(read), len(matched), len(sure), wrong, seconds
    )


def _common(
    read: Sequence[PadCell], true: Sequence[PadCell]
) -> tuple[tuple[PadCell, PadCell], ...]:
    """The longest common subsequence. A `?` is matched only where that costs no other match."""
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


def summarise(outcomes: Iterable[Outcome]) -> Evaluation:
    sheets = tuple(outcomes)
    ok = [sheet for sheet in sheets if sheet.status is Status.OK]
    return Evaluation(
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
