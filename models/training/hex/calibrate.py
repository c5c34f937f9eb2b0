"""Fits the hex games' calibration with scikit-learn, on renders that the nets have not seen."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.hex.photos import random_shot
from scorecam.core import textform
from scorecam.games.hex.photos.search import find_boards
from scorecam.games.hex.tiles import Tile, TileSet
from scorecam.games.take_it_easy import TAKE_IT_EASY
from scorecam.games.take_it_to_the_limit import TAKE_IT_TO_THE_LIMIT
from scorecam.vision import routing
from scorecam.vision.assignment import posteriors
from scorecam.vision.geometry import Floats
from scorecam.vision.hex import evidence
from scorecam.vision.hex.reader import TilePrediction, TileReader
from scorecam.vision.photo import Photo

BOARDS = 400
_GAMES = (TAKE_IT_EASY, TAKE_IT_TO_THE_LIMIT)
_HARSHNESS = 0.85
"""Past what is legible, since a fit needs mistakes."""


@dataclass(frozen=True)
class _Example:
    tiles: TileSet
    predictions: list[TilePrediction]
    truth: list[Tile]


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    """Calibrates the nets that are installed, so it runs after them."""
    seeds = (f"calibration{seed}-{n}" for n in range(round(BOARDS * effort)))
    examples = [e for e in Parallel(n_jobs=-1)(map(delayed(_example), seeds)) if e]
    weights = calibration.weights(np.concatenate([_leads(example) for example in examples]))
    likelihoods = (evidence.by_tile(e.predictions, e.tiles.numbers, weights) for e in examples)
    odds = [posteriors(rows, np.zeros(rows.shape[1])) for rows in likelihoods]
    truths = [np.array(list(map(e.tiles.all.index, e.truth))) for e in examples]
    calibration.save(calibration.with_line(weights, odds, truths), out / "hex-calibration.json")


def _example(seed: str) -> _Example | None:
    """None if the board was not found, which no calibration can mend."""
    cv2.setNumThreads(1)
    shot = random_shot(seed, "orchid" if seed.endswith("0") else "easy", "train", 900, _HARSHNESS)
    photo = Photo(shot.pixels)
    area = routing.routes(photo)["hex"].area
    if not (boards := find_boards(_GAMES, TileReader(photo), area).boards):
        return None
    board, (block,) = boards[0], textform.blocks(shot.truth)
    if board.game.name != block.headers["game"].text:
        return None
    truth = {cell.name: r.piece for cell, r in board.game.parse(block.lines).readings.items()}
    predictions = {
        cell.name: board.predictions[cell.place] for cell in board.part.cells(board.predictions)
    }
    if predictions.keys() != truth.keys() or not board.legible() & set(truth.values()):
        return None
    return _Example(
        board.game.tiles, list(predictions.values()), [t for n in predictions if (t := truth[n])]
    )


def _leads(example: _Example) -> Floats:
    """By how much each kind of evidence favours a stripe's true number over each other one."""
    kinds = evidence.kinds(example.predictions, example.tiles.numbers)
    true = np.array(example.truth)[..., None] == np.array(example.tiles.numbers)
    return np.asarray((kinds[true].reshape(len(true), 3, 1, -1) - kinds)[~true])
