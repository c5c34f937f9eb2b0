"""Rendered training data: crops for the card reader, small scenes for the finder."""

from dataclasses import replace

import numpy as np

from models.training import landmarks
from models.training.hex import datasets as hexes
from models.training.iota import scenes
from models.training.iota.faces import BACK, WILD, random_deck
from models.training.render import clutter
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.shards import IGNORED
from models.training.thirteen import faces as other_faces
from models.training.thirteen import scenes as other_scenes
from scorecam.games.iota.cards import COLOURS, SHAPES
from scorecam.vision.geometry import Floats, Pixels, pose, project
from scorecam.vision.iota import crops
from scorecam.vision.iota.crops import Content
from scorecam.vision.thirteen.finder import Kind

CROP = np.dtype(
    [
        ("pixels", np.uint8, (crops.SIZE, crops.SIZE, 6)),
        ("content", np.int8),
        ("attributes", np.int8, 3),
    ]
)


def _any_grid(dice: Dice, side: int, share: float) -> list[scenes.Laid]:
    """Any cards in any places: the nets must know nothing of the rules."""
    cells = dice.sample(list(np.ndindex(side, side)), max(1, round(share * side**2)))
    names = dice.sample([*scenes.CARDS, WILD, WILD, BACK, BACK], dice.randint(8, 16))
    cards = scenes.lay_out(dice, {(x, y): names[n % len(names)] for n, (x, y) in enumerate(cells)})
    return [replace(card, covered=dice.chance(0.025)) for card in cards]


def _hidden_share(stage: Stage, frame: Floats) -> float:
    probes = np.vstack([clutter.circle(8) * radius for radius in (0.04, 0.1, 0.24)])
    x, y = project(frame, probes).round().astype(int).T
    inside = (x >= 0) & (x < stage.width) & (y >= 0) & (y < stage.height)
    return 1 - float((stage.cover[y[inside], x[inside]] == 0).sum()) / len(probes)


def finder_rows(seed: str) -> Floats:
    dice = Dice(seed)
    if dice.chance(0.04):
        return landmarks.scene_row(hexes.small_scene(dice).exposure.pixels, [])
    size = dice.log_uniform(13, 60)
    stage = landmarks.small_stage(dice, size, shift=size)
    if dice.chance(0.08):
        deck = other_faces.random_deck(dice, "train")
        kinds, arrangements = dice.choices(list(Kind)[1:], k=12), other_scenes.ARRANGEMENTS
        others = other_scenes.lay_out(dice, deck, kinds, arrangements, landmarks.SIDE / size / 2)
        return landmarks.scene_row(other_scenes.render(dice, deck, others, stage, 1).pixels, [])
    cards = _any_grid(dice, min(round(landmarks.SIDE / size), 10), dice.uniform(0.1, 0.65))
    cards += scenes.beside(dice, cards, [card.name for card in cards])
    pixels = scenes.render(dice, random_deck(dice, "train"), cards, stage, harshness=1)
    frames = [stage.view @ card.place for card in cards if card.name != BACK]
    marks = [(f, IGNORED if _hidden_share(stage, f) > 0.4 else 0) for f in frames]
    return landmarks.scene_row(pixels, marks)


def reader_rows(seed: str) -> Floats:
    dice = Dice(seed)
    cards = _any_grid(dice, 4, dice.uniform(0.6, 0.9))
    view = random_view(dice, dice.log_uniform(30, 105))
    seen = project(view, clutter.box(5, 5))
    width, height = np.ptp(seen, axis=0).astype(int)
    stage = Stage(pose(*-seen.min(0)) @ view, width, height)
    pixels = scenes.render(dice, random_deck(dice, "train"), cards, stage, dice.uniform(0.3, 1))
    rows = [_crop(dice, pixels, stage, card) for card in cards]
    bare = pose(dice.spread(2.4), dice.spread(2.4), dice.uniform(0, 360))
    if all(np.hypot(*(bare - card.place)[:2, 2]) > 0.45 for card in cards):
        rows.append(_crop(dice, pixels, stage, scenes.Laid(BACK, bare)))
    return np.array(rows, CROP)


def _crop(dice: Dice, pixels: Pixels, stage: Stage, card: scenes.Laid) -> tuple[object, ...]:
    frame, error = stage.view @ card.place, dice.choice([0.015, 0.03, 0.045])
    jitter = pose(
        dice.gauss(0, error), dice.gauss(0, error), dice.gauss(0, 4), dice.uniform(0.88, 1.14)
    )
    jitter[:2, :2] += dice.arrays.normal(0, 0.025, (2, 2))
    hidden, attributes = _hidden_share(stage, frame), [IGNORED] * 3
    content: int = {BACK: Content.NOTHING, WILD: Content.WILD}.get(card.name, Content.CARD)
    if content == Content.CARD:
        colour, shape, number = card.name[0], card.name[1], int(card.name[2])
        attributes = [[*COLOURS].index(colour), [*SHAPES].index(shape), number - 1]
    if hidden > 0.05:
        content = Content.COVERED if hidden > 0.25 and card.name != BACK else IGNORED
    return crops.cut(pixels, frame @ jitter), content, attributes
