"""Trains the reader of IOTA's cards."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting
from models.training.iota import datasets
from models.training.layers import Residual, conv
from models.training.shards import Shards
from scorecam.vision.iota import crops

SCENES = 7_000
STEPS = 9_000
BATCH = 96


class CardReader(nn.Module):
    """A crop to its content, its colour, shape and number, and features from every depth.

    Teaching needs the early ones, since the last know only the shapes that were trained on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(6, 24, size=4, stride=2),
            conv(24, 40, size=4, stride=2),
            Residual(40),
            conv(40, 64, size=4, stride=2),
            Residual(64),
            conv(64, 96, size=4, stride=2),
            nn.AvgPool2d(crops.SIZE // 16),
            conv(96, 128, size=1),
            nn.Flatten(),
        )
        self.content = nn.Linear(128, len(crops.Content))
        self.attributes = nn.Linear(128, 3 * 4)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pooled, x = [], images
        for layer in list(self.trunk)[:5]:
            x = layer(x)
            third = x.shape[-1] // 3
            pooled += [x.mean((2, 3)), x[..., third:-third, third:-third].mean((2, 3))]
        x = self.trunk[5:](x)
        return self.content(x), self.attributes(x), torch.cat([x, *pooled], 1)


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.reader_rows, f"iota-reader{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = CardReader()
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "iota-reader.pt")
    example, outputs = (
        torch.zeros(2, 6, crops.SIZE, crops.SIZE),
        ("content", "attributes", "features"),
    )
    fitting.export(net, example, outputs, [0], out / "iota-reader.onnx")


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, BATCH)
    images = torch.from_numpy(crops.as_input(rows["pixels"]))
    images = images.rot90(int(rng.integers(4)), (2, 3)).flip([2] * int(rng.integers(2)))
    with fitting.half_precision():
        content, attributes, _ = net(images.contiguous(memory_format=torch.channels_last))
    heads = zip(("colour", "shape", "number"), attributes.float().split(4, 1), strict=True)
    return {
        "content": fitting.entropy(content.float(), rows["content"]),
        **{name: fitting.entropy(x, rows["attributes"][:, n]) for n, (name, x) in enumerate(heads)},
    }
