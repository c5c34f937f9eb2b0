"""Draws a layout on a cluttered table and photographs it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.training.hex import tiles
from models.training.hex.boards import Board, Layout, Piece
from models.training.hex.editions import Edition
from models.training.render import clutter, optics
from models.training.render.chance import Dice, rgb
from models.training.render.stage import Stage, share_with
from models.training.render.things import NO_PROPS, Props
from scorecam.core.hexgrid import hexagon, rim
from scorecam.vision.geometry import HEXAGON, Floats, Pixels, origin, pose, project

CM = 0.27
"""A centimetre, in tile heights."""


@dataclass(frozen=True)
class Spot:
    """A cell, a spare tile or a bare place. `frame` maps it to pixels, as the board is upright."""

    frame: Floats
    piece: Piece | None
    is_cell: bool = True
    stray: bool = False


@dataclass(frozen=True)
class Scene:
    exposure: optics.Exposure
    spots: list[Spot]
    cover: Pixels
    """255 where something hides the table."""


def render(
    dice: Dice,
    layout: Layout,
    edition: Edition,
    stage: Stage,
    harshness: float,
    props: Props = NO_PROPS,
) -> Scene:
    press = tiles.Press(dice, edition, min(max(1.25 * stage.unit, 30), 260))
    clutter.spread_cloth(dice, stage)
    for _ in range(dice.randint(0, 9)):
        place = pose(degrees=dice.uniform(0, 360)) @ pose(dice.uniform(3, 13), 0, dice.spread(180))
        clutter.drop_object(dice, stage, place, dice.log_uniform(0.6, 5))
    props.beneath(stage)
    gap = dice.uniform(0.93, 1)
    for board in layout.boards:
        print_board(dice, stage, board)
    spots = [s for board in layout.boards for s in _lay_tiles(dice, stage, press, board, gap)]
    for piece, place in _spare_places(dice, layout):
        spots.append(lay_tile(dice, stage, press, piece, place @ pose(scale=gap), is_cell=False))
    spots += [drop_stray(dice, stage, press, *stray) for stray in layout.strays]
    for spot in spots:
        if spot.piece and spot.piece.covered:
            _cover(dice, stage, np.linalg.inv(stage.view) @ spot.frame)
    props.above(stage)
    if harshness >= 1 and stage.unit > 24 and dice.chance(0.2):
        clutter.scribble(dice, stage, 3)
    wiped = [spot.frame for spot in spots if spot.piece and spot.piece.wiped]
    exposure = optics.photograph(dice, stage, harshness, wiped)
    return Scene(exposure, spots, stage.cover)


def print_board(dice: Dice, stage: Stage, board: Board) -> None:
    centres = np.array([cell.centre for cell in board.cells])
    reach = np.abs(centres).max() + dice.uniform(0.5, 0.9)
    outline = clutter.box(2 * reach, 2 * reach)
    if len(centres) != len(hexagon(2)) or dice.chance(0.2):
        grown = (centres[:, None] + HEXAGON * dice.uniform(1.1, 1.7)).reshape(-1, 2)
        outline = cv2.convexHull(grown.astype(np.float32))[:, 0]
    colour = dice.near(rgb("24308c"), 18) if dice.chance(0.35) else dice.colour()
    stage.fill(board.place, outline, colour, gloss=dice.randint(90, 140))
    for start, end in zip(outline, np.roll(outline, 1, 0), strict=True):
        if dice.chance(0.6):
            edge = np.array([start, end]) * dice.uniform(0.9, 0.98)
            stage.stroke(board.place, edge, dice.colour(), dice.uniform(0.04, 0.13))
    title = pose(-0.65 * reach, -0.7 * reach, dice.uniform(-30, 0))
    clutter.write(dice, stage, board.place @ title, dice.uniform(1, 2))
    paper = dice.choice([dice.near((205, 210, 215), 8), dice.pale(), dice.colour(), colour])
    ink = dice.dark() if paper != colour and dice.chance(0.7) else dice.colour()
    width, ornate = dice.uniform(0.008, 0.04), dice.chance(0.35)
    for cell, piece in board.cells.items():
        place = board.place @ pose(*cell.centre)
        stage.fill(place, HEXAGON, paper)
        stage.stroke(place, HEXAGON, ink, width)
        if ornate and piece is None:
            flower = clutter.star(dice.randint(5, 8), dice.uniform(0.4, 1))
            stage.fill(place, flower * dice.uniform(0.1, 0.45), dice.colour())
            stage.fill(place, clutter.circle() * dice.uniform(0, 0.12), dice.colour())


def _lay_tiles(
    dice: Dice, stage: Stage, press: tiles.Press, board: Board, gap: float
) -> list[Spot]:
    slack, askew = (1.02 - gap) * dice.uniform(0.1, 0.35), dice.uniform(0.3, 3)
    spots = []
    for cell, piece in board.cells.items():
        place = board.place @ pose(*cell.centre)
        if piece is None:
            spots.append(Spot(stage.view @ place, None))
        else:
            nudge = pose(dice.gauss(0, slack), dice.gauss(0, slack), dice.gauss(0, askew), gap)
            spots.append(lay_tile(dice, stage, press, piece, place @ nudge))
    margin = [stage.view @ board.place @ pose(*cell.centre) for cell in sorted(rim(board.cells))]
    return spots + [Spot(frame, None, is_cell=False) for frame in margin]


def lay_tile(
    dice: Dice, stage: Stage, press: tiles.Press, piece: Piece, place: Floats, is_cell: bool = True
) -> Spot:
    cardboard = dice.choice([(20, 18, 16), (60, 55, 50), (150, 140, 125)])
    stage.fill(pose(0.01, 0.022) @ place, HEXAGON, cardboard, gloss=round(dice.gauss(128, 14)))
    sprite = (
        press.back() if piece.face_down else press.face(piece.numbers, piece.symbol, piece.bonus)
    )
    stage.lay(place @ pose(degrees=60 * piece.turn), sprite, tiles.SPAN)
    if stage.unit > 35 and dice.chance(0.3):  # worn edges
        corner = dice.randrange(5)
        stage.stroke(place, HEXAGON[corner : corner + 2], dice.near((190, 185, 175), 10), 0.01)
    return Spot(stage.view @ place, piece, is_cell)


def drop_stray(dice: Dice, stage: Stage, press: tiles.Press, piece: Piece, place: Floats) -> Spot:
    """It may be of another player's set."""
    if dice.chance(0.35):
        ground = dice.choice([dice.dark(), dice.colour()])
        press = tiles.Press(dice, replace(press.edition, ground=ground), press.side / tiles.SPAN)
    place = place @ pose(scale=dice.uniform(0.97, 1.04))
    if dice.chance(0.6):
        shadow = press.back() * np.array([0, 0, 0, dice.uniform(0.2, 0.6)])
        blurred = cv2.resize(shadow.astype(np.uint8), (16, 16), interpolation=cv2.INTER_AREA)
        stage.lay(pose(dice.spread(0.07), dice.spread(0.07)) @ place, blurred, tiles.SPAN)
    sprite = press.face(piece.numbers, piece.symbol, piece.bonus)
    stage.lay(place, press.back() if dice.chance(0.1) else sprite, tiles.SPAN)
    return Spot(stage.view @ place, piece, is_cell=False, stray=True)


def _spare_places(dice: Dice, layout: Layout) -> list[tuple[Piece, Floats]]:
    """Unused tiles beside the boards, strewn or packed like a honeycomb."""
    taken = layout.centres()
    reach = float(np.hypot(*taken[: len(layout.boards[0].cells)].T).max())
    heap = pose(degrees=dice.uniform(0, 360)) @ pose(
        reach + dice.uniform(2.4, 4), 0, dice.spread(180)
    )
    comb = sorted(hexagon(2), key=lambda cell: np.hypot(*cell.centre) + dice.uniform(0, 1.5))
    packed, found = dice.chance(0.3), []
    for piece, cell in zip(layout.spares[: dice.choice([0, 3, 8, 8])], comb, strict=False):
        away = pose(reach + dice.uniform(1.3, 5), 0, dice.spread(180))
        place = pose(degrees=dice.uniform(0, 360)) @ away
        if packed:
            place = heap @ pose(*cell.centre, dice.spread(4), 1) @ pose(dice.spread(0.04))
        if np.hypot(*(taken - origin(place)).T).min() > 1.25:
            found.append((piece, place))
            taken = taken if packed else np.vstack([taken, origin(place)])
    return found


def _cover(dice: Dice, stage: Stage, place: Floats) -> None:
    over = place @ pose(dice.spread(0.3), dice.spread(0.3), dice.uniform(0, 360))
    if dice.chance(0.35):
        clutter.reach_in(dice, stage, over)
    else:
        clutter.drop_object(dice, stage, over, dice.log_uniform(0.55, 1.8), hides=True)


def hidden_share(scene: Scene, spot: Spot) -> float:
    """How much of the spot is covered or outside the picture."""
    probes = np.vstack([clutter.circle(12) * 0.4, clutter.circle(12) * 0.29, HEXAGON * 0.2])
    return 1 - share_with(scene.cover, 0, project(spot.frame, probes))
