"""Backs for 13's cards. Training draws its backs with other code."""

from collections.abc import Callable

import cv2
import numpy as np

from models.training.render import clutter, scenery
from models.training.render.chance import Colour, Dice
from models.training.render.printing import Card, rounded_box
from models.training.thirteen.faces import Deck
from scorecam.vision.geometry import pose


def _ground(dice: Dice, deck: Deck, card: Card, colour: Colour) -> None:
    border = dice.choice([0, deck.border])
    card.fill(pose(), rounded_box(1 - 2 * border, deck.height - 2 * border, 0.05), colour)


def _plain(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.colour())


def _logo(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.choice([dice.colour((0.4, 1), (0.3, 1)), dice.pale()]))
    ink, title = dice.choice([dice.dark(), dice.colour()]), dice.choice(["13", "POISON", "AMIGO"])
    for turn in (0, 180):
        place = pose(degrees=turn) @ pose(0, -0.3, 0, 0.8 / len(title))
        card.letter(place, deck.font, title, ink, deck.paper)


def _stripes(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.colour())
    ink, step = dice.colour(), dice.uniform(0.06, 0.25)
    for y in np.arange(0.15 - deck.height / 2, deck.height / 2 - 0.12, step):
        card.fill(pose(0, y), clutter.box(1 - 2 * deck.border, step / 2), ink)


def _rays(dice: Dice, deck: Deck, card: Card) -> None:
    _ground(dice, deck, card, dice.colour((0.3, 1)))
    for size in (1, 0.7, 0.35):
        star = clutter.star(dice.randint(8, 20), 0.5) * (0.42, 0.42 * deck.height)
        card.fill(pose(scale=size), star, dice.colour())


def _picture(dice: Dice, deck: Deck, card: Card) -> None:
    edge = round(dice.choice([0, 0.03 + deck.border]) * card.unit)
    inner = card.pixels[edge : card.height - edge, edge : card.width - edge]
    inner[:] = cv2.resize(scenery.picture(dice, 128, 192), inner.shape[1::-1])


BACKS: tuple[Callable[[Dice, Deck, Card], None] | None, ...] = (
    None,  # the backs that the finder is trained on
    _plain,
    _logo,
    _stripes,
    _rays,
    _picture,
)
