"""Trains the finder of Qwirkle's tiles."""

from pathlib import Path

from models.training.qwirkle import datasets
from models.training.shards import Shards
from models.training.square import finder
from scorecam.vision.regions import BOARD

SCENES = 10_000
STEPS = 18_000


def scenes(work: Path, seed: int, effort: float) -> Shards:
    return Shards(work, datasets.finder_rows, f"qwirkle-finder{seed}", round(SCENES * effort))


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    model, regions = out / "qwirkle-finder.onnx", BOARD + 1
    finder.fit(scenes(work, seed, effort), regions, round(STEPS * effort), seed, work, model)
