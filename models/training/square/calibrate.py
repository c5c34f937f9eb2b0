"""Fits a square-grid game's calibration, on rendered pieces that its nets have not seen."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from joblib import Parallel, delayed

from models.training import calibration
from models.training.render.stage import Stage
from models.training.square.layout import Laid
from scorecam.games.square.photos import GridPhotos, detection, resolve
from scorecam.games.square.photos.description import Rules, labels
from scorecam.vision.geometry import Pixels, origin
from scorecam.vision.grid import finder
from scorecam.vision.grid.reader import Prediction
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo


class Scene(NamedTuple):
    pixels: Pixels
    stage: Stage
    pieces: Sequence[Laid]


def fit(
    photos: GridPhotos, game: Rules, scene: Callable[[str], Scene], seeds: Sequence[str], out: Path
) -> None:
    index, rows = {str(piece): n for n, piece in enumerate(game.box)}, labels(photos, game)
    read = Parallel(n_jobs=-1)(map(delayed(partial(_read, photos, scene)), seeds))
    grids = [[(index[name], seen) for name, seen in grid] for grid in read if grid]
    leads = [
        np.delete(scores[true] - scores, true, axis=0)
        for grid in grids
        for piece, seen in grid
        for true, opinions in zip(rows[piece, 1:], seen.attributes, strict=True)
        for scores in [opinions.T.clip(-detection.MOST_LEAD)]
    ]
    weights, trust = calibration.weights(np.concatenate(leads)), [1] * len(photos.attributes)
    evidence = (
        np.array([detection.likelihoods(seen, rows, weights.weights, trust) for _, seen in grid])
        for grid in grids
    )
    shares = [resolve.piece_posteriors(game, cells) for cells in evidence]
    truths = [np.array([piece for piece, _ in grid]) for grid in grids]
    calibration.save(calibration.with_line(weights, shares, truths), out / photos.calibration)


def _read(
    photos: GridPhotos, scene: Callable[[str], Scene], seed: str
) -> list[tuple[str, Prediction]]:
    """The name of each piece that the finder finds, and what the reader says of it."""
    cv2.setNumThreads(1)
    pixels, stage, pieces = scene(seed)
    photo, reader = Photo(pixels), photos.piece_reader()
    peaks, _ = finder.find_pieces(photos.finder, photo, Area(photo.box, stage.unit))
    names, seen = [], []
    for piece in pieces:
        apart = np.hypot(*(peaks.centres - origin(stage.view @ piece.place)).T)
        if apart.min(initial=stage.unit) < 0.25 * stage.unit:
            frame = peaks.frames[apart.argmin()]
            names.append(piece.name)
            seen.append(reader.augmented(photo, frame, *reader.predict(photo, [frame])))
    return list(zip(names, reader.compared(seen), strict=True)) if seen else []
