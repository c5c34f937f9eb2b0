"""Trains the finder of IOTA's cards."""

from pathlib import Path

from models.training.iota import datasets
from models.training.shards import Shards
from models.training.square import finder
from scorecam.vision.regions import Region

SCENES = 5_000
STEPS = 18_000


def scenes(work: Path, seed: int, effort: float) -> Shards:
    return Shards(work, datasets.finder_rows, f"iota-finder{seed}", round(SCENES * effort))


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    model, regions = out / "iota-finder.onnx", len(Region)
    finder.fit(scenes(work, seed, effort), regions, round(STEPS * effort), seed, work, model)
