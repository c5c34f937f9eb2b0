"""Trains a finder of a game's square pieces.

Its planes: heat, x and y offset, `finder.encoded`, and a logit for each `Region`.
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks, layers
from models.training.shards import Shards
from scorecam.vision.geometry import Floats, jacobian
from scorecam.vision.grid.finder import encoded
from scorecam.vision.heatmaps import TYPICAL_SIZE
from scorecam.vision.regions import Region

BATCH = 12
WINDOW = 144


def fit(shards: Shards, regions: int, steps: int, seed: int, work: Path, model: Path) -> None:
    """`regions` is the number of classes in the scenes' regions."""
    torch.manual_seed(seed)
    net = layers.Finder(8 + regions, heat_maps=1)
    fitting.fit(net, partial(_losses, shards), steps, seed, work / f"{model.stem}.pt")
    landmarks.export(net, model)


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
