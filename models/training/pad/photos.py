"""Whole photos of games' pads. For exams and samples."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from models.training.pad import forms, scenes, sheets, tallies
from models.training.pad.tallies import Tally
from models.training.pad.writers import Writer
from models.training.render.chance import Dice
from models.training.render.framing import Framing, framed
from models.training.render.glyphs import Split
from scorecam.vision.geometry import SQUARE, Pixels

LEGIBLE = 0.3
"""The harshness at which a person can still read nearly every digit."""

_FRAMING = Framing(steepest=35, least_share=0.7, least_unit=20, most_share=1)


class PadShot(NamedTuple):
    pixels: Pixels
    tally: Tally

    def save(self, photo: Path, quality: int = 92) -> None:
        """With its numbers beside it, as `scorecam evaluate` expects."""
        photo.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.pixels).save(photo, quality=quality)
        rows = (",".join(row).replace("/", "-").replace("*", "-") for row in self.tally.rows)
        photo.with_suffix(".csv").write_text("".join(f"{row}\n" for row in rows), newline="\n")


def random_shot(
    seed: str, split: Split, long_side: int, *, slip: bool = False, sloppy: bool = False
) -> PadShot:
    """Three in four are freehand, and the others printed forms. With `slip`, one sum is wrong.

    `sloppy` writers are those of training, of whom many run their digits together.
    """
    dice = Dice(seed)
    writer, tally = Writer(dice, split), tallies.game(dice)
    if not sloppy:
        writer.take_care()
    tally = tallies.with_a_wrong_sum(dice, tally) if slip else tally
    if dice.chance(0.75):
        sheet = sheets.freehand(dice, writer, tally, 0.6)
    else:
        sheet = forms.form(dice, writer, tally, 0.6, across=False, roomy=not sloppy)
    return PadShot(shoot(dice, sheet, split, long_side), tally)


def shoot(
    dice: Dice, sheet: sheets.Sheet, split: Split, long_side: int, framing: Framing = _FRAMING
) -> Pixels:
    low, high = sheet.box
    stage = framed(dice, SQUARE * (high - low) + (low + high) / 2, long_side, framing)
    return scenes.render(dice, sheet, stage, split, LEGIBLE)[0]
