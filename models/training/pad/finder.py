"""Trains the net that finds each handwritten glyph, and whether it belongs to its neighbours."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, conv, doubling, halving, plane_head
from models.training.pad import datasets
from models.training.shards import IGNORED, Shards
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import FINDER_HEIGHT, FINDER_STRIDE, FinderPlane, GlyphKind

STEPS = 28_000

_BATCH, _SIDE = 12, 160
_OUT_OF_SCALE = 0.17
"""The share of the crops that the scout might have got so wrong."""
_FEATURES = 64
_CELLS = _SIDE // FINDER_STRIDE


class Finder(nn.Module):
    """Its coarsest branch sees the neighbouring cells, which tell print from neat handwriting.

    It gives the heat map, and features at twice that map's stride. `details` turns the features of
    one place into the other planes of its four cells in the heat map. That is done only at peaks.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(halving(2, 16), halving(16, 32), Residual(32))
        self.middle = nn.Sequential(halving(32, 64), Residual(64), Residual(64))
        self.coarse = nn.Sequential(
            halving(64, 80), Residual(80), Residual(80, reach=2), doubling(80, 64)
        )
        self.back = nn.Sequential(Residual(64), doubling(64, 32))
        self.features = conv(32, _FEATURES)
        self.heat = plane_head(_FEATURES, 1, 1)
        self.details = nn.Sequential(
            nn.Linear(_FEATURES, 128),
            nn.ReLU(),
            nn.Linear(128, 4 * (FinderPlane.KINDS + len(GlyphKind))),
        )

    def maps(self, images: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(images)
        middle = self.middle(fine)
        features = self.features(fine + self.back(middle + self.coarse(middle)))
        return self.heat(features)[:, 0], features

    def planes_at(self, features: Tensor, image: Tensor, y: Tensor, x: Tensor) -> Tensor:
        """`(n, planes)` for these cells of the heat maps. The first plane is left to the caller."""
        cells = self.details(features.permute(0, 2, 3, 1)[image, y // 2, x // 2])
        own = (2 * (y % 2) + x % 2)[:, None, None].expand(-1, 1, FinderPlane.KINDS + len(GlyphKind))
        planes: Tensor = cells.reshape(-1, 4, FinderPlane.KINDS + len(GlyphKind)).gather(1, own)[
            :, 0
        ]
        return planes

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """The heat map's peaks in one image: their x, y, and their `FinderPlane`s."""
        heat, features = self.maps(images)
        highest = functional.max_pool2d(heat[None], 3, 1, 1)[0]
        image, y, x = ((heat >= highest) & (heat > ink.FAINTEST_PEAK)).nonzero().unbind(1)
        planes = self.planes_at(features, image, y, x)[:, 1:]
        return torch.stack([x, y], 1).float(), torch.cat([heat[image, y, x, None], planes], 1)


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    torch.manual_seed(seed)
    net, losses = Finder(), partial(_losses, datasets.windows(work, seed, effort))
    fitting.fit(net, losses, round(STEPS * effort), seed, work / "pad-finder.pt")
    export(net, out)


def export(net: nn.Module, out: Path) -> None:
    example = torch.zeros(1, 2, 64, 64)
    fitting.export(net, example, ["peaks", "planes"], [2, 3], out / ink.FINDER, output_axes=[0])


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    assert isinstance(net, Finder)
    turns = rng.choice(4, _BATCH, p=ink.TURNS_SEEN)
    astray = rng.random(_BATCH) < _OUT_OF_SCALE
    sizes = np.where(astray, rng.uniform(-0.6, 0.75, _BATCH), rng.normal(0, 0.17, _BATCH))
    windows = datasets.by_size(shards.draw(rng, _BATCH), sizes + rng.normal(0, 0.15, _BATCH))
    crops = [_crop(*one, rng) for one in zip(windows, sizes, turns, strict=True)]
    images, heat = datasets.batch([(ink.as_input(grey), _heat(glyphs)) for grey, glyphs in crops])
    # Each glyph is asked about at two places near its centre, where a peak might fall.
    glyphs = np.concatenate([glyphs for _, glyphs in crops] * 2)
    crop = np.tile(np.repeat(np.arange(_BATCH), [len(glyphs) for _, glyphs in crops]), 2)
    places = (glyphs["centre"] + 0.5) / FINDER_STRIDE - 0.5
    x, y = (places + rng.normal(0, (0.35, 0.6), places.shape)).round().clip(0, _CELLS - 1).T
    with fitting.half_precision():
        found_heat, features = net.maps(images)
    found = net.planes_at(features.float(), *fitting.tensor(np.array([crop, y, x], np.int64)))
    is_written, is_upright = glyphs["kind"] != GlyphKind.NOTHING, turns[crop] == 0
    written = fitting.tensor(np.flatnonzero(is_written))
    linked = fitting.tensor(np.flatnonzero(is_written & is_upright))
    heights = np.hypot(*glyphs["up"].T)
    shapes = [*(places.T - (x, y)), np.log(heights / FINDER_HEIGHT), glyphs["width"] / heights]
    links = [glyphs[name] for name in ("follows", "followed", "ruled", "struck")]
    wanted = fitting.tensor(np.stack(shapes + links, 1).astype(np.float32))
    errors = (
        (found[written, FinderPlane.X : FinderPlane.FOLLOWS] - wanted[written, :4]).abs().mean(0)
    )
    surprise = functional.binary_cross_entropy_with_logits
    logits = found[:, FinderPlane.FOLLOWS : FinderPlane.TURNS]
    turned, kinds = found[:, FinderPlane.TURNS : FinderPlane.KINDS], found[:, FinderPlane.KINDS :]
    return {
        "heat": 60 * surprise(found_heat.float(), heat),
        "place": 0.25 * errors[:2].sum(),
        "size": errors[2:].sum(),
        "links": 2 * surprise(logits[linked, :2], wanted[linked, 4:6]),
        "ruled": 0.6 * surprise(logits[linked, 2], wanted[linked, 6]),
        "struck": 2 * surprise(logits[linked, 3], wanted[linked, 7]),
        "turn": 0.4 * fitting.entropy(turned, np.where(is_written, turns[crop], IGNORED)),
        "kind": fitting.entropy(kinds, np.where(is_upright, glyphs["kind"], IGNORED)),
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
    x, y = glyphs["centre"][glyphs["kind"] != GlyphKind.NOTHING].T[..., None]
    axis = (np.arange(_CELLS, dtype=np.float32) + 0.5) * FINDER_STRIDE - 0.5
    across, down = (np.exp(-0.5 * (d**2).clip(0, 40)) for d in ((x - axis) / 1.9, (y - axis) / 3))
    return np.asarray((down[:, :, None] * across[:, None]).max(0, initial=0))
