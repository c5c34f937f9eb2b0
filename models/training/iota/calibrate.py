"""Fits IOTA's calibration, on rendered cards that the nets have not seen."""

from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.iota import scenes
from models.training.iota.datasets import specks
from models.training.iota.faces import random_deck
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from scorecam.games.iota.cards import DECK
from scorecam.games.iota.photos import detection, resolve
from scorecam.vision.geometry import origin, pose
from scorecam.vision.grid import finder
from scorecam.vision.grid.reader import CardPrediction, CardReader
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo

GRIDS = 200
_SIDE = 5


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    seeds = (f"iota-calibration{seed}-{n}" for n in range(round(GRIDS * effort)))
    grids = [grid for grid in Parallel(n_jobs=-1)(map(delayed(_cards), seeds)) if grid]
    scores = np.array([detection.kinds(seen) for grid in grids for seen in grid.values()])
    indices = np.unravel_index([card for grid in grids for card in grid], (4, 4, 4))
    true = np.eye(4, dtype=bool)[np.column_stack(indices)]
    weights = calibration.weights((scores[true].reshape(len(true), 3, 1, -1) - scores)[~true])
    evidence = ([detection.likelihoods(seen, weights) for seen in g.values()] for g in grids)
    odds = [resolve.card_posteriors(np.array(rows)) for rows in evidence]
    fitted = calibration.with_line(weights, odds, [np.array(list(grid)) for grid in grids])
    calibration.save(fitted, out / "iota-calibration.json")


def _cards(seed: str) -> dict[int, CardPrediction]:
    """What the reader says of each card that the finder finds, by its index in the deck."""
    cv2.setNumThreads(1)
    dice = Dice(seed)
    dealt = dice.sample(range(len(DECK)), _SIDE**2)
    cards = scenes.lay_out(dice, {divmod(n, _SIDE): str(DECK[c]) for n, c in enumerate(dealt)})
    size = dice.uniform(36, 120)
    side = round(1.7 * _SIDE * size)
    stage = Stage(pose(side / 2, side / 2) @ random_view(dice, size), side, side)
    deck, harshness = random_deck(dice, "train"), dice.uniform(0.3, 0.7)
    reader = CardReader(
        Photo(scenes.render(dice, deck, cards, stage, harshness, specks(dice, cards)))
    )
    peaks, _ = finder.find_cards(reader.photo, Area(np.array([(0, 0), (side, side)]), size))
    predictions = {}
    for index, card in zip(dealt, cards, strict=True):
        apart = np.hypot(*(peaks.centres - origin(stage.view @ card.place)).T)
        if apart.min(initial=size) < 0.25 * size:
            frame = peaks.frames[apart.argmin()]
            predictions[index] = reader.augmented(frame, *reader.predict([frame]))
    return predictions
