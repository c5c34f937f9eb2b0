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
from models.training.sampling import HardRows
from models.training.shards import IGNORED, Shards
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.hex import crops

SCENES = 18_000
STEPS = 23_000
BATCH = 72
OUTPUTS = ("content", "numerals", "symbol", "colours", "features", "gaze")


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, datasets.reader_rows, f"reader{seed}", round(SCENES * effort))
    torch.manual_seed(seed)
    net, sampler, steps = TileReader(), HardRows(shards), round(STEPS * effort)
    fitting.fit(net, partial(_losses, sampler), steps, seed, work / "reader.pt", sampler)
    example = torch.zeros(2, 4, crops.SIZE, crops.SIZE)
    fitting.export(net, example, OUTPUTS, [0], out / "tile-reader.onnx")


def _nudged(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    """Moved a little, so that no crop is seen twice."""
    middle = (crops.SIZE - 1) / 2
    x, y = middle + rng.normal(0, 1, 2)
    move = pose(x, y, rng.normal(0, 2), rng.uniform(0.99, 1.07)) @ pose(-middle, -middle)
    size = (crops.SIZE, crops.SIZE)
    return cv2.warpAffine(pixels, move[:2], size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)


def _wandering(gaze: Tensor, rows: Floats) -> Tensor:
    """How little attention falls on the symbol. Without this hint the net never finds it."""
    x, y = (fitting.tensor(axis.flatten().numpy()) for axis in TileReader.grid())
    places = fitting.tensor(rows["symbol_place"].copy())
    near = torch.exp(-((x - places[:, :1]) ** 2 + (y - places[:, 1:]) ** 2) / 0.03)
    return -((gaze * near).sum(1) + 1e-4).log() * fitting.tensor(rows["symbol"] > 0)


def _misreading(numerals: Tensor, labels: Floats) -> Tensor:
    """Cross entropy, where all numbers are equally right for a hidden numeral."""
    hidden = labels == datasets.HIDDEN
    opinion = -numerals.log_softmax(2).mean(2) - np.log(crops.NUMERALS)
    seen = fitting.entropies(numerals, np.where(hidden, IGNORED, labels))
    return torch.sum(seen + opinion * fitting.tensor(hidden), 1)


def _miscolouring(colours: Tensor, labels: Floats) -> Tensor:
    """The fourth output is the log of the error that the net expects of the other three."""
    wanted, spread = fitting.tensor(np.nan_to_num(labels)), colours[..., 3].clamp(-4, 1)
    surprise = (colours[..., :3] - wanted).abs().mean(-1) * torch.exp(-spread) + spread
    return surprise.mean(1) * fitting.tensor(~np.isnan(labels[:, 0, 0]))


def _losses(sampler: HardRows, net: nn.Module, rng: np.random.Generator) -> dict[str, Tensor]:
    batch = sampler.draw(rng, BATCH)
    rows = batch.rows
    images = fitting.images(crops.as_input([_nudged(pixels, rng) for pixels in rows["pixels"]]))
    with fitting.half_precision():
        outputs = net(images)
    content, numerals, symbol, colours, _, gaze = (output.float() for output in outputs)
    losses = {
        "numerals": 1.3 * _misreading(numerals, rows["numerals"]),
        "content": fitting.entropies(content, rows["content"]),
        "symbol": 0.8 * fitting.entropies(symbol, rows["symbol"]),
        "gaze": 0.3 * _wandering(gaze, rows),
        "colours": 0.6 * _miscolouring(colours, rows["colours"]),
    }
    sampler.remember(batch, losses["numerals"] + losses["content"])
    return {name: batch.mean(each) for name, each in losses.items()}
