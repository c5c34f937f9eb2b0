"""Fits how likely the router is to be right, on whole photos that it has not seen."""

from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.hex import photos as hexes
from models.training.iota import photos as iota
from models.training.iota.faces import random_deck
from models.training.render import strangers
from models.training.render.chance import Dice
from models.training.router_outputs import Family
from models.training.thirteen import photos as thirteen
from models.training.thirteen import scenes
from scorecam.vision import routing
from scorecam.vision.geometry import Floats, Pixels
from scorecam.vision.photo import Photo

PHOTOS = 900
_SIDE = 800
_SHOWN = (Family.NONE, Family.HEX, Family.NONE, Family.GRID, Family.NONE, Family.CARDS)


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    jobs = (
        delayed(_rows)(f"router-calibration{seed}-{n}", _SHOWN[n % len(_SHOWN)])
        for n in range(round(PHOTOS * effort))
    )
    rows = np.array(Parallel(n_jobs=-1)(jobs))
    for n, family in enumerate(filter(None, Family)):
        calibration.save_regression(
            rows[:, n], out / routing.calibration_file(family.output), freedom=1
        )


def _photo(seed: str, family: Family) -> Pixels:
    dice = Dice(seed)
    match family:
        case Family.HEX:
            return hexes.random_shot(seed, "easy", "train", _SIDE, dice.uniform(0.3, 1)).pixels
        case Family.GRID:  # from the starter alone, which is the least that a photo may show
            size = dice.choice([1, 3, 8, 20, 45])
            grid = next(move.grid for move in iota.random_game(dice) if len(move.grid) >= size)
            deck = random_deck(dice, "train")
            return iota.shoot(dice, deck, grid, _SIDE, dice.uniform(0.3, 0.8)).pixels
        case Family.CARDS:
            ways = (*scenes.ARRANGEMENTS, "hand", "tight")
            return thirteen.random_hand(dice, "train", _SIDE, ways)[2].pixels
        case _:
            return strangers.random_photo(seed, _SIDE)


def _rows(seed: str, shown: Family) -> Floats:
    """For each family: whether the photo shows it, and the features that tell."""
    cv2.setNumThreads(1)
    routes = routing.routes(Photo(_photo(seed, shown)))
    return np.array([[output == shown.output, *route.features] for output, route in routes.items()])
