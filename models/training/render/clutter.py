"""Tables, and the things that lie on them and are not pieces."""

import math
import string
from collections.abc import Sequence

import cv2
import numpy as np

from models.training.render.chance import Colour, Dice, clipped, rgb
from models.training.render.stage import Stage
from scorecam.vision.geometry import Floats, Pixels, pose

_WOODS = ("c9a473", "8a4a22", "5b3a24", "d8c3a0", "a5672f")
SKINS = ("f0c3a8", "dba284", "b57b58", "7a4b32", "4d2f20")
_CLOTH = 256
NO_CARDS = ("sheet", "sheet", "keypad", "cup", "pen", "block")
_OBJECTS = (*NO_CARDS, "card")


def circle(corners: int = 24) -> Floats:
    """A regular polygon of radius 1."""
    turns = np.arange(corners) * math.tau / corners
    return np.stack([np.cos(turns), np.sin(turns)], 1)


def box(width: float, height: float) -> Floats:
    return np.asarray(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2))


def star(points: int, waist: float) -> Floats:
    return np.asarray(circle(2 * points) * np.tile([[1], [waist]], (points, 1)))


def spread_cloth(dice: Dice, stage: Stage) -> None:
    """Covers the whole picture with a random table top."""
    place = pose(dice.spread(9), dice.spread(9), dice.uniform(0, 360), dice.log_uniform(0.015, 0.1))
    flat = pose(stage.width / 2, stage.height / 2, scale=stage.unit)
    size = (stage.width, stage.height)
    stage.pixels = cv2.warpAffine(
        _cloth(dice), (flat @ place)[:2], size, borderMode=cv2.BORDER_REFLECT
    )
    stage.gloss[:] = dice.randint(0, 140)


def _cloth(dice: Dice) -> Pixels:
    y, x = np.mgrid[:_CLOTH, :_CLOTH].astype(np.float32)
    base = dice.choice([dice.colour(), dice.colour((0, 0.4)), dice.pale(), dice.dark()])
    other, period = dice.colour(), dice.log_uniform(1, 12)
    match dice.choice(["wood", "wood", "plain", "plain", "check", "dots", "marble", "print"]):
        case "wood":
            base = dice.near(rgb(dice.choice(_WOODS)), 12)
            other = clipped(*(0.6 * part for part in base))
            mix = 0.4 + 0.25 * dice.noise(_CLOTH, _CLOTH, dice.uniform(1, 5), stretch=20)
        case "plain":
            mix = dice.uniform(0, 0.1) * dice.noise(_CLOTH, _CLOTH, dice.log_uniform(1, 40))
        case "check":
            mix = 0.5 * (np.sin(x / period) > 0) + dice.choice([0, 0.5]) * (np.sin(y / period) > 0)
        case "dots":
            waves = [np.cos((x * c + y * s) / period) for c, s in circle(3)]
            mix = np.clip(3 * (sum(waves) - dice.uniform(-1, 2)), 0, 1)
        case "marble":
            mix = np.clip(0.5 + dice.uniform(0.3, 3) * dice.noise(_CLOTH, _CLOTH, 3 * period), 0, 1)
        case _:
            return _print(dice, base, _CLOTH, _CLOTH, 70)
    cloth = np.add(base, mix[..., None] * np.subtract(other, base))
    return np.asarray(np.clip(cloth, 0, 255).astype(np.uint8))


def _print(dice: Dice, paper: Colour, width: int, height: int, marks: int) -> Pixels:
    """Busy printed matter: bars, discs and lettering."""
    sheet = np.full((height, width, 3), paper, np.uint8)
    inks = [dice.colour() for _ in range(dice.randint(1, 8))]
    for _ in range(marks):
        at, ink = (dice.randrange(width), dice.randrange(height)), dice.choice(inks)
        match dice.randrange(3):
            case 0:
                to = (at[0] + dice.randint(-60, 60), at[1] + dice.randint(-60, 60))
                cv2.line(sheet, at, to, ink, dice.randint(1, 9), cv2.LINE_AA)
            case 1:
                cv2.circle(sheet, at, dice.randint(3, 22), ink, dice.choice([-1, 2]), cv2.LINE_AA)
            case _:
                cv2.putText(
                    sheet, _word(dice), at, dice.randrange(5), dice.uniform(0.4, 1.3), ink, 2
                )
    return sheet


def _word(dice: Dice) -> str:
    letters = dice.choice([string.ascii_uppercase, string.ascii_lowercase, string.digits])
    return "".join(dice.choices(letters, k=dice.randint(1, 8)))


def write(dice: Dice, stage: Stage, place: Floats, span: float) -> None:
    ink = np.zeros((48, 192), np.uint8)
    cv2.putText(ink, _word(dice), (4, 38), dice.randrange(5), 1.3, (255,), dice.randint(2, 4))
    stage.lay(place, np.dstack([np.full((48, 192, 3), dice.colour(), np.uint8), ink]), span)


def drop_object(
    dice: Dice,
    stage: Stage,
    place: Floats,
    size: float,
    *,
    hides: bool = False,
    kinds: Sequence[str] = _OBJECTS,
) -> None:
    """A card, sheet, keypad, cup, pen or counter, about `size` units across."""
    colour = dice.colour()
    match dice.choice(kinds):
        case "sheet":
            height = dice.randint(60, 128)
            sheet = _print(
                dice, dice.choice([colour, dice.pale()]), 128, height, dice.randrange(25)
            )
            stage.lay(place, cv2.cvtColor(sheet, cv2.COLOR_RGB2RGBA), size, hides=hides)
        case "keypad":
            stage.fill(place, box(size * 0.8, size), dice.dark(), gloss=200, hides=hides)
            for key in np.ndindex(3, 4):
                centre = (np.array(key) - (1, 1.5)) * size / 4.2
                stage.fill(place, circle(12) * size / 10 + centre, colour)
                write(dice, stage, place @ pose(*centre), size / 5)
        case "cup":
            for radius in (0.5, 0.42, dice.uniform(0.1, 0.4)):
                stage.fill(place, circle() * size * radius, dice.colour(), hides=hides)
        case "pen":
            stage.fill(place, box(2.5 * size, dice.uniform(0.3, 0.5)), colour, hides=hides)
        case "card":
            stage.fill(place, box(size, size * dice.uniform(1, 1.5)), dice.pale(), hides=hides)
            stage.fill(place, box(size * 0.7, size * 0.7), dice.choice([colour, dice.dark()]))
            stage.fill(place, circle(dice.choice([3, 4, 24])) * size * 0.3, dice.colour())
        case _:
            shape = circle(dice.choice([4, 4, 5, 24])) * size * 0.6
            stage.fill(place, shape, colour, gloss=dice.randrange(128), hides=hides)


def reach_in(dice: Dice, stage: Stage, place: Floats) -> None:
    """One or more fingers whose tips are at the origin of `place`."""
    skin, width = dice.near(rgb(dice.choice(SKINS)), 6), dice.uniform(0.22, 0.4)
    for finger in range(dice.choice([1, 1, 2, 4])):
        tip = place @ pose(0.3 * finger, 1.9 * width * finger, dice.spread(6))
        for inset, light in ((1, 0.72), (0.85, 0.88), (0.6, 1)):
            outline = circle() * width * inset
            outline[outline[:, 0] > 0, 0] += 4
            shade = clipped(*(light * part for part in skin))
            stage.fill(tip, outline, shade, gloss=20, hides=True)
        stage.fill(tip, circle() * width * (0.6, 0.5), dice.near(skin, 18))


def scribble(dice: Dice, stage: Stage, reach: float) -> None:
    """Thin lines over everything: scratches, hairs, a cable's shadow, a marked-up screenshot."""
    for _ in range(dice.randint(2, 14)):
        place = pose(dice.spread(reach), dice.spread(reach), dice.uniform(0, 180))
        colour = dice.choice([dice.colour((0.7, 1), (0.8, 1)), dice.pale(), dice.dark()])
        line = [(-dice.uniform(0.2, reach), 0), (dice.uniform(0.2, reach), 0)]
        stage.stroke(place, line, colour, dice.uniform(0.008, 0.032), closed=False)
