"""IOTA's cards, drawn from their description and varied around it."""

from dataclasses import dataclass

import numpy as np

from models.training.render import clutter
from models.training.render.chance import Colour, Dice, rgb
from models.training.render.glyphs import Split, families
from models.training.render.printing import Card, rounded_box
from scorecam.games.iota.cards import COLOURS, SHAPES
from scorecam.vision.geometry import Floats, Pixels, pose, project

WILD, BACK = "W", "back"

_INKS = ("f01928", "f9a51e", "61bb40", "2b81bc")


@dataclass(frozen=True)
class Deck:
    """Lengths are in card widths, and each of `shapes` is one unit across."""

    outline: Floats
    paper: Colour
    ground: Colour
    back: Colour
    inks: dict[str, Colour]
    shapes: dict[str, Floats]
    panel: float
    filling: float
    mark: float
    spacing: float
    drop: float
    diamond: bool
    index: float
    font: str
    mark_ink: Colour | None = None


def random_deck(dice: Dice, split: Split) -> Deck:
    inks = {name: dice.near(rgb(code), 12) for name, code in zip(COLOURS, _INKS, strict=True)}
    if dice.chance(0.3):
        inks["Y"] = dice.near(rgb("f8d020"), 10)
    arm = dice.uniform(0.15, 0.26)
    plus = [(0.5, -arm), (0.5, arm), (arm, arm)]
    drop = dice.choice([0, 0.14, dice.uniform(0, 0.16)])
    low, high = dice.choice([(0.43, 0.43), (0.47, 0.47), (0.25, 0.5)])
    triangle = np.array([(0, -high), (0.5, low), (-0.5, low)]) * (1 if low > 0.3 else (0.87, 1))
    shapes = (
        clutter.circle(32) / 2,
        clutter.box(1, 1) * dice.uniform(0.8, 1),
        triangle,
        np.vstack([project(pose(degrees=90 * n), plus) for n in range(4)]),
    )
    mark = dice.log_uniform(0.038, 0.085)
    return Deck(
        outline=rounded_box(1, 1, dice.uniform(0.03, 0.13)),
        paper=dice.colour((0, 0.06), (0.88, 1)),
        ground=dice.colour((0, 0.3), (0.02, 0.17)),
        back=dice.choice([dice.dark(), dice.colour(), dice.pale()]),
        inks=inks,
        shapes=dict(zip(SHAPES, shapes, strict=True)),
        panel=dice.uniform(0.53, 0.72),
        filling=dice.uniform(0.76, 0.97),
        mark=mark,
        spacing=min(mark * dice.uniform(1.3, 2.3), 0.125),
        drop=drop * (low > 0.3),
        diamond=dice.chance(0.15),
        index=dice.uniform(0.05, 0.11),
        font=dice.choice(dice.choice(families(split))),
    )


def face(dice: Dice, deck: Deck, name: str, pixels: float) -> Pixels:
    card = Card(deck.outline, pixels, deck.paper)
    if name == BACK:
        card.fill(pose(), deck.outline * dice.uniform(0.8, 1.1), deck.back)
        title = "".join(dice.choices("aikotwIOTA", k=4))
        card.letter(pose(scale=dice.uniform(0.15, 0.28)), deck.font, title, dice.colour())
    elif name == WILD:
        _wild(dice, deck, card)
    else:
        _numbered(deck, card, deck.inks[name[0]], name[1], int(name[2]))
    return card.cut_out()


def _numbered(deck: Deck, card: Card, ink: Colour, shape: str, number: int) -> None:
    outline, size = deck.shapes[shape], deck.panel * deck.filling
    card.fill(pose(), clutter.box(deck.panel, deck.panel), deck.ground)
    card.fill(pose(scale=size), outline, ink)
    four = clutter.circle(4) * 0.71 if deck.diamond else clutter.box(1, 1)
    places = ([(0, 0)], [(-0.5, 0), (0.5, 0)], [(0, -0.55), (-0.5, 0.33), (0.5, 0.33)], four)
    middle = (0, deck.drop * size * (shape == "t"))
    for x, y in np.array(places[number - 1]) * deck.spacing + middle:
        # Filled polygons come out half a pixel too wide all round.
        card.fill(pose(x, y, scale=deck.mark - 1 / card.unit), outline, deck.mark_ink or deck.paper)
    for corner in _corners(deck):
        card.letter(corner, deck.font, str(number), ink)
        card.fill(corner @ pose(0, 1.35, scale=0.85), outline, ink)


def _corners(deck: Deck) -> list[Floats]:
    at = -(0.5 + deck.panel / 2) / 2
    return [pose(degrees=90 * n) @ pose(at, at, scale=deck.index) for n in range(4)]


def _wild(dice: Dice, deck: Deck, card: Card) -> None:
    half = deck.panel / 2
    inks = dice.sample(list(deck.inks.values()), 4)
    shapes = dice.sample(list(deck.shapes.values()), 4)
    for (x, y), ink, shape in zip(clutter.box(half, half), inks, shapes, strict=True):
        card.fill(pose(x, y), clutter.box(half, half), ink)
        card.fill(pose(x, y, scale=half * dice.uniform(0.5, 0.8)), shape, deck.ground)
    count, step = dice.randint(3, 8), dice.uniform(0.035, 0.05)
    for x, y in (np.array(list(np.ndindex(count, count))) - (count - 1) / 2) * step:
        card.fill(pose(x, y), clutter.circle(4) * 0.008, deck.paper)
    for corner in _corners(deck):
        for n, (ink, shape) in enumerate(zip(inks, shapes, strict=True)):
            card.fill(corner @ pose(0, 1.1 * n, scale=0.8), shape, ink)
