"""How a player points the phone at the pieces."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from models.training.render.chance import Dice
from models.training.render.stage import Stage, camera
from scorecam.vision.geometry import Floats, Pixels, pose, project, unit_length

MESSENGER_SIDE = 1600
"""The long side of the copy that a messenger sends."""


class Shot(NamedTuple):
    """A whole photo, and its true state in the text form."""

    pixels: Pixels
    truth: str

    def save(self, photo: Path, quality: int = 92) -> None:
        """With the state beside it, as `scorecam evaluate` expects."""
        photo.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.pixels).save(photo, quality=quality)
        photo.with_suffix(".txt").write_text(f"# The true state of a rendered photo.\n{self.truth}")


class Framing(NamedTuple):
    """The limits: degrees of tilt, share of the shorter side, and pixels across a piece."""

    steepest: float
    least_share: float
    least_unit: float
    most_share: float = 1
    most_turn: float = 180


def framed(dice: Dice, corners: Floats, long_side: int, limits: Framing) -> Stage:
    """A 4:3 picture that holds all these points of the table, anywhere and at any rotation."""
    width, height = (long_side, long_side * 3 // 4)[:: dice.choice([1, -1])]
    middle = (corners.min(0) + corners.max(0)) / 2
    for _ in range(1000):
        share = dice.log_uniform(limits.least_share, limits.most_share)
        distance = np.ptp(corners, axis=0).max() / share * dice.uniform(1, 1.6)
        turn, tilt = dice.spread(limits.most_turn), dice.uniform(0, limits.steepest)
        lens = camera(turn, tilt, dice.uniform(0, 360), distance) @ pose(*-middle)
        seen = project(lens, corners)
        scale = share * min(width, height) / np.ptp(seen, axis=0).max()
        room = (width, height) - scale * np.ptp(seen, axis=0)
        x, y = room * (dice.random(), dice.random()) - scale * seen.min(0)
        view = pose(x, y, scale=scale) @ lens
        if min(unit_length(view @ pose(*corner)) for corner in corners) >= limits.least_unit:
            return Stage(view, width, height)
    raise ValueError(f"these pieces do not fit {width} x {height} at a legible size")
