"""Tables for the card games, whose cards lie right on them: busier, and as bright as the cards."""

from models.training.render import clutter
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from scorecam.vision.geometry import pose

_UNLIKE_CARDS = ("keypad", "cup", "cup", "pen", "block")


def set_table(dice: Dice, stage: Stage, reach: float) -> None:
    """`reach` is how far from the origin, in card widths, anything will be looked for."""
    clutter.spread_cloth(dice, stage)
    if dice.chance(0.1):
        stage.pixels[:] = dice.colour((0, 0.06), (0.85, 1))
    elif dice.chance(0.25):
        foliage(dice, stage, reach)
    for _ in range(dice.randint(0, 5)):
        place = pose(dice.spread(reach), dice.spread(reach), dice.uniform(0, 360))
        if dice.chance(0.3):  # a mat, a box or a notebook, too large to be a card
            size = dice.uniform(3.5, 8)
            stage.fill(place, clutter.box(size, size * dice.uniform(0.7, 1)), dice.colour())
            clutter.write(dice, stage, place @ pose(dice.spread(1), dice.spread(1)), 2)
        else:
            size = dice.log_uniform(0.25, 1.6)
            clutter.drop_object(dice, stage, place, size, kinds=_UNLIKE_CARDS)


def foliage(dice: Dice, stage: Stage, reach: float) -> None:
    """A loud print of fronds, rosettes or tumbled blocks."""
    inks = [dice.colour((0.3, 1), (0.3, 1)) for _ in range(dice.randint(2, 6))] + [dice.pale()]
    size, form = dice.log_uniform(0.15, 0.6), dice.randrange(4)
    leaf = clutter.circle(dice.choice([4, 10, 10])) * (1, dice.uniform(0.15, 0.7)) + (1.1, 0)
    for _ in range(min(round(dice.uniform(0.2, 0.7) * (reach / size) ** 2), 160)):
        place = pose(dice.spread(reach), dice.spread(reach), dice.uniform(0, 360), size)
        ink = dice.choice(inks)
        if form == 0:
            stage.fill(place, clutter.circle(dice.choice([3, 4, 12])) * dice.uniform(0.5, 3), ink)
        elif form == 1:
            for degrees in range(0, 360, 60):
                stage.fill(place @ pose(degrees=degrees), leaf, ink)
        else:
            for n in range(dice.randint(4, 10)):
                stage.fill(place @ pose(0.4 * n - 2, 0, 50 * (-1) ** n), leaf, ink)
