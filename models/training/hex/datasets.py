"""Rendered training data: crops for the reader, small scenes for the finder."""

import numpy as np

from models.training import landmarks
from models.training.hex import boards
from models.training.hex.editions import Edition, random_edition
from models.training.hex.scenes import Scene, Spot, hidden_share, render
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.shards import IGNORED
from scorecam.vision.geometry import HEXAGON, MIRROR, Floats, origin, pose, project
from scorecam.vision.hex import crops
from scorecam.vision.hex.crops import Content

CROP = np.dtype(
    [
        ("pixels", np.uint8, (crops.SIZE, crops.SIZE, 3)),
        ("content", np.int8),
        ("numerals", np.int8, 3),
        ("symbol", np.int8),
        ("symbol_place", np.float32, 2),  # in tile heights from the crop's centre
        ("colours", np.float32, (3, 3)),
    ]
)


def _random_game(dice: Dice) -> tuple[boards.Layout, Edition]:
    layout = dice.choices([boards.take_it_easy, boards.nexus, boards.orchid], [70, 15, 15])[0](dice)
    layout = boards.Layout(layout.boards[:1], layout.spares, layout.limit)
    symbols = dice.chance(0.8 if layout.limit else 0.3)
    edition = random_edition(dice, "train", limit=layout.limit, symbols=symbols)
    return boards.spoiled(dice, layout), edition


def reader_rows(seed: str) -> Floats:
    """The crops of one scene, as `CROP` rows."""
    dice = Dice(seed)
    layout, edition = _random_game(dice)
    view = random_view(dice, dice.uniform(32, 84))
    seen = project(view, (layout.centres()[:, None] + HEXAGON * 1.3).reshape(-1, 2))
    width, height = np.ptp(seen, axis=0).astype(int)
    stage = Stage(pose(*-seen.min(0)) @ view, width, height)
    scene = render(dice, layout, edition, stage, harshness=1 if dice.chance(0.75) else 0.6)
    rows = []
    for spot in scene.spots:
        if spot.is_cell:
            rows.append(_crop(dice, scene, edition, spot, askew=False))
        if spot.is_cell and spot.piece and dice.chance(0.15):
            rows.append(_crop(dice, scene, edition, spot, askew=True))
        if not spot.is_cell and not spot.piece and dice.chance(0.03):
            rows.append(_crop(dice, scene, edition, spot, askew=False))
    return np.array(rows, CROP)


def _crop(
    dice: Dice, scene: Scene, edition: Edition, spot: Spot, askew: bool
) -> tuple[object, ...]:
    """`askew` shows an upright tile turned or mirrored, as the search for "up" will."""
    piece, hidden = spot.piece, hidden_share(scene, spot)
    turn = piece.turn if piece else 0
    frame = spot.frame
    if askew:
        mirrored = dice.chance(0.5)
        sixths = dice.choice([0, 0, 0, 1, 2, 3, 4, 5] if mirrored else [1, 2, 2, 3, 4, 4, 5])
        frame = frame @ pose(degrees=60 * (turn + sixths)) @ (MIRROR if mirrored else np.eye(3))
    error = dice.choice([0.015, 0.03, 0.05])
    jitter = pose(
        dice.gauss(0, error), dice.gauss(0, error), dice.gauss(0, 3), dice.uniform(0.95, 1.1)
    )
    jitter[:2, :2] += dice.arrays.normal(0, 0.02, (2, 2))
    pixels = crops.cut(scene.exposure.pixels, frame @ jitter)
    content = _content(spot, hidden, upright=not askew and not turn)
    if piece is None or piece.face_down or askew or turn or hidden > 0.7:
        return pixels, content, [IGNORED] * 3, IGNORED, (0, 0), np.full((3, 3), np.nan)
    colours = scene.exposure.shade([edition.stripes[n].colour for n in piece.numbers])
    symbol, place = 0, np.zeros(2)
    if edition.symbols and piece.symbol:
        on_tile = pose(degrees=edition.symbols.degrees) @ pose(edition.symbols.radius)
        symbol, place = " sm".index(piece.symbol), origin(np.linalg.inv(jitter) @ on_tile)
    return pixels, content, [n - 1 for n in piece.numbers], symbol, place, colours


def _content(spot: Spot, hidden: float, upright: bool) -> int:
    if not spot.is_cell:
        return Content.BARE
    if hidden > 0.2 or (spot.piece and spot.piece.face_down):
        return Content.COVERED
    if hidden > 0.07:  # a grazed edge may be called either way
        return IGNORED
    if spot.piece is None:
        return Content.EMPTY
    return Content.UPRIGHT if upright else Content.TURNED


def small_scene(dice: Dice) -> Scene:
    layout, edition = _random_game(dice)
    tile_pixels = dice.log_uniform(13, 60)
    stage = landmarks.small_stage(dice, tile_pixels, tile_pixels * dice.choice([1, 2, 3, 4, 9]))
    return render(dice, layout, edition, stage, harshness=1)


def finder_rows(seed: str) -> Floats:
    scene = small_scene(Dice(seed))
    marks = []
    for spot in scene.spots:
        piece = spot.piece
        unclear = hidden_share(scene, spot) > 0.35 or (piece and (piece.wiped or piece.face_down))
        if piece or spot.is_cell:
            marks.append((spot.frame, IGNORED if unclear else int(piece is None)))
    return landmarks.scene_row(scene.exposure.pixels, marks)
