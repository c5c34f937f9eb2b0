"""Teaching IOTA's cards."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scorecam.core.game import Game
from scorecam.core.squaregrid import Place, top_left
from scorecam.core.words import term
from scorecam.games.iota.cards import ATTRIBUTES, COLOURS, SHAPES, WILD, Card, CardTable
from scorecam.vision.adapter import Features
from scorecam.vision.geometry import Floats, Pixels, pose
from scorecam.vision.grid import crops, finder, layout, reader
from scorecam.vision.grid.crops import CardContent
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.teaching import augmentation, subjects
from scorecam.vision.teaching.subjects import CROP_FRAME, UNLABELLED, Examples, Subject

_CLEAR_PEAK = 0.35
_MOST_BARE = 16


def _labels(card: Card | None) -> list[int]:
    if card is None or card == WILD:
        return [CardContent.WILD if card else UNLABELLED, *[UNLABELLED] * 3]
    return [
        CardContent.CARD,
        *(values.index(v) for values, v in zip(ATTRIBUTES, card, strict=True)),
    ]


def _examples(photo: Photo, area: Area, game: Game[CardTable], table: CardTable) -> Examples:
    """Finds the grid without reading it. Some bare places beside it are examples too."""
    peaks, _ = finder.find_cards(photo, area)
    frames = peaks.frames[peaks.strengths > _CLEAR_PEAK]
    if not len(frames) or not table.readings:
        raise subjects.not_found()
    found = layout.grids(frames)[0]
    typed = _from_its_corner(list(table.readings))
    turns = (
        _from_its_corner([at.turned(quarters) for at in found.frames]) for quarters in range(4)
    )
    cards = {at: reading.sure for at, reading in zip(typed, table.readings.values(), strict=True)}
    options = [
        np.array([_labels(cards[at]) for at in way]) for way in turns if set(way) == set(typed)
    ]
    if not options:
        raise subjects.not_found()
    pieces = subjects.cut(photo, list(found.frames.values()))
    seen = _features(list(pieces), [CROP_FRAME] * len(pieces))[1:]
    labels = options[subjects.clearly_best([subjects.agreement(seen, o[:, 1:]) for o in options])]
    rim = found.rim()
    bare = subjects.cut(photo, [found.expected(at) for at in rim[:: len(rim) // _MOST_BARE + 1]])
    nothing = np.tile([CardContent.NOTHING, *[UNLABELLED] * 3], (len(bare), 1))
    labels = np.concatenate([labels, nothing])
    return Examples(np.concatenate([pieces, bare]), labels, np.arange(len(labels)))


def _from_its_corner(places: Sequence[Place]) -> list[Place]:
    corner = top_left(places)
    return [place.minus(corner) for place in places]


def _features(pixels: Sequence[Pixels], frames: Sequence[Floats]) -> list[Features]:
    return reader.features_of(
        np.array([crops.cut(p, f) for p, f in zip(pixels, frames, strict=True)])
    )


def _turn(rng: np.random.Generator) -> Floats:
    return pose(degrees=90 * int(rng.integers(4)))


def _negative(rng: np.random.Generator, crop: Pixels) -> tuple[Floats, Pixels, int]:
    if rng.random() < 0.5:
        return _turn(rng), augmentation.covered(rng, crop), CardContent.COVERED
    return _turn(rng), augmentation.faceless(rng, crop), CardContent.NOTHING


def _values(game: Game[Any], labels: Floats) -> dict[tuple[int, int], str]:
    words = COLOURS | SHAPES
    attributes = enumerate(ATTRIBUTES, 1)
    return {(q, n): term(words.get(v, v)) for q, values in attributes for n, v in enumerate(values)}


SUBJECT = Subject(reader.MODEL, _examples, _features, _turn, _negative, _values)
