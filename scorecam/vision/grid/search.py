"""Finds the cards in a photo, the grid among them, and the places beside it that cannot be seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scorecam.core.squaregrid import DOWN, RIGHT, Place, run
from scorecam.vision.geometry import Floats, origin, unit_length
from scorecam.vision.grid import finder, layout, surroundings
from scorecam.vision.grid.crops import CardContent
from scorecam.vision.grid.layout import Grid
from scorecam.vision.grid.reader import CardPrediction, CardReader
from scorecam.vision.grid.surroundings import Sight
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

_SURE_PEAK = 0.6
_SURE_CARD = 0.9
"""If no card has this probability, the photo is taken to show something else."""
_SIZE_SLACK = 1.45
_TAKEN = 0.75
"""A place this near to a card's centre, in card widths, shows that card and no other."""


class FoundCard(NamedTuple):
    frame: Floats
    prediction: CardPrediction
    certainty: float


class GridSearch(NamedTuple):
    """The game's grid is the first of the `groups`. `unseen` places beside it may hold a card."""

    cards: list[FoundCard]
    groups: list[Grid]
    unseen: Mapping[Place, Sight]
    regions: Regions


def find_grid(reader: CardReader, area: Area, longest_line: int) -> GridSearch | None:
    """A place where a card would make a line longer than `longest_line` is not looked at."""
    photo = reader.photo
    peaks, regions = finder.find_cards(photo, area)
    if peaks.strengths.max(initial=0) < _SURE_CARD * _SURE_PEAK:
        return None
    cards = _cards(reader, peaks.only(_in_scale(peaks)))
    if not any(card.certainty > _SURE_CARD for card in cards):
        return None
    groups = _groups(photo, cards)
    sights = _beside(photo, regions, cards, groups[0], longest_line)
    # Glare, a finger or the photo's edge may have hidden a card's middle from the finder.
    if frames := [groups[0].expected(at) for at, sight in sights.items() if sight is Sight.CARD]:
        cards += [FoundCard(*pair, 0) for pair in zip(frames, reader.predict(frames), strict=True)]
        groups = _groups(photo, cards)
        sights = _beside(photo, regions, cards, groups[0], longest_line)
    unseen = {at: sight for at, sight in sights.items() if sight is not Sight.TABLE}
    return GridSearch(cards, groups, unseen, regions)


def _in_scale(peaks: finder.CardPeaks) -> Floats:
    """Which peaks have about the size of the nearest clear one. Perspective changes it slowly."""
    clear = peaks.strengths >= min(_SURE_PEAK, peaks.strengths[0])
    usual = np.median(peaks.sizes[clear])
    anchors = clear & (np.abs(np.log(peaks.sizes / usual)) < 1.5 * np.log(_SIZE_SLACK))
    anchors[0] |= not anchors.any()
    apart = np.linalg.norm(peaks.centres[:, None] - peaks.centres[anchors], axis=2)
    expected = peaks.sizes[anchors][apart.argmin(1)]
    return np.asarray(np.abs(np.log(peaks.sizes / expected)) < np.log(_SIZE_SLACK))


def _cards(reader: CardReader, peaks: finder.CardPeaks) -> list[FoundCard]:
    """The peaks that the reader confirms as cards. Unclear ones are found later, from the grid."""
    predictions = reader.predict(list(peaks.frames))
    found = (
        FoundCard(
            frame,
            seen,
            seen.probability(CardContent.CARD, CardContent.WILD) * min(strength / _SURE_PEAK, 1),
        )
        for frame, strength, seen in zip(*peaks, predictions, strict=True)
    )
    return [card for card in found if card.certainty > 0.5]


def _groups(photo: Photo, cards: Sequence[FoundCard]) -> list[Grid]:
    """The grids, largest first. Of two equally large, the more central one comes first."""

    def order(group: Grid) -> tuple[int, float]:
        middle = np.mean([origin(frame) for frame in group.frames.values()], axis=0)
        off_centre = np.hypot(*(middle - (photo.width / 2, photo.height / 2)))
        return -len(group.members), float(off_centre)

    return sorted(layout.grids(np.array([card.frame for card in cards])), key=order)


def _beside(
    photo: Photo, regions: Regions, cards: Sequence[FoundCard], grid: Grid, longest_line: int
) -> dict[Place, Sight]:
    """What shows in each place that touches the grid, and has room for a card in its lines."""
    centres, frames = np.array([origin(card.frame) for card in cards]), {}
    for place in grid.rim():
        frame, places = grid.expected(place), {*grid.members, place}
        room = all(len(run(places, place, step)) <= longest_line for step in (RIGHT, DOWN))
        if room and np.hypot(*(centres - origin(frame)).T).min() > _TAKEN * unit_length(frame):
            frames[place] = frame
    return surroundings.sights(photo, regions, grid, frames)
