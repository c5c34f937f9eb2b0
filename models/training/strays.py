"""Trains the net that tells whether a spare tile, or a spare card of IOTA, lies on another."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.training import fitting, stacking
from models.training.hex import boards
from models.training.hex import datasets as hex_data
from models.training.hex import scenes as hex_scenes
from models.training.iota import datasets as iota_data
from models.training.iota import scenes as iota_scenes
from models.training.iota.faces import random_deck
from models.training.render import clutter, mess
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view, share_with
from models.training.shards import Shards
from scorecam.core.hexgrid import Hex, hexagon
from scorecam.vision import strays
from scorecam.vision.geometry import Floats, Pixels, origin, pose, project

SCENES = 16_000
STEPS = 24_000

_ON_TOP, _CLEAR = 0.62, 0.9
"""In pieces, from a stray's centre. A piece between the two may be called either way."""
_SIDE = 6.4
"""Of the table that a scene shows, in pieces."""


class _Scene(NamedTuple):
    """The places are on the table."""

    pixels: Pixels
    places: Sequence[Floats]
    strays: Sequence[Floats]


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, crop_rows, f"strays{seed}", round(SCENES * effort))
    stacking.fit(shards, round(STEPS * effort), seed, work / "strays.pt", out / strays.MODEL)
    fitting.halve(out / strays.MODEL)


def crop_rows(seed: str) -> Floats:
    dice = Dice(seed)
    view = random_view(dice, dice.log_uniform(28, 64))
    seen = project(view, clutter.circle(8) * _SIDE / 2)
    width, height = np.ptp(seen, axis=0).astype(int)
    stage = Stage(pose(*-seen.min(0)) @ view, width, height)
    scene = dice.choice([_tiles, _tiles, _tiles, _cards])(dice, stage)
    rows = []
    for place in scene.places:
        apart = min((np.hypot(*(origin(s) - origin(place))) for s in scene.strays), default=_CLEAR)
        shown = share_with(stage.cover, 0, project(stage.view @ place, clutter.circle(8) * 0.4))
        if (apart < _ON_TOP and shown > 0.7) or (apart >= _CLEAR and dice.chance(0.6)):
            x, y = dice.arrays.normal(0, dice.choice([0.015, 0.03, 0.05]), 2)
            frame = stage.view @ place @ pose(x, y, dice.gauss(0, 3), dice.uniform(0.92, 1.1))
            rows.append((strays.cut(scene.pixels, frame), apart < _ON_TOP))
    return np.array(rows, stacking.crop_type(strays.SIZE))


def _tiles(dice: Dice, stage: Stage) -> _Scene:
    layout, edition = hex_data.random_game(dice)
    pieces = list(layout.boards[0].cells.values())
    board = boards.Board(dict(zip(hexagon(2), pieces, strict=False)))
    layout = replace(layout, boards=[board], spares=layout.spares[:6])
    for _ in range(dice.choice([0, 2, 3])):
        layout = boards.with_a_stray(dice, layout)
    on_top = [place for _, place in layout.strays]
    for cell in dice.sample(list(board.cells), dice.choice([0, 2, 4])):
        layout = _nudged(dice, layout, cell)
    props = mess.for_finder(dice, layout.centres(), hex_scenes.CM, 0.6)
    scene = hex_scenes.render(dice, layout, edition, stage, dice.choice([0.4, 0.7, 1]), props)
    return _Scene(scene.exposure.pixels, [pose(*cell.centre) for cell in board.cells], on_top)


def _nudged(dice: Dice, layout: boards.Layout, cell: Hex) -> boards.Layout:
    """A tile that has slid outwards from its cell has none beneath it, and is no stray."""
    (board,) = layout.boards
    if (piece := board.cells[cell]) is None:
        return layout
    at_the_rim = np.hypot(*cell.centre) > 1.5
    x, y = np.multiply(cell.centre, 1 + dice.uniform(0, 0.1) * at_the_rim)
    place = pose(x + dice.gauss(0, 0.025), y + dice.gauss(0, 0.025), dice.gauss(0, 5))
    emptied = boards.Board(board.cells | {cell: None})
    return replace(layout, boards=[emptied], strays=((piece, place), *layout.strays))


def _cards(dice: Dice, stage: Stage) -> _Scene:
    cards = iota_data.any_grid(dice, 4, dice.uniform(0.5, 0.95))
    spare = dice.sample(iota_scenes.CARDS, dice.choice([0, 1, 2]))
    on_top = [iota_scenes.stray(dice, cards, name) for name in spare]
    centres = np.array([origin(card.place) for card in cards])
    props = mess.for_finder(dice, centres, iota_scenes.CM, 0.62)
    deck, harshness = random_deck(dice, "train"), dice.choice([0.3, 0.6, 0.9])
    pixels = iota_scenes.render(dice, deck, cards + on_top, stage, harshness, props)
    places = [card.place for card in cards + on_top]
    return _Scene(pixels, places, places[len(cards) :])
