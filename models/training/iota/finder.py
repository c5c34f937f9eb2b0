"""Trains the finder of IOTA's cards.

Its planes: heat, x and y offset, `finder.encoded`, and a logit for each `Region`.
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks, layers
from models.training.iota import datasets
from models.training.shards import Shards
from scorecam.vision.geometry import Floats, jacobian
from scorecam.vision.grid.finder import MODEL, encoded
from scorecam.vision.heatmaps import TYPICAL_SIZE
from scorecam.vision.regions import Region

SCENES = 5_000
STEPS = 18_000
BATCH = 12
WINDOW = 144


def scenes(work: Path, seed: int, effort: float) -> Shards:
    return Shards(work, datasets.finder_rows, f"iota-finder{seed}", round(SCENES * effort))


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    losses = partial(_losses, scenes(work, seed, effort))
    torch.manual_seed(seed)
    net = layers.Finder(8 + len(Region), heat_maps=1)
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "iota-finder.pt")
    landmarks.export(net, out / MODEL)


def _wanted(window: landmarks.Window) -> Floats:
    shapes = encoded(np.array([jacobian(frame) for frame in window.frames]).reshape(-1, 2, 2))
    sizes = TYPICAL_SIZE * np.exp(shapes[:, 0])
    return landmarks.targets(window, 1, np.maximum(0.13 * sizes, 3), shapes)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    images, wanted = landmarks.batch(windows, _wanted)
    with fitting.half_precision():
        planes = net(images)[0]
    planes = planes.float()
    heat, error = landmarks.errors(planes, wanted, heat_maps=1)
    return {
        "heat": 25 * heat,
        "offset": 0.5 * error[:2].sum(),
        "size": 1.5 * error[2],
        "turn": 0.4 * error[3:5].sum(),
        "squash": 2 * error[5:].sum(),
        "regions": 3 * landmarks.surprise(planes[:, 8:], windows, {Region.STRAY: 2}).mean(),
    }
