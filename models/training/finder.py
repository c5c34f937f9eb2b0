"""Trains the finder."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import datasets, fitting
from models.training.networks import Finder
from scorecam.vision.geometry import Floats
from scorecam.vision.hex.finder import STRIDE, TYPICAL_SIZE, as_input

SCENES = 8_000
STEPS = 9_000
BATCH = 16
WINDOW = 144


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = datasets.rendered(work, datasets.finder_rows, f"finder{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = Finder()
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "finder.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes"], [2, 3], out / "hex-finder.onnx")


def _window(shards: list[Floats], rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Part of a scene, flipped and recoloured, and its targets."""
    shard = shards[rng.integers(len(shards))]
    row = shard[rng.integers(len(shard))]
    left, top = rng.integers(datasets.FINDER_SCENE - WINDOW + 1, size=2)
    pixels = row["pixels"][top : top + WINDOW, left : left + WINDOW][..., rng.permutation(3)]
    pieces = row["pieces"][row["pieces"][:, 2] > 0] - (left, top, 0, 0)
    if rng.random() < 0.5:
        pixels, pieces = pixels.transpose(1, 0, 2), pieces[:, [1, 0, 2, 3]]
    if rng.random() < 0.5:
        pixels, pieces[:, 0] = pixels[:, ::-1], WINDOW - 1 - pieces[:, 0]
    if rng.random() < 0.5:
        pixels, pieces[:, 1] = pixels[::-1], WINDOW - 1 - pieces[:, 1]
    return as_input(np.ascontiguousarray(pixels))[0], _targets(pieces)


def _targets(pieces: Floats) -> Floats:
    """The finder's five planes, and a sixth that says where they count."""
    side = WINDOW // STRIDE
    planes = np.zeros((6, side, side), np.float32)
    planes[5] = 1
    if not len(pieces):
        return planes
    y, x = (np.mgrid[:side, :side] + 0.5) * STRIDE - 0.5
    away = np.hypot(pieces[:, 0, None, None] - x, pieces[:, 1, None, None] - y)
    piece_x, piece_y, size, kind = pieces[away.argmin(0)].transpose(2, 0, 1)
    distance = away.min(0)
    heat = np.exp(-0.5 * (distance / np.maximum(0.13 * size, 3)) ** 2)
    planes[:2] = heat * (kind == 0), heat * (kind == 1)
    planes[2:4] = (piece_x - x) / STRIDE, (piece_y - y) / STRIDE
    planes[4] = np.log(size / TYPICAL_SIZE)
    planes[5] = (kind != datasets.IGNORED) | (distance > 0.4 * size)
    return planes


def _losses(shards: list[Floats], net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    windows = [_window(shards, rng) for _ in range(BATCH)]
    images, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*windows, strict=True))
    planes = net(images.contiguous(memory_format=torch.channels_last))
    heat = functional.binary_cross_entropy_with_logits(
        planes[:, :2], wanted[:, :2], reduction="none"
    )
    near = wanted[:, :2].sum(1, keepdim=True) ** 2
    error = (planes[:, 2:] - wanted[:, 2:5]).abs() * near / (near.sum() + 1)
    return {
        "heat": 25 * (heat * wanted[:, 5:]).mean(),
        "offset": 0.4 * error[:, :2].sum(),
        "size": error[:, 2].sum(),
    }
