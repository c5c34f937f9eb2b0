"""Trains the finder of 13's cards.

Its planes: corner heat, x and y offset, the vectors along the corner's short and long side,
and a logit for each `Kind`.
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks, layers
from models.training.shards import Shards
from models.training.thirteen import datasets
from scorecam.vision.cards.finder import MODEL, Kind, balanced
from scorecam.vision.geometry import Floats, jacobian
from scorecam.vision.heatmaps import TYPICAL_SIZE

SCENES = 10_000
STEPS = 19_000
BATCH = 12
WINDOW = 160


def scenes(work: Path, seed: int, effort: float) -> Shards:
    return Shards(work, datasets.finder_rows, f"thirteen{seed}", round(SCENES * effort))


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    losses = partial(_losses, scenes(work, seed, effort))
    torch.manual_seed(seed)
    net = layers.Finder(7 + len(Kind), heat_maps=1, deep=True)
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "thirteen.pt")
    landmarks.export(net, out / MODEL)


def _wanted(window: landmarks.Window) -> Floats:
    sides = np.array([jacobian(frame).T.ravel() for frame in window.frames]).reshape(-1, 4)
    spreads = np.maximum(0.09 * np.hypot(sides[:, 0], sides[:, 1]), 2.8)
    return landmarks.targets(window, 1, spreads, sides / TYPICAL_SIZE, spared=2)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, BATCH)
    rows["pixels"] = [balanced(pixels) for pixels in rows["pixels"]]
    windows = [landmarks.window(row, WINDOW, rng) for row in rows]
    images, wanted = landmarks.batch(windows, _wanted)
    with fitting.half_precision():
        planes = net(images)[0]
    planes = planes.float()
    heat, error = landmarks.errors(planes, wanted, heat_maps=1)
    surprise = landmarks.surprise(planes[:, 7:], windows, {Kind.BURIED: 3})
    return {
        "heat": 50 * heat,
        "offset": 0.3 * error[:2].sum(),
        "sides": 0.8 * error[2:].sum(),
        "kinds": (surprise * (1 + 12 * wanted[:, 0])).mean(),
    }
