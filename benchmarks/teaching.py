"""Teaches rendered editions that the shipped readers cannot read, from two photos each.

Usage: python -m benchmarks.teaching [KIND]... [--editions N] [--boards N] [--seed S]

The hex editions have letters for numerals. IOTA's have other colours and shapes, and dark number
marks. 13's have four colours that are not the game's.
"""

import colorsys
import io
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import numpy as np
import typer
from PIL import Image

import scorecam
from models.training.hex import photos as hexes
from models.training.hex.editions import random_edition
from models.training.iota import faces as iota_faces
from models.training.iota import photos as iota
from models.training.render import clutter
from models.training.render.chance import Colour, Dice, clipped
from models.training.render.framing import Shot
from models.training.thirteen import faces as thirteen_faces
from models.training.thirteen import photos as thirteen
from models.training.thirteen.scenes import ARRANGEMENTS, SUITS
from scorecam.core.results import RefusalError, Status
from scorecam.evaluation import boards as evaluation
from scorecam.pipeline import editions
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import parse_input

_Camera = Callable[[Dice, bool], Shot]
"""Takes a new photo of one edition: a careful one to teach with, or an everyday one."""

_CAREFUL, _EVERYDAY = 0.25, 0.4
_PHOTOS_TAUGHT, _MOST_TRIES = 2, 6


def _hex(kind: str, dice: Dice) -> _Camera:
    edition = random_edition(dice, "exam", limit=kind != "easy", symbols=False)
    signs = "".join(dice.sample("ACEFHKLMNPRTUVWXY", 12))
    edition = replace(edition, lettering=replace(edition.lettering, signs=signs))
    side = 1100 if kind == "easy" else 1500
    return lambda dice, careful: hexes.shoot(
        dice, hexes.LAYOUTS[kind](dice), edition, side, _CAREFUL if careful else _EVERYDAY
    )


def _strange_inks(dice: Dice) -> list[Colour]:
    start = dice.random()
    hues = dice.sample([(start + n / 4) % 1 for n in range(4)], 4)
    shades = (
        colorsys.hsv_to_rgb(hue, dice.uniform(0.6, 0.95), dice.uniform(0.7, 1)) for hue in hues
    )
    return [clipped(*(255 * part for part in shade)) for shade in shades]


def _iota(dice: Dice) -> _Camera:
    deck = iota_faces.random_deck(dice, "exam")
    outlines = [
        clutter.star(5, 0.62) / 2,
        clutter.circle(4) / 2,
        clutter.circle(6) / 2,
        clutter.box(1, 0.55),
    ]
    deck = replace(
        deck,
        inks=dict(zip(deck.inks, _strange_inks(dice), strict=True)),
        shapes=dict(zip(deck.shapes, dice.sample(outlines, 4), strict=True)),
        mark_ink=deck.ground,
        mark=0.075,
        spacing=0.115,
        drop=0,
    )

    def camera(dice: Dice, careful: bool) -> Shot:
        size = 30 if careful else dice.randint(5, 30)
        grid = next(move.grid for move in iota.random_game(dice) if len(move.grid) >= size)
        return iota.shoot(dice, deck, grid, 1800, _CAREFUL)

    return camera


def _thirteen(dice: Dice) -> _Camera:
    deck = thirteen_faces.random_deck(dice, "exam")
    deck = replace(deck, inks=deck.inks | dict(zip(SUITS, _strange_inks(dice), strict=True)))

    def camera(dice: Dice, careful: bool) -> Shot:
        counts = dice.sample([2, 3, 4, 5], 4) if careful else [dice.randint(1, 4) for _ in SUITS]
        kinds = [kind for kind, count in zip(SUITS, counts, strict=True) for _ in range(count)]
        ways = ["apart"] if careful else dice.sample(ARRANGEMENTS, 2)
        harshness = _CAREFUL if careful else _EVERYDAY
        cards, _, scene = thirteen.photographed(dice, deck, kinds, ways, 1000, harshness)
        return thirteen.as_shot(cards, scene)

    return camera


_EDITIONS: dict[str, Callable[[Dice], _Camera]] = {
    "easy": lambda dice: _hex("easy", dice),
    "nexus": lambda dice: _hex("nexus", dice),
    "iota": _iota,
    "thirteen": _thirteen,
}


def _confirmed(shot: Shot) -> editions.Confirmed:
    jpeg = io.BytesIO()
    Image.fromarray(shot.pixels).save(jpeg, "JPEG", quality=92)
    (parsed,) = parse_input(Input(shot.truth, "truth"), None)
    assert parsed.game and parsed.state
    return editions.Confirmed("photo", jpeg.getvalue(), parsed.game, parsed.state)


def _teach(name: str, camera: _Camera, tally: Counter[str]) -> float | None:
    """The seconds that it took. A refused photo is retaken, as its owner would."""
    for attempt in range(_MOST_TRIES):
        photos = [
            _confirmed(camera(Dice(f"{name}-{attempt}-{n}"), True)) for n in range(_PHOTOS_TAUGHT)
        ]
        start = time.perf_counter()
        try:
            editions.teach(name, photos)
        except RefusalError:
            tally["retakes"] += 1
        else:
            return time.perf_counter() - start
    return None


def _try(name: str, shot: Shot, tally: Counter[str]) -> None:
    truth = scorecam.read(shot.truth)
    results = [scorecam.read(shot.pixels, game=truth.game, edition=e) for e in (None, name)]
    before, after = (next(evaluation.compare("", result, truth, 0)) for result in results)
    pieces = sum(int(p.piece) if truth.game == "thirteen" else 1 for p in truth.entries[0].pieces)
    entry = results[1].entries[0]
    found = sum(bool(mark.cell) for mark in entry.marks) or sum(
        bool(p.outline) for p in entry.pieces
    )
    tally["boards"] += 1
    tally["right before"] += bool(before.right)
    tally["located"] += found == pieces
    tally["right after"] += bool(after.right)
    tally["right and ok"] += bool(after.right) and after.status is Status.OK
    tally["wrong but ok"] += not after.right and after.status is Status.OK


def main(
    kinds: Annotated[list[str] | None, typer.Argument(help=", ".join(_EDITIONS))] = None,
    editions: int = 4,
    boards: int = 15,
    seed: str = "exam",
) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SCORECAM_HOME"] = home
        for kind in kinds or _EDITIONS:
            tally, times = Counter[str](), []
            for name in (f"{seed}-{kind}-{n}" for n in range(editions)):
                camera = _EDITIONS[kind](Dice(name))
                if (seconds := _teach(name, camera, tally)) is None:
                    tally["editions not taught"] += 1
                    continue
                times.append(seconds)
                for board in range(boards):
                    _try(name, camera(Dice(f"{name}-board-{board}"), False), tally)
            counts = ", ".join(f"{label} {count}" for label, count in tally.items())
            print(f"{kind}: {counts}; teaching took at most {np.max(times, initial=0):.1f} s")


if __name__ == "__main__":
    typer.run(main)
