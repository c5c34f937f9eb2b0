"""Whole photos of games' pads. For exams and samples."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from models.training.pad import forms, mishaps, plays, scenes, sheets, tallies
from models.training.pad.sheets import Sheet
from models.training.pad.tallies import Tally
from models.training.pad.writers import Writer
from models.training.render.chance import Dice
from models.training.render.framing import Framing, framed
from models.training.render.glyphs import Split
from models.training.render.stage import Stage, camera
from scorecam.vision.geometry import SQUARE, Pixels, pose, project

LEGIBLE = 0.3
"""The harshness at which a person can still read nearly every digit."""

_FRAMING = Framing(steepest=35, least_share=0.7, least_unit=20, most_share=1)
_MESS = 0.6
_SIDE, _FORM_SIDE = 1600, 2400

_IN_THE_TALLY: dict[str, Callable[[Dice, Tally], Tally]] = {
    "struck-number": mishaps.struck_number,
    "struck-row": mishaps.struck_row,
    "halves": mishaps.halves,
    "thousands": mishaps.thousands,
    "places": mishaps.places,
    "bids": mishaps.bids,
    "numbered": mishaps.numbered_headings,
    "initials": mishaps.initials,
}
_ON_THE_SHEET: dict[str, Callable[[Dice, Sheet], None]] = {
    "date": mishaps.date,
    "year": mishaps.year,
    "thumb": mishaps.thumb,
    "pen": mishaps.pen,
}
_CUTS = {"cut-side": 0, "cut-end": 1}
"""The axis along which the frame cuts the table."""
MISHAPS = (*_IN_THE_TALLY, *_ON_THE_SHEET, *_CUTS)


class PadShot(NamedTuple):
    pixels: Pixels
    tally: Tally

    def save(self, photo: Path, quality: int = 92) -> None:
        """With its numbers beside it, as `scorecam evaluate` expects."""
        photo.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.pixels).save(photo, quality=quality)
        rows = (["-" if text in ("/", "*") else text for text in row] for row in self.tally.rows)
        with photo.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)


def plain_shot(seed: str, *, slip: bool, sloppy: bool, side: int = _SIDE) -> PadShot:
    """A freehand pad with sums. With `slip`, one of them is wrong.

    `sloppy` writers are those of training, of whom many run their digits together.
    """
    dice = Dice(seed)
    writer, tally = Writer(dice, "exam"), tallies.game(dice)
    if not sloppy:
        writer.take_care()
    tally = tallies.with_a_wrong_sum(dice, tally) if slip else tally
    return PadShot(shoot(dice, sheets.freehand(dice, writer, tally, _MESS), "exam", side), tally)


def form_shot(seed: str, game: str, *, summed: bool, slip: bool) -> PadShot:
    """One of the `plays.GAMES` on a printed form. Most golf cards have a row for each player."""
    dice = Dice(seed)
    writer, (tally, hints) = Writer(dice, "exam"), plays.play(dice, game, summed=summed)
    writer.take_care()
    tally = tallies.with_a_wrong_sum(dice, tally) if slip else tally
    across = game == "golf" and dice.chance(0.7)
    sheet = forms.form(dice, writer, tally, _MESS, across=across, roomy=True, hints=hints)
    return PadShot(shoot(dice, sheet, "exam", _FORM_SIDE), tally)


def mishap_shot(seed: str, mishap: str, *, summed: bool) -> PadShot:
    """A careful writer's freehand pad, with one of the `MISHAPS`."""
    dice = Dice(seed)
    writer, tally = Writer(dice, "exam"), tallies.game(dice, "sum" if summed else "none")
    writer.take_care()
    if mishap in _IN_THE_TALLY:
        tally = _IN_THE_TALLY[mishap](dice, tally)
    sheet = sheets.freehand(dice, writer, tally, _MESS)
    if mishap in _ON_THE_SHEET:
        _ON_THE_SHEET[mishap](dice, sheet)
    if mishap in _CUTS:
        stage = _cutting(dice, sheet, _CUTS[mishap], len(tally.rows) - len(tally.sums))
        return PadShot(scenes.render(dice, sheet, stage, "exam", LEGIBLE).pixels, tally)
    return PadShot(shoot(dice, sheet, "exam", _SIDE), tally)


def shoot(
    dice: Dice, sheet: Sheet, split: Split, long_side: int, framing: Framing = _FRAMING
) -> Pixels:
    low, high = sheet.box
    corners = SQUARE * (high - low) + (low + high) / 2
    try:
        stage = framed(dice, corners, long_side, framing)
    except ValueError:  # the widest sheets are legible only in a larger photo
        stage = framed(dice, corners, round(1.3 * long_side), framing)
    return scenes.render(dice, sheet, stage, split, LEGIBLE).pixels


def _cutting(dice: Dice, sheet: Sheet, axis: int, rounds: int) -> Stage:
    """A picture whose frame runs through the outermost player or round, or anywhere before it."""
    lines = sorted({at[1 - axis] for at in sheet.cells if at[0] < rounds})
    side = dice.choice([0, 1, 1] if axis else [0, 1])
    kept, lost = (
        np.array([box[:, axis] for at, box in sheet.cells.items() if at[1 - axis] == line])
        for line in (lines[-2:] if side else lines[1::-1])
    )
    box = sheet.box + np.array([[-1], [1]]) * dice.uniform(0, 3)
    box[side, axis] = dice.uniform(np.median(kept[:, side]), np.median(lost.mean(1)))
    lens = camera(dice.gauss(0, 1.5), dice.uniform(0, 15), dice.uniform(0, 360), 90)
    lens = lens @ pose(*-box.mean(0))
    edges = project(lens, [(box[0, 0], box[:, 1].mean()), (box[1, 0], box[:, 1].mean())])[:, 0]
    ends = project(lens, [(box[:, 0].mean(), box[0, 1]), (box[:, 0].mean(), box[1, 1])])[:, 1]
    scale = min(_SIDE / max(np.ptp(edges), np.ptp(ends)), 60)
    view = pose(scale=scale) @ pose(-edges[0], -ends[0]) @ lens
    return Stage(view, round(scale * np.ptp(edges)), round(scale * np.ptp(ends)))
