"""Renders the exam's photos, and keeps them in a cache.

Usage: python -m benchmarks.exam.photos ENTRY OUT [--count N] [--side PX]

That saves photos like the entry's with their true states, for other measurements.
"""

import hashlib
import importlib
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import typer
from joblib import Memory
from PIL import Image

from benchmarks.exam import contents
from benchmarks.exam.accidents import Camera
from benchmarks.exam.contents import Exam, Render
from models.training.render.chance import Dice
from models.training.render.framing import MESSENGER_SIDE, Shot

ROOT = Path(__file__).resolve().parents[2]
_QUALITY, _MESSENGER_QUALITY = 92, 70
_PROBES = 2
"""So many photos of each entry are rendered afresh, to see whether its generator has changed."""


def shoot(render: Render) -> Shot:
    """The truth ends in a comment with the next random number.

    That number changes whenever a renderer makes more or fewer random choices than it did.
    """
    cv2.setNumThreads(1)
    setup, dice = render.setup, Dice(render.name)
    module, function = setup.generator.split(".")
    generator = getattr(importlib.import_module(f"benchmarks.exam.{module}"), function)
    camera = Camera(setup.side, render.harshness, setup.framing)
    pixels, truth = generator(dice, camera, render.accident, **setup.options)
    if setup.messenger:
        image = Image.fromarray(pixels)
        image.thumbnail((MESSENGER_SIDE, MESSENGER_SIDE))
        pixels = np.asarray(image)
    return Shot(pixels, f"{truth.rstrip()}\n# Next random number: {dice.getrandbits(32)}\n")


def save(render: Render, shot: Shot, photo: Path) -> None:
    """The photo appears last and at once, so an interrupted run leaves no half of one."""
    draft = photo.with_name(f".{os.getpid()}-{photo.name}")
    shot.save(draft, _MESSENGER_QUALITY if render.setup.messenger else _QUALITY)
    draft.with_suffix(".txt").replace(photo.with_suffix(".txt"))
    draft.replace(photo)


def folder_of(exam: Exam, entry: str, cache_folder: Path) -> Path:
    """Named by the entry's setup, and by the pixels that its generator now gives for a few seeds.

    So the photos outlive a change to the source that does not change them, such as a new game.
    """
    probes = [exam.render(entry, number) for number in range(_PROBES)]
    key = Memory(cache_folder, verbose=0).cache(_key)(probes, _renderers())
    return cache_folder / "photos" / f"{entry}-{key}"


def _key(probes: list[Render], renderers: str) -> str:
    """`renderers` only tells the memo when to render the probes again."""
    shots = [shoot(probe) for probe in probes]
    drawn = (shot.pixels.tobytes() + shot.truth.encode() for shot in shots)
    return digest([probes[0].setup.model_dump_json().encode(), *drawn])


@cache
def _renderers() -> str:
    folders = ("benchmarks/exam", "models/training", "scorecam")
    files = sorted(file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return digest(file.read_bytes() for file in files)


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def main(entry: str, out: Path, count: int = 3, side: int = 0) -> None:
    exam = contents.load()
    for name in (name for name in exam.counts() if contents.matches(name, [entry])):
        for number in range(count):
            render = exam.render(name, number, tune="saved")
            setup = render.setup.model_copy(update={"side": side or render.setup.side})
            render = replace(render, setup=setup)
            save(render, shoot(render), out / f"{name.replace('/', '-')}-{number:03}.jpg")


if __name__ == "__main__":
    typer.run(main)
