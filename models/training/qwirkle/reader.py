"""Trains the reader of Qwirkle's tiles, and with it the net that compares a table's colours."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from models.training.layers import Residual, halving
from models.training.qwirkle import datasets
from models.training.qwirkle.faces import COLOURS, SHAPES
from models.training.shards import IGNORED, Shards
from scorecam.vision.geometry import Floats
from scorecam.vision.grid.reader import SIZE, Content

SCENES = 9_000
STEPS = 8_500
TABLES = 5
"""In a batch."""

_FEATURES, _WIDTH = 96, 48
_INK = 9
"""The features that are measured, not learnt: see `_ink`."""
_OUTPUTS = ("content", "attributes", "stacked", "features")


def _ink(images: Tensor) -> Tensor:
    """The log colour of each crop's middle, and that of its ink and its ground above black."""
    half, reach = SIZE // 2, SIZE // 4
    middle = images[..., half - 3 : half + 3, half - 3 : half + 3].mean((2, 3))
    face = images[..., half - reach : half + reach, half - reach : half + reach]
    ground = -functional.max_pool2d(-functional.avg_pool2d(face, 3), 2 * reach // 3).flatten(1)
    logs = torch.log(middle + 0.04)
    paint = (middle - ground).clamp(min=0) + 0.02
    hue = paint / paint.sum(1, keepdim=True)
    return torch.cat([logs + 1, 6 * hue - 2, torch.log(ground + 0.04) + 2], 1)


class TileReader(nn.Module):
    """RGB crops from 0 to 1, to `_OUTPUTS`."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            halving(3, 16),
            halving(16, 32),
            Residual(32),
            halving(32, 48),
            Residual(48),
            halving(48, 64),
            nn.Flatten(),
            nn.Linear(64 * (SIZE // 16) ** 2, _FEATURES),
            nn.ReLU(),
        )
        self.sizes = [len(Content), len(COLOURS) + len(SHAPES), 1]
        self.heads = nn.Linear(_FEATURES + _INK, sum(self.sizes))

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        brightest = functional.avg_pool2d(images, 4).amax((1, 2, 3), keepdim=True)
        with fitting.half_precision() if self.training else torch.no_grad():
            learnt = self.trunk(3 * images / (brightest + 0.05) - 1)
        features = torch.cat([learnt.float(), _ink(images)], 1)
        return *self.heads(features).split(self.sizes, 1), features


class _Comparison(nn.Module):
    """Attention, by which each tile learns how the others differ from it."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.parts = nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 3 * _WIDTH)
        self.mix = nn.Sequential(
            nn.Linear(2 * _WIDTH, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, _WIDTH)
        )

    def forward(self, tiles: Tensor, unseen: Tensor | float) -> Tensor:
        own = self.norm(tiles)
        parts = self.parts(own).reshape(tiles.shape[0], -1, 12, _WIDTH // 4).transpose(1, 2)
        query, key, value = parts.split(4, 1)
        weights = (query @ key.transpose(2, 3) / 3 + unseen).softmax(3)
        others = (weights @ value).transpose(1, 2).flatten(2)
        return tiles.add(self.mix(torch.cat([own, others], 2)))


class Palette(nn.Module):
    """The reader's features of all the tiles of a table, `(1, n, features)`, to their colours.

    Alone, a tile in amber light may be orange or yellow. Beside the others it is one of them.
    """

    def __init__(self) -> None:
        super().__init__()
        self.learnt, self.measured = nn.Linear(_FEATURES, _WIDTH), nn.Linear(_INK, _WIDTH)
        self.norm = nn.LayerNorm(_FEATURES)
        self.comparisons = nn.ModuleList(_Comparison() for _ in range(2))
        self.colours = nn.Linear(_WIDTH, len(COLOURS))

    def forward(self, features: Tensor, unseen: Tensor | None = None) -> Tensor:
        learnt, measured = torch.split(features, [_FEATURES, _INK], 2)
        tiles = self.learnt(self.norm(learnt)) + self.measured(2 * measured)
        for comparison in self.comparisons:
            tiles = comparison(tiles, 0 if unseen is None else unseen)
        return torch.as_tensor(self.colours(tiles))


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.reader_rows, f"qwirkle-reader{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    reader, palette = TileReader(), Palette()
    both, losses = nn.ModuleList([reader, palette]), partial(_losses, shards)
    fitting.fit(both, losses, round(STEPS * effort), seed, work / "qwirkle-reader.pt")
    example = torch.zeros(2, 3, SIZE, SIZE)
    fitting.export(reader, example, _OUTPUTS, [0], out / "qwirkle-reader.onnx")
    example = torch.zeros(1, 3, _FEATURES + _INK)
    fitting.export(palette, example, ["colours"], [1], out / "qwirkle-palette.onnx")


def _relit(pixels: Floats, rng: np.random.Generator) -> Tensor:
    """Each table's crops under a slightly other or dimmer lamp, turned or mirrored."""
    gains = np.exp(rng.normal(0, 0.06, (TABLES, 1, 1, 1, 3)) + rng.normal(0, 0.1)) / 255
    gains *= rng.choice([1, 1, 1, 0.6, 0.35], (TABLES, 1, 1, 1, 1))
    images = fitting.tensor(pixels * gains.astype(np.float32)).clamp(max=1)
    images = (255 * images).round() / 255
    images = images.flatten(0, 1).permute(0, 3, 1, 2)
    images = images.rot90(int(rng.integers(4)), (2, 3)).flip([2] * int(rng.integers(2)))
    return images.contiguous(memory_format=torch.channels_last)


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, TABLES)
    reader, palette = net.children()
    content, attributes, stacked, features = reader(_relit(rows["pixels"], rng))
    colour, shape = attributes.split([len(COLOURS), len(SHAPES)], 1)
    colours, shapes = rows["attributes"].transpose(2, 0, 1)
    # Each table is split at random, so that the net also meets tables of very few tiles.
    parts = rng.integers(rng.choice([1, 1, 2, 5], (TABLES, 1)), size=colours.shape)
    parts[rows["content"] == Content.NOTHING] = -1
    unseen = fitting.tensor(parts[:, None, :, None] != parts[:, None, None]) * -1e4
    compared = palette(features.reshape(TABLES, datasets.CROPS, -1), unseen)
    known = fitting.tensor(np.flatnonzero(rows["stacked"] != IGNORED))
    wanted = fitting.tensor(rows["stacked"].astype(np.float32)).flatten()
    return {
        "content": fitting.entropy(content, rows["content"]),
        "colour": fitting.entropy(colour, colours),
        "shape": fitting.entropy(shape, shapes),
        "compared": fitting.entropy(compared, colours),
        "stacked": functional.binary_cross_entropy_with_logits(stacked[known, 0], wanted[known]),
    }
