"""Legal games of IOTA, and whole photos of their tables. For exams and samples."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from models.training.iota import scenes
from models.training.iota.faces import Deck
from models.training.render.chance import Dice
from models.training.render.framing import Framing, Shot, framed
from models.training.render.things import NO_PROPS, Props
from scorecam.core import textform
from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.core.squaregrid import DOWN, RIGHT, Place, run, top_left
from scorecam.games.iota import IOTA
from scorecam.games.iota.cards import DECK, LOT, WILD, Card, CardTable
from scorecam.games.square import legality
from scorecam.games.square.turns import Turn
from scorecam.vision.geometry import SQUARE, project

LEGIBLE = 0.3
"""The harshness at which a person can still count the tiny marks on nearly every card."""

_FRAMING = Framing(steepest=40, least_share=0.55, least_unit=0, most_share=0.96)


class Move(NamedTuple):
    grid: Mapping[Place, Card]
    score: int


def _table(grid: Mapping[Place, Card]) -> CardTable:
    return CardTable({place: Reading(card) for place, card in grid.items()})


def _legal(grid: Mapping[Place, Card]) -> bool:
    return not any(legality.problems(IOTA, _table(grid), Options()))


def random_game(dice: Dice) -> Iterator[Move]:
    """The starter, and then the grid after each turn, until the cards run out."""
    pile = dice.sample([*DECK, WILD, WILD], len(DECK) + 2)
    grid = {Place(0, 0): pile.pop()}
    yield Move(grid, 0)
    for _ in range(600):
        if not pile:
            return
        after = dict(grid)
        for wild in [place for place in grid if grid[place] == WILD and dice.chance(0.1)]:
            if fits := [c for c in pile[:8] if c != WILD and _legal({**after, wild: c})]:
                after[wild], pile[pile.index(fits[0])] = fits[0], WILD
        dice.shuffle(pile)
        played = _play(dice, after, pile)
        if played or after != grid:
            grid = after
            yield Move(grid, Turn(IOTA, _table(grid), Options(), played).total or 0)


def _play(dice: Dice, grid: dict[Place, Card], pile: list[Card]) -> list[Place]:
    """Moves up to four cards from the pile into one line, mostly near the middle."""
    rim = sorted({beside for place in grid for beside in place.neighbours()} - set(grid))
    place = min(dice.choices(rim, k=dice.randint(1, 3)), key=lambda at: max(map(abs, at)))
    step, played = dice.choice([RIGHT, DOWN]).turned(dice.choice([0, 2])), []
    for _ in range(dice.randint(1, IOTA.hand)):
        room = all(len(run({*grid, place}, place, way)) <= LOT for way in (RIGHT, DOWN))
        fitting = (
            {WILD, *legality.fitting(IOTA, _table({**grid, place: WILD}), place)} if room else set()
        )
        card = next((c for c in pile[:12] if c in fitting and _legal({**grid, place: c})), None)
        if card is None:
            break
        grid[place] = pile.pop(pile.index(card))
        played.append(place)
        place = run(grid, place, step)[-1].plus(step)
    return played


def laid_out(dice: Dice, grid: Mapping[Place, Card]) -> list[scenes.Laid]:
    return scenes.lay_out(dice, {(x, y): str(card) for (x, y), card in grid.items()})


def shoot(
    dice: Dice,
    deck: Deck,
    grid: Mapping[Place, Card],
    long_side: int,
    harshness: float = LEGIBLE,
    framing: Framing = _FRAMING,
    cards: Sequence[scenes.Laid] = (),
    props: Props = NO_PROPS,
) -> Shot:
    """`cards` are the grid's as they lie, where that is settled already."""
    cards = list(cards) or laid_out(dice, grid)
    corners = np.vstack([project(card.place, SQUARE * 1.5) for card in cards] + [SQUARE * 4])
    spare = [str(card) for card in dice.sample(DECK, len(DECK)) if card not in grid.values()]
    cards += scenes.beside(dice, cards, spare if len(grid) > 1 else [])
    stage = framed(dice, corners, long_side, framing)
    stage.needs_colour = True
    pixels = scenes.render(dice, deck, cards, stage, harshness, props)
    corner = top_left(list(grid))
    state = IOTA.write(_table({place.minus(corner): card for place, card in grid.items()}))
    return Shot(pixels, textform.compose(IOTA.name, None, state, None))
