"""Trains the net on strips. It also learns where along each one a buried piece shows."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, halving
from models.training.render.chance import Dice
from models.training.sampling import HardRows
from models.training.shards import Shards
from models.training.stacks import scenes
from scorecam.vision import inference, stacks
from scorecam.vision.geometry import Floats, Pixels

SCENES = 22_000
STEPS = 28_000
BATCH = 64

_STRIDE = 8
_SCENES = {scenes.hex_tiles: (7, 6), scenes.square_cards: (3, 4), scenes.playing_cards: (10, 2)}
"""How often each kind of scene comes up, and in how many ways its pieces can be turned."""
_UNSTACKED_SHARE = 0.7
"""So many of the other strips are kept, since they are the large majority."""

STRIP = np.dtype(
    [
        ("pixels", np.uint8, (stacks.ACROSS, stacks.ALONG, 3)),
        ("stacked", np.bool_),
        ("rims", np.bool_, stacks.ALONG // _STRIDE),
        ("turns", np.int8),
    ]
)


class StackNet(nn.Module):
    """A strip to the logit of a stack, and to that of a buried piece's rim at each stretch."""

    WIDTH = 64

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            halving(3, 16),
            halving(16, 32),
            Residual(32),
            halving(32, 48),
            self._layer(48, rows=stacks.ACROSS // _STRIDE),
        )
        self.along = nn.ModuleList(self._layer(self.WIDTH, reach=reach) for reach in (1, 2, 6))
        self.rims = nn.Conv2d(self.WIDTH, 1, 1)
        self.whole = nn.Sequential(nn.Linear(2 * self.WIDTH, 64), nn.ReLU(), nn.Linear(64, 1))

    def _layer(self, inputs: int, rows: int = 1, reach: int = 1) -> nn.Module:
        return nn.Sequential(
            nn.Conv2d(inputs, self.WIDTH, (rows, 3), 1, (0, reach), (1, reach), bias=False),
            nn.BatchNorm2d(self.WIDTH),
            nn.ReLU(inplace=True),
        )

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        field = self.trunk(images)
        for layer in self.along:
            field = field + layer(field)
        pooled = torch.cat([field.mean((2, 3)), field.amax((2, 3))], 1)
        return self.whole(pooled), self.rims(field).flatten(1)


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, strip_rows, f"stacks{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net, example = StackNet(), torch.zeros(2, 3, stacks.ACROSS, stacks.ALONG)
    sampler, steps = HardRows(shards), round(STEPS * effort)
    fitting.fit(net, partial(_losses, sampler), steps, seed, work / "stacks.pt", sampler)
    fitting.export(net, example, ["stacked", "rims"], [0], out / stacks.MODEL)


def strip_rows(seed: str) -> Floats:
    dice = Dice(seed)
    (kind,) = dice.choices(list(_SCENES), [odds for odds, _ in _SCENES.values()])
    turns = _SCENES[kind][1]
    return np.array([(*row, turns) for scene in kind(dice) for row in _strips(dice, scene)], STRIP)


def _strips(dice: Dice, scene: scenes.Scene) -> Iterator[tuple[Pixels, bool, Floats]]:
    if not scene.pieces:
        return
    frames = np.array([frame for frame, _ in scene.pieces])
    strips = stacks.strips_of(scene.pixels, frames, scene.band)
    buried = stacks.unrolled(scene.buried, frames, scene.band)
    if scene.band is stacks.PLAYING_CARD:
        buried[stacks.among_others(frames)] = 0
    for (_, stacked), pixels, shown in zip(scene.pieces, strips, buried, strict=True):
        if stacked or (stacked is not None and dice.chance(_UNSTACKED_SHARE)):
            yield pixels, stacked, shown.reshape(stacks.ACROSS, -1, _STRIDE).mean((0, 2)) > 4


def _losses(sampler: HardRows, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    batch = sampler.draw(rng, BATCH)
    rows = batch.rows
    shifts = rng.integers(rows["turns"]) * stacks.ALONG // rows["turns"]
    for row, shift in zip(rows, shifts, strict=True):
        row["pixels"] = np.roll(row["pixels"], shift, axis=1)
        row["rims"] = np.roll(row["rims"], shift // _STRIDE)
    way = int(rng.choice([-1, 1]))
    channels = fitting.tensor(rng.permutation(3))
    images = fitting.tensor(inference.standardised(rows["pixels"]))[:, channels]
    images = images.flip(3) if way < 0 else images
    with fitting.half_precision():
        stacked, rims = net(images.contiguous(memory_format=torch.channels_last))
    mistaken = _entropies(stacked, rows["stacked"][:, None])
    sampler.remember(batch, mistaken)
    misplaced = _entropies(rims, rows["rims"][:, ::way])
    return {"stacked": batch.mean(mistaken), "rims": batch.mean(misplaced)}


def _entropies(logits: Tensor, labels: Floats) -> Tensor:
    wanted = fitting.tensor(labels.astype(np.float32))
    each = functional.binary_cross_entropy_with_logits(logits.float(), wanted, reduction="none")
    return each.mean(1)
