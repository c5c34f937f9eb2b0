"""Grey windows on rendered sheets, which all three nets are trained on."""

from pathlib import Path

import numpy as np

from models.training.pad import forms, scenes, sheets, tallies
from models.training.pad.writers import Writer
from models.training.render import strangers
from models.training.render.chance import Dice
from models.training.render.stage import Stage, camera
from models.training.shards import IGNORED, Shards
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels, pose, project

SCENES = 16_000
SIDE = 384

_MOST_GLYPHS = 400
WINDOW = np.dtype(
    [
        ("grey", np.uint8, (SIDE, SIDE)),
        ("unit", np.float32),  # pixels in a digit's height
        ("glyphs", scenes.GLYPH, _MOST_GLYPHS),
    ]
)


def windows(work: Path, seed: int, effort: float) -> Shards:
    return Shards(work, window_rows, f"pads{seed}", round(SCENES * effort))


def window_rows(seed: str) -> Floats:
    dice, rows = Dice(seed), np.zeros(1, WINDOW)
    rows["unit"] = unit = dice.log_uniform(14, 32)
    rows["glyphs"]["kind"] = IGNORED
    if dice.chance(0.05):
        picture = strangers.random_photo(seed, SIDE)
        rows["grey"] = imaging.resized(imaging.as_grey(picture), (SIDE, SIDE))
        return rows
    sheet = _any_sheet(dice)
    at = dice.choice(sheet.writer.writing.glyphs).place[:2, 2]
    at = (at + sheet.box.mean(0)) / 2 if dice.chance(0.8) else dice.arrays.uniform(*sheet.box)
    tilt = dice.uniform(0, 40) if dice.chance(0.4) else 0
    lens = camera(dice.gauss(0, 2), tilt, dice.uniform(0, 360), dice.uniform(70, 140))
    stage = Stage(pose(SIDE / 2, SIDE / 2, scale=unit) @ lens @ pose(*-at), SIDE, SIDE)
    pixels, glyphs = scenes.render(dice, sheet, stage, "train", dice.uniform(0.2, 0.75))
    rows["grey"] = imaging.as_grey(pixels)
    rows["glyphs"][0, : len(glyphs)] = glyphs[:_MOST_GLYPHS]
    return rows


def _any_sheet(dice: Dice) -> sheets.Sheet:
    writer, kind = Writer(dice, "train"), dice.random()
    if kind < 0.07:
        return sheets.addition(dice, writer)
    across = kind > 0.72
    rows, columns = dice.randint(7 if across else 3, 12), dice.randint(1 + across, 6)
    tally = tallies.game(dice) if dice.chance(0.2) else tallies.figures(dice, rows, columns)
    if kind < 0.48:
        return sheets.freehand(dice, writer, tally, 1.3)
    return forms.form(dice, writer, tally, 1.3, across=across)


def crop(window: Floats, frame: Floats, side: int) -> tuple[Pixels, Floats]:
    """The window's pixels and glyphs through a frame that moves, turns and scales."""
    grey, to_crop = window["grey"], frame
    if np.linalg.det(frame) < 0.25:
        grey, to_crop = imaging.shrunk(grey, (SIDE // 2,) * 2), frame @ pose(0.5, 0.5, scale=2)
    glyphs = window["glyphs"][window["glyphs"]["kind"] != IGNORED]
    glyphs = glyphs[((glyphs["centre"] > 0) & (glyphs["centre"] < SIDE)).all(1)]
    glyphs["centre"] = project(frame, glyphs["centre"])
    glyphs["up"] = glyphs["up"] @ frame[:2, :2].T
    glyphs["width"] *= np.hypot(*frame[:2, 0])
    return imaging.warped(grey, to_crop, (side, side)), glyphs
