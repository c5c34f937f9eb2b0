"""A grid of IOTA cards on a bare table, with the draw pile and stray cards beside it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from models.training.iota.faces import BACK, WILD, Deck, face
from models.training.render import clutter, optics, printing, tables
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from scorecam.games.iota.cards import COLOURS, SHAPES
from scorecam.vision.geometry import Floats, Pixels, origin, pose

CARDS = [f"{c}{s}{n}" for c in COLOURS for s in SHAPES for n in "1234"] + [WILD] * 2
CM = 0.24
"""A centimetre, in card widths."""


@dataclass(frozen=True)
class Laid:
    name: str
    place: Floats
    covered: bool = False


def lay_out(dice: Dice, grid: Mapping[tuple[int, int], str]) -> list[Laid]:
    """The grid's cards in its order, centred on the origin, in rows that drift and bend."""
    cells = np.array(list(grid), float)
    cells -= (cells.min(0) + cells.max(0)) / 2
    pitch, sloppy = dice.choice([1.01, dice.uniform(1, 1.15), dice.uniform(1, 1.3)]), dice.random()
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


def stray(dice: Dice, grid: Sequence[Laid], name: str) -> Laid:
    """A card that is dropped on top of the grid."""
    heading, off = dice.uniform(0, 360), dice.uniform(0.12, 0.6)
    turn = dice.gauss(0, 6) if dice.chance(0.5) else dice.uniform(0, 90)
    return Laid(
        name, dice.choice(grid).place @ pose(degrees=heading) @ pose(off, 0, turn - heading)
    )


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
