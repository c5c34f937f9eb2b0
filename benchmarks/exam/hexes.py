"""Photos of Take it Easy and Take it to the Limit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.exam.accidents import ANYWHERE, Camera, Table, squarely_on
from models.training.hex import boards, photos, scenes
from models.training.hex.boards import Layout
from models.training.hex.editions import Edition, in_burleys_style, random_edition
from models.training.hex.tiles import NUMERAL_DEGREES
from models.training.render.chance import Dice
from models.training.render.framing import Shot
from scorecam.vision.geometry import HEXAGON, Floats, origin, pose


def _places(layout: Layout) -> list[Floats]:
    """Of the main board's tiles."""
    main = layout.boards[0]
    return [main.place @ pose(*cell.centre) for cell, piece in main.cells.items() if piece]


def _square_spare(dice: Dice, layout: Layout) -> Layout:
    *spares, spare = layout.spares
    place = squarely_on(dice, dice.choice(_places(layout)))
    return replace(layout, spares=spares, strays=((spare, place),))


_OWN = {"spare": boards.with_a_stray, "square-spare": _square_spare}


def photo(dice: Dice, camera: Camera, accident: str, boards: Sequence[str]) -> Shot:
    layout = photos.LAYOUTS[dice.choice(boards)](dice)
    symbols = dice.chance(0.8 if layout.limit else 0.25)
    edition = random_edition(dice, "exam", limit=layout.limit, symbols=symbols)
    return _shoot(dice, camera, accident, layout, edition)


def burleys_edition(dice: Dice, camera: Camera, accident: str) -> Shot:
    """Take it Easy in the style of Burley's editions, with their suns and moons."""
    layout = boards.as_burley_marks_them(boards.take_it_easy(dice))
    edition = random_edition(dice, "exam", limit=False, symbols=True)
    return _shoot(dice, camera, accident, layout, in_burleys_style(dice, edition, limit=False))


def _shoot(dice: Dice, camera: Camera, accident: str, layout: Layout, edition: Edition) -> Shot:
    if accident in _OWN:
        layout, accident = _OWN[accident](dice, layout), "none"
    places, (width, height) = _places(layout), np.ptp(HEXAGON, axis=0)
    numerals = [pose(degrees=d) @ pose(edition.lettering.radius) for d in NUMERAL_DEGREES]
    table = Table(
        places,
        (width, height),
        prints=np.array([origin(place @ numeral) for place in places for numeral in numerals]),
        radius=0.6,
        cm=scenes.CM,
        shoot=lambda props: photos.shoot(dice, layout, edition, *camera, props=props),
    )
    return ANYWHERE[accident](dice, table)
