"""Finds the cards in a photo, and the grid among them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scorecam.games.iota.table import DOWN, LOT, RIGHT, Place, run
from scorecam.vision.adapter import Adapter
from scorecam.vision.geometry import Floats, origin, unit_length
from scorecam.vision.grid import finder, layout, reader
from scorecam.vision.grid.crops import Content
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import Prediction
from scorecam.vision.photo import Photo

_SURE_PEAK = 0.6
_SURE_CARD = 0.9
"""A photo without one card this certain is of something else."""
_SIZE_SLACK = 1.45
_LIKE_PAPER = 0.14
_BORDER_IN_VIEW = 0.35
"""A hidden card shows this much of its border. With less, it is something on the table."""


class Found(NamedTuple):
    frame: Floats
    prediction: Prediction
    certainty: float


def find_grid(
    photo: Photo, adapter: Adapter | None, *, thorough: bool
) -> tuple[list[Found], list[Grid]] | None:
    """All the cards, and their groups, of which the game's is the first."""
    peaks = finder.find_cards(photo, thorough=thorough)
    if peaks.strengths.max(initial=0) < _SURE_CARD * _SURE_PEAK:
        return None
    clear = peaks.strengths >= min(_SURE_PEAK, peaks.strengths[0])
    usual = np.median(peaks.sizes[clear])
    peaks = finder.Peaks(*(part[_in_scale(peaks, clear, usual)] for part in peaks))
    cards = []
    for frame, strength, prediction in zip(
        *peaks, reader.predict(photo, adapter, list(peaks.frames)), strict=True
    ):
        face_up = prediction.chance(Content.CARD, Content.WILD)
        if face_up > 0.5 or (strength > _SURE_PEAK and prediction.chance(Content.NOTHING) < 0.9):
            cards.append(Found(frame, prediction, face_up * min(strength / _SURE_PEAK, 1)))
    if not any(card.certainty > _SURE_CARD for card in cards):
        return None
    main = _groups(photo, cards)[0]
    cards = [card for n, card in enumerate(cards) if not _is_litter(n, cards, main)]
    cards += list(_overlooked(photo, adapter, cards, _groups(photo, cards)[0]))
    return cards, _groups(photo, cards)


def _in_scale(peaks: finder.Peaks, clear: Floats, usual: float) -> Floats:
    """Perspective changes a card's size only little from that of the nearest clear one."""
    anchors = clear & (np.abs(np.log(peaks.sizes / usual)) < 1.5 * np.log(_SIZE_SLACK))
    anchors[0] |= not anchors.any()
    apart = np.linalg.norm(peaks.centres[:, None] - peaks.centres[anchors], axis=2)
    expected = peaks.sizes[anchors][apart.argmin(1)]
    return np.asarray(np.abs(np.log(peaks.sizes / expected)) < np.log(_SIZE_SLACK))


def _groups(photo: Photo, cards: Sequence[Found]) -> list[Grid]:
    """Of two that are as large, the one nearer the middle of the photo comes first."""

    def order(group: Grid) -> tuple[int, float]:
        middle = np.mean([origin(frame) for frame in group.frames.values()], axis=0)
        size = sum(cards[n].certainty > 0.5 for n in group.members.values())
        return -size, float(np.hypot(*(middle - (photo.width / 2, photo.height / 2))))

    return sorted(layout.grids(np.array([card.frame for card in cards])), key=order)


def _is_litter(number: int, cards: Sequence[Found], main: Grid) -> bool:
    if cards[number].certainty > 0.5:
        return False
    place = next((place for place, n in main.members.items() if n == number), None)
    return place is None or not _could_be_a_card(place, cards[number].prediction, cards, main)


def _could_be_a_card(
    place: Place, prediction: Prediction, cards: Sequence[Found], main: Grid
) -> bool:
    """Whether something unclear in this place has a card's border, and room in its lines."""
    places = {*main.members, place}
    if any(len(run(places, place, step)) > LOT for step in (RIGHT, DOWN)):
        return False
    beside = [
        cards[main.members[at]].prediction.border for at in place.neighbours() if at in main.members
    ]
    papers = [np.median(border, axis=0) for border in beside]
    alike = (
        np.abs(prediction.border - paper).max(1) < _LIKE_PAPER * paper.max() for paper in papers
    )
    return any(samples.mean() >= _BORDER_IN_VIEW for samples in alike)


def _overlooked(
    photo: Photo, adapter: Adapter | None, cards: Sequence[Found], main: Grid
) -> Iterator[Found]:
    """Cards beside the grid that glare, a finger or the photo's edge hid from the finder."""
    centres = np.array([origin(card.frame) for card in cards])
    frames = {
        place: frame
        for place in main.rim()
        if photo.holds(origin(frame := main.expected(place)))
        and np.hypot(*(centres - origin(frame)).T).min() > 0.6 * unit_length(frame)
    }
    for place, prediction in zip(
        frames, reader.predict(photo, adapter, list(frames.values())), strict=True
    ):
        if prediction.chance(Content.NOTHING) < 0.03 and _could_be_a_card(
            place, prediction, cards, main
        ):
            yield Found(frames[place], prediction, prediction.chance(Content.CARD, Content.WILD))
