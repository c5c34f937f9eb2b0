"""Printed pictures on a form, which are round or thin enough to pass for digits."""

import numpy as np

from models.training.pad.sheets import Label, Rule, Sheet
from models.training.render import clutter
from models.training.render.chance import Colour, Dice
from scorecam.vision.geometry import Floats, pose, project

_PIPS = ("11", "02 20", "02 11 20", "00 02 20 22", "00 02 11 20 22", "00 01 02 20 21 22")
_ARROW = np.array([(-1, -1), (2, -1), (2, -3), (5, 0), (2, 3), (2, 1), (-1, 1)]) / 3 - (0.7, 0)


def draw(dice: Dice, sheet: Sheet, x: float, y: float, height: float, room: float) -> None:
    count = min(dice.choice([1, 1, 2, 3]), max(1, int(room / height / 1.1)))
    kind, ink = dice.choice([_die, _token, _token, _token, _arrow]), dice.dark()
    for n in range(count):
        kind(dice, sheet, pose(x + 1.1 * height * (n - (count - 1) / 2), y, scale=height / 2), ink)
    sheet.labels.append(Label(" ", x, y, height, room))


def _die(dice: Dice, sheet: Sheet, place: Floats, ink: Colour) -> None:
    around = clutter.circle(24)
    _outline(
        dice, sheet, project(place, np.sign(around) * np.abs(around) ** dice.uniform(0.2, 0.6))
    )
    for across, down in map(tuple, dice.choice(_PIPS).split()):
        centre = np.array([int(across) - 1, int(down) - 1]) / 2
        sheet.patches.append((project(place, clutter.circle(10) * 0.17 + centre), ink))


def _token(dice: Dice, sheet: Sheet, place: Floats, ink: Colour) -> None:
    corners = dice.choice([3, 4, 4, 5, 6, 8, 10, 24, 24])
    shape = project(pose(degrees=dice.choice([0, 90, 45, -90])), clutter.circle(corners))
    shape[::2] *= 0.45 if corners == 10 else 1
    shape[:, 0] *= dice.choice([1, 1, 1, 0.7, 0.25])
    if dice.chance(0.3):
        sheet.patches.append((project(place, clutter.box(3.2, 2.7)), dice.colour()))
    sheet.patches.append((project(place, shape), dice.choice([dice.colour(), dice.pale(), ink])))
    if dice.chance(0.6):
        _outline(dice, sheet, project(place, shape))


def _arrow(dice: Dice, sheet: Sheet, place: Floats, ink: Colour) -> None:
    turn = pose(degrees=dice.choice([0, 0, 90, 180, 270]), scale=dice.uniform(0.5, 1))
    sheet.patches.append((project(place @ turn, _ARROW), ink))


def _outline(dice: Dice, sheet: Sheet, points: Floats) -> None:
    width, ends = dice.log_uniform(0.025, 0.09), list(map(tuple, points.tolist()))
    sheet.rules += [Rule(ends[n - 1], ends[n], width) for n in range(len(ends))]
