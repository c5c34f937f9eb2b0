"""Trains the tile reader."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting
from models.training.hex import datasets
from models.training.hex.networks import TileReader
from models.training.shards import IGNORED, Shards
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.hex import crops

SCENES = 12_000
STEPS = 23_000
BATCH = 72
OUTPUTS = ("content", "numerals", "symbol", "colours", "features", "gaze")


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.reader_rows, f"reader{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net = TileReader()
    fitting.fit(net, partial(_losses, shards), round(STEPS * effort), seed, work / "reader.pt")
    example = torch.zeros(2, 4, crops.SIZE, crops.SIZE)
    fitting.export(net, example, OUTPUTS, [0], out / "tile-reader.onnx")
    fitting.halve(out / "tile-reader.onnx")


def _nudged(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """Moved a little, so that no crop is seen twice."""
    middle = (crops.SIZE - 1) / 2
    x, y = middle + rng.normal(0, 1, 2)
    move = pose(x, y, rng.normal(0, 2), rng.uniform(0.99, 1.07)) @ pose(-middle, -middle)
    size = (crops.SIZE, crops.SIZE)
    return cv2.warpAffine(pixels, move[:2], size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)


def _wandering(gaze: Tensor, rows: Floats) -> Tensor:
    """How little attention falls on the symbol. Without this hint the net never finds it."""
    marked = np.flatnonzero(rows["symbol"] > 0)
    x, y = (fitting.tensor(axis.flatten().numpy()) for axis in TileReader.grid())
    places = fitting.tensor(rows["symbol_place"][marked])
    near = torch.exp(-((x - places[:, :1]) ** 2 + (y - places[:, 1:]) ** 2) / 0.03)
    seen = (gaze[fitting.tensor(marked)] * near).sum(1)
    return -(seen + 1e-4).log().sum() / len(rows)


def _misreading(numerals: Tensor, labels: Floats) -> Tensor:
    """Cross entropy, where all numbers are equally right for a hidden numeral."""
    hidden = labels == datasets.HIDDEN
    opinion = -numerals.log_softmax(2).mean(2) - np.log(crops.NUMERALS)
    seen = fitting.entropy(numerals, np.where(hidden, IGNORED, labels))
    return seen + torch.mean(opinion * fitting.tensor(hidden))


def _losses(shards: Shards, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    rows = shards.draw(rng, BATCH)
    images = fitting.images(crops.as_input([_nudged(pixels, rng) for pixels in rows["pixels"]]))
    with fitting.half_precision():
        outputs = net(images)
    content, numerals, symbol, colours, _, gaze = (output.float() for output in outputs)
    known = np.flatnonzero(~np.isnan(rows["colours"][:, 0, 0]))
    colours, wanted = colours[fitting.tensor(known)], fitting.tensor(rows["colours"][known])
    # The fourth output is the log of the error that the net expects of the other three.
    spread = colours[..., 3].clamp(-4, 1)
    surprise = (colours[..., :3] - wanted).abs().mean(-1) * torch.exp(-spread) + spread
    return {
        "numerals": 3 * _misreading(numerals, rows["numerals"]),
        "content": fitting.entropy(content, rows["content"]),
        "symbol": 0.6 * fitting.entropy(symbol, rows["symbol"]),
        "gaze": 0.3 * _wandering(gaze, rows),
        "colours": 0.6 * surprise.mean(),
    }
