"""Trains the net that finds cards' backs, and slips of paper of a card's size."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks
from models.training.layers import Residual, halving, plane_head
from models.training.render import clutter, mess, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import Props
from models.training.shards import Shards
from models.training.thirteen import scenes
from models.training.thirteen.backs import any_back
from models.training.thirteen.faces import random_deck
from models.training.thirteen.scenes import Laid
from scorecam.core.tags import Tag
from scorecam.report import tags
from scorecam.vision.cards.faceless import CARD_PIXELS, MODEL, Surface
from scorecam.vision.cards.finder import ASPECT, Kind
from scorecam.vision.geometry import Floats, Pixels, origin, pose
from scorecam.vision.heatmaps import as_input

SCENES = 4_500
STEPS = 12_000
BATCH = 12
WINDOW = 128

_ODDS = {**dict.fromkeys(scenes.SUITS, 16), Kind.PURPLE: 3, Kind.FOREIGN: 9, Kind.FACE_DOWN: 18}
_REACH = 4.5
"""Of the cards, in their widths. Beyond it the bare table shows."""


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, scene_rows, f"faceless{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = nn.Sequential(
        halving(3, 16),
        halving(16, 32),
        Residual(32),
        halving(32, 48),
        *(Residual(48, reach) for reach in (1, 2, 3, 1)),
        plane_head(48, len(Surface), heat_maps=0),
    )
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "faceless.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes"], [2, 3], out / MODEL)
    fitting.halve(out / MODEL)


def scene_rows(seed: str) -> Floats:
    dice = Dice(seed)
    deck = replace(random_deck(dice, "train"), back=any_back if dice.chance(0.8) else None)
    stage = landmarks.small_stage(dice, CARD_PIXELS * dice.log_uniform(0.85, 1.2), shift=0)
    stage.needs_colour = True
    kinds = dice.choices(list(_ODDS), list(_ODDS.values()), k=dice.randint(10, 36))
    ways = dice.sample([*scenes.ARRANGEMENTS, "fan", "hand"], 3)
    cards = scenes.lay_out(dice, deck, kinds, ways, _REACH)
    paper = Stage(stage.view, stage.width, stage.height)
    props = _props(dice, cards, paper)
    scene = scenes.render(dice, deck, cards, stage, dice.choice([0.2, 0.4, 0.6]), props)
    backs = [number for number, card in enumerate(cards, 1) if card.kind is Kind.FACE_DOWN]
    labels = np.where(paper.cover, Surface.PAPER, np.isin(scene.owners, backs) * Surface.BACK)
    return landmarks.scene_row(scene.pixels, stage, regions=labels.astype(np.uint8))


def _props(dice: Dice, cards: Sequence[Laid], paper: Stage) -> Props:
    """The slips are also drawn on `paper`, as its cover. Name tags are there to be passed over."""
    centres = np.array([origin(card.place) for card in cards])

    def anywhere() -> Floats:
        return pose(dice.spread(_REACH), dice.spread(_REACH), dice.uniform(0, 360))

    def beneath(stage: Stage) -> None:
        if dice.chance(0.2):
            things.slab(dice, stage, anywhere(), dice.uniform(1.5, 3), hides=False)
        if dice.chance(0.4):
            _tag(dice, stage, anywhere())

    def above(stage: Stage) -> None:
        if dice.chance(0.15):
            things.tint(dice, stage)
        if dice.chance(0.2):
            place = things.outward(dice, dice.choice(list(centres)), centres)
            mess.speck(dice, stage, place, scenes.CM, dice.uniform(0.05, 0.3))
        for _ in range(dice.choice([0, 1, 2])):
            _slip(dice, stage, dice.choice([anywhere(), dice.choice(cards).place]), paper)

    return Props(beneath, above)


def _slip(dice: Dice, stage: Stage, place: Floats, paper: Stage) -> None:
    """Too small for the net that finds covers, but large enough to hide a card."""
    outline = clutter.box(1, ASPECT * dice.uniform(0.9, 1.15)) * dice.uniform(1.05, 1.65)
    colour = dice.pale() if dice.chance(0.8) else dice.colour((0.1, 0.6), (0.6, 1))
    things.mould(dice, stage, place, [outline], colour)
    for _ in range(dice.choice([0, 0, 1, 3])):
        clutter.write(dice, stage, place @ pose(0, dice.spread(0.5)), 0.9)
    paper.fill(place, outline, colour, hides=True)


def _tag(dice: Dice, stage: Stage, place: Floats) -> None:
    """Some lack their code, as they do once the pipeline has blanked it."""
    picture = _printed(dice.choice(["Anna", "Jo", "Maximilian Mayer", "Lena Roth"])).copy()
    if dice.chance(0.3):
        picture[2 : round(0.8 * len(picture)), 2:-2] = 255
    inked = (dice.uniform(10, 55) + picture * dice.uniform(0.65, 0.78)).astype(np.uint8)
    span = tags.WIDTH / 10 * scenes.CM * dice.uniform(0.85, 1.15)
    stage.lay(place, cv2.cvtColor(inked, cv2.COLOR_RGB2RGBA), span)


@cache
def _printed(name: str) -> Pixels:
    return cv2.resize(tags.picture(Tag(name)), None, fx=0.1, fy=0.1, interpolation=cv2.INTER_AREA)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    recoloured = [as_input(window.pixels)[:, rng.permutation(3)] for window in windows]
    images = torch.from_numpy(np.concatenate(recoloured))
    with fitting.half_precision():
        planes = net(images.contiguous(memory_format=torch.channels_last))
    return {"surfaces": landmarks.surprise(planes.float(), windows, {}).mean()}
