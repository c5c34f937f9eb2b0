"""Fits, with scikit-learn, how likely a group of corners is to be a card of its own."""

from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.render.chance import Dice
from models.training.thirteen import scenes
from models.training.thirteen.photos import random_hand
from scorecam.vision import routing
from scorecam.vision.cards import assembly, search
from scorecam.vision.geometry import Floats, origin
from scorecam.vision.photo import Photo

HANDS = 500
_ARRANGEMENTS = (*scenes.ARRANGEMENTS, "fan", "hand", "hand", "tight")


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    seeds = (f"thirteen-calibration{seed}-{n}" for n in range(round(HANDS * effort)))
    rows = [r for r in Parallel(n_jobs=-1)(map(delayed(_rows), seeds)) if r is not None]
    calibration.save_regression(np.vstack(rows), out / assembly.CALIBRATION)


def _rows(seed: str) -> Floats | None:
    """For each card found: whether it is a true one that none has taken, and its features."""
    cv2.setNumThreads(1)
    _, _, scene = random_hand(Dice(seed), "train", 900, _ARRANGEMENTS)
    photo = Photo(scene.pixels)
    found = search.find_cards(photo, routing.routes(photo)["cards"].area, thorough=True)
    if not found.cards:
        return None
    owners = [_owner(scene, card) for card in found.cards]
    real = [owner > 0 and owner not in owners[:n] for n, owner in enumerate(owners)]
    return np.column_stack([real, found.features])


def _owner(scene: scenes.Scene, card: assembly.LooseCard) -> int:
    """The number of the true card that shows at this one's strongest corner, or 0."""
    x, y = origin(card.corners[0]).round().astype(int)
    height, width = scene.owners.shape
    return int(scene.owners[y, x]) if 0 <= x < width and 0 <= y < height else 0
