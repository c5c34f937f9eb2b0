"""Teaching the pieces of a square-grid game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from scorecam.core.game import Game
from scorecam.core.squaregrid import Place, top_left
from scorecam.core.words import listed, term
from scorecam.games.square.photos.description import Description, Rules, labels
from scorecam.games.square.table import SquareTable
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.grid import finder, layout
from scorecam.vision.grid.reader import Content
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.teaching import augmentation, subjects
from scorecam.vision.teaching.subjects import CROP_FRAME, UNLABELLED, Examples, Subject

_CLEAR_PEAK = 0.35
_MOST_BARE = 16


def subject(photos: Description) -> Subject:
    examples, features = partial(_examples, photos), partial(_features, photos)
    return Subject(photos.reader, examples, features, _turn, _negative, partial(_values, photos))


def _examples(
    photos: Description, photo: Photo, area: Area, game: Rules, table: SquareTable[Any]
) -> Examples:
    """Finds the grid without reading it. Some bare places beside it are examples too."""
    peaks, _ = finder.find_pieces(photos.finder, photo, area)
    frames = peaks.frames[peaks.strengths > _CLEAR_PEAK]
    if not len(frames) or not table.readings:
        raise subjects.not_found()
    found, unknown = layout.grids(frames)[0], [UNLABELLED] * len(photos.attributes)
    known = dict(zip(game.box, labels(photos, game).tolist(), strict=True))
    rows = (known.get(reading.sure, [UNLABELLED, *unknown]) for reading in table.readings.values())
    typed = dict(zip(_from_its_corner(list(table.readings)), rows, strict=True))
    turns = (
        _from_its_corner([at.turned(quarters) for at in found.frames]) for quarters in range(4)
    )
    options = [np.array([typed[at] for at in way]) for way in turns if set(way) == set(typed)]
    if not options:
        raise subjects.not_found()
    pieces = subjects.cut(photo, list(found.frames.values()))
    seen = _features(photos, list(pieces), [CROP_FRAME] * len(pieces))[1:]
    best = options[subjects.clearly_best([subjects.agreement(seen, o[:, 1:]) for o in options])]
    rim = found.rim()
    bare = subjects.cut(photo, [found.expected(at) for at in rim[:: len(rim) // _MOST_BARE + 1]])
    wanted = np.concatenate([best, np.tile([Content.NOTHING, *unknown], (len(bare), 1))])
    return Examples(np.concatenate([pieces, bare]), wanted, np.arange(len(wanted)))


def _from_its_corner(places: Sequence[Place]) -> list[Place]:
    corner = top_left(places)
    return [place.minus(corner) for place in places]


def _features(
    photos: Description, pixels: Sequence[Pixels], frames: Sequence[Floats]
) -> list[Features]:
    reader = photos.piece_reader()
    return reader.features(np.array(list(map(reader.cut, pixels, frames))))


def _turn(rng: "np.random.Generator") -> Floats:
    return pose(degrees=90 * int(rng.integers(4)))


def _negative(rng: "np.random.Generator", crop: Pixels) -> tuple[Floats, Pixels, int]:
    if rng.random() < 0.5:
        return _turn(rng), augmentation.covered(rng, crop), Content.COVERED
    return _turn(rng), augmentation.faceless(rng, crop), Content.NOTHING


def _values(photos: Description, game: Game[Any], shown: Floats) -> dict[tuple[int, int], str]:
    """Of the `alternatives`, one is asked for: the first that the photos show, if any."""
    attributes = enumerate(photos.attributes.values(), 1)
    words = {(q, n): word for q, values in attributes for n, word in enumerate(values)}
    either = [key for key, word in words.items() if word in photos.alternatives]
    asked: dict[tuple[int, int], str] = {
        key: term(word) for key, word in words.items() if key not in either
    }
    if either:
        key = next(((q, n) for q, n in either if n in shown[:, q]), either[0])
        asked[key] = listed(map(term, photos.alternatives), "or")
    return asked
