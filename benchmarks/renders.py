"""Rendered exams for `scorecam evaluate`: fonts, palettes and seeds that training never saw.

Usage: python -m benchmarks.renders KIND OUT [--count N] [--side PX] [--messenger OUT2]
"""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer
from joblib import Parallel, delayed
from PIL import Image

from models.training.hex import photos as hexes
from models.training.iota import photos as iota
from models.training.render.framing import MESSENGER_SIDE, Shot
from models.training.thirteen import photos as thirteen

_MESSENGER_QUALITY = 70
_KINDS: dict[str, Callable[..., Shot]] = {
    **{kind: partial(hexes.random_shot, kind=kind) for kind in hexes.LAYOUTS},
    "burley": hexes.burley_shot,
    "iota": iota.random_shot,
    "thirteen": thirteen.random_shot,
    "thirteen-scattered": partial(thirteen.random_shot, gap=math.inf),
}


def _write(seed: str, kind: str, side: int, out: Path, messenger: Path | None) -> None:
    cv2.setNumThreads(1)
    shot = _KINDS[kind](seed, split="exam", long_side=side)
    shot.save(out / f"{seed}.jpg")
    if messenger:
        image = Image.fromarray(shot.pixels)
        image.thumbnail((MESSENGER_SIDE, MESSENGER_SIDE))
        shot._replace(pixels=np.asarray(image)).save(messenger / f"{seed}.jpg", _MESSENGER_QUALITY)


def main(
    kind: Annotated[str, typer.Argument(help=", ".join(_KINDS))],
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
