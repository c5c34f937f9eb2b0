"""Prints playing cards: a small stage is drawn on, and then cut out as a sprite."""

import cv2
import numpy as np

from models.training.render import clutter, glyphs
from models.training.render.chance import Colour, Dice
from models.training.render.stage import Stage
from scorecam.vision.geometry import Floats, Pixels, pose, unit_length

MARGIN = 1.06
"""Card widths across a sprite."""


def rounded_box(width: float, height: float, radius: float) -> Floats:
    arc = clutter.circle(24)
    inner = clutter.box(width - 2 * radius, height - 2 * radius)[[2, 3, 0, 1]]
    return np.vstack([inner[n] + radius * arc[np.arange(6 * n, 6 * n + 7) % 24] for n in range(4)])


class Card(Stage):
    """One unit wide, with its centre at the origin. Drawn twice as finely as it will be seen."""

    def __init__(self, outline: Floats, pixels: float, paper: Colour) -> None:
        width, height = (2 * round(side * MARGIN * pixels) for side in np.ptp(outline, axis=0))
        view = pose((width - 1) / 2, (height - 1) / 2, scale=width / MARGIN)
        super().__init__(view, width, height)
        self.pixels[:] = paper
        self.outline = outline

    def letter(
        self, place: Floats, font: str, text: str, ink: Colour, rim: Colour | None = None
    ) -> None:
        """Text one unit of `place` high."""
        field = glyphs.distance_field(font, text)
        height = max(unit_length(self.view @ place), 3)
        depth = cv2.resize(field, None, fx=height / glyphs.HEIGHT, fy=height / glyphs.HEIGHT)
        for colour, spread in ((rim, 0.085), (ink, 0.025)):
            if colour:
                sprite = np.full((*depth.shape, 4), (*colour, 0), np.uint8)
                sprite[..., 3] = np.clip((depth + spread) * height * 255 + 128, 0, 255)
                self.lay(place, sprite, glyphs.FIELD[0] / glyphs.HEIGHT)

    def cut_out(self) -> Pixels:
        self.cover[:] = 0
        cv2.fillPoly(self.cover, [self.fixed(pose(), self.outline)], (255,), shift=4)
        sprite = cv2.merge([self.pixels, self.cover])
        return cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def deal(dice: Dice, stage: Stage, place: Floats, outline: Floats, sprite: Pixels) -> None:
    """Lays a card down, with the soft shadow of a card that is not quite flat."""
    shadow = cv2.resize(sprite, (16, round(16 * len(sprite) / sprite.shape[1])))
    shadow[..., :3] = 0
    shadow[..., 3] = shadow[..., 3] * dice.uniform(0.1, 0.6)
    stage.lay(pose(dice.uniform(0, 0.025), dice.uniform(0, 0.035)) @ place, shadow, MARGIN)
    stage.fill(place, outline * 0.97, (128, 128, 128), gloss=round(dice.gauss(128, 25)) % 256)
    stage.lay(place, sprite, MARGIN)
