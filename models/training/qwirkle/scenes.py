"""A grid of Qwirkle's tiles on a table, with the players' tiles and the bag beside it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from models.training.qwirkle import blocks
from models.training.qwirkle.blocks import Tiles
from models.training.qwirkle.faces import BACK, Edition
from models.training.render import clutter, optics, scenery, tables, things
from models.training.render.chance import Dice, rgb
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from models.training.square.layout import Laid, in_rows
from scorecam.vision.geometry import SQUARE, Floats, Pixels, origin, pose, project

CM = 0.32
"""A centimetre, in tile widths."""

_WOODS = ("d0a47c", "c89868", "e0c8a0", "a86c3c", "8c4820", "583820", "a09080")


class Scene(NamedTuple):
    """`raised` are the frames of the raised tiles' faces. `board` masks a printed board."""

    pixels: Pixels
    raised: list[Floats]
    board: Pixels


def lay_out(dice: Dice, grid: Mapping[tuple[int, int], str]) -> list[Laid]:
    """Most players push the tiles together. Now and then a tile sits a little out of its row."""
    pitch = dice.choice([1.005, dice.uniform(1, 1.05), dice.uniform(1, 1.05), dice.uniform(1, 1.2)])
    ragged = dice.choice([0, 0.015, 0.035])
    return [
        Laid(tile.name, tile.place @ pose(0, dice.gauss(0, ragged), dice.gauss(0, 50 * ragged)))
        for tile in in_rows(dice, grid, pitch)
    ]


def beside(dice: Dice, grid: Sequence[Laid], spare: Sequence[str], gap: float) -> Tiles:
    """The grid with racks, and with loose tiles face up or down, at least `gap` away from it."""
    taken = [origin(tile.place) for tile in grid]
    flat, standing = list(grid), list[Laid]()
    for _ in range(dice.choice([0, 1, 2, 4])):
        x, y = dice.choice(taken) + dice.arrays.normal(0, 1.5 + gap, 2)
        start, bend = pose(x, y, dice.uniform(0, 360)), dice.spread(5)
        stands, face_up = dice.chance(0.5), not dice.chance(0.7)
        count = dice.randint(1, 2 if face_up and not stands else 6)
        row = [start @ pose(degrees=bend * n) @ pose(1.06 * n) for n in range(count)]
        if min(np.hypot(*(np.array(taken) - origin(at)).T).min() for at in row) > gap:
            taken += map(origin, row)
            names = [dice.choice(spare) if face_up or stands else BACK for _ in row]
            (standing if stands else flat).extend(map(Laid, names, row))
    return Tiles(flat, standing=standing)


def bag(dice: Dice, stage: Stage, place: Floats) -> None:
    """A crumpled cloth bag, whose edge is at the origin."""
    radius = dice.uniform(2, 4)
    outline = clutter.circle(14) * dice.arrays.uniform(0.8, 1.1, (14, 1)) * (1.3, 1) + (1.2, 0)
    colour = dice.choice([dice.near(rgb("d8c8a8"), 12), dice.dark(), dice.colour()])
    things.mould(dice, stage, place, [outline * radius], colour, relief=0.7)
    clutter.write(dice, stage, place @ pose(1.2 * radius, 0, dice.uniform(0, 360)), 1.3 * radius)


def _planks(dice: Dice, stage: Stage) -> None:
    """A wooden top of staves in several shades."""
    side, breadth = 384, dice.randint(12, 60)
    staves = 1 + dice.arrays.normal(0, dice.uniform(0.02, 0.12), (side // breadth, 3, 1))
    staves = staves + dice.arrays.normal(0, 0.015, (side // breadth, 3, 3))
    shade: Floats = cv2.resize(staves, (side, side), interpolation=cv2.INTER_NEAREST)
    shade += dice.uniform(0.01, 0.08) * dice.noise(side, side, dice.uniform(1, 3), 12)[..., None]
    wood = (shade * dice.near(rgb(dice.choice(_WOODS)), 8)).clip(0, 255).astype(np.uint8)
    place = pose(dice.spread(9), dice.spread(9), dice.uniform(0, 360), dice.uniform(0.025, 0.06))
    warp = (pose(stage.width / 2, stage.height / 2, scale=stage.unit) @ place)[:2]
    size = (stage.width, stage.height)
    stage.pixels = cv2.warpAffine(wood, warp, size, borderMode=cv2.BORDER_REFLECT)


def _table(dice: Dice, stage: Stage) -> None:
    """With no small things on it, since those could hide a tile and must be labelled so."""
    reach = 0.55 * max(stage.width, stage.height) / stage.unit
    clutter.spread_cloth(dice, stage)
    if dice.chance(0.3):
        _planks(dice, stage)
    elif dice.chance(0.1):
        tables.foliage(dice, stage, reach)
    elif dice.chance(0.04):
        stage.pixels = scenery.picture(dice, stage.width, stage.height)
    if dice.chance(0.2):  # a mat, or the floor beyond the table's edge
        edge = pose(degrees=dice.uniform(0, 360)) @ pose(dice.uniform(0, reach) + 6)
        stage.fill(edge, clutter.box(12, 3 * reach), dice.choice([dice.pale(), dice.colour()]))


def _printed_board(dice: Dice, stage: Stage, grid: Sequence[Laid], down: Floats) -> Pixels:
    """A ruled board with numbered bonus squares, as Qwirkle Connect has. Gives its mask."""
    start, pitch = down @ dice.choice(grid).place, dice.uniform(0.97, 1.1)
    middle = project(np.linalg.inv(start), [(0, 0)])[0].round()
    start, half = start @ pose(scale=pitch) @ pose(*middle), dice.randint(4, 8)
    while not stage.in_front(start, SQUARE * (2 * half + 1)) and half:
        half -= 1
    line, frame, ink = (dice.colour((0.4, 1), (0.4, 0.95)) for _ in range(3))
    outline = SQUARE * (2 * half + 1)
    stage.fill(start, outline, dice.pale())
    for at in np.arange(-half - 0.5, half + 1):
        ends, width = np.array([(at, -half - 0.5), (at, half + 0.5)]), 0.1 if at == 0.5 else 0.02
        for points in (ends, ends[:, ::-1]):
            stage.stroke(start, points, line, width, closed=False)
    numerals = [np.full((32, 32, 4), (*ink, 0), np.uint8) for _ in "12"]
    for text, sprite in zip("12", numerals, strict=True):
        cv2.putText(sprite, text, (6, 26), dice.choice([0, 2]), 1, (*ink, 255), 3)
    for _ in range(round(dice.uniform(0.08, 0.25) * (2 * half + 1) ** 2)):
        cell = start @ pose(dice.randint(-half, half), dice.randint(-half, half))
        stage.stroke(cell, SQUARE * 0.92, frame, 0.06)
        stage.lay(cell @ pose(degrees=45 * dice.randrange(8)), dice.choice(numerals), 0.85)
    mask = np.zeros_like(stage.cover)
    return cv2.fillPoly(mask, [stage.fixed(start, outline)], (1,), shift=4)


def render(
    dice: Dice,
    edition: Edition,
    tiles: Tiles,
    stage: Stage,
    harshness: float,
    props: Props = NO_PROPS,
    *,
    on_a_board: bool = False,
) -> Scene:
    stage.needs_colour = True
    eye, board = blocks.random_eye(dice, stage.view), np.zeros_like(stage.cover)
    _table(dice, stage)
    if on_a_board:
        board = _printed_board(dice, stage, tiles.flat, blocks.lifted(eye, -edition.thickness))
    props.beneath(stage)
    blocks.draw(dice, stage, edition, tiles, eye)
    props.above(stage)
    above = stage.view @ blocks.lifted(eye, edition.thickness)
    pixels = optics.photograph(dice, stage, harshness).pixels
    return Scene(pixels, [above @ tile.place for tile in tiles.raised], board)
