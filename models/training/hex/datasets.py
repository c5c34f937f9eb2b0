"""Rendered training data: crops for the reader, small scenes for the finder."""

import numpy as np

from models.training import landmarks
from models.training.hex import boards
from models.training.hex.editions import Edition, in_burleys_style, random_edition
from models.training.hex.scenes import CM, Scene, Spot, hidden_share, render
from models.training.hex.tiles import NUMERAL_DEGREES
from models.training.render import clutter, mess, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view, share_with
from models.training.render.things import Props
from models.training.shards import IGNORED
from scorecam.vision.geometry import HEXAGON, MIRROR, Floats, origin, pose, project
from scorecam.vision.hex import crops
from scorecam.vision.hex.crops import TileContent

HIDDEN = crops.NUMERALS
"""The label of a numeral that cannot be seen, of which the net must say nothing."""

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


def random_game(dice: Dice) -> tuple[boards.Layout, Edition]:
    layout = dice.choices([boards.take_it_easy, boards.nexus, boards.orchid], [70, 15, 15])[0](dice)
    layout = boards.Layout(layout.boards[:1], layout.spares, layout.limit)
    symbols = dice.chance(0.8 if layout.limit else 0.35)
    edition = random_edition(dice, "train", limit=layout.limit, symbols=symbols)
    if dice.chance(0.25 if layout.limit else 0.08):
        edition = in_burleys_style(dice, edition, limit=layout.limit)
    return boards.spoiled(dice, layout), edition


def _specks(dice: Dice, layout: boards.Layout, edition: Edition) -> Props:
    """Fingertips, crumbs and glints, most of them on a numeral."""

    def above(stage: Stage) -> None:
        if dice.chance(0.08):
            things.tint(dice, stage)
        for x, y in dice.sample(list(layout.centres()), dice.choice([0, 0, 1, 2, 4])):
            degrees = dice.gauss(dice.choice(NUMERAL_DEGREES), 15)
            place = pose(x, y, degrees) @ pose(dice.gauss(edition.lettering.radius, 0.08))
            mess.speck(dice, stage, place, CM, dice.uniform(0.06, 0.26))

    return Props(above=above)


def reader_rows(seed: str) -> Floats:
    """The crops of one scene, as `CROP` rows."""
    dice = Dice(seed)
    layout, edition = random_game(dice)
    view = random_view(dice, dice.log_uniform(32, 84))
    seen = project(view, (layout.centres()[:, None] + HEXAGON * 1.3).reshape(-1, 2))
    width, height = np.ptp(seen, axis=0).astype(int)
    stage = Stage(pose(*-seen.min(0)) @ view, width, height)
    harshness = dice.choice([0.6, 0.8, 1, 1])
    scene = render(dice, layout, edition, stage, harshness, _specks(dice, layout, edition))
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
    error = dice.choice([0.015, 0.025, 0.04])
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
    shown = (_shows(scene, spot, edition, degrees) for degrees in NUMERAL_DEGREES)
    numerals = [n - 1 if seen else HIDDEN for n, seen in zip(piece.numbers, shown, strict=True)]
    return pixels, content, numerals, symbol, place, colours


def _shows(scene: Scene, spot: Spot, edition: Edition, degrees: float) -> bool:
    """Whether more than a scrap of the numeral on this side is in view."""
    style = edition.lettering
    numeral = spot.frame @ pose(degrees=degrees) @ pose(style.radius, scale=style.height)
    return share_with(scene.cover, 0, project(numeral, clutter.circle(10) * 0.4)) > 0.25


def _content(spot: Spot, hidden: float, upright: bool) -> int:
    if not spot.is_cell:
        return TileContent.BARE
    if hidden > 0.55 or (spot.piece and spot.piece.face_down):
        return TileContent.COVERED
    if hidden > 0.42:  # it may be called either way
        return IGNORED
    if spot.piece is None:
        return TileContent.EMPTY
    return TileContent.UPRIGHT if upright else TileContent.TURNED


def finder_rows(seed: str) -> Floats:
    dice = Dice(seed)
    layout, edition = random_game(dice)
    for _ in range(dice.choice([0, 0, 1, 1, 2])):
        layout = boards.with_a_stray(dice, layout)
    size = dice.log_uniform(19, 50)
    stage = landmarks.small_stage(dice, size, size * dice.choice([1, 1, 2, 2, 4]))
    scene = render(
        dice,
        layout,
        edition,
        stage,
        dice.choice([0.6, 1, 1]),
        mess.for_finder(dice, layout.centres(), CM, 0.6),
    )
    spots = [spot for spot in scene.spots if spot.piece or spot.is_cell]
    strays = [spot.frame for spot in spots if spot.stray]
    marks = [(spot.frame, _kind(scene, spot, strays)) for spot in spots]
    regions = landmarks.regions(stage, HEXAGON * 1.03, [spot.frame for spot in spots], strays)
    return landmarks.scene_row(scene.exposure.pixels, stage, marks, regions)


def _kind(scene: Scene, spot: Spot, strays: list[Floats]) -> int:
    """0 for a tile, and 1 for an empty cell."""
    piece, to_spot = spot.piece, np.linalg.inv(spot.frame)
    buried = not spot.stray and any(np.hypot(*origin(to_spot @ s)) < 0.6 for s in strays)
    unclear = hidden_share(scene, spot) > 0.45 or (piece and (piece.wiped or piece.face_down))
    return IGNORED if buried or unclear else int(piece is None)
