"""Trains the finder of IOTA's cards. Its planes: heat, x and y offset, and `finder.encoded`."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks, layers
from models.training.iota import datasets
from models.training.shards import Shards
from scorecam.vision.geometry import Floats, jacobian
from scorecam.vision.heatmaps import TYPICAL_SIZE
from scorecam.vision.iota.finder import MODEL, encoded

SCENES = 5_000
STEPS = 8_000
BATCH = 16
WINDOW = 128


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.finder_rows, f"iota-finder{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = layers.centre_finder(width=48, planes=8, heat_maps=1)
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "iota-finder.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes"], [2, 3], out / MODEL)


def _wanted(window: landmarks.Window) -> Floats:
    shapes = encoded(np.array([jacobian(frame) for frame in window.frames]).reshape(-1, 2, 2))
    sizes = TYPICAL_SIZE * np.exp(shapes[:, 0])
    return landmarks.targets(window, 1, np.maximum(0.13 * sizes, 3), shapes)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    images, wanted = landmarks.batch(windows, _wanted)
    with fitting.half_precision():
        planes = net(images)
    heat, error = landmarks.errors(planes.float(), wanted, heat_maps=1)
    return {
        "heat": 25 * heat,
        "offset": 0.5 * error[:2].sum(),
        "size": 1.5 * error[2],
        "turn": 0.4 * error[3:5].sum(),
        "squash": 2 * error[5:].sum(),
    }
