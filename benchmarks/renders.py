"""Rendered exams for `scorecam evaluate`: fonts, palettes and seeds that training never saw.

Usage: python -m benchmarks.renders KIND OUT [--count N] [--side PX] [--messenger OUT2]
"""

from pathlib import Path

import cv2
import numpy as np
import typer
from joblib import Parallel, delayed
from PIL import Image

from models.training.hex.photos import random_shot
from models.training.render.framing import MESSENGER_SIDE

_MESSENGER_QUALITY = 70


def _write(seed: str, kind: str, side: int, out: Path, messenger: Path | None) -> None:
    cv2.setNumThreads(1)
    shot = random_shot(seed, kind, "exam", side)
    shot.save(out / f"{seed}.jpg")
    if messenger:
        image = Image.fromarray(shot.pixels)
        image.thumbnail((MESSENGER_SIDE, MESSENGER_SIDE))
        shot._replace(pixels=np.asarray(image)).save(messenger / f"{seed}.jpg", _MESSENGER_QUALITY)


def main(
    kind: str,
    out: Path,
    count: int = 100,
    side: int = 1600,
    seed: str = "exam",
    messenger: Path | None = None,
) -> None:
    seeds = (f"{seed}-{kind}-{n:04}" for n in range(count))
    Parallel(n_jobs=-1)(delayed(_write)(name, kind, side, out, messenger) for name in seeds)


if __name__ == "__main__":
    typer.run(main)
