"""Grey windows on rendered sheets, which the scout, the finder and the reader are trained on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from torch import Tensor

from models.training import fitting
from models.training.pad import forms, mishaps, plays, scenes, sheets, tallies
from models.training.pad.tallies import Tally
from models.training.pad.writers import Writer
from models.training.render import strangers
from models.training.render.chance import Dice
from models.training.render.stage import Stage, camera
from models.training.shards import IGNORED, Shards
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels, pose, project, zoom
from scorecam.vision.pad.ink import GlyphKind

SCENES = 13_000
SIDE = 384

_MESS = 1.3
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
    rows["unit"] = unit = dice.log_uniform(14, 40)
    rows["glyphs"]["kind"] = IGNORED
    if dice.chance(0.05):
        picture = strangers.random_photo(seed, SIDE)
        rows["grey"] = imaging.resized(imaging.as_grey(picture), (SIDE, SIDE))
        return rows
    sheet = any_sheet(dice)
    at = _somewhere(dice, sheet)
    if dice.chance(0.06):
        mishaps.anything(dice, sheet, at + dice.arrays.normal(0, 3, 2))
    tilt = dice.uniform(0, 40) if dice.chance(0.4) else 0
    lens = camera(dice.gauss(0, 2), tilt, dice.uniform(0, 360), dice.uniform(70, 140))
    stage = Stage(pose(SIDE / 2, SIDE / 2, scale=unit) @ lens @ pose(*-at), SIDE, SIDE)
    pixels, glyphs, _ = scenes.render(dice, sheet, stage, "train", dice.uniform(0.2, 0.75))
    rows["grey"] = imaging.as_grey(pixels)
    rows["glyphs"][0, : len(glyphs)] = glyphs[:_MOST_GLYPHS]
    return rows


def _somewhere(dice: Dice, sheet: sheets.Sheet) -> Floats:
    """Mostly among the writing, and else at the paper's edge, where the table shows."""
    if dice.chance(0.75):
        glyph = dice.choice(sheet.writer.writing.glyphs)
        return np.asarray((glyph.place[:2, 2] + sheet.box.mean(0)) / 2)
    at, axis = np.array(dice.arrays.uniform(*sheet.box)), dice.randrange(2)
    at[axis] = dice.choice(sheet.box[:, axis].tolist()) + dice.spread(4)
    return at


def any_sheet(dice: Dice) -> sheets.Sheet:
    writer, kind = Writer(dice, "train"), dice.random()
    if kind < 0.05:
        return sheets.addition(dice, writer)
    if kind < 0.08:
        return sheets.loose_digits(dice, writer)
    if kind < 0.18:
        game = dice.choice(plays.GAMES)
        tally, hints = plays.play(dice, game, summed=dice.chance(0.7))
        return forms.form(dice, writer, tally, _MESS, across=game == "golf", hints=hints)
    across = kind > 0.8
    tally = _any_tally(dice, dice.randint(7 if across else 3, 12), dice.randint(1 + across, 6))
    if kind > 0.56:
        return forms.form(dice, writer, tally, _MESS, across=across)
    sheet = sheets.freehand(dice, writer, tally, _MESS)
    if sheet.cells and dice.chance(0.1):
        mishaps.date(dice, sheet)
    return sheet


def _any_tally(dice: Dice, rows: int, columns: int) -> Tally:
    if dice.chance(0.22):
        tally = tallies.game(dice)
        marks = (mishaps.initials, mishaps.numbered_headings, mishaps.struck_row, mishaps.places)
        return dice.choice(marks)(dice, tally) if dice.chance(0.5) else tally
    tally, struck = tallies.figures(dice, rows, columns), dice.choice([0, 0, 0.06])

    def marked(text: str) -> str:
        return f"~{text}" if text.isdecimal() and dice.chance(struck) else text

    return replace(tally, rows=[list(map(marked, row)) for row in tally.rows])


def glyphs_of(window: Floats, margin: float = 0) -> Floats:
    glyphs = window["glyphs"][window["glyphs"]["kind"] != IGNORED]
    return np.asarray(glyphs[(np.abs(glyphs["centre"] - SIDE / 2) < SIDE / 2 - margin).all(1)])


def strain(rng: np.random.Generator, spread: float) -> Floats:
    """A frame that widens and slants a little."""
    return np.array(
        [[np.exp(rng.normal(0, spread)), rng.normal(0, spread), 0], [0, 1, 0], [0, 0, 1]]
    )


def aimed(window: Floats, view: Floats, side: int, rng: np.random.Generator) -> Floats:
    """`view`, moved so that a crop mostly shows some writing, and keeps within the window."""
    glyphs, half = glyphs_of(window), min(side / 2 / np.hypot(*view[:2, 0]), SIDE / 2)
    written = glyphs["centre"][glyphs["kind"] != GlyphKind.NOTHING]
    at = rng.uniform(0, SIDE, 2)
    if len(written) and rng.random() < 0.75:
        at = rng.choice(written) + rng.normal(0, half / 3, 2)
    return np.asarray(pose(side / 2, side / 2) @ view @ pose(*-at.clip(half, SIDE - half)))


def by_size(windows: Floats, heights: Floats) -> Floats:
    """The finest window for the largest height, so that blur is no sign of size."""
    return np.asarray(windows[windows["unit"].argsort()[heights.argsort().argsort()]])


def refocused(grey: Pixels, rng: np.random.Generator) -> Pixels:
    """Now and then as soft as a small photo that is enlarged, or sharpened as phones do it."""
    way = rng.random()
    if way > 0.4:
        return grey
    soft = imaging.blurred(grey.astype(np.float32), rng.uniform(0.5, 1.2))
    sharp = grey + rng.uniform(0.5, 2) * (grey - soft)
    return imaging.saturated(soft if way < 0.18 else sharp.clip(0))


def crop(
    window: Floats, frame: Floats, side: int, rng: np.random.Generator
) -> tuple[Pixels, Floats]:
    """The window's pixels and glyphs through an affine frame."""
    grey, to_crop, glyphs = window["grey"], frame, glyphs_of(window)
    if np.linalg.det(frame) < 0.25:
        grey, to_crop = imaging.shrunk(grey, (SIDE // 2,) * 2), frame @ zoom(2)
    glyphs["centre"] = project(frame, glyphs["centre"])
    glyphs["up"] = glyphs["up"] @ frame[:2, :2].T
    glyphs["width"] *= np.hypot(*frame[:2, 0])
    return refocused(imaging.warped(grey, to_crop, (side, side)), rng), glyphs


def batch(examples: Sequence[tuple[Floats, Floats]]) -> tuple[Tensor, Tensor]:
    """The inputs, and the planes that are wanted."""
    images, planes = map(np.stack, zip(*examples, strict=True))
    return fitting.images(images), fitting.tensor(planes)
