"""Trains the hex finder.

Its planes: tile and empty-cell heat, x and y offset, log size, and a logit for each `Region`.
"""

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
from scorecam.vision.regions import Region

SCENES = 6_000
STEPS = 10_000
BATCH = 14
WINDOW = 144


def scenes(work: Path, seed: int, effort: float) -> Shards:
    return Shards(work, datasets.finder_rows, f"finder{seed}", round(SCENES * effort))


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    losses = partial(_losses, scenes(work, seed, effort))
    torch.manual_seed(seed)
    net = layers.Finder(5 + len(Region), heat_maps=2)
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "finder.pt")
    landmarks.export(net, out / MODEL)


def _wanted(window: landmarks.Window) -> Floats:
    sizes = np.array([unit_length(frame) for frame in window.frames])
    log_sizes = np.log(sizes / TYPICAL_SIZE)[:, None]
    return landmarks.targets(window, 2, np.maximum(0.13 * sizes, 3), log_sizes)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [landmarks.window(row, WINDOW, rng) for row in shards.draw(rng, BATCH)]
    # Most keep their colours, since skin is known by its own.
    windows[::3] = [w._replace(pixels=w.pixels[..., rng.permutation(3)]) for w in windows[::3]]
    images, wanted = landmarks.batch(windows, _wanted)
    with fitting.half_precision():
        planes = net(images)[0]
    planes = planes.float()
    heat, error = landmarks.errors(planes, wanted, heat_maps=2)
    regions = landmarks.surprise(planes[:, 5:], windows, {Region.STRAY: 4})
    return {
        "heat": 25 * heat,
        "offset": 0.4 * error[:2].sum(),
        "size": error[2],
        "regions": 2 * regions.mean(),
    }
