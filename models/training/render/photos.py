"""Whole photos with their true states, as a player would take them. For exams and samples."""

from dataclasses import dataclass

import numpy as np

from models.training.render import boards
from models.training.render.boards import Layout
from models.training.render.chance import Dice
from models.training.render.editions import Edition, random_edition
from models.training.render.glyphs import Split
from models.training.render.scenes import render
from models.training.render.stage import Stage, camera
from scorecam.games import TAKE_IT_EASY, TAKE_IT_TO_THE_LIMIT, textform
from scorecam.games.hex.board import Board
from scorecam.games.hex.tiles import SYMBOLS, Tile
from scorecam.games.reading import Reading
from scorecam.games.take_it_easy import BOARD
from scorecam.games.take_it_to_the_limit.tiles import NEXUS, ORCHID, SCRAPYARD
from scorecam.vision.geometry import HEXAGON, Floats, Pixels, pose, project, unit_length

LAYOUTS = {"easy": boards.take_it_easy, "nexus": boards.nexus, "orchid": boards.orchid}

LEGIBLE = 0.6
"""The harshness at which a person can still read nearly every tile."""

_STEEPEST = 45
_SMALLEST_TILE = 40
_SMALLEST_SHARE = 0.2


@dataclass(frozen=True)
class Shot:
    pixels: Pixels
    truth: str


def random_shot(
    seed: str, kind: str, split: Split, long_side: int, harshness: float = LEGIBLE
) -> Shot:
    dice = Dice(seed)
    layout = LAYOUTS[kind](dice)
    symbols = dice.chance(0.8 if layout.limit else 0.25)
    edition = random_edition(dice, split, limit=layout.limit, symbols=symbols)
    return shoot(dice, layout, edition, long_side, harshness)


def shoot(dice: Dice, layout: Layout, edition: Edition, long_side: int, harshness: float) -> Shot:
    size = (long_side, long_side * 3 // 4)[:: dice.choice([1, -1])]
    stage = Stage(_framing(dice, layout, *size), *size)
    scene = render(dice, layout, edition, stage, harshness)
    return Shot(scene.exposure.pixels, truth(layout, edition))


def _framing(dice: Dice, layout: Layout, width: int, height: int) -> Floats:
    """Any rotation and place, tilted up to 45°, from filling the frame down to a fifth of it."""
    centres = layout.centres()
    corners = (centres[:, None] + HEXAGON).reshape(-1, 2)
    for _ in range(1000):
        share = dice.log_uniform(_SMALLEST_SHARE, 1)
        distance = np.ptp(corners, axis=0).max() / share * dice.uniform(1, 1.6)
        lens = camera(
            dice.uniform(0, 360), dice.uniform(0, _STEEPEST), dice.uniform(0, 360), distance
        )
        seen = project(lens, corners)
        scale = share * min(width, height) / np.ptp(seen, axis=0).max()
        room = (width, height) - scale * np.ptp(seen, axis=0)
        x, y = room * (dice.random(), dice.random()) - scale * seen.min(0)
        view = pose(x, y, scale=scale) @ lens
        if min(unit_length(view @ pose(*centre)) for centre in centres) >= _SMALLEST_TILE:
            return view
    raise ValueError(f"these boards do not fit {width} x {height} with legible tiles")


def truth(layout: Layout, edition: Edition) -> str:
    parts = {len(part.cells()): part for part in (BOARD, NEXUS, SCRAPYARD)}
    readings, symbols = {}, {}
    for board in layout.boards:
        part = parts.get(len(board.cells), ORCHID)
        for cell in part.cells(place for place, piece in board.cells.items() if piece):
            piece = board.cells[cell.place]
            readings[cell] = (
                Reading(Tile(*piece.numbers), turned=piece.turn > 0) if piece else Reading()
            )
            if piece and edition.symbols:
                symbols[cell] = SYMBOLS["sm".index(piece.symbol or "s")]
    game = TAKE_IT_TO_THE_LIMIT if layout.limit else TAKE_IT_EASY
    return textform.compose(game.name, None, game.write(Board(readings, symbols)), None)
