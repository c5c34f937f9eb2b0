"""Training scenes as untidy as real tables, with things beside the pieces and on them."""

from models.training.render import scenery, strangers, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import Props
from scorecam.vision.geometry import Floats, pose


def for_finder(dice: Dice, centres: Floats, cm: float, radius: float) -> Props:
    """`centres` are the pieces', and a thing of this `radius` hides one.

    The same things lie beneath pieces and on top of them, so only the overlap tells which.
    """

    def beneath(stage: Stage) -> None:
        reach = 0.5 * stage.width / stage.unit
        place = pose(dice.spread(reach), dice.spread(reach), dice.uniform(0, 360))
        if dice.chance(0.1):
            stage.pixels = scenery.picture(dice, stage.width, stage.height)
        if dice.chance(0.12):
            dice.choice(strangers.GAMES)(dice, stage, place @ pose(reach / 2))
        elif dice.chance(0.2):
            size = radius * dice.uniform(1, 3)
            dice.choice([things.slab, things.glass])(dice, stage, place, size, hides=False)

    def above(stage: Stage) -> None:
        if dice.chance(0.15):
            things.tint(dice, stage)
        if not len(shown := things.in_view(stage, centres)):
            return
        if dice.chance(0.4):
            at = dice.choice(list(shown)) + dice.arrays.normal(0, dice.choice([0.1, 0.3, 0.9]), 2)
            place = things.outward(dice, at, centres)
            things.blanket(dice, stage, place, radius * dice.uniform(0.85, 1.7), cm)
        for _ in range(dice.choice([0, 0, 1, 3])):
            at = dice.choice(list(shown)) + dice.arrays.normal(0, 0.25, 2)
            speck(dice, stage, things.outward(dice, at, centres), cm, dice.uniform(0.04, 0.18))

    return Props(beneath, above)


def speck(dice: Dice, stage: Stage, place: Floats, cm: float, radius: float) -> None:
    """A crumb or a glint of this radius, or a fingertip."""
    if dice.chance(0.25):
        things.finger(dice, stage, place, cm, dice.uniform(3, 8))
    else:
        dice.choice([things.crumb, things.crumb, things.glint])(dice, stage, place, radius)
