"""Rendered training data: crops for the card reader, small scenes for the finder."""

from dataclasses import replace

import numpy as np

from models.training import landmarks
from models.training.iota import scenes
from models.training.iota.faces import BACK, WILD, random_deck
from models.training.render import clutter, mess, optics, strangers, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.render.things import Props
from models.training.shards import IGNORED
from models.training.square.layout import finders_error, hidden_share, in_view
from scorecam.games.iota.cards import COLOURS, SHAPES
from scorecam.games.iota.photos import crops
from scorecam.vision.geometry import SQUARE, Floats, Pixels, origin, pose, project
from scorecam.vision.grid.reader import Content

CROP = np.dtype(
    [
        ("pixels", np.uint8, (crops.SIZE, crops.SIZE, 3)),
        ("content", np.int8),
        ("attributes", np.int8, 3),
    ]
)


def any_grid(dice: Dice, side: int, share: float) -> list[scenes.Laid]:
    """Any cards in any places: the nets must know nothing of the rules."""
    cells = dice.sample(list(np.ndindex(side, side)), max(1, round(share * side**2)))
    names = dice.sample([*scenes.CARDS, WILD, WILD, BACK, BACK], dice.randint(8, 16))
    cards = scenes.lay_out(dice, {(x, y): names[n % len(names)] for n, (x, y) in enumerate(cells)})
    return [replace(card, covered=dice.chance(0.025)) for card in cards]


def finder_rows(seed: str) -> Floats:
    dice = Dice(seed)
    size = dice.log_uniform(17, 48)
    stage = landmarks.small_stage(dice, size, shift=size)
    cards = any_grid(dice, min(round(landmarks.SIDE / size), 9), dice.uniform(0.08, 0.55))
    centres = np.array([origin(card.place) for card in cards])
    strays = [scenes.stray(dice, cards, dice.choice(cards).name) for _ in range(dice.randrange(3))]
    cards += scenes.beside(dice, cards, [card.name for card in cards])
    props = _with_blots(dice, cards, mess.for_finder(dice, centres, scenes.CM, 0.62))
    deck, harshness = random_deck(dice, "train"), dice.choice([0.4, 0.7, 1])
    pixels = scenes.render(dice, deck, cards + strays, stage, harshness, props)
    faces = [card for card in cards + strays if card.name != BACK]
    marks = [(stage.view @ c.place, 0 if in_view(stage, c, strays) else IGNORED) for c in faces]
    frames = [[stage.view @ card.place for card in some] for some in (faces, strays)]
    return landmarks.scene_row(pixels, stage, marks, landmarks.regions(stage, SQUARE, *frames))


def _with_blots(dice: Dice, cards: list[scenes.Laid], props: Props) -> Props:
    """A flash's reflection or a coin on some cards' middles, which leaves at most their rims."""

    def above(stage: Stage) -> None:
        for card in dice.sample(cards, min(dice.choice([0, 0, 1, 2, 3]), len(cards))):
            place = card.place @ pose(dice.gauss(0, 0.05), dice.gauss(0, 0.05))
            if dice.chance(0.65):
                things.glint(dice, stage, place, dice.uniform(0.28, 0.62))
            else:
                things.crumb(dice, stage, place, dice.uniform(0.25, 0.48))
        props.above(stage)

    return Props(props.beneath, above)


def reader_rows(seed: str) -> Floats:
    dice = Dice(seed)
    view = random_view(dice, dice.log_uniform(32, 120))
    seen = project(view, clutter.box(4.7, 4.7))
    width, height = np.ptp(seen, axis=0).astype(int)
    stage = Stage(pose(*-seen.min(0)) @ view, width, height)
    stage.needs_colour = True
    if dice.chance(0.08):
        return _strangers(dice, stage)
    cards = any_grid(dice, 4, dice.uniform(0.7, 0.95))
    deck, props = random_deck(dice, "train"), specks(dice, cards)
    pixels = scenes.render(dice, deck, cards, stage, dice.uniform(0.25, 0.9), props)
    rows = [_crop(dice, pixels, stage, card) for card in cards]
    bare = pose(dice.spread(2.2), dice.spread(2.2), dice.uniform(0, 360))
    if all(np.hypot(*(bare - card.place)[:2, 2]) > 0.45 for card in cards):
        rows.append(_crop(dice, pixels, stage, scenes.Laid(BACK, bare)))
    return np.array(rows, CROP)


def _strangers(dice: Dice, stage: Stage) -> Floats:
    """Other games' square tiles, and their surroundings as a card's border would be."""
    clutter.spread_cloth(dice, stage)
    size = dice.choice([1, 0.62])
    places = strangers.squares(dice, stage, pose(scale=size))
    pixels = optics.photograph(dice, stage, 0.5).pixels
    near = [place @ pose(scale=1 / size) for place in places if np.abs(origin(place)).max() < 2]
    return np.array([_crop(dice, pixels, stage, scenes.Laid(BACK, p)) for p in near[:14]], CROP)


def specks(dice: Dice, cards: list[scenes.Laid]) -> Props:
    """Crumbs, glints and fingertips, most of them among the marks that give the number."""

    def above(stage: Stage) -> None:
        if dice.chance(0.15):
            things.tint(dice, stage)
        for card in dice.sample(cards, dice.randint(0, 4)):
            reach = dice.choice([0.1, 0.1, 0.4])
            place = card.place @ pose(dice.spread(reach), dice.spread(reach), dice.uniform(0, 360))
            mess.speck(dice, stage, place, scenes.CM, dice.log_uniform(0.025, 0.2))

    return Props(above=above)


def _crop(dice: Dice, pixels: Pixels, stage: Stage, card: scenes.Laid) -> tuple[object, ...]:
    frame, error = stage.view @ card.place, dice.choice([0.012, 0.02, 0.035])
    jitter = finders_error(dice, error)
    hidden, attributes = hidden_share(stage, frame), [IGNORED] * 3
    special = {BACK: Content.NOTHING, WILD: Content.WILD}
    content: int = special.get(card.name, Content.PIECE)
    if content == Content.PIECE:
        colour, shape, number = card.name[0], card.name[1], int(card.name[2])
        attributes = [[*COLOURS].index(colour), [*SHAPES].index(shape), number - 1]
    if hidden > 0.4 and card.name != BACK:
        content = Content.COVERED if hidden > 0.55 else IGNORED
    return crops.cut(pixels, frame @ jitter), content, attributes
