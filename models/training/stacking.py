"""Trains a net that tells from a close crop whether one piece lies on another."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, halving
from models.training.shards import Shards
from scorecam.vision import inference

BATCH = 64


def crop_type(size: int) -> np.dtype[np.void]:
    return np.dtype([("pixels", np.uint8, (size, size, 3)), ("stacked", np.bool_)])


def fit(shards: Shards, steps: int, seed: int, checkpoint: Path, out: Path) -> None:
    size = shards.draw(np.random.default_rng(seed), 1)["pixels"].shape[1]
    torch.manual_seed(seed)
    net = nn.Sequential(
        halving(3, 16),
        halving(16, 32),
        Residual(32),
        halving(32, 48),
        Residual(48),
        halving(48, 32),
        nn.Flatten(),
        nn.Linear(32 * (size // 16) ** 2, 1),
    )
    fitting.fit(net, partial(_losses, shards), steps, seed, checkpoint)
    fitting.export(net, torch.zeros(2, 3, size, size), ["stacked"], [0], out)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, BATCH)
    images = torch.from_numpy(inference.standardised(rows["pixels"][..., rng.permutation(3)]))
    images = images.transpose(2, 3) if rng.random() < 0.5 else images
    with fitting.half_precision():
        odds = net(images.contiguous(memory_format=torch.channels_last))
    wanted = torch.from_numpy(rows["stacked"].astype(np.float32))
    return {"stacked": functional.binary_cross_entropy_with_logits(odds[:, 0].float(), wanted)}
