"""Trains the readers of IOTA's cards: one of their middles, and one of their corners."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting
from models.training.iota import datasets
from models.training.layers import Residual, conv, halving
from models.training.shards import Shards
from scorecam.games.iota.photos import crops
from scorecam.vision.geometry import Floats
from scorecam.vision.grid.reader import Content

SCENES = 5_000
STEPS, CORNER_STEPS = 8_000, 13_000
BATCH, CORNER_BATCH = 80, 32
_SHARPEST = 24
"""Of a batch of corners, chosen from three times as many. Most are too blurred to learn from."""


class CardReader(nn.Module):
    """A crop to its content, its colour, shape and number, and features from every depth.

    Teaching needs the early ones, since the last know only the shapes that were trained on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            halving(6, 24),
            halving(24, 40),
            Residual(40),
            halving(40, 64),
            Residual(64),
            halving(64, 96),
            nn.AvgPool2d(crops.VIEW // 16),
            conv(96, 128, size=1),
            nn.Flatten(),
        )
        self.content = nn.Linear(128, len(Content))
        self.attributes = nn.Linear(128, 3 * 4)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pooled, x = [], images
        for layer in list(self.trunk)[:5]:
            x = layer(x)
            third = x.shape[-1] // 3
            pooled += [x.mean((2, 3)), x[..., third:-third, third:-third].mean((2, 3))]
        x = self.trunk[5:](x)
        return self.content(x), self.attributes(x), torch.cat([x, *pooled], 1)


def corner_reader() -> nn.Module:
    """One corner to its card's colour, shape and number."""
    return nn.Sequential(
        halving(3, 16),
        halving(16, 32),
        Residual(32),
        halving(32, 48),
        Residual(48),
        nn.AvgPool2d(crops.CORNER // 8),
        nn.Flatten(),
        nn.Linear(48, 3 * 4),
    )


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.reader_rows, f"iota-reader{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net: nn.Module = CardReader()
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "iota-reader.pt")
    example = torch.zeros(2, 6, crops.VIEW, crops.VIEW)
    fitting.export(
        net, example, ("content", "attributes", "features"), [0], out / "iota-reader.onnx"
    )
    torch.manual_seed(seed)
    net, steps = corner_reader(), round(CORNER_STEPS * effort)
    fitting.fit(net, partial(_corner_losses, shards), steps, seed, work / "iota-corners.pt")
    example = torch.zeros(2, 3, crops.CORNER, crops.CORNER)
    fitting.export(net, example, ["attributes"], [0], out / "iota-corners.onnx")


def _by_attribute(logits: Tensor, labels: Floats) -> dict[str, Tensor]:
    heads = zip(("colour", "shape", "number"), logits.float().chunk(3, 1), strict=True)
    return {name: fitting.entropy(x, labels[:, n]) for n, (name, x) in enumerate(heads)}


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, BATCH)
    images = fitting.tensor(crops.views(np.ascontiguousarray(rows["pixels"])))
    images = images.rot90(int(rng.integers(4)), (2, 3)).flip([2] * int(rng.integers(2)))
    with fitting.half_precision():
        content, attributes, _ = net(images.contiguous(memory_format=torch.channels_last))
    return {
        "content": fitting.entropy(content.float(), rows["content"]),
        **_by_attribute(attributes, rows["attributes"]),
    }


def _corner_losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, 3 * _SHARPEST)
    lines = rows["pixels"][:, 8:-8:16, :, 2].astype(np.float32)
    detail = (np.diff(lines, 2) ** 2).mean((1, 2)) / (lines.var((1, 2)) + 100)
    rows = rows[[*range(CORNER_BATCH - _SHARPEST), *np.argsort(-detail)[:_SHARPEST]]]
    rows["pixels"][:1] = rows["pixels"][:1, ::-1].copy()  # now and then a photo is mirrored
    images = fitting.images(crops.corners(rows["pixels"]))
    with fitting.half_precision():
        attributes = net(images)
    losses = _by_attribute(attributes, rows["attributes"].repeat(4, 0))
    return losses | {"number": 3 * losses["number"]}
