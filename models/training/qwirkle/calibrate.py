"""Fits the calibrations of Qwirkle's reader and of its router."""

from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.qwirkle import datasets, photos, scenes
from models.training.qwirkle.blocks import Tiles
from models.training.qwirkle.faces import BACK, any_edition
from models.training.render import strangers
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.square import calibrate
from scorecam.games.qwirkle import QWIRKLE
from scorecam.games.qwirkle.photos import PHOTOS
from scorecam.vision import routing
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.photo import Photo

GRIDS = 600
ROUTED = 400
_SIDE = 5
_PHOTO_SIDE = 800


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    seeds = [f"qwirkle-calibration{seed}-{n}" for n in range(round(GRIDS * effort))]
    calibrate.fit(PHOTOS, QWIRKLE, _scene, seeds, out)


def _scene(seed: str) -> calibrate.Scene:
    dice = Dice(seed)
    edition, size = any_edition(dice), dice.uniform(22, 56)
    grid = datasets.any_grid(dice, edition, _SIDE, dice.randint(2, 20))
    names = [tile.name for tile in grid]
    # No more copies of a tile than a box has.
    tiles = [t for n, t in enumerate(grid) if t.name != BACK and names[:n].count(t.name) < 3]
    side = round(1.7 * _SIDE * size)
    stage = Stage(pose(side / 2, side / 2) @ random_view(dice, size), side, side)
    props = datasets.untidy(dice, grid, covers=0)
    scene = scenes.render(dice, edition, Tiles(tiles), stage, dice.uniform(0.3, 0.9), props)
    return calibrate.Scene(scene.pixels, stage, tiles)


def train_router(work: Path, out: Path, seed: int, effort: float) -> None:
    """Half of the photos show other things."""
    jobs = (
        delayed(_routed)(f"qwirkle-router-calibration{seed}-{n}", shows_tiles=n % 2 == 0)
        for n in range(round(ROUTED * effort))
    )
    rows = np.array(Parallel(n_jobs=-1)(jobs))
    calibration.save_regression(rows, out / PHOTOS.router[1], freedom=1)


def _routed(seed: str, *, shows_tiles: bool) -> Floats:
    cv2.setNumThreads(1)
    if shows_tiles:
        edition = any_edition(dice := Dice(seed))
        grid = photos.random_grid(dice, edition, dice.choice([1, 3, 8, 20, 60]))
        pixels = photos.shoot(dice, edition, grid, _PHOTO_SIDE, dice.uniform(0.3, 0.8)).pixels
    else:
        pixels = strangers.random_photo(seed, _PHOTO_SIDE, like_qwirkle=False)
    route = routing.route(Photo(pixels), PHOTOS.recogniser.router_output)
    return np.array([shows_tiles, *route.features])
