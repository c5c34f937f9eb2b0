"""Photos of IOTA."""

import numpy as np

from benchmarks.exam.accidents import ANYWHERE, Camera, Table, squarely_on
from models.training.iota import photos, scenes
from models.training.iota.faces import random_deck
from models.training.render.chance import Dice
from models.training.render.framing import Shot
from scorecam.vision.geometry import origin


def _square_spare(dice: Dice, cards: list[scenes.Laid], name: str) -> scenes.Laid:
    return scenes.Laid(name, squarely_on(dice, dice.choice(cards).place))


_OWN = {"spare": scenes.stray, "square-spare": _square_spare}


def photo(dice: Dice, camera: Camera, accident: str, fewest: int, most: int) -> Shot:
    """A legal game, after the turn that brings it to between `fewest` and `most` cards."""
    deck, size = random_deck(dice, "exam"), dice.randint(fewest, most)
    for move in photos.random_game(dice):
        if len(move.grid) >= size:
            break
    cards = photos.laid_out(dice, move.grid)
    places = [card.place for card in cards]
    if accident in _OWN:
        unplayed = sorted(set(scenes.CARDS) - {card.name for card in cards})
        cards, accident = [*cards, _OWN[accident](dice, cards, dice.choice(unplayed))], "none"
    centres = np.array([origin(place) for place in places])
    table = Table(
        places,
        (1, 1),
        prints=centres + dice.arrays.uniform(-0.07, 0.07, centres.shape),
        radius=0.65,
        cm=scenes.CM,
        shoot=lambda props: photos.shoot(dice, deck, move.grid, *camera, cards=cards, props=props),
    )
    return ANYWHERE[accident](dice, table)
