"""Random backs of cards: any ground, with or without a frame, a motif and a title."""

import cv2
import numpy as np

from models.training.render import clutter, scenery
from models.training.render.chance import Colour, Dice
from models.training.render.printing import Card, rounded_box
from models.training.thirteen.faces import Deck
from scorecam.vision.geometry import pose


def any_back(dice: Dice, deck: Deck, card: Card) -> None:
    """Often in a suit's colour, so that only the lack of a face tells it from that suit."""
    inks = [dice.colour(), dice.colour((0.4, 1), (0.3, 1)), dice.dark(), dice.pale()]
    inks += dice.sample(list(deck.inks.values()), 2)
    rim = card.pixels.copy()
    card.pixels[:] = dice.choice(inks)
    dice.choice([_plain, _plain, _plain, _cloth, _cloth, _tiled, _painted])(dice, card, inks)
    if dice.chance(0.45):
        _motif(dice, deck, card, inks)
    for _ in range(dice.choice([0, 0, 0, 1, 1, 2])):
        title = "".join(dice.choices("ABEGIKMNOPRSU13", k=dice.randint(2, 6)))
        turn = dice.choice([0, 0, 180, 90, dice.spread(70)])
        place = pose(
            0, dice.choice([0, dice.spread(0.45)]), turn, dice.uniform(0.6, 1) / len(title)
        )
        card.letter(place, deck.font, title, dice.choice(inks), dice.choice([None, *inks]))
    if dice.chance(0.65):
        field = rounded_box(1 - 2 * deck.border, deck.height - 2 * deck.border, 0.05)
        inside = cv2.fillPoly(np.zeros_like(card.cover), [card.fixed(pose(), field)], (1,), shift=4)
        card.pixels = np.where(inside[..., None], card.pixels, rim)


def _plain(dice: Dice, card: Card, inks: list[Colour]) -> None:
    """The ground stays as it is."""


def _cloth(dice: Dice, card: Card, inks: list[Colour]) -> None:
    clutter.spread_cloth(dice, card)


def _painted(dice: Dice, card: Card, inks: list[Colour]) -> None:
    card.pixels = scenery.picture(dice, card.width, card.height)


def _tiled(dice: Dice, card: Card, inks: list[Colour]) -> None:
    step, ink = dice.uniform(0.12, 0.35), dice.choice(inks)
    shape = clutter.circle(dice.choice([3, 4, 12])) * step * (dice.log_uniform(0.2, 2), 0.3)
    turn = pose(degrees=dice.choice([0, 90, 45]))
    for x in np.arange(-0.9, 0.9, step):
        for y in np.arange(-0.9, 0.9, step):
            card.fill(turn @ pose(x, y), shape, ink)


def _motif(dice: Dice, deck: Deck, card: Card, inks: list[Colour]) -> None:
    size = np.multiply((1, dice.choice([1, deck.height])), dice.uniform(0.15, 0.45))
    for _ in range(dice.randint(1, 4)):
        outline = dice.choice(
            [clutter.circle(dice.choice([4, 6, 24])), clutter.star(dice.randint(4, 16), 0.6)]
        )
        card.fill(pose(), outline * size, dice.choice([*inks, dice.colour()]))
        size = size * dice.uniform(0.5, 0.85)
