"""Rendered training data: crops for the reader, small scenes for the finder."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training.render import boards
from models.training.render.chance import Dice
from models.training.render.editions import Edition, random_edition
from models.training.render.scenes import Scene, Spot, hidden_share, render
from models.training.render.stage import Stage, camera
from scorecam.vision.geometry import HEXAGON, MIRROR, Floats, origin, pose, project, unit_length
from scorecam.vision.hex import crops
from scorecam.vision.hex.crops import Content

IGNORED = -1
SCENES_PER_SHARD = 250
FINDER_SCENE = 256
MOST_PIECES = 96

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
SCENE = np.dtype(
    [
        ("pixels", np.uint8, (FINDER_SCENE, FINDER_SCENE, 3)),
        ("pieces", np.float32, (MOST_PIECES, 4)),  # x, y, size (0 in unused rows), kind
    ]
)


def _random_game(dice: Dice) -> tuple[boards.Layout, Edition]:
    layout = dice.choices([boards.take_it_easy, boards.nexus, boards.orchid], [70, 15, 15])[0](dice)
    layout = boards.Layout(layout.boards[:1], layout.spares, layout.limit)
    symbols = dice.chance(0.8 if layout.limit else 0.3)
    edition = random_edition(dice, "train", limit=layout.limit, symbols=symbols)
    return boards.spoiled(dice, layout), edition


def _random_view(dice: Dice, tile_pixels: float) -> Floats:
    tilt = dice.uniform(0, 52) if dice.chance(0.6) else dice.uniform(0, 15)
    lens = camera(dice.uniform(0, 360), tilt, dice.uniform(0, 360), dice.log_uniform(8, 35))
    return np.asarray(pose(scale=tile_pixels) @ lens)


def reader_rows(seed: str) -> Floats:
    """The crops of one scene, as `CROP` rows."""
    dice = Dice(seed)
    layout, edition = _random_game(dice)
    view = _random_view(dice, dice.uniform(32, 84))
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


def finder_rows(seed: str) -> Floats:
    """One `SCENE` row."""
    dice = Dice(seed)
    layout, edition = _random_game(dice)
    tile_pixels = dice.log_uniform(13, 60)
    shift = tile_pixels * dice.choice([1, 2, 3, 4, 9])
    centre = pose(FINDER_SCENE / 2 + dice.spread(shift), FINDER_SCENE / 2 + dice.spread(shift))
    # A real photo is shrunk for the finder, so its noise and compression are finer than a pixel.
    larger = dice.choice([1, 1.5]) if tile_pixels > 24 else dice.choice([1.5, 2])
    side = round(FINDER_SCENE * larger)
    stage = Stage(pose(scale=larger) @ centre @ _random_view(dice, tile_pixels), side, side)
    scene = render(dice, layout, edition, stage, harshness=1)
    row = np.zeros(1, SCENE)
    row["pixels"] = cv2.resize(
        scene.exposure.pixels, (FINDER_SCENE,) * 2, interpolation=cv2.INTER_AREA
    )
    spots = [s for s in scene.spots if (s.piece or s.is_cell) and s.frame[2, 2] > 0.25]
    for target, spot in zip(row["pieces"][0], spots, strict=False):
        piece = spot.piece
        unclear = hidden_share(scene, spot) > 0.35 or (piece and (piece.wiped or piece.face_down))
        target[:2] = (origin(spot.frame) + 0.5) / larger - 0.5
        target[2:] = unit_length(spot.frame) / larger, IGNORED if unclear else piece is None
    return row


def rendered(folder: Path, rows: Callable[[str], Floats], seed: str, scenes: int) -> list[Floats]:
    """Memory-mapped shards of `rows`. Those that `folder` holds already are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{seed}-{n}.npy" for n in range(max(1, scenes // SCENES_PER_SHARD))]
    Parallel(n_jobs=-1)(delayed(_write_shard)(path, rows) for path in paths if not path.exists())
    return [np.load(path, mmap_mode="r") for path in paths]


def _write_shard(path: Path, rows: Callable[[str], Floats]) -> None:
    cv2.setNumThreads(1)
    shard = np.concatenate([rows(f"{path.stem}-{n}") for n in range(SCENES_PER_SHARD)])
    np.save(path.with_suffix(".part.npy"), shard)
    path.with_suffix(".part.npy").rename(path)
