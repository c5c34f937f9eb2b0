"""Fits, with scikit-learn, how likely a group of corners is to be a card of its own."""

import json
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed
from sklearn.linear_model import LogisticRegression

from models.training.render.chance import Dice
from models.training.thirteen.photos import random_hand
from scorecam.vision.geometry import Floats, origin
from scorecam.vision.photo import Photo
from scorecam.vision.thirteen import cards, finder

HANDS = 500
_MATCH = 0.5
"""How far a found card's centre may be from a true one's, in card widths."""


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    seeds = (f"thirteen-calibration{seed}-{n}" for n in range(round(HANDS * effort)))
    rows = np.vstack([r for r in Parallel(n_jobs=-1)(map(delayed(_rows), seeds)) if r is not None])
    model = LogisticRegression(C=10, max_iter=1000).fit(rows[:, 1:], rows[:, 0])
    numbers = {
        "weights": model.coef_[0].round(3).tolist(),
        "intercept": model.intercept_.round(3).item(),
    }
    (out / cards.CALIBRATION).write_text(json.dumps(numbers) + "\n")


def _rows(seed: str) -> Floats | None:
    """For each card found: whether it is a true one that none has taken, and its features."""
    cv2.setNumThreads(1)
    laid, stage, scene = random_hand(Dice(seed), "train", 800)
    survey = finder.survey(Photo(scene.pixels), thorough=False)
    if survey is None or not (found := cards.assemble(survey.corners)):
        return None
    left, real = [origin(card.place) for card in laid], []
    for card in found:
        apart = [np.hypot(*(origin(np.linalg.inv(stage.view) @ card.frame) - at)) for at in left]
        real.append(min(apart, default=np.inf) < _MATCH)
        if real[-1]:
            del left[int(np.argmin(apart))]
    return np.column_stack([real, cards.features(found, survey.regions)])
