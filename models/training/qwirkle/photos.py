"""Legal games of Qwirkle, and whole photos of their tables. For exams and samples."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from models.training.qwirkle import scenes
from models.training.qwirkle.faces import Edition, any_edition
from models.training.render.chance import Dice
from models.training.render.framing import Framing, Shot, framed
from models.training.render.things import NO_PROPS, Props
from models.training.square.layout import Laid
from scorecam.core import textform
from scorecam.core.reading import Reading
from scorecam.core.squaregrid import DOWN, RIGHT, Place, run, top_left
from scorecam.games.qwirkle import BONUS, QWIRKLE
from scorecam.games.qwirkle.tiles import COPIES, QwirkleTile
from scorecam.games.square.table import SquareTable
from scorecam.vision.geometry import SQUARE, project

LEGIBLE = 0.5
"""The harshness at which a person can still tell nearly every tile's colour."""

_FRAMING = Framing(steepest=45, least_share=0.5, least_unit=0, most_share=0.96)
_RACKS_APART = 2.5
"""In tiles. Players keep their own tiles at least this far from the grid."""


class Move(NamedTuple):
    grid: Mapping[Place, QwirkleTile]
    score: int


def random_game(dice: Dice, edition: Edition) -> Iterator[Move]:
    """The grid after each turn, until the tiles run out. The last turn has no bonus."""
    bag = [QwirkleTile(name[0], name[1]) for name in edition.tiles] * COPIES
    grid: dict[Place, QwirkleTile] = {}
    for _ in range(2000):
        dice.shuffle(bag)
        if played := _play(dice, grid, bag):
            lines = {tuple(run(grid, at, step)) for at in played for step in (RIGHT, DOWN)}
            lengths = [len(line) for line in lines if len(line) > 1] or [1]
            yield Move(dict(grid), sum(lengths) + BONUS * lengths.count(QWIRKLE.longest_line))


def _play(dice: Dice, grid: dict[Place, QwirkleTile], bag: list[QwirkleTile]) -> list[Place]:
    """Moves a few tiles from the bag into one line, mostly near the middle."""
    rim = sorted({at for place in grid for at in place.neighbours()} - set(grid)) or [Place(0, 0)]
    place = min(dice.choices(rim, k=dice.randint(1, 3)), key=lambda at: max(map(abs, at)))
    step, played = dice.choice([RIGHT, DOWN]).turned(dice.choice([0, 2])), []
    for _ in range(dice.randint(1, 4)):
        lines = [run({*grid, place}, place, way) for way in (RIGHT, DOWN)]
        others = [[grid[at] for at in line if at != place] for line in lines]
        fitting = (t for t in bag[:24] if all(QWIRKLE.fits([t, *line]) for line in others))
        if (tile := next(fitting, None)) is None:
            break
        grid[place] = bag.pop(bag.index(tile))
        played.append(place)
        place = run(grid, place, step)[-1].plus(step)
    return played


def random_grid(dice: Dice, edition: Edition, size: int) -> Mapping[Place, QwirkleTile]:
    """The first grid of a game that has at least this many tiles, or else its last."""
    for move in random_game(dice, edition):
        if len(move.grid) >= size:
            break
    return move.grid


def random_shot(seed: str, long_side: int, harshness: float = LEGIBLE) -> Shot:
    """A grid of 2 to 108 tiles."""
    dice = Dice(seed)
    edition = any_edition(dice)
    grid = random_grid(dice, edition, dice.randint(2, 108))
    return shoot(dice, edition, grid, long_side, harshness)


def laid_out(dice: Dice, grid: Mapping[Place, QwirkleTile]) -> list[Laid]:
    return scenes.lay_out(dice, {(x, y): str(tile) for (x, y), tile in grid.items()})


def shoot(
    dice: Dice,
    edition: Edition,
    grid: Mapping[Place, QwirkleTile],
    long_side: int,
    harshness: float = LEGIBLE,
    framing: Framing = _FRAMING,
    tiles: Sequence[Laid] = (),
    props: Props = NO_PROPS,
    *,
    raised: Sequence[Laid] = (),
    on_a_board: bool = False,
) -> Shot:
    """`tiles` are the grid's as they lie, where that is settled already."""
    tiles = list(tiles) or laid_out(dice, grid)
    corners = np.vstack([project(tile.place, SQUARE * 2) for tile in tiles] + [SQUARE * 5])
    everything = scenes.beside(dice, tiles, edition.tiles, _RACKS_APART)._replace(raised=raised)
    stage = framed(dice, corners, long_side, framing)
    scene = scenes.render(dice, edition, everything, stage, harshness, props, on_a_board=on_a_board)
    corner = top_left(list(grid))
    table = SquareTable({place.minus(corner): Reading(tile) for place, tile in grid.items()})
    return Shot(scene.pixels, textform.compose(QWIRKLE.name, None, QWIRKLE.write(table), None))
