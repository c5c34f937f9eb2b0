"""Finds the cards in a photo, with more searches where the first ones leave a doubt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorecam.vision.cards import assembly, finder
from scorecam.vision.cards.assembly import Card
from scorecam.vision.geometry import Floats
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

_FIRST, _SECOND, _FURTHER = (48, False), (42, True), ((58, True), (54, False))
"""Card widths in pixels, and whether the photo is mirrored. Each errs in other places."""
_SETTLED = 0.02
"""No further search is made if every card is this near to being certain, or to being none."""
_MOST_RESCALINGS = 3
_MISFIT = 0.17
"""By how much, as a log, the cards' width may differ from what was searched for."""
_LARGER = 1.5
"""The router takes large cards for smaller ones, where the finder sees only faint corners."""
_CLEAR_CORNER = 0.6
_MARGIN = 1.3
"""In card widths, around each clear corner."""


class Search(NamedTuple):
    """The strongest first. `chances` say how likely each is to be a card of its own."""

    cards: list[Card]
    chances: Floats
    regions: Regions

    def likely(self, least: float) -> list[Card]:
        return [
            card for card, chance in zip(self.cards, self.chances, strict=True) if chance > least
        ]


def find_cards(photo: Photo, area: Area) -> Search:
    area, surveys = _first_surveys(photo, area)
    found = _weighed(surveys)
    kinds = [card.kinds.max() for card in found.cards]
    if np.maximum(1 - found.chances, found.chances * kinds).min(initial=1) > 1 - _SETTLED:
        return found
    return _weighed([*surveys, *_further_surveys(photo, area)])


def all_surveys(photo: Photo, area: Area) -> list[finder.Survey]:
    """Those by which a doubtful card is judged."""
    area, surveys = _first_surveys(photo, area)
    return [*surveys, *_further_surveys(photo, area)]


def _further_surveys(photo: Photo, area: Area) -> list[finder.Survey]:
    return [finder.search(photo, area, *way) for way in _FURTHER]


def _first_surveys(photo: Photo, area: Area) -> tuple[Area, list[finder.Survey]]:
    """With the area as the cards' own corners measure it."""
    survey = finder.search(photo, area, *_FIRST)
    for _ in range(_MOST_RESCALINGS):
        measured = _measured(photo, area, survey.corners)
        if abs(np.log(measured.size / area.size)) < _MISFIT:
            area = measured
            break
        area, survey = measured, finder.search(photo, measured, *_FIRST)
    return area, [survey, finder.search(photo, area, *_SECOND)]


def _measured(photo: Photo, area: Area, corners: finder.Corners) -> Area:
    clear = corners.heat > _CLEAR_CORNER
    size = float(np.median(corners.widths[clear])) if clear.any() else _LARGER * area.size
    reach = corners.places[clear, None] + [[-_MARGIN * size], [_MARGIN * size]]
    points = np.vstack([area.box, reach.reshape(-1, 2)]).clip(*photo.box)
    return Area(np.array([points.min(0), points.max(0)]), size)


def _weighed(surveys: Sequence[finder.Survey]) -> Search:
    corners, regions = finder.mean(surveys)
    if not len(corners.heat):
        return Search([], np.empty(0), regions)
    cards = assembly.assemble(corners)
    return Search(cards, assembly.chances(cards, regions), regions)
