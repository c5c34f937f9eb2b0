"""Fits, with scikit-learn, how likely a group of corners is to be a card of its own."""

from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.render.chance import Dice
from models.training.render.framing import Framing, framed
from models.training.thirteen import scenes
from models.training.thirteen.faces import random_deck
from scorecam.vision import routing
from scorecam.vision.cards import assembly, search
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import Floats, origin, project
from scorecam.vision.photo import Photo

HANDS = 900
_ARRANGEMENTS = (*scenes.ARRANGEMENTS, "fan", "hand", "hand", "tight")
_FRAMING = Framing(steepest=52, least_share=0.5, least_unit=30, most_share=0.97)


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    seeds = (f"thirteen-calibration{seed}-{n}" for n in range(round(HANDS * effort)))
    rows = [r for r in Parallel(n_jobs=-1)(map(delayed(_rows), seeds)) if r is not None]
    calibration.save_regression(np.vstack(rows), out / assembly.CALIBRATION)


def _rows(seed: str) -> Floats | None:
    """For each card found: whether it is a true one that none has taken, and its features."""
    cv2.setNumThreads(1)
    scene = _scene(Dice(seed))
    photo = Photo(scene.pixels)
    found = search.find_cards(photo, routing.routes(photo)["cards"].area, thorough=True)
    if not found.cards:
        return None
    owners = [_owner(scene, card) for card in found.cards]
    real = [owner > 0 and owner not in owners[:n] for n, owner in enumerate(owners)]
    return np.column_stack([real, found.features])


def _scene(dice: Dice) -> scenes.Scene:
    """Every card shows a corner."""
    deck, ways = random_deck(dice, "train"), dice.sample(_ARRANGEMENTS, dice.randint(1, 3))
    kinds = dice.choices([*scenes.SUITS, Kind.FOREIGN], [9, 9, 9, 5, 1], k=dice.randint(3, 16))
    while True:
        cards = scenes.lay_out(dice, deck, kinds, ways, 1 + 0.85 * np.sqrt(len(kinds)))
        if min(map(max, scenes.without_props(deck, cards))) > 0.7:
            break
    corners = np.vstack([project(card.place, deck.outline[::7]) for card in cards])
    stage = framed(dice, corners, 900, _FRAMING)
    stage.needs_colour = True
    return scenes.render(dice, deck, cards, stage, dice.choice([0.4, 0.6, 0.9]))


def _owner(scene: scenes.Scene, card: assembly.LooseCard) -> int:
    """The number of the true card that shows at this one's strongest corner, or 0."""
    x, y = origin(card.corners[0]).round().astype(int)
    height, width = scene.owners.shape
    return int(scene.owners[y, x]) if 0 <= x < width and 0 <= y < height else 0
