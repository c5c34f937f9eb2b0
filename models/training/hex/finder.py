"""Trains the hex finder. Its planes: tile and empty-cell heat, x and y offset, log size."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting, landmarks, layers
from models.training.hex import datasets
from models.training.shards import Shards
from scorecam.vision.geometry import Floats, unit_length
from scorecam.vision.heatmaps import TYPICAL_SIZE
from scorecam.vision.hex.finder import MODEL

SCENES = 8_000
STEPS = 9_000
BATCH = 16
WINDOW = 144


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.finder_rows, f"finder{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = layers.centre_finder(width=56, planes=5, heat_maps=2)
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "finder.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes"], [2, 3], out / MODEL)


def _wanted(window: landmarks.Window) -> Floats:
    sizes = np.array([unit_length(frame) for frame in window.frames])
    log_sizes = np.log(sizes / TYPICAL_SIZE)[:, None]
    return landmarks.targets(window, 2, np.maximum(0.13 * sizes, 3), log_sizes)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    recoloured = [w._replace(pixels=w.pixels[..., rng.permutation(3)]) for w in windows]
    images, wanted = landmarks.batch(recoloured, _wanted)
    with fitting.half_precision():
        planes = net(images)
    heat, error = landmarks.errors(planes.float(), wanted, heat_maps=2)
    return {"heat": 25 * heat, "offset": 0.4 * error[:2].sum(), "size": error[2]}
