"""Teaching the hex games' tiles."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from scorecam.core.game import Game
from scorecam.core.hexgrid import Hex
from scorecam.games.hex.board import Board
from scorecam.games.hex.game import HexGame
from scorecam.vision import imaging
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import HEXAGON, MIRROR, Floats, Pixels, pose, project
from scorecam.vision.heatmaps import Area
from scorecam.vision.hex import crops, finder, lattice, reader
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.photo import Photo
from scorecam.vision.teaching import augmentation, subjects
from scorecam.vision.teaching.subjects import CROP_FRAME, Examples, Subject

_LEAST_FOUND = 0.8


def _examples(photo: Photo, area: Area, game: HexGame, board: Board) -> Examples:
    """Finds the tiles without reading them, and uses the state to tell which way is up."""
    main = next(part.name for part in game.parts if board.has(part))
    readings = {cell.place: r for cell, r in board.readings.items() if cell.part == main}
    tiles = {place: r.sure for place, r in readings.items() if r.sure and not r.turned}
    labels = np.array([[TileContent.UPRIGHT, *(n - 1 for n in tile)] for tile in tiles.values()])
    peaks = finder.find_tiles(photo, area)
    found = lattice.largest(peaks, peaks.strengths > 0.3)
    placings = list(_placings(found, list(readings))) if found and tiles else []
    if not placings:
        raise subjects.not_found()
    cuts = [subjects.cut(photo, [placed.cell(place) for place in tiles]) for placed in placings]
    views = (_features(list(cut), [CROP_FRAME] * len(cut))[1:] for cut in cuts)
    best = subjects.clearly_best([subjects.agreement(view, labels[:, 1:]) for view in views])
    return Examples(cuts[best], labels, np.arange(len(labels)))


def _placings(found: Lattice, places: Sequence[Hex]) -> Iterator[Lattice]:
    """For each of six turns, the honeycomb laid so that it has the most of these places."""
    for sixths in range(6):
        turned = found.moved(pose(degrees=60 * sixths))
        shifts = sorted({at.minus(place) for at in turned.members for place in places})
        held = [sum(place.plus(shift) in turned.members for place in places) for shift in shifts]
        if max(held) >= _LEAST_FOUND * len(places):
            yield turned.moved(pose(*shifts[int(np.argmax(held))].centre)).only(places)


def _features(pixels: Sequence[Pixels], frames: Sequence[Floats]) -> list[Features]:
    return reader.features_of(
        [crops.cut(p, frame) for p, frame in zip(pixels, frames, strict=True)]
    )


def _negative(rng: "np.random.Generator", crop: Pixels) -> tuple[Floats, Pixels, int]:
    kind = rng.choice(
        [TileContent.TURNED, TileContent.COVERED, TileContent.EMPTY], p=[0.75, 0.17, 0.08]
    )
    if kind == TileContent.COVERED:
        return pose(), augmentation.covered(rng, crop), kind
    if kind == TileContent.EMPTY:
        outline = project(CROP_FRAME, HEXAGON)
        paper = (rng.uniform(110, 240) + rng.normal(0, 12, 3)).tolist()
        return pose(), imaging.fill(crop.copy(), outline, paper), kind
    mirrored = rng.random() < 0.45
    turn = pose(degrees=60 * int(rng.integers(0 if mirrored else 1, 6)))
    return turn @ MIRROR if mirrored else turn, crop, kind


def _values(game: Game[Any], labels: Floats) -> dict[tuple[int, int], str]:
    assert isinstance(game, HexGame)
    stripes = enumerate(game.tiles.numbers, 1)
    return {(attribute, n - 1): f"{n}" for attribute, numbers in stripes for n in numbers}


SUBJECT = Subject(reader.MODEL, _examples, _features, lambda _: pose(), _negative, _values)
