"""Trains the net that finds each handwritten glyph, and whether it belongs to its neighbours."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, conv, halving, plane_head
from models.training.pad import datasets
from models.training.shards import Shards
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import FINDER_HEIGHT, FINDER_STRIDE, Finding, Kind

STEPS = 26_000

_BATCH, _SIDE = 12, 160
_OUT_OF_SCALE = 0.17
"""The share of the crops that the scout might have got so wrong."""
_CELLS = _SIDE // FINDER_STRIDE


def _doubling(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(conv(inputs, 4 * outputs, size=1), nn.PixelShuffle(2))


class Finder(nn.Module):
    """Its coarsest branch sees the neighbouring cells, which tell print from neat handwriting."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(halving(2, 16), halving(16, 32), Residual(32))
        self.middle = nn.Sequential(halving(32, 64), Residual(64), Residual(64))
        self.coarse = nn.Sequential(
            halving(64, 80), Residual(80), Residual(80, reach=2), _doubling(80, 64)
        )
        self.back = nn.Sequential(Residual(64), _doubling(64, 32))
        self.head = nn.Sequential(conv(32, 48), plane_head(48, Finding.KINDS + len(Kind), 1))

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(images)
        middle = self.middle(fine)
        planes: Tensor = self.head(fine + self.back(middle + self.coarse(middle)))
        return planes


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    net, losses = Finder(), partial(_losses, datasets.windows(work, seed, effort))
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "pad-finder.pt")
    export(net, out)


def export(net: nn.Module, out: Path) -> None:
    fitting.export(net, torch.zeros(1, 2, 64, 64), ["planes"], [2, 3], out / ink.FINDER)
    fitting.halve(out / ink.FINDER)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    turns = rng.choice(4, _BATCH, p=ink.TURNS_SEEN)
    astray = rng.random(_BATCH) < _OUT_OF_SCALE
    sizes = np.where(astray, rng.uniform(-0.6, 0.75, _BATCH), rng.normal(0, 0.17, _BATCH))
    windows = datasets.by_size(shards.draw(rng, _BATCH), sizes + rng.normal(0, 0.15, _BATCH))
    crops = [_crop(*one, rng) for one in zip(windows, sizes, turns, strict=True)]
    images, heat = datasets.batch([(ink.as_input(grey), _heat(glyphs)) for grey, glyphs in crops])
    planes = net(images)
    # Each glyph is asked about at two places near its centre, where a peak might fall.
    glyphs = np.concatenate([glyphs for _, glyphs in crops] * 2)
    crop = np.tile(np.repeat(np.arange(_BATCH), [len(glyphs) for _, glyphs in crops]), 2)
    places = (glyphs["centre"] + 0.5) / FINDER_STRIDE - 0.5
    x, y = (places + rng.normal(0, (0.35, 0.6), places.shape)).round().clip(0, _CELLS - 1).T
    found = planes[crop, :, y.astype(int), x.astype(int)]
    written, upright = glyphs["kind"] != Kind.NOTHING, turns[crop] == 0
    heights = np.hypot(*glyphs["up"].T)
    shapes = [*(places.T - (x, y)), np.log(heights / FINDER_HEIGHT), glyphs["width"] / heights]
    links = [glyphs[name] for name in ("follows", "followed", "ruled")]
    wanted = torch.from_numpy(np.stack(shapes + links, 1).astype(np.float32))
    errors = (found[written, Finding.X : Finding.FOLLOWS] - wanted[written, :4]).abs().mean(0)
    surprise = functional.binary_cross_entropy_with_logits
    linked, logits = written & upright, found[:, Finding.FOLLOWS : Finding.TURNS]
    return {
        "heat": 60 * surprise(planes[:, Finding.HEAT], heat),
        "place": 0.25 * errors[:2].sum(),
        "size": errors[2:].sum(),
        "links": 2 * surprise(logits[linked, :2], wanted[linked, 4:6]),
        "ruled": 0.6 * surprise(logits[linked, 2], wanted[linked, 6]),
        "turn": 0.4
        * fitting.entropy(found[written, Finding.TURNS : Finding.KINDS], turns[crop][written]),
        "kind": fitting.entropy(found[upright, Finding.KINDS :], glyphs["kind"][upright]),
    }


def _crop(
    window: Floats, size: float, quarters: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    scale = FINDER_HEIGHT * np.exp(size) / window["unit"]
    view = pose(degrees=90 * quarters + rng.normal(0, 5), scale=scale) @ datasets.strain(rng, 0.06)
    grey, glyphs = datasets.crop(window, datasets.aimed(window, view, _SIDE, rng), _SIDE, rng)
    return grey, glyphs[((glyphs["centre"] > 0) & (glyphs["centre"] < _SIDE - 1)).all(1)]


def _heat(glyphs: Floats) -> Floats:
    """Peaks are narrow across, so that the strokes of an 11 stay apart."""
    x, y = glyphs["centre"][glyphs["kind"] != Kind.NOTHING].T[..., None]
    axis = (np.arange(_CELLS, dtype=np.float32) + 0.5) * FINDER_STRIDE - 0.5
    across, down = (np.exp(-0.5 * (d**2).clip(0, 40)) for d in ((x - axis) / 1.9, (y - axis) / 3))
    return np.asarray((down[:, :, None] * across[:, None]).max(0, initial=0))
