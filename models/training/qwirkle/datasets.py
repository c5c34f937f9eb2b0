"""Rendered training data: small scenes for the finder, and each table's crops for the reader."""

from collections.abc import Sequence

import numpy as np

from models.training import landmarks
from models.training.qwirkle import scenes
from models.training.qwirkle.blocks import Tiles
from models.training.qwirkle.faces import (
    BACK,
    COLOURS,
    SHAPES,
    Edition,
    any_edition,
    random_edition,
)
from models.training.render import clutter, mess, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.render.things import Props
from models.training.shards import IGNORED
from models.training.square.layout import Laid, finders_error, hidden_share, in_view, stray
from scorecam.vision import imaging
from scorecam.vision.geometry import SQUARE, Floats, origin, pose, project
from scorecam.vision.grid.reader import SIZE, SPAN, Content
from scorecam.vision.regions import BOARD, Region

CROPS = 18
TABLE = np.dtype(
    [
        ("pixels", np.uint8, (CROPS, SIZE, SIZE, 3)),
        ("content", np.int8, CROPS),
        ("attributes", np.int8, (CROPS, 2)),
        ("stacked", np.int8, CROPS),
    ]
)

_ON_TOP, _CLEAR = 0.6, 0.95
"""In tiles, from a raised tile's centre. A tile between the two may be called stacked or not."""


def _cells(dice: Dice, side: int, count: int) -> list[tuple[int, int]]:
    """Scattered, or in lines that cross, as in a game."""
    if dice.chance(0.25):
        return dice.sample(list(np.ndindex(side, side)), count)
    cells = [(side // 2, side // 2)]
    while len(cells) < count:
        (x, y), (right, down) = dice.choice(cells), dice.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        line = [(x + n * right, y + n * down) for n in range(1, dice.randint(2, 6))]
        cells += [at for at in line if at not in cells and 0 <= min(at) <= max(at) < side]
    return cells[:count]


def any_grid(dice: Dice, edition: Edition, side: int, count: int) -> list[Laid]:
    """The nets must know nothing of the rules, but a table may well have few colours or shapes."""
    palette = COLOURS if dice.chance(0.04) else edition.colours
    colours = dice.sample(palette, dice.choice([1, 2, 3, 4, *[len(palette)] * 6]))
    shapes = dice.sample(SHAPES, dice.choice([1, 3, 6, 6, 6]))
    grid = {
        cell: BACK if dice.chance(0.015) else dice.choice(colours) + dice.choice(shapes)
        for cell in _cells(dice, side, count)
    }
    return scenes.lay_out(dice, grid)


def on_top(dice: Dice, edition: Edition, grid: Sequence[Laid]) -> Laid:
    """A spare tile that is dropped on the grid, or put down on it fairly neatly."""
    name = dice.choice(edition.tiles)
    if dice.chance(0.7):
        return stray(dice, grid, name)
    return Laid(name, dice.choice(grid).place @ pose(dice.spread(0.1), 0.08, dice.gauss(0, 6)))


def untidy(dice: Dice, grid: Sequence[Laid], covers: int) -> Props:
    """A sheet that tiles lie on hides none. Any other thing may."""
    centres = np.array([origin(tile.place) for tile in grid])

    def near(spread: float) -> Floats:
        at = origin(dice.choice(grid).place) + dice.arrays.normal(0, spread, 2)
        return things.outward(dice, at, centres)

    def beneath(stage: Stage) -> None:
        if dice.chance(0.08):
            things.slab(dice, stage, near(0.5), dice.uniform(2, 4), hides=False)

    def above(stage: Stage) -> None:
        if dice.chance(0.1):
            things.tint(dice, stage)
        for _ in range(covers):
            heading = pose(degrees=dice.uniform(0, 360))[:2, 0]
            at = centres[(centres @ heading).argmax()] + heading * dice.uniform(0, 2)
            place = things.outward(dice, at, centres) if dice.chance(0.65) else near(0.5)
            if dice.chance(0.12):
                scenes.bag(dice, stage, place)
            elif dice.chance(0.25):
                size, kinds = dice.uniform(1, 2.2), ("cup", "pen", "block", "sheet", "keypad")
                clutter.drop_object(dice, stage, place, size, hides=True, kinds=kinds)
            else:
                things.blanket(dice, stage, place, dice.uniform(0.6, 1.2), scenes.CM)
        for _ in range(dice.choice([0, 0, 1, 3])):
            mess.speck(dice, stage, near(0.25), scenes.CM, dice.log_uniform(0.04, 0.4))

    return Props(beneath, above)


def finder_rows(seed: str) -> Floats:
    dice = Dice(seed)
    size, edition = dice.log_uniform(18, 44), random_edition(dice)
    stage, side = landmarks.small_stage(dice, size, size), min(round(landmarks.SIDE / size), 10)
    grid = any_grid(dice, edition, side, max(1, round(dice.uniform(0.04, 0.55) * side**2)))
    raised = [on_top(dice, edition, grid) for _ in range(dice.choice([0, 0, 1, 2]))]
    tiles = scenes.beside(dice, grid, edition.tiles, 1.3)._replace(raised=raised)
    props, harshness = untidy(dice, grid, dice.choice([0, 0, 1, 2])), dice.choice([0.3, 0.6, 0.9])
    scene = scenes.render(
        dice, edition, tiles, stage, harshness, props, on_a_board=dice.chance(0.07)
    )
    faces = [tile for tile in tiles.flat if tile.name != BACK]
    frames = [stage.view @ tile.place for tile in faces]
    kinds = [0 if in_view(stage, tile, raised) else IGNORED for tile in faces]
    marks = [*zip(frames, kinds, strict=True)]
    marks += [(f, 0 if hidden_share(stage, f) < 0.45 else IGNORED) for f in scene.raised]
    regions = landmarks.regions(stage, SQUARE, frames, scene.raised)
    regions[(regions == Region.TABLE) & (scene.board > 0)] = BOARD
    return landmarks.scene_row(scene.pixels, stage, marks, regions)


def reader_rows(seed: str) -> Floats:
    dice = Dice(seed)
    view, edition = random_view(dice, dice.log_uniform(20, 52)), any_edition(dice)
    seen = project(view, clutter.box(6, 6))
    width, height = np.ptp(seen, axis=0).astype(int)
    stage = Stage(pose(*-seen.min(0)) @ view, width, height)
    grid = any_grid(dice, edition, 5, dice.randint(9, CROPS - 4))
    raised = [on_top(dice, edition, grid) for _ in range(dice.choice([0, 0, 1, 1, 2]))]
    props, harshness = untidy(dice, grid, dice.chance(0.4)), dice.uniform(0.2, 0.9)
    tiles, on_a_board = Tiles(grid, raised), dice.chance(0.03)
    scene = scenes.render(dice, edition, tiles, stage, harshness, props, on_a_board=on_a_board)
    crops = [(stage.view @ t.place, *_labels(stage, t, scene.raised)) for t in grid]
    crops += [
        (frame, Content.PIECE, _attributes(tile.name), 1)
        for tile, frame in zip(raised[-1:], scene.raised[-1:], strict=True)
        if hidden_share(stage, frame) < 0.3
    ]
    for bare in _bare_places(dice, [*grid, *raised], CROPS - len(crops)):
        hidden = hidden_share(stage, stage.view @ bare)
        content = (
            Content.COVERED if hidden > 0.55 else IGNORED if hidden > 0.25 else Content.NOTHING
        )
        crops.append((stage.view @ bare, content, [IGNORED] * 2, IGNORED))
    frames, *labels = zip(*crops, strict=True)
    errors = [finders_error(dice, dice.choice([0.015, 0.03, 0.05])) for _ in frames]
    pixels = [
        imaging.straightened(scene.pixels, frame @ error, SPAN, SIZE)
        for frame, error in zip(frames, errors, strict=True)
    ]
    return np.array([(pixels, *labels)], TABLE)


def _bare_places(dice: Dice, tiles: Sequence[Laid], count: int) -> list[Floats]:
    """Mostly empty cells of the grid. A hole amid four tiles looks much like a painted square."""
    centres = np.array([origin(tile.place) for tile in tiles])
    places = [tile.place @ pose(*1.04 * step) for tile in tiles for step in clutter.circle(4)]
    places += [pose(dice.spread(2.8), dice.spread(2.8), dice.uniform(0, 360)) for _ in range(30)]
    points = np.array([origin(place) for place in places])
    apart = np.linalg.norm(points[:, None] - centres, axis=2)
    is_free = (apart.min(1) > 0.75) & (np.abs(points).max(1) < 2.8)
    weights = is_free * (1 + (apart < 1.3).sum(1) ** 3 / 4) + 1e-9
    return [
        places[n] for n in dice.arrays.choice(len(places), count, False, weights / weights.sum())
    ]


def _attributes(name: str) -> list[int]:
    return [COLOURS.index(name[0]), SHAPES.index(name[1])]


def _labels(stage: Stage, tile: Laid, tops: Sequence[Floats]) -> tuple[int, list[int], int]:
    """Its content, its attributes and whether another lies on it. `tops` are the raised faces."""
    frame = stage.view @ tile.place
    hidden, unknown = hidden_share(stage, frame), [IGNORED] * 2
    apart = min((np.hypot(*origin(np.linalg.inv(frame) @ top)) for top in tops), default=_CLEAR)
    if tile.name == BACK or hidden > 0.55:
        return Content.COVERED if apart >= _CLEAR else IGNORED, unknown, IGNORED
    if apart < _CLEAR:
        return IGNORED, unknown, 1 if apart < _ON_TOP else IGNORED
    return Content.PIECE if hidden < 0.35 else IGNORED, _attributes(tile.name), 0
