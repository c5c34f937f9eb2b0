"""Trains the net that tells, at a card's corner, whether the edge of another shows beneath it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, halving
from models.training.render import things
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.shards import Shards
from models.training.thirteen import scenes
from models.training.thirteen.faces import random_deck
from models.training.thirteen.scenes import Laid
from scorecam.vision.cards import edges
from scorecam.vision.cards.finder import INSET
from scorecam.vision.geometry import Floats, jacobian, origin, pose

SCENES = 4_000
STEPS = 5_000
BATCH = 64

_CROP = np.dtype([("pixels", np.uint8, (edges.SIZE, edges.SIZE, 3)), ("stacked", np.bool_)])
_REACH = 1.5
_SLIVER = 0.012
"""The share of a crop in which a buried card must show. With less, the crop is left out."""


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, crop_rows, f"edges{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = nn.Sequential(
        halving(3, 16),
        halving(16, 32),
        Residual(32),
        halving(32, 48),
        Residual(48),
        halving(48, 32),
        nn.Flatten(),
        nn.Linear(32 * (edges.SIZE // 16) ** 2, 1),
    )
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "edges.pt")
    example = torch.zeros(2, 3, edges.SIZE, edges.SIZE)
    fitting.export(net, example, ["stacked"], [0], out / edges.MODEL)


def crop_rows(seed: str) -> Floats:
    dice = Dice(seed)
    deck, width = random_deck(dice, "train"), dice.log_uniform(45, 100)
    side = round((2 * _REACH + 1.6) * width)
    stage = Stage(pose(side / 2, side / 2) @ random_view(dice, width), side, side)
    ways = dice.sample(["apart", "apart", "apart", "block", "row", "column", "heap"], 3)
    tops = scenes.lay_out(dice, deck, dice.choices(scenes.SUITS, k=7), ways, _REACH)
    below = [card for top in tops if dice.chance(0.3) for card in scenes.stacked_under(dice, top)]
    if dice.chance(0.15):
        things.tint(dice, stage)
    scene = scenes.render(dice, deck, below + tops, stage, dice.choice([0.2, 0.4, 0.6]))
    buried = np.uint8(255) * ((scene.owners > 0) & (scene.owners <= len(below)))
    rows = []
    for corner in _corners(
        dice, scene, tops, len(below), partial(scenes.corner_frames, deck, stage)
    ):
        share = edges.cut(buried, corner)[4:-4, 4:-4].mean() / 255
        if not 0 < share < _SLIVER and np.abs(origin(corner) - side / 2).max() < side / 2 - 8:
            rows.append((edges.cut(scene.pixels, corner), share > 0))
    return np.array(rows, _CROP)


def _corners(
    dice: Dice,
    scene: scenes.Scene,
    cards: Sequence[Laid],
    buried: int,
    frames_of: Callable[[Laid], list[Floats]],
) -> Iterator[Floats]:
    """The frames of those that show, in card widths, and as inexact as the finder's."""
    for number, card in enumerate(cards, buried + 1):
        for frame in frames_of(card):
            if scenes.visibility(scene, number, frame) > 0.7:
                sides = jacobian(frame)
                lengths = np.hypot(*sides)
                sides *= lengths[0] / (1 - 2 * INSET) / lengths
                exact = np.vstack([np.column_stack([sides, origin(frame)]), (0, 0, 1)])
                x, y = dice.arrays.normal(0, 0.015, 2)
                yield exact @ pose(x, y, dice.gauss(0, 4), dice.uniform(0.88, 1.14))


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, BATCH)
    images = torch.from_numpy(edges.as_input(rows["pixels"][..., rng.permutation(3)]))
    images = images.transpose(2, 3) if rng.random() < 0.5 else images
    with fitting.half_precision():
        odds = net(images.contiguous(memory_format=torch.channels_last))
    wanted = torch.from_numpy(rows["stacked"].astype(np.float32))
    return {"stacked": functional.binary_cross_entropy_with_logits(odds[:, 0].float(), wanted)}
