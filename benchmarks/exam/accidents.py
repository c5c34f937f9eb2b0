"""The accidents that can happen to any game. Each game's generator adds its own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from models.training.render import clutter, strangers, things
from models.training.render.chance import Dice
from models.training.render.framing import Framing, Shot
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from scorecam.vision.geometry import Floats, origin, pose, project

Thing: TypeAlias = Callable[[Dice, Stage, Floats, float], None]


class Camera(NamedTuple):
    side: int
    harshness: float
    framing: Framing


class Table(NamedTuple):
    """A game as it lies. Lengths are in piece widths.

    `places` has each piece's pose, and `size` its width and height. `prints` are the points where
    numbers or symbols are printed. A round thing of this `radius` hides a piece. `cm` is a
    centimetre.
    """

    places: Sequence[Floats]
    size: tuple[float, float]
    prints: Floats
    radius: float
    cm: float
    shoot: Callable[[Props], Shot]

    @property
    def centres(self) -> Floats:
        return np.array([origin(place) for place in self.places])


def squarely_on(dice: Dice, place: Floats) -> Floats:
    """The place of a piece that leaves only a thin rim of the one beneath it.

    Training drops spares at least 0.12 off centre. At 0, no photo could show the piece beneath.
    """
    heading, off = dice.uniform(0, 360), dice.uniform(0.03, 0.12)
    return np.asarray(place @ pose(degrees=heading) @ pose(off, 0, dice.gauss(0, 2) - heading))


def _outermost(dice: Dice, points: Floats) -> Floats:
    """The furthest point in a random direction, with that direction as its x axis."""
    degrees = dice.uniform(0, 360)
    x, y = points[project(pose(degrees=-degrees), points)[:, 0].argmax()]
    return pose(x, y, degrees)


def _none(dice: Dice, table: Table) -> Shot:
    return table.shoot(NO_PROPS)


def _fingertip(dice: Dice, table: Table) -> Shot:
    place = _outermost(dice, table.prints)
    return table.shoot(Props(above=lambda stage: things.finger(dice, stage, place, table.cm)))


def _speck(thing: Thing, dice: Dice, table: Table) -> Shot:
    place, radius = pose(*dice.choice(list(table.prints))), dice.uniform(0.06, 0.17)
    return table.shoot(Props(above=lambda stage: thing(dice, stage, place, radius)))


def _lamp(dice: Dice, table: Table) -> Shot:
    return table.shoot(Props(above=lambda stage: things.tint(dice, stage)))


def _beside(dice: Dice, table: Table) -> Shot:
    """An arm, a thing or another game that hides no piece, on a side where the photo has room."""
    sides = [_outermost(dice, table.centres) for _ in range(12)]

    def beneath(stage: Stage) -> None:
        place = max(
            sides, key=lambda side: len(things.in_view(stage, origin(side @ pose(4))[None]))
        )
        if dice.chance(0.5):
            things.blanket(dice, stage, place @ pose(4), 1, table.cm)
        else:
            dice.choice(strangers.GAMES)(dice, stage, place @ pose(7))

    return table.shoot(Props(beneath))


def _cover(dice: Dice, table: Table) -> Shot:
    """A hand, an arm, a box or a glass hides an outer piece."""
    place, radius = _outermost(dice, table.centres), table.radius * dice.uniform(1, 1.4)
    return table.shoot(Props(above=lambda s: things.blanket(dice, s, place, radius, table.cm)))


def _paper(dice: Dice, table: Table) -> Shot:
    """A slip of paper just hides an outer piece."""
    outer = origin(_outermost(dice, table.centres))
    place = table.places[np.hypot(*(table.centres - outer).T).argmin()]
    place, slip = place @ pose(degrees=dice.spread(4)), clutter.box(*table.size)
    slip = slip * dice.uniform(1.1, 1.5)
    return table.shoot(Props(above=lambda s: things.mould(dice, s, place, [slip], dice.pale())))


def _blot(dice: Dice, table: Table) -> Shot:
    """A flash's reflection or a coin leaves at most the rim of an outer piece."""
    thing, most = dice.choice([(things.glint, 0.6), (things.crumb, 0.45)])
    place, radius = _outermost(dice, table.centres), dice.uniform(0.3, most)
    return table.shoot(Props(above=lambda stage: thing(dice, stage, place, radius)))


def _cut(dice: Dice, table: Table) -> Shot:
    """The photo's edge takes from just over half of a piece to all of it."""
    stages: list[Stage] = []
    shot, quarters = table.shoot(Props(above=stages.append)), dice.randrange(4)
    x, y = project(stages[0].view, table.centres).T
    rows = (y, stages[0].width - x, stages[0].height - y, x)[quarters]
    top = rows.min() + dice.uniform(0.05, 0.55) * stages[0].unit
    return shot._replace(pixels=np.rot90(np.rot90(shot.pixels, quarters)[round(top) :], -quarters))


ANYWHERE: dict[str, Callable[[Dice, Table], Shot]] = {
    "none": _none,
    "fingertip": _fingertip,
    "crumb": partial(_speck, things.crumb),
    "glint": partial(_speck, things.glint),
    "lamp": _lamp,
    "beside": _beside,
    "cover": _cover,
    "paper": _paper,
    "blot": _blot,
    "cut": _cut,
}
