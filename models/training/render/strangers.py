"""Other games' pieces, which look like ours and must not be taken for them."""

import string
from collections.abc import Callable

import cv2
import numpy as np

from models.training.render import clutter, glyphs, optics, printing, scenery
from models.training.render.chance import Colour, Dice, rgb
from models.training.render.printing import Card, rounded_box
from models.training.render.stage import Stage, random_view
from scorecam.core.hexgrid import hexagon
from scorecam.vision.geometry import HEXAGON, Floats, Pixels, pose

_BRIGHT = ("e02020", "f08020", "f0d820", "30a040", "2060c0", "8040a0", "f4f4f4")


def _font(dice: Dice) -> str:
    return dice.choice(dice.choice(glyphs.families("train")))


def _emblem(dice: Dice) -> Floats:
    """About one unit across."""
    plus = np.array([(3, 1), (1, 1), (1, 3), (-1, 3), (-1, 1), (-3, 1)]) / 6
    shapes = [clutter.circle(n) / 2 for n in (3, 4, 6, 20)]
    shapes += [clutter.star(n, 0.5) / 2 for n in (4, 5, 8)]
    return dice.choice([*shapes, clutter.box(0.85, 0.85), np.vstack([plus, -plus])])


def _paste(card: Card, place: Floats, pixels: Pixels, span: float) -> None:
    card.lay(place, cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), span)


def _resolution(stage: Stage) -> float:
    return min(max(stage.unit, 24), 160)


def honeycomb(dice: Dice, stage: Stage, place: Floats) -> list[Floats]:
    """Hexagons of terrain, with tokens, paths or nothing on them."""
    inks = [dice.colour((0.2, 1), (0.3, 1)) for _ in range(dice.randint(1, 6))]
    rim, inset = dice.choice([dice.near(rgb("e0c070"), 20), dice.colour()]), dice.uniform(0.8, 1)
    style, font, sprites = dice.choice(["tokens", "tokens", "bare", "paths"]), _font(dice), []
    for ink in inks:
        tile = Card(HEXAGON / 1.155, _resolution(stage), rim)
        _paste(tile, pose(), scenery.terrain(dice, ink, 40), 1)
        tile.stroke(pose(), HEXAGON / 1.155, rim, 1.02 - inset)
        for turn in range(3 * (style == "paths")):
            bend = clutter.circle(24)[8:17] * 0.25 + (0.5, 0)
            tile.stroke(pose(degrees=120 * turn), bend, dice.colour(), 0.09, closed=False)
        sprites.append(tile.cut_out())
    radius = dice.choice([2, 2, 3])
    if dice.chance(0.6):
        stage.fill(place @ pose(degrees=30), HEXAGON * (2 * radius + 1.8), dice.colour())
    places = [place @ pose(*cell.centre) for cell in hexagon(radius)]
    for at in places:
        stage.lay(at @ pose(degrees=60 * dice.randrange(6)), dice.choice(sprites), 1.22)
        if style == "tokens":
            token = Card(clutter.circle() / 2, 24, dice.near((235, 220, 180), 8))
            token.letter(pose(scale=0.45), font, str(dice.randint(2, 12)), dice.dark())
            askew = pose(dice.spread(0.08), dice.spread(0.08), dice.uniform(0, 360))
            stage.lay(at @ askew, token.cut_out(), 0.36)
    return places


def squares(dice: Dice, stage: Stage, place: Floats) -> list[Floats]:
    """Tiles, keys, stickers or dice in rows and columns, some on a squared board."""
    style = dice.choice(["shapes", "shapes", "shapes", "letters", "stickers", "mosaic", "pips"])
    ground = dice.dark() if dice.chance(0.7 if style == "shapes" else 0.3) else dice.pale()
    stage.like_qwirkle |= style == "shapes" and max(ground) < 128
    side, font, pitch = dice.randint(3, 9), _font(dice), dice.uniform(1, 1.25)
    sprites = [_square(dice, style, ground, font, _resolution(stage)) for _ in range(7)]
    cells = [place @ pose(*(np.array(at) - side / 2) * pitch) for at in np.ndindex(side, side)]
    if dice.chance(0.55):
        paper, ink = dice.choice([dice.pale(), dice.pale(), dice.dark()]), dice.colour()
        stage.fill(place @ pose(-pitch / 2, -pitch / 2), clutter.box(side, side) * 1.3, paper)
        for at in cells:
            stage.stroke(at, clutter.box(pitch, pitch), ink, 0.03)
            if dice.chance(0.15):
                clutter.write(dice, stage, at, 1)
    share = 1 if style in ("stickers", "mosaic") else dice.uniform(0.15, 0.8)
    places = dice.sample(cells, round(share * len(cells)))
    for at in places:
        stage.lay(at @ pose(degrees=dice.gauss(0, 2)), dice.choice(sprites), printing.MARGIN)
    return places


def _square(dice: Dice, style: str, ground: Colour, font: str, pixels: float) -> Pixels:
    tile = Card(rounded_box(1, 1, dice.uniform(0.02, 0.12)), pixels, ground)
    ink = dice.near(rgb(dice.choice(_BRIGHT)), 15)
    if style == "shapes":
        tile.fill(pose(scale=dice.uniform(0.6, 0.85)), _emblem(dice), ink)
    elif style == "letters":
        letter = dice.choice(string.ascii_uppercase + string.digits)
        tile.letter(pose(scale=0.5), font, letter, dice.choice([ink, dice.dark(), dice.pale()]))
    elif style == "stickers":
        tile.fill(pose(), rounded_box(0.86, 0.86, 0.12), ink)
    elif style == "pips":
        for x, y in dice.sample(list(np.ndindex(3, 3)), dice.randint(1, 6)):
            tile.fill(pose(0.27 * (x - 1), 0.27 * (y - 1)), clutter.circle(12) * 0.09, ink)
    else:
        tile.pixels[:] = dice.choice([ink, dice.pale()])
        for reach in (0.45, 0.25, 0):
            shape, colour = _emblem(dice) * dice.uniform(0.2, 0.5), dice.colour()
            for degrees in range(45 * dice.randrange(2), 360, 90):
                tile.fill(pose(degrees=degrees) @ pose(reach), shape, colour)
    return tile.cut_out()


def cards(dice: Dice, stage: Stage, place: Floats) -> list[Floats]:
    """Cards of pips, of shapes, or of pictures and text, in rows or in a fan."""
    style = dice.choice(["pips", "shapes", "trading", "trading", "photo"])
    height, font = dice.uniform(1.35, 1.6), _font(dice)
    outline, rim = rounded_box(1, height, 0.06), dice.choice([dice.dark()] * 2 + [dice.pale()])
    sprites = [_card(dice, style, outline, rim, font, _resolution(stage)) for _ in range(4)]
    across, gap = dice.randint(1, 4), dice.uniform(1.03, 1.5)
    places = [
        place @ pose(gap * (n % across - across / 2 + 0.5), gap * height * (n // across - 0.7))
        for n in range(dice.randint(1, 9))
    ]
    if dice.chance(0.35):
        places = [place @ pose(0, 2, 13 * n) @ pose(0, -2) for n in range(-2, dice.randint(0, 3))]
    for at in places:
        printing.deal(dice, stage, at @ pose(degrees=dice.spread(6)), outline, dice.choice(sprites))
    return places


def _card(dice: Dice, style: str, outline: Floats, rim: Colour, font: str, pixels: float) -> Pixels:
    height = float(np.ptp(outline[:, 1]))
    plain = style in ("pips", "shapes")
    card = Card(outline, pixels, dice.colour((0, 0.22), (0.8, 1)) if plain else rim)
    if style == "pips":
        ink, pip = dice.choice([dice.dark(), dice.near((210, 30, 45), 15)]), _emblem(dice) * 0.23
        for x, y in dice.sample(list(np.ndindex(3, 4)), dice.randint(1, 10)):
            card.fill(pose(0.22 * (x - 1), 0.3 * (y - 1.5)), pip, ink)
        for degrees in (0, 180):
            corner = pose(degrees=degrees) @ pose(-0.39, 0.16 - height / 2, scale=0.16)
            card.letter(corner, font, dice.choice("AKQJ23456789"), ink)
    elif style == "shapes":
        ink, count = dice.near(rgb(dice.choice(_BRIGHT[:6])), 20), dice.randint(1, 3)
        shape, solid = _emblem(dice) * (0.7, 0.33), dice.chance(0.5)
        for y in 0.4 * (np.arange(count) - (count - 1) / 2):
            card.fill(pose(0, y), shape, ink) if solid else card.stroke(
                pose(0, y), shape, ink, 0.03
            )
    elif style == "photo":
        _paste(card, pose(), scenery.picture(dice, 48, round(48 * height)), dice.uniform(0.85, 1.1))
    else:
        frame = dice.colour((0.1, 0.8), (0.35, 0.95))
        card.fill(pose(), clutter.box(0.9, height - 0.1), frame)
        _paste(card, pose(0, -0.18 * height), scenery.picture(dice, 48, 36), 0.82)
        paper = tuple(round(0.3 * part + 160) for part in frame)
        for y, depth in ((-0.43, 0.08), (0.1, 0.07), (0.29, 0.38)):
            card.fill(pose(0, y * height), clutter.box(0.82, depth), (paper[0], paper[1], paper[2]))
        for y in (-0.43, 0.1, *np.arange(0.19, dice.uniform(0.25, 0.42), 0.04)):
            line = [(-0.37, y * height), (dice.uniform(0, 0.37), y * height)]
            card.stroke(pose(), line, dice.colour((0, 0.2), (0.1, 0.5)), 0.015, closed=False)
    return card.cut_out()


def cover(dice: Dice, stage: Stage, place: Floats) -> list[Floats]:
    """A box or a book: a picture or a pattern, and a loud title."""
    size, font = dice.log_uniform(1.5, 7), _font(dice)
    outline = clutter.box(1, dice.uniform(0.6, 1.5))
    box = Card(outline, min(size * _resolution(stage), 150), dice.colour())
    if dice.chance(0.5):
        _paste(box, pose(), scenery.picture(dice, 64, 96), dice.uniform(0.8, 1.1))
    for _ in range(dice.randint(0, 4)):
        at = pose(dice.spread(0.4), dice.spread(0.4), scale=dice.uniform(0.1, 0.6))
        box.fill(at, _emblem(dice), dice.choice([dice.colour(), dice.pale()]))
    ink, rim, y = dice.colour(), dice.choice([dice.pale(), dice.dark(), None]), dice.spread(0.2)
    count, boxed = dice.randint(3, 6), dice.chance(0.3)
    for n, letter in enumerate(dice.choices(string.ascii_uppercase, k=count)):
        at = pose(0.8 * (n + 0.5) / count - 0.4, y, scale=0.8 / count)
        if boxed:
            box.fill(at, clutter.box(0.9, 1.4), dice.pale())
        box.letter(at, font, letter, ink, rim)
    clutter.write(dice, box, pose(0, y + 0.22), 0.8)
    stage.lay(place, box.cut_out(), size)
    return [place]


GAMES: tuple[Callable[[Dice, Stage, Floats], list[Floats]], ...] = (
    honeycomb,
    squares,
    squares,
    cards,
    cards,
    cover,
)
"""Each lays pieces about one unit across around the origin of a place, and says where."""


def anything(dice: Dice, stage: Stage) -> None:
    """Fills the picture with none of our games."""
    clutter.spread_cloth(dice, stage)
    scenic = dice.chance(0.45)
    if scenic:
        stage.pixels = scenery.picture(dice, stage.width, stage.height)
    reach = 0.5 * min(stage.width, stage.height) / stage.unit
    for _ in range(dice.randint(0, 3)):
        place = pose(dice.spread(reach), dice.spread(reach), dice.uniform(0, 360))
        clutter.drop_object(dice, stage, place, dice.log_uniform(0.6, 5), kinds=clutter.NO_CARDS)
    if not scenic or dice.chance(0.5):
        dice.choice(GAMES)(dice, stage, pose(dice.spread(reach / 3), dice.spread(reach / 3)))


def random_photo(seed: str, long_side: int, *, like_qwirkle: bool = True) -> Pixels:
    """Without `like_qwirkle`, a picture of tiles that could be Qwirkle's is made again."""
    dice, width, height = Dice(seed), long_side, long_side * 3 // 4
    view = random_view(dice, height / dice.log_uniform(3, 22))
    stage = Stage(pose(width / 2, height / 2) @ view, width, height)
    anything(dice, stage)
    if stage.like_qwirkle and not like_qwirkle:
        return random_photo(f"{seed}+", long_side, like_qwirkle=False)
    return optics.photograph(dice, stage, 0.4).pixels
