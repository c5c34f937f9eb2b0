"""Pictures of anything but a game: rock, gravel, leaves, furniture and printed matter."""

import cv2
import numpy as np

from models.training.render import clutter
from models.training.render.chance import Colour, Dice
from scorecam.vision.geometry import Floats, Pixels, pose, project


def picture(dice: Dice, width: int, height: int) -> Pixels:
    """Shapes of all sizes that hide one another, which has the statistics of natural photos."""
    earthy = dice.chance(0.5)
    inks = [dice.colour((0, 0.5 if earthy else 1)) for _ in range(dice.randint(2, 8))]
    pixels = np.full((height, width, 3), inks[0], np.uint8)
    form = dice.choice(["pebbles", "shards", "boxes", "boxes", "strata"])
    side = max(width, height)
    smallest, degrees = side * dice.log_uniform(0.008, 0.08), dice.uniform(0, 180)
    largest = smallest * dice.log_uniform(1.5, 30)
    count = min(round(0.8 * width * height / smallest / largest) + 8, 500)
    for size in sorted((dice.log_uniform(smallest, largest) for _ in range(count)), reverse=True):
        turn = dice.gauss(degrees, 6) if form in ("boxes", "strata") else dice.uniform(0, 360)
        place = pose(dice.uniform(0, width), dice.uniform(0, height), turn, size)
        outline = [project(place, _shape(dice, form)).astype(np.int32)]
        cv2.fillPoly(pixels, outline, dice.near(dice.choice(inks), 14), cv2.LINE_AA)
        if form != "boxes" or dice.chance(0.3):
            cv2.polylines(pixels, [outline[0][:4]], False, dice.dark(), 1, cv2.LINE_AA)
    return _roughened(dice, pixels)


def _shape(dice: Dice, form: str) -> Floats:
    if form == "boxes":
        return clutter.box(dice.log_uniform(0.3, 4), dice.log_uniform(0.3, 4))
    corners = dice.randint(3, 6) if form == "shards" else 10
    outline = clutter.circle(corners) * dice.arrays.uniform(0.7, 1.2, (corners, 1))
    return np.asarray(outline * ((3, 0.5) if form == "strata" else (1, dice.uniform(0.5, 1))))


def _roughened(dice: Dice, pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    depth = dice.log_uniform(0.02, 0.2)
    shade = 1 + depth * sum(dice.noise(height, width, grain) for grain in (1.5, 5, 18))
    return np.asarray((pixels * np.asarray(shade)[..., None]).clip(0, 255).astype(np.uint8))


def terrain(dice: Dice, colour: Colour, side: int) -> Pixels:
    """A painted texture in about one colour."""
    plain = np.full((side, side, 3), colour, np.uint8)
    return _roughened(dice, cv2.addWeighted(plain, 0.7, picture(dice, side, side), 0.3, 0))
