"""Random decks of one-coloured cards. No picture of 13's own was found, so these vary widely."""

import colorsys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from models.training.render import clutter
from models.training.render.chance import Colour, Dice, clipped
from models.training.render.glyphs import Split, families
from models.training.render.printing import Card, rounded_box
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import Floats, Pixels, pose

_HUES = {
    Kind.BLUE: (192, 232),
    Kind.YELLOW: (40, 58),
    Kind.GREEN: (80, 158),
    Kind.RED: (-14, 12),
    Kind.PURPLE: (268, 305),
}
_EMBLEMS = ("oval", "oval", "oval", "disc", "diamond", "star", "panel", "picture", "none")


@dataclass(frozen=True)
class Deck:
    """Lengths are in card widths. A None colour stands for the card's own.

    `back` prints a face-down card, in place of the two designs that the finder is trained on.
    """

    height: float
    outline: Floats
    inks: dict[Kind, Colour]
    paper: Colour
    rim: Colour | None
    border: float
    emblem: str
    shape: Floats
    filled: bool
    numeral: float
    numeral_inks: tuple[Colour | None, Colour | None]
    corners: tuple[int, ...]
    font: str
    shading: float
    back: "Callable[[Dice, Deck, Card], None] | None" = None


def random_deck(dice: Dice, split: Split) -> Deck:
    height, paper, dark = dice.uniform(1.35, 1.62), dice.colour((0, 0.08), (0.88, 1)), dice.dark()
    emblem, filled = dice.choice(_EMBLEMS), dice.chance(0.6)
    on_paper = filled and emblem not in ("picture", "none")
    inks = [(None, dark), (None, dark), (None, None), (dark, None)] if on_paper else []
    return Deck(
        height=height,
        outline=rounded_box(1, height, dice.uniform(0.03, 0.12)),
        inks={kind: _ink(dice, kind) for kind in _HUES},
        paper=paper,
        rim=dice.choice([paper] * 7 + [dark, None, None]),
        border=dice.uniform(0.035, 0.1),
        emblem=emblem,
        shape=_emblem(dice, emblem, height),
        filled=filled,
        numeral=dice.uniform(0.4, 0.8),
        numeral_inks=dice.choice(
            inks or [(paper, dark), (paper, dark), (paper, None), (dark, paper)]
        ),
        corners=dice.choice([(0, 2)] * 5 + [(0, 1, 2, 3)] * 3 + [(0, 1), ()]),
        font=dice.choice(dice.choice(families(split))),
        shading=dice.uniform(0.1, 0.4) if dice.chance(0.3) else 0,
    )


def _ink(dice: Dice, kind: Kind) -> Colour:
    value = dice.uniform(0.8 if kind is Kind.YELLOW else 0.5, 1)
    shade = colorsys.hsv_to_rgb(dice.uniform(*_HUES[kind]) / 360 % 1, dice.uniform(0.55, 1), value)
    return clipped(*(255 * part for part in shade))


def _emblem(dice: Dice, emblem: str, height: float) -> Floats:
    match emblem:
        case "oval":
            oval = clutter.circle(32) * (dice.uniform(0.3, 0.38), height * dice.uniform(0.33, 0.42))
            return np.asarray(oval @ pose(degrees=dice.choice([0, dice.spread(35), -28]))[:2, :2])
        case "diamond":
            return np.asarray(clutter.circle(4) * (0.42, 0.4 * height))
        case "star":
            return clutter.star(dice.randint(5, 14), dice.uniform(0.6, 0.85)) * 0.42
        case "panel":
            return rounded_box(dice.uniform(0.5, 0.75), height * dice.uniform(0.45, 0.7), 0.08)
        case _:
            return clutter.circle(32) * dice.uniform(0.28, 0.42)


def face(dice: Dice, deck: Deck, kind: Kind, pixels: float) -> Pixels:
    ink = deck.inks.get(kind) or dice.dark()
    card = Card(deck.outline, pixels, deck.rim or ink)
    field = rounded_box(1 - 2 * deck.border, deck.height - 2 * deck.border, 0.05)
    card.fill(pose(), field, ink)
    if kind is Kind.FACE_DOWN and deck.back:
        deck.back(dice, deck, card)
    elif kind is Kind.FACE_DOWN:
        _back(dice, deck, card, field)
    elif kind is Kind.FOREIGN:
        _foreign(dice, deck, card)
    else:
        _suited(dice, deck, card, ink)
    if deck.shading:
        shade = 1 - deck.shading * dice.noise(card.height, card.width, pixels).clip(0, 1)
        card.pixels = (card.pixels * shade[..., None]).astype(np.uint8)
    return card.cut_out()


def _suited(dice: Dice, deck: Deck, card: Card, ink: Colour) -> None:
    if deck.emblem == "picture":
        for _ in range(14):
            tone = dice.near(ink, 45) if dice.chance(0.75) else dice.colour()
            place = pose(dice.spread(0.2), dice.spread(0.4), dice.uniform(0, 360))
            card.fill(
                place, clutter.circle(dice.choice([3, 4, 12])) * dice.uniform(0.04, 0.2), tone
            )
    elif deck.emblem != "none" and deck.filled:
        card.fill(pose(), deck.shape, deck.paper)
    elif deck.emblem != "none":
        card.stroke(pose(), deck.shape, deck.paper, 0.035)
    text = dice.choice("0123456789")
    body, rim = deck.numeral_inks
    if dice.chance(0.75):
        card.letter(pose(scale=deck.numeral), deck.font, text, body or ink, rim)
    else:  # an action card's sign
        sign = dice.choice(
            [clutter.box(0.2, 0.32), clutter.circle(3) * 0.2, clutter.circle() * 0.15]
        )
        for side in (-0.08, 0.08):
            card.fill(pose(side, -side, 20), sign, body or ink)
            card.stroke(pose(side, -side, 20), sign, rim or ink, 0.025)
    _indices(deck, card, text, deck.paper, rim)


def _indices(deck: Deck, card: Card, text: str, ink: Colour, rim: Colour | None) -> None:
    inset = 2 * deck.border
    places = clutter.box(0.76 - inset, deck.height - 0.3 - inset)
    for corner in deck.corners:
        x, y = places[corner]
        card.letter(pose(x, y, 180 * (y > 0), 0.2), deck.font, text, ink, rim)


def _foreign(dice: Dice, deck: Deck, card: Card) -> None:
    """A joker in several colours on black, or a card from a deck of pips on white."""
    if dice.chance(0.25):
        card.pixels[:] = deck.paper
        ink = dice.choice([dice.dark(), deck.inks[Kind.RED]])
        for _ in range(dice.randint(1, 9)):
            place = pose(dice.choice([-0.2, 0, 0.2]), dice.choice([-0.4, -0.15, 0.15, 0.4]))
            card.fill(place, clutter.circle(dice.choice([4, 12])) * 0.1, ink)
        return _indices(deck, card, dice.choice("AKQJ2357"), ink, None)
    card.fill(pose(), deck.shape, deck.paper)
    inks, style = dice.sample(list(deck.inks.values())[:4], 4), dice.randrange(5)
    wheel = clutter.circle(32) * 0.3 if len(deck.shape) != 32 else deck.shape * 0.92
    for n, ink in enumerate(inks):
        if style < 2:
            card.fill(pose(), np.vstack([wheel[np.arange(8 * n, 8 * n + 9) % 32], (0, 0)]), ink)
        elif style < 4:
            place = pose(degrees=90 * n + 30) @ pose(0.17, 0, -90 * n - 20)
            card.fill(place, clutter.box(0.2, 0.3), ink)
            card.stroke(place, clutter.box(0.2, 0.3), (20, 20, 20), 0.02)
    return _indices(deck, card, dice.choice(["+4", "0", "?"]), deck.paper, None)


def _back(dice: Dice, deck: Deck, card: Card, field: Floats) -> None:
    """A title on a dark ground, or a fine all-over pattern in any colour."""
    if dice.chance(0.7):
        card.fill(pose(), deck.shape, dice.choice([*deck.inks.values(), deck.inks[Kind.RED]]))
        title = "".join(dice.choices("ABEGKMNORSU", k=3))
        place = pose(0, 0, dice.choice([0, 90, dice.spread(70)]), dice.uniform(0.28, 0.4))
        return card.letter(place, deck.font, title, dice.colour((0, 1), (0.8, 1)), dice.dark())
    card.fill(pose(), field, dice.colour((0.4, 1), (0.2, 0.8)))
    step, corners = dice.uniform(0.1, 0.2), dice.choice([4, 8])
    for x in np.arange(-0.36, 0.4, step):
        for y in np.arange(0.14 - deck.height / 2, deck.height / 2 - 0.1, step):
            card.stroke(pose(x, y), clutter.circle(corners) * step / 2, deck.paper, 0.012)
    return None
