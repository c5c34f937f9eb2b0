"""Trains Qwirkle's own router, which tells its tiles from everything else."""

from pathlib import Path

from models.training import router
from models.training.hex import finder as hex_finder
from models.training.iota import finder as iota_finder
from models.training.qwirkle import finder

STEPS = 6_000


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    """It needs few scenes of the other games, which the common router is asked about first."""
    others = (
        router.of_a_finder(iota_finder.scenes(work, seed, 0.25 * effort), 0, 0.1),
        router.of_a_finder(hex_finder.scenes(work, seed, 0.1 * effort), 0, 0.04),
        router.of_strangers(work, seed, effort, 0.46),
    )
    sources = [
        router.of_a_finder(finder.scenes(work, seed, 0.7 * effort), 1, 0.4),
        *(source._replace(like_qwirkle=False) for source in others),
    ]
    router.fit(sources, round(STEPS * effort), seed, work, out / "qwirkle-router.onnx")
