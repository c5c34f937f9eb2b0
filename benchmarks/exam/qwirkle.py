"""Photos of Qwirkle."""

import numpy as np

from benchmarks.exam.accidents import ANYWHERE, Camera, Table, squarely_on
from models.training.qwirkle import photos, scenes
from models.training.qwirkle.faces import any_edition
from models.training.render.chance import Dice
from models.training.render.framing import Shot
from models.training.square.layout import Laid, stray
from scorecam.vision.geometry import origin


def _square_spare(dice: Dice, tiles: list[Laid], name: str) -> Laid:
    return Laid(name, squarely_on(dice, dice.choice(tiles).place))


_OWN = {"spare": stray, "square-spare": _square_spare}


def photo(dice: Dice, camera: Camera, accident: str, fewest: int, most: int) -> Shot:
    """A legal game, after the turn that brings it to between `fewest` and `most` tiles."""
    edition = any_edition(dice)
    grid = photos.random_grid(dice, edition, dice.randint(fewest, most))
    tiles, raised = photos.laid_out(dice, grid), []
    if accident in _OWN:
        raised, accident = [_OWN[accident](dice, tiles, dice.choice(edition.tiles))], "none"
    centres = np.array([origin(tile.place) for tile in tiles])
    table = Table(
        [tile.place for tile in tiles],
        (1, 1),
        prints=centres + dice.arrays.uniform(-0.3, 0.3, centres.shape),
        radius=0.7,
        cm=scenes.CM,
        shoot=lambda props: photos.shoot(
            dice, edition, grid, *camera, tiles=tiles, props=props, raised=raised
        ),
    )
    return ANYWHERE[accident](dice, table)
