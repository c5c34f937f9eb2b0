"""Finds the cards in a photo, with more searches where the first ones leave a doubt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorecam.vision.cards import assembly, finder
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.geometry import Floats
from scorecam.vision.heatmaps import Area
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

_FIRST, _SECOND, _FURTHER = (48, False), (42, True), ((58, True), (54, False))
"""Each search's card width in pixels, and whether it mirrors the photo. Their errors differ."""
_SETTLED = 0.02
"""No further search is made if every card's probability is this near to 0 or 1."""
_MOST_RESCALINGS = 3
_MISFIT = 0.17
"""By how much, as a log, the cards' width may differ from what was searched for."""
_LARGER = 1.5
"""The router takes large cards for smaller ones, where the finder sees only faint corners."""
_CLEAR_CORNER = 0.6
_MARGIN = 1.3
"""In card widths, around each clear corner."""


class CardSearch(NamedTuple):
    """The cards, strongest first, and the probability that each is a real and separate card."""

    cards: list[LooseCard]
    probabilities: Floats
    regions: Regions

    def likely(self, least: float) -> list[LooseCard]:
        return [
            card
            for card, probability in zip(self.cards, self.probabilities, strict=True)
            if probability > least
        ]


def find_cards(photo: Photo, area: Area) -> CardSearch:
    area, surveys = _first_surveys(photo, area)
    found = _weighed(surveys)
    kinds = [card.kinds.max() for card in found.cards]
    if (
        np.maximum(1 - found.probabilities, found.probabilities * kinds).min(initial=1)
        > 1 - _SETTLED
    ):
        return found
    return _weighed([*surveys, *_further_surveys(photo, area)])


def all_surveys(photo: Photo, area: Area) -> list[finder.Survey]:
    """All the searches that are made if a card is doubtful. Calibration is fitted on these."""
    area, surveys = _first_surveys(photo, area)
    return [*surveys, *_further_surveys(photo, area)]


def _further_surveys(photo: Photo, area: Area) -> list[finder.Survey]:
    return [finder.search(photo, area, *way) for way in _FURTHER]


def _first_surveys(photo: Photo, area: Area) -> tuple[Area, list[finder.Survey]]:
    """The first two searches, and the area corrected for the card size that they measured."""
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


def _weighed(surveys: Sequence[finder.Survey]) -> CardSearch:
    corners, regions = finder.mean(surveys)
    if not len(corners.heat):
        return CardSearch([], np.empty(0), regions)
    cards = assembly.assemble(corners)
    return CardSearch(cards, assembly.card_probabilities(cards, regions), regions)
