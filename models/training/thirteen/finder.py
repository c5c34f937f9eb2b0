"""Trains the finder of 13's cards.

Its planes: corner heat, x and y offset, the vectors along the corner's short and long side,
and a logit for each `Kind`.
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting, landmarks
from models.training.hex import datasets as hexes
from models.training.iota import datasets as iota
from models.training.layers import Residual, conv, plane_head
from models.training.render.chance import Dice
from models.training.shards import IGNORED, Shards
from models.training.thirteen import scenes
from models.training.thirteen.faces import random_deck
from scorecam.vision.geometry import Floats, jacobian
from scorecam.vision.heatmaps import STRIDE, TYPICAL_SIZE
from scorecam.vision.thirteen.finder import MODEL, Kind

SCENES = 8_000
STEPS = 11_000
BATCH = 14
WINDOW = 160

_ODDS = (0, 20, 20, 20, 20, 6, 8, 6)


class CornerFinder(nn.Module):
    """A coarse branch sees whole cards, which tells a corner's long side from its short one."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv(3, 16, size=4, stride=2),
            conv(16, 32, size=4, stride=2),
            Residual(32),
            conv(32, 64, size=4, stride=2),
            Residual(64),
        )
        self.coarse = nn.Sequential(
            conv(64, 96, size=4, stride=2),
            Residual(96),
            Residual(96, reach=2),
            Residual(96),
            conv(96, 4 * 64, size=1),
            nn.PixelShuffle(2),
        )
        self.both = nn.Sequential(Residual(64), Residual(64), conv(64, 128, size=1))
        self.head = plane_head(128, 7 + len(Kind), heat_maps=1)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(images)
        return self.head(self.both(fine + self.coarse(fine))), fine


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, rows, f"thirteen{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = CornerFinder()
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "thirteen.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes", "features"], [2, 3], out / MODEL)


def rows(seed: str) -> Floats:
    dice = Dice(seed)
    if dice.chance(0.06):  # the other games' pieces are not cards
        other = dice.choice([hexes.finder_rows, iota.finder_rows])(seed)
        return landmarks.scene_row(other["pixels"][0], [])
    deck = random_deck(dice, "train")
    width = dice.uniform(32, 52) if dice.chance(0.7) else dice.log_uniform(18, 80)
    stage = landmarks.small_stage(dice, width, shift=0)
    reach = 0.5 * landmarks.SIDE / width
    kinds = dice.choices(list(Kind), _ODDS, k=min(round(reach**2 * dice.uniform(0.3, 1.8)) + 1, 32))
    if dice.chance(0.4):  # players sort their cards
        kinds.sort()
    cards = scenes.lay_out(dice, deck, kinds, dice.sample(scenes.ARRANGEMENTS, 3), reach)
    scene = scenes.render(dice, deck, cards, stage, dice.choice([0.5, 0.8, 1]))
    marks = [
        (frame, 0 if shown > 0.7 else IGNORED)
        for number, card in enumerate(cards, 1)
        for frame in scenes.corner_frames(deck, stage, card)
        if (shown := scenes.visibility(scene, number, frame)) > 0.35
    ]
    regions = np.array([Kind.TABLE, *(card.kind for card in cards)], np.uint8)[scene.owners]
    return landmarks.scene_row(scene.pixels, marks, regions)


def _wanted(window: landmarks.Window) -> Floats:
    sides = np.array([jacobian(frame).T.ravel() for frame in window.frames]).reshape(-1, 4)
    spreads = np.maximum(0.1 * np.hypot(sides[:, 0], sides[:, 1]), 2.8)
    return landmarks.targets(window, 1, spreads, sides / TYPICAL_SIZE, spared=2)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    images, wanted = landmarks.batch(windows, _wanted)
    with fitting.half_precision():
        planes = net(images)[0]
    planes = planes.float()
    heat, error = landmarks.errors(planes, wanted, heat_maps=1)
    middle = slice(STRIDE // 2, None, STRIDE)
    regions = torch.from_numpy(np.stack([w.regions[middle, middle] for w in windows])).long()
    surprise = functional.cross_entropy(planes[:, 7:], regions, reduction="none")
    return {
        "heat": 40 * heat,
        "offset": 0.3 * error[:2].sum(),
        "sides": 0.8 * error[2:].sum(),
        "kinds": (surprise * (1 + 12 * wanted[:, 0])).mean(),
    }
