"""A score pad on the page. The phone keeps its photos and corrections; nothing is stored here."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scorecam.app.state import HeldPad, State, Values
from scorecam.core.results import Answer, Doubt, Problem, as_json
from scorecam.core.words import say
from scorecam.events.cache import digest
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, GridLine, value_of
from scorecam.pads.fixes import applied
from scorecam.pads.grid import PadGrid
from scorecam.pads.plays import PadSheet
from scorecam.pads.request import PadRequest
from scorecam.pads.results import Pad, PadColumn, PadQuestion, called, flagged
from scorecam.pipeline import forms, pads, single_page
from scorecam.pipeline.inputs import Input
from scorecam.report import pad_drawing, pictures
from scorecam.report import pads as wording
from scorecam.vision.geometry import Floats, as_outline, project

_PICTURE_SIZE = (2000, 2000)
_ASKED_LAST = ("wrong-sum", "wrong-bonus", "impossible-score", "empty-box", "unusual-number")
"""These questions come last, since answering a doubtful number often settles them."""


@dataclass(frozen=True)
class HeldSheet:
    """A photo's key, and its corrections in their order."""

    key: str
    fixes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PadPlay:
    """The sheets of one game on a pad, with the options of `scorecam pad`."""

    sheets: list[HeldSheet]
    game: str | None = None
    wins: str | None = None
    sums: str | None = None
    columns: str | None = None

    def scored(self, state: State, game: PadRequest | None = None) -> Pad:
        """If `game` is given, its form replaces the play's own."""
        pads.check_count(len(self.sheets))
        request = pads.request((), self.game, self.sums, self.wins, self.columns, forms.named)
        if game:
            request = replace(request, form=game.form, is_plain=game.is_plain)
        sheets = [PadSheet("pad", state.pads[sheet.key].grid) for sheet in self.sheets]
        return pads.corrected(sheets, request, [sheet.fixes for sheet in self.sheets])


def hold(state: State, data: bytes) -> str:
    """Reads a photo once, and gives its key. Raises `RefusalError`."""
    key = digest(hashlib.sha256(data).digest(), "pad")
    if key not in state.pads or key not in state.pictures:
        photo = single_page.only_photo(Input(data, "").photo_bytes(), say("a pad"))
        grid, pad = pads.scanned(photo)
        where = pad_drawing.layout(pad, _PICTURE_SIZE)
        state.pictures[key] = pictures.upright(photo, where)
        state.pads[key] = HeldPad(grid, where.frame)
    return key


def view(state: State, play: PadPlay) -> Values:
    """The pad for the page. Outlines are in their picture's pixels; cells have no sheet prefix."""
    pad = play.scored(state)
    each, held = pad.sheets or (pad,), [state.pads[sheet.key] for sheet in play.sheets]
    grids = [applied(one.grid, sheet.fixes) for one, sheet in zip(held, play.sheets, strict=True)]
    outlines = [
        {cell: project(one.frame, at) for cell, at in pad_drawing.outlines(sheet).items()}
        for one, sheet in zip(held, each, strict=True)
    ]
    general = pad.questions[: len(pad.questions) - sum(len(one.questions) for one in pad.sheets)]
    questions = [_question(one, 0, outlines[0]) for one in general] if pad.sheets else []
    for n, sheet in enumerate(each):
        questions += [_question(one, n, outlines[n]) for one in _in_order(sheet)]
    return {
        "status": pad.status,
        "game": pad.game,
        "title": pad.title,
        "recognised": pad.recognised,
        "wins": pad.wins,
        "winner": wording.winner(pad),
        "players": [_player(c, grids[c.sheet], held[c.sheet].frame) for c in pad.columns],
        "questions": questions,
        "notes": list(wording.notes(pad)),
        "sheets": [
            {
                "cells": as_json(sheet.cells),
                "across": sheet.across,
                "picture": state.picture(given.key),
                "outlines": {cell: as_outline(at) for cell, at in own.items()},
                "flagged": sorted(flagged(sheet)),
                "size": [last + 1 for last in grid.last],
                "uses": dict(_uses(grid)),
            }
            for sheet, given, own, grid in zip(each, play.sheets, outlines, grids, strict=True)
        ],
    }


def _player(column: PadColumn, grid: PadGrid, frame: Floats) -> Values:
    """`given` is the name that a person has typed, if any."""
    line = GridLine.named(column.line)
    assert line
    names = (grid.rows, grid.columns)[line.axis].names
    return {
        **as_json(column),
        "sheet": column.sheet,
        "given": column.name if column.name in names.values() else "",
        "called": called(column.name),
        "verdict": wording.verdict(column),
        "heading": as_outline(project(frame, column.heading)),
    }


def _uses(grid: PadGrid) -> Iterator[tuple[str, str]]:
    for axis, margin in enumerate((grid.rows, grid.columns)):
        yield from ((GridLine(axis, n).name, use) for n, use in margin.uses.items())


def _in_order(sheet: Pad) -> list[PadQuestion]:
    """Questions about the whole sheet, then doubtful numbers, and then `_ASKED_LAST`."""
    first = [one for one in sheet.questions if one.problem.code not in _ASKED_LAST]
    last = [one for one in sheet.questions if one.problem.code in _ASKED_LAST]
    return [*first, *(_of_a_doubt(doubt, sheet) for doubt in sheet.doubts), *last]


def _of_a_doubt(doubt: Doubt, sheet: Pad) -> PadQuestion:
    (cell,) = (cell for cell in sheet.cells if cell.cell == doubt.cell)
    texts = [doubt.read, *(other.piece for other in doubt.alternatives)]
    by_value = {value_of(text): text for text in reversed(texts) if text != UNKNOWN}
    labels = {STROKE: say("A stroke"), NOTHING: say("Nothing is there")}
    answers = (
        Answer(labels.get(t, t), (f"{cell.cell}={t}",)) for t in texts if t in by_value.values()
    )
    name = called(sheet.columns[cell.column or 0].name)
    if any(p.code == "hidden-place" and cell.cell in p.cells for p in sheet.problems):
        message = say("{name}: this place is hidden. What is written there?", name=name)
    elif cell.label:
        message = say("{name}, {row}: what is written here?", name=name, row=cell.label)
    else:
        message = say("{name}: what is written here?", name=name)
    return PadQuestion(Problem("doubt", message, (cell.cell,)), tuple(answers), cell.cell)


def _question(question: PadQuestion, sheet: int, outlines: dict[str, Floats]) -> Values:
    problem = question.problem
    shown: Sequence[Floats] = [outlines[cell] for cell in problem.cells if cell in outlines]
    corners = np.vstack(shown) if shown else None
    return {
        "code": problem.code,
        "text": problem.message,
        "sheet": sheet,
        "cells": problem.cells,
        "box": None
        if corners is None
        else [*corners.min(0).tolist(), *np.ptp(corners, axis=0).tolist()],
        "typed": question.typed,
        "answers": as_json(question.answers),
    }
