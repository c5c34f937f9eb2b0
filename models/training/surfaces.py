"""Trains the net that maps cards' faces and backs, and the things under which a card could lie."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks, layers
from models.training.iota import datasets as iota_data
from models.training.iota import faces as iota_faces
from models.training.iota import scenes as iota_scenes
from models.training.render import clutter, mess, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import Props
from models.training.shards import Shards
from models.training.thirteen import faces as card_faces
from models.training.thirteen import scenes as card_scenes
from models.training.thirteen.backs import any_back
from scorecam.core.tags import Tag
from scorecam.report import tags
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import Floats, Pixels, origin, pose
from scorecam.vision.heatmaps import as_input
from scorecam.vision.surfaces import MODEL, PLAYING_CARD_PIXELS, SQUARE_CARD_PIXELS, Surface

SCENES = 14_000
STEPS = 27_000
BATCH = 12
WINDOW = 160

_ODDS = {
    **dict.fromkeys(card_scenes.SUITS, 16),
    Kind.PURPLE: 3,
    Kind.FOREIGN: 8,
    Kind.FACE_DOWN: 26,
}
_RARE = {int(Surface.BACK): 2.0}
"""Backs cover few places, so these count for more in the loss."""


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, scene_rows, f"surfaces{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = layers.Finder(len(Surface), heat_maps=0, deep=True)
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "surfaces.pt")
    landmarks.export(net, out / MODEL)


def scene_rows(seed: str) -> Floats:
    dice = Dice(seed)
    kinds = [(_grid, SQUARE_CARD_PIXELS), (_hand, PLAYING_CARD_PIXELS)]
    ((scene, card_pixels),) = dice.choices(kinds, [2, 3])
    size = card_pixels * dice.log_uniform(0.8, 1.25)
    stage = landmarks.small_stage(dice, size, shift=size)
    stage.needs_colour = True
    pixels, labels = scene(dice, stage, dice.choice([0.3, 0.6, 0.9]))
    labels[stage.cover > 0] = Surface.COVER
    return landmarks.scene_row(pixels, stage, regions=labels)


def _grid(dice: Dice, stage: Stage, harshness: float) -> tuple[Pixels, Pixels]:
    cards = iota_data.any_grid(dice, dice.randint(4, 8), dice.uniform(0.2, 0.55))
    deck, places = iota_faces.random_deck(dice, "train"), [card.place for card in cards]
    cards += iota_scenes.beside(dice, cards, [card.name for card in cards])
    props = _props(dice, places, 1, iota_scenes.CM, lambda stage: None)
    pixels = iota_scenes.render(dice, deck, cards, stage, harshness, props)
    labels = np.zeros_like(stage.cover)
    for card in cards:
        if stage.in_front(card.place, deck.outline):
            surface = Surface.BACK if card.name == iota_faces.BACK else Surface.FACE
            cv2.fillPoly(labels, [stage.fixed(card.place, deck.outline)], (surface,), shift=4)
    return pixels, labels


def _hand(dice: Dice, stage: Stage, harshness: float) -> tuple[Pixels, Pixels]:
    back = any_back if dice.chance(0.85) else None
    deck = replace(card_faces.random_deck(dice, "train"), back=back)
    kinds = dice.choices(list(_ODDS), list(_ODDS.values()), k=dice.randint(10, 28))
    ways = dice.sample([*card_scenes.ARRANGEMENTS, "fan", "hand", "tight"], 3)
    cards = card_scenes.lay_out(dice, deck, kinds, ways, dice.uniform(2.2, 3.4))
    places = [card.place for card in cards]
    props = _props(dice, places, deck.height, card_scenes.CM, partial(_tag, dice))
    scene = card_scenes.render(dice, deck, cards, stage, harshness, props)
    surfaces = np.zeros(256, np.uint8)
    surfaces[1 : len(cards) + 1] = [
        Surface.BACK if card.kind is Kind.FACE_DOWN else Surface.FACE for card in cards
    ]
    return scene.pixels, surfaces[scene.owners]


def _props(
    dice: Dice, places: Sequence[Floats], height: float, cm: float, first: Callable[[Stage], None]
) -> Props:
    """A sheet or a box that cards lie on hides none. Any other thing may."""
    centres, radius = np.array(list(map(origin, places))), 0.62 * height

    def outermost() -> tuple[Floats, Floats]:
        heading = pose(degrees=dice.uniform(0, 360))[:2, 0]
        return places[(centres @ heading).argmax()], heading

    def beneath(stage: Stage) -> None:
        if dice.chance(0.2):
            place = dice.choice(places) @ pose(degrees=dice.uniform(0, 360))
            things.slab(dice, stage, place, radius * dice.uniform(1.5, 4), hides=False)
        first(stage)

    def above(stage: Stage) -> None:
        if dice.chance(0.15):
            things.tint(dice, stage)
        for _ in range(dice.choice([0, 1, 1, 2])):
            place, heading = outermost()
            at = origin(place) + heading * radius * dice.choice([0, dice.uniform(0, 3)])
            place = things.outward(dice, at, centres)
            things.blanket(dice, stage, place, radius * dice.uniform(0.9, 1.7), cm)
        for _ in range(dice.choice([0, 1, 2, 3])):
            _slip(dice, stage, outermost()[0] @ pose(degrees=dice.spread(6)), height)
        for _ in range(dice.choice([0, 0, 1, 2])):
            blot, most = dice.choice([(things.glint, 0.62), (things.crumb, 0.48)])
            blot(dice, stage, dice.choice(places), dice.uniform(0.28, most))
        if dice.chance(0.3):
            place = things.outward(dice, origin(outermost()[0]), centres)
            mess.speck(dice, stage, place, cm, dice.uniform(0.04, 0.18))

    return Props(beneath, above)


def _slip(dice: Dice, stage: Stage, place: Floats, height: float) -> None:
    """Paper that is just large enough to hide a card."""
    outline = clutter.box(1, height * dice.uniform(0.95, 1.1)) * dice.uniform(1.05, 1.65)
    colour = dice.pale() if dice.chance(0.8) else dice.colour((0.1, 0.6), (0.6, 1))
    things.mould(dice, stage, place, [outline], colour)
    for _ in range(dice.choice([0, 0, 0, 1, 3])):
        clutter.write(dice, stage, place @ pose(0, dice.spread(0.3 * height)), 0.9)


def _tag(dice: Dice, stage: Stage) -> None:
    """Name tags lie among 13's cards, and count as table. The pipeline blanks some codes."""
    if dice.chance(0.6):
        return
    picture = _printed(dice.choice(["Anna", "Jo", "Maximilian Mayer", "Lena Roth"])).copy()
    if dice.chance(0.3):
        picture[2 : round(0.8 * len(picture)), 2:-2] = 255
    inked = (dice.uniform(10, 55) + picture * dice.uniform(0.65, 0.78)).astype(np.uint8)
    span = tags.WIDTH / 10 * card_scenes.CM * dice.uniform(0.85, 1.15)
    place = pose(dice.spread(4.5), dice.spread(4.5), dice.uniform(0, 360))
    stage.lay(place, cv2.cvtColor(inked, cv2.COLOR_RGB2RGBA), span)


@cache
def _printed(name: str) -> Pixels:
    return cv2.resize(tags.picture(Tag(name)), None, fx=0.1, fy=0.1, interpolation=cv2.INTER_AREA)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    images = np.concatenate([as_input(window.pixels) for window in windows])
    # Half keep their colours, since skin is known by its own.
    images[::2] = images[::2, rng.permutation(3)]
    with fitting.half_precision():
        planes = net(fitting.images(images))[0]
    return {"surfaces": landmarks.surprise(planes.float(), windows, _RARE).mean()}
