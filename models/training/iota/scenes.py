"""A grid of IOTA cards on a bare table, with the draw pile and stray cards beside it."""

from collections.abc import Mapping, Sequence

import numpy as np

from models.training.iota.faces import BACK, WILD, Deck, face
from models.training.render import clutter, optics, printing, tables
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from models.training.square.layout import Laid, in_rows, stray
from scorecam.games.iota.cards import COLOURS, SHAPES
from scorecam.vision.geometry import Pixels, origin, pose

__all__ = ["CARDS", "CM", "Laid", "beside", "lay_out", "render", "stray"]

CARDS = [f"{c}{s}{n}" for c in COLOURS for s in SHAPES for n in "1234"] + [WILD] * 2
CM = 0.24
"""A centimetre, in card widths."""


def lay_out(dice: Dice, grid: Mapping[tuple[int, int], str]) -> list[Laid]:
    """The cards touch, or lie with gaps."""
    return in_rows(dice, grid, dice.choice([1.01, dice.uniform(1, 1.15), dice.uniform(1, 1.3)]))


def beside(dice: Dice, grid: Sequence[Laid], spare: Sequence[str]) -> list[Laid]:
    """The draw pile, and some of the `spare` cards. None touches the grid or another."""
    taken = [origin(card.place) for card in grid]
    names = [BACK] * dice.choice([0, 1, 1, 2]) + list(spare[: dice.choice([0, 0, 1, 2, 4])])
    found = []
    for name in names:
        x, y = dice.choice(taken) + dice.arrays.normal(0, 2.5, 2)
        if np.hypot(*(np.array(taken) - (x, y)).T).min() > 2:
            taken.append(np.array([x, y]))
            place = pose(x, y, dice.uniform(0, 360))
            depth = dice.randint(1, 7) if name == BACK else 1
            found += [
                Laid(name, place @ pose(0.02 * n, 0.01 * n, dice.spread(4))) for n in range(depth)
            ]
    return found


def render(
    dice: Dice,
    deck: Deck,
    cards: Sequence[Laid],
    stage: Stage,
    harshness: float,
    props: Props = NO_PROPS,
) -> Pixels:
    tables.set_table(dice, stage, 0.55 * max(stage.width, stage.height) / stage.unit)
    props.beneath(stage)
    sprites: dict[str, Pixels] = {}
    for card in cards:
        if card.name not in sprites:
            sprites[card.name] = face(dice, deck, card.name, min(max(1.15 * stage.unit, 30), 300))
        printing.deal(dice, stage, card.place, deck.outline, sprites[card.name])
    for card in cards:
        over = card.place @ pose(dice.spread(0.25), dice.spread(0.25), dice.uniform(0, 360))
        if card.covered and dice.chance(0.5):
            clutter.reach_in(dice, stage, over)
        elif card.covered:
            size = dice.uniform(0.4, 1)
            clutter.drop_object(dice, stage, over, size, hides=True, kinds=("cup", "pen", "block"))
    props.above(stage)
    return optics.photograph(dice, stage, harshness).pixels
