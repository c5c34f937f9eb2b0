"""The result of scoring a pad. The public fields are those of `scorecam pad --json`."""

import csv
import io
import itertools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from scorecam.core import questions
from scorecam.core.results import (
    Answer,
    Doubt,
    Drawable,
    Problem,
    Status,
    UsageError,
    as_json,
    private,
    short_repr,
    sparse,
)
from scorecam.core.words import say
from scorecam.forms.form import Wins
from scorecam.pads.labels import CUT_OFF, LEFT_OUT

Outline: TypeAlias = tuple[tuple[float, float], ...]
"""Corners in the photo's pixels, after any EXIF rotation, clockwise from the text's top left."""

Role: TypeAlias = Literal["score", "subtotal", "running", "total", "bonus", "other"]


@dataclass(frozen=True)
class PadCell:
    """A number on the pad. `at` is its row and column as it lies, from 0.

    `text` is as in the CSV, and `value` the likeliest number: 0 for a stroke, and None for `?`.
    `column` is its player's index in `Pad.columns`, and `label` the name of its row on the form.
    """

    cell: str
    at: tuple[int, int]
    text: str
    value: float | None
    role: Role
    column: int | None
    corrected: bool = False
    outline: Outline = ()
    label: str | None = sparse(None)

    __repr__ = short_repr("cell", "text", "value", "role")


@dataclass(frozen=True)
class PadItem:
    """One row of a player's breakdown, by its name on the form. The items add up to the total.

    `cell` is None for a bonus that nobody wrote, and `points` for a box without a score.
    """

    label: str
    points: float | None
    cell: str | None = None


@dataclass(frozen=True)
class PadColumn:
    """One player. `total` is the sum of their `scores`, and `written` the sum on the paper.

    `holds` says whether all their written sums are right. It is None if there are none, or while a
    doubt leaves that open. `heading` outlines their written name, and `line` names their column or
    row on sheet number `sheet`, from 0. If the columns are one player's games, `games` has each.
    """

    name: str
    status: Status
    total: float | None
    written: float | None
    holds: bool | None
    rank: int | None
    scores: tuple[float | None, ...]
    heading: Outline = ()
    line: str = ""
    sheet: int = sparse(0)
    items: tuple[PadItem, ...] = sparse(())
    games: "tuple[PadColumn, ...]" = sparse(())

    __repr__ = short_repr("name", "status", "total", "written", "rank")


@dataclass(frozen=True)
class PadQuestion:
    """A problem with its answers. If `typed` names a cell, typing its number is an answer too."""

    problem: Problem
    answers: tuple[Answer, ...] = ()
    typed: str | None = None


@dataclass(frozen=True)
class Pad(Drawable):
    """A scored play. With `across`, each player has a row, and `columns` go from top to bottom.

    `wins` and the ranks are None unless it is known who wins. A play of several sheets has each
    one's own result in `sheets`. `idle` are typed names that have no numbers. `lost_in` gives the
    open questions that a CSV of this pad would not raise.
    """

    format: int
    source: str
    game: str | None
    status: Status
    across: bool = False
    columns: tuple[PadColumn, ...] = ()
    cells: tuple[PadCell, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    wins: Wins | None = None
    recognised: bool = False
    sheets: "tuple[Pad, ...]" = sparse(())
    title: str | None = private(None)
    questions: tuple[PadQuestion, ...] = private(())
    unseen: tuple[str, ...] = private(())
    needs_labels: bool = private(False)
    idle: tuple[str, ...] = private(())
    lost_in: "Callable[[Pad, str], Sequence[Problem]] | None" = private(None)

    __repr__ = short_repr("source", "game", "status", "columns", "doubts", "problems")

    def to_json(self) -> str:
        return json.dumps(as_json(self))

    def to_csv(self) -> str:
        """One sheet's numbers as they lie, without names. `scorecam.pad` reads it back.

        Where the numbers alone would give another result, labels follow the rows and columns.
        """
        if self.sheets:
            raise UsageError(say("a CSV file holds one sheet, and this play has several"))
        rows = [[cell.text if cell else "" for cell in row] for row in as_rows(self)]
        if self.needs_labels:
            beside, below = (labels_of(self, axis) for axis in (0, 1))
            rows = [*([*row, label] for row, label in zip(rows, beside, strict=True)), below]
        return _csv([*rows, *open_questions(self, rows)])


def _csv(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def labels_of(pad: Pad, axis: int) -> list[str]:
    """For each row (`axis` 0) or column, the label that makes a typed pad count it as this does."""
    rows, open_, rounds = as_rows(pad), flagged(pad), itertools.count(1)
    lines = [
        [cell for cell in line if cell] for line in (zip(*rows, strict=True) if axis else rows)
    ]

    def label(cells: list[PadCell]) -> str:
        roles = {cell.role for cell in cells} - {"other"}
        if cells and not roles:
            return "" if open_ & {cell.cell for cell in cells} else LEFT_OUT
        if axis != pad.across or not cells:
            return ""
        return f"Round {next(rounds)}" if roles & {"score", "bonus"} else "Sum" * has_scores

    has_scores = any(cell.role == "score" for cell in pad.cells)
    return list(map(label, lines))


def open_questions(pad: Pad, rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The lines to add after these CSV rows, so that the file raises all the pad's questions."""
    if pad.status is not Status.CHECK:
        return []
    frame = [[" ".join([CUT_OFF, *pad.unseen])]] if pad.unseen else []
    lost = pad.lost_in(pad, _csv([*rows, *frame])) if pad.lost_in else pad.problems
    return [*frame, *([questions.line(problem)] for problem in lost)]


def as_rows(pad: Pad) -> list[list[PadCell | None]]:
    cells = {cell.at: cell for cell in pad.cells}
    height, width = (1 + max((at[axis] for at in cells), default=-1) for axis in (0, 1))
    return [[cells.get((row, column)) for column in range(width)] for row in range(height)]


def on_sheet(sheet: int, text: str) -> str:
    """Prefixes a cell's name or a correction with its sheet, from 0: sheet 1 gives `2:B3`."""
    return f"{sheet + 1}:{text}"


def called(name: str) -> str:
    """A name for messages: `1` becomes `player 1`, so that it does not look like a score."""
    return say("player {number}", number=name) if name.isdigit() else name


def flagged(pad: Pad) -> set[str]:
    """The names of the cells that have a doubt or a problem."""
    return {d.cell for d in pad.doubts} | {cell for p in pad.problems for cell in p.cells}
