"""Trains the net that tells where handwritten digits are, how large, and which way up."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, conv, halving
from models.training.pad import datasets
from models.training.shards import Shards
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import SCOUT_STRIDE, GlyphKind, ScoutPlane

STEPS = 9000

_BATCH, _SIDE = 24, 112
_SEEN = np.log([5.5, 7.5, 34, 46])
"""Heights in pixels. Digits fade in between the first two, and out between the last two."""


class Scout(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(halving(2, 16), halving(16, 24), halving(24, 48), Residual(48))
        self.coarse = nn.Sequential(
            halving(48, 48), Residual(48), conv(48, 4 * 48, size=1), nn.PixelShuffle(2)
        )
        self.head = nn.Sequential(Residual(48), nn.Conv2d(48, len(ScoutPlane), 1))

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(images)
        planes: Tensor = self.head(fine + self.coarse(fine))
        return planes


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    torch.manual_seed(seed)
    net, losses = Scout(), partial(_losses, datasets.windows(work, seed, effort))
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "pad-scout.pt")
    export(net, out)


def export(net: nn.Module, out: Path) -> None:
    fitting.export(net, torch.zeros(1, 2, 64, 64), ["planes"], [2, 3], out / ink.SCOUT)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    ranges = np.log([(7, 32), (4, 70)])[rng.choice(2, _BATCH, p=(0.75, 0.25))]
    heights = np.exp(rng.uniform(*ranges.T))
    pairs = zip(datasets.by_size(shards.draw(rng, _BATCH), heights), heights, strict=True)
    images, wanted = datasets.batch([_example(*pair, rng) for pair in pairs])
    with fitting.half_precision():
        planes = net(images)
    planes, heat = planes.float(), wanted[:, :1]
    errors = functional.smooth_l1_loss(planes[:, 1:], wanted[:, 1:], reduction="none", beta=0.3)
    errors = (errors * heat).sum((0, 2, 3)) / (heat.sum() + 1)
    return {
        "digit": 5 * functional.binary_cross_entropy_with_logits(planes[:, :1], heat),
        "height": 1.5 * errors[0],
        "up": errors[1:3].sum(),
        "axis": 0.7 * errors[3:].sum(),
    }


def _example(window: Floats, height: float, rng: np.random.Generator) -> tuple[Floats, Floats]:
    turn = rng.uniform(0, 360) if rng.random() < 0.5 else 90 * rng.integers(4) + rng.normal(0, 6)
    view = pose(degrees=turn, scale=height / window["unit"])
    grey, glyphs = datasets.crop(window, datasets.aimed(window, view, _SIDE, rng), _SIDE, rng)
    digits = glyphs[glyphs["kind"] < GlyphKind.DASH]
    planes = np.zeros((len(ScoutPlane), *(_SIDE // SCOUT_STRIDE,) * 2), np.float32)
    if len(digits):
        axis = (np.arange(planes.shape[1]) + 0.5) * SCOUT_STRIDE - 0.5
        x, y = digits["centre"].T[..., None, None]
        away = np.hypot(x - axis, y - axis[:, None]) / max(0.5 * height, 6)
        up = (digits["up"] @ (1, 1j))[away.argmin(0)]
        way = up / np.abs(up)
        heat = (3 - 2 * away.min(0)).clip(0, 1) * np.interp(np.log(height), _SEEN, (0, 1, 1, 0))
        size = np.log(np.abs(up) / ink.FINDER_HEIGHT)
        planes[:] = heat, size, way.real, way.imag, (way**2).real, (way**2).imag
    return ink.as_input(grey), planes
