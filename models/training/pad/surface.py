"""Trains the net that tells a pad's paper from things that lie on it, and from the table."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, conv, doubling, halving, plane_head
from models.training.pad import datasets, mishaps, scenes
from models.training.render.chance import Dice
from models.training.render.stage import Stage, camera
from models.training.shards import Shards
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import SURFACE_HEIGHT, SURFACE_STRIDE, PadSurface

SCENES, STEPS = 4000, 7000

_SCENE_SIDE, _SIDE, _BATCH = 176, 128, 12
_SCENE = np.dtype(
    [("pixels", np.uint8, (_SCENE_SIDE, _SCENE_SIDE, 3)), ("surface", np.uint8, (_SCENE_SIDE,) * 2)]
)


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(halving(3, 16), halving(16, 32))
        self.coarse = nn.Sequential(
            halving(32, 32),
            *(Residual(32, reach=reach) for reach in (1, 2, 4, 1)),
            doubling(32, 32),
        )
        self.head = nn.Sequential(conv(32, 32), plane_head(32, len(PadSurface), 0))

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(images)
        planes: Tensor = self.head(fine + self.coarse(fine))
        return planes


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, scene_rows, f"pad-surfaces{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = Net()
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "pad-surface.pt")
    fitting.export(net, torch.zeros(1, 3, 64, 64), ["planes"], [2, 3], out / ink.SURFACE)


def scene_rows(seed: str) -> Floats:
    """Rendered twice as large and then shrunk, as a photo is."""
    dice, rows, side = Dice(seed), np.zeros(1, _SCENE), 2 * _SCENE_SIDE
    sheet = datasets.any_sheet(dice)
    for _ in range(dice.choice([0, 1, 1, 2, 3])):
        mishaps.anything(dice, sheet, np.array(dice.arrays.uniform(*sheet.box)))
    middle = (np.array(dice.arrays.uniform(*sheet.box)) + sheet.box.mean(0)) / 2
    lens = camera(
        dice.gauss(0, 5), dice.uniform(0, 30), dice.uniform(0, 360), dice.uniform(90, 160)
    )
    unit = 2 * SURFACE_HEIGHT * dice.log_uniform(0.75, 1.3)
    stage = Stage(pose(side / 2, side / 2, scale=unit) @ lens @ pose(*-middle), side, side)
    scene = scenes.render(dice, sheet, stage, "train", dice.uniform(0.2, 0.6))
    rows["pixels"] = imaging.shrunk(scene.pixels, (_SCENE_SIDE,) * 2)
    rows["surface"] = scene.surface[::2, ::2]
    return rows


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    images, wanted = datasets.batch([_example(row, rng) for row in shards.draw(rng, _BATCH)])
    with fitting.half_precision():
        planes = net(images)
    return {"surface": functional.cross_entropy(planes.float(), wanted)}


def _example(row: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    pixels, surface = _shaded(row["pixels"], rng), row["surface"]
    shown = pixels[::4, ::4][surface[::4, ::4] == PadSurface.PAPER]
    paper = np.quantile(shown if len(shown) else pixels[0], rng.uniform(0.4, 0.8), axis=0)
    x, y = rng.integers(_SCENE_SIDE - _SIDE + 1, size=2)
    window, turns = np.s_[y : y + _SIDE, x : x + _SIDE], rng.choice([0, 2])
    pixels, surface = (np.rot90(plane[window], turns) for plane in (pixels, surface))
    labels = surface[::SURFACE_STRIDE, ::SURFACE_STRIDE].astype(np.int64)
    return ink.colours_as_input(pixels, paper), labels


def _shaded(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """Now and then with a coloured shadow: blue in the sun, and brown beside a hand."""
    if rng.random() > 0.35:
        return pixels
    blobs = imaging.resized(rng.normal(size=rng.integers(2, 7, 2)), (_SCENE_SIDE,) * 2)
    shade = ((imaging.blurred(blobs, 5) - 0.2) * rng.uniform(1, 20)).clip(0, 1)[..., None]
    light = rng.uniform(0.35, 0.85) ** (1 + rng.uniform(-0.3, 0.35) * np.array([1, 0, -1]))
    return np.asarray(pixels * (1 + shade * (light - 1)), np.uint8)
