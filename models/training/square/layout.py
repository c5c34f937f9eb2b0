"""Where square pieces lie on a table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from models.training.render import clutter
from models.training.render.chance import Dice
from models.training.render.stage import Stage, share_with
from scorecam.vision.geometry import Floats, origin, pose, project


@dataclass(frozen=True)
class Laid:
    name: str
    place: Floats
    covered: bool = False


def in_rows(dice: Dice, grid: Mapping[tuple[int, int], str], pitch: float) -> list[Laid]:
    """The grid's pieces in its order, centred on the origin, in rows that drift and bend."""
    cells = np.array(list(grid), float)
    cells -= (cells.min(0) + cells.max(0)) / 2
    sloppy = dice.random()
    waves = [(dice.uniform(0.15, 0.4), dice.spread(0.11 * sloppy), dice.spread(4)) for _ in "xy"]
    slack = (0.008 + 0.2 * (pitch - 1)) * sloppy
    laid = []
    for cell, name in zip(cells, grid.values(), strict=True):
        shift, slope = np.transpose(
            [
                (tilt / pace * math.sin(pace * at + phase), tilt * math.cos(pace * at + phase))
                for at, (pace, tilt, phase) in zip(cell[::-1], waves, strict=True)
            ]
        )
        x, y = pitch * cell + shift + dice.arrays.normal(0, slack, 2)
        turn = math.degrees(slope[1] - slope[0]) / 2 + dice.gauss(0, 0.5 + 70 * slack)
        laid.append(Laid(name, pose(x, y, turn + 90 * dice.randrange(4))))
    return laid


def stray(dice: Dice, grid: Sequence[Laid], name: str) -> Laid:
    """A piece that is dropped on top of the grid."""
    heading, off = dice.uniform(0, 360), dice.uniform(0.12, 0.6)
    turn = dice.gauss(0, 6) if dice.chance(0.5) else dice.uniform(0, 90)
    return Laid(
        name, dice.choice(grid).place @ pose(degrees=heading) @ pose(off, 0, turn - heading)
    )


def hidden_share(stage: Stage, frame: Floats) -> float:
    probes = np.vstack([clutter.circle(8) * radius for radius in (0.12, 0.26, 0.4, 0.5)])
    return 1 - share_with(stage.cover, 0, project(frame, probes))


def in_view(stage: Stage, piece: Laid, strays: Sequence[Laid]) -> bool:
    apart = (np.hypot(*(origin(s.place) - origin(piece.place))) for s in strays if s is not piece)
    return min(apart, default=1) > 0.6 and hidden_share(stage, stage.view @ piece.place) < 0.45


def finders_error(dice: Dice, error: float) -> Floats:
    """How the frame that a finder gives may differ from a piece's true one."""
    jitter = pose(
        dice.gauss(0, error), dice.gauss(0, error), dice.gauss(0, 3), dice.uniform(0.91, 1.11)
    )
    jitter[:2, :2] += dice.arrays.normal(0, 0.02, (2, 2))
    return jitter
