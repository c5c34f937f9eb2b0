"""Trains the net that finds things under which a card could lie: hands, paper, boxes, glasses."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting, landmarks, layers
from models.training.iota import datasets as iota_data
from models.training.iota import faces as iota_faces
from models.training.iota import scenes as iota_scenes
from models.training.render import mess, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import Props
from models.training.shards import Shards
from models.training.thirteen import faces as thirteen_faces
from models.training.thirteen import scenes as thirteen_scenes
from scorecam.vision import covers
from scorecam.vision.geometry import Floats, origin, pose
from scorecam.vision.heatmaps import STRIDE, as_input

SCENES = 24_000
STEPS = 32_000
BATCH = 12
WINDOW = 160


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, scene_rows, f"covers{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = layers.Finder(1, heat_maps=1)
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "covers.pt")
    landmarks.export(net, out / covers.MODEL)
    fitting.halve(out / covers.MODEL)


def scene_rows(seed: str) -> Floats:
    dice = Dice(seed)
    size = covers.CARD_PIXELS * dice.log_uniform(0.75, 1.35)
    stage, harshness = landmarks.small_stage(dice, size, size), dice.choice([0.3, 0.5, 0.8])
    if dice.chance(0.55):
        grid = iota_data.any_grid(dice, dice.randint(3, 9), dice.uniform(0.25, 0.6))
        props = _props(dice, [origin(card.place) for card in grid], iota_scenes.CM, 0.62)
        deck = iota_faces.random_deck(dice, "train")
        pixels = iota_scenes.render(dice, deck, grid, stage, harshness, props)
    else:
        pack = thirteen_faces.random_deck(dice, "train")
        kinds = dice.choices(thirteen_scenes.SUITS, k=dice.randint(4, 18))
        ways = dice.sample([*thirteen_scenes.ARRANGEMENTS, "hand"], 3)
        cards = thirteen_scenes.lay_out(dice, pack, kinds, ways, dice.uniform(2.5, 5))
        props = _props(dice, [origin(card.place) for card in cards], thirteen_scenes.CM, 0.9)
        pixels = thirteen_scenes.render(dice, pack, cards, stage, harshness, props).pixels
    return landmarks.scene_row(pixels, stage, regions=(stage.cover > 0).astype(np.uint8))


def _props(dice: Dice, points: list[Floats], cm: float, radius: float) -> Props:
    """A sheet or a box that cards lie on hides none. Any other thing may."""
    centres = np.array(points)

    def beneath(stage: Stage) -> None:
        if dice.chance(0.25):
            x, y = dice.choice(points)
            size = radius * dice.uniform(1.5, 4)
            things.slab(dice, stage, pose(x, y, dice.uniform(0, 360)), size, hides=False)

    def above(stage: Stage) -> None:
        if dice.chance(0.15):
            things.tint(dice, stage)
        for _ in range(dice.choice([0, 1, 2, 2, 3])):
            heading = pose(degrees=dice.uniform(0, 360))[:2, 0]
            at = centres[(centres @ heading).argmax()] + heading * radius * dice.uniform(0, 3)
            place = things.outward(dice, at, centres)
            things.blanket(dice, stage, place, radius * dice.uniform(0.9, 1.7), cm)
        if dice.chance(0.2):
            place = things.outward(dice, dice.choice(points), centres)
            mess.speck(dice, stage, place, cm, dice.uniform(0.04, 0.18))

    return Props(beneath, above)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    images = torch.from_numpy(np.concatenate([as_input(w.pixels) for w in windows]))
    with fitting.half_precision():
        planes = net(images.contiguous(memory_format=torch.channels_last))[0]
    covered = torch.from_numpy(np.stack([w.regions for w in windows])[:, None]).float()
    wanted = functional.avg_pool2d(covered, STRIDE)
    return {"covered": functional.binary_cross_entropy_with_logits(planes.float(), wanted)}
