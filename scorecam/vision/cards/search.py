"""Finds the cards in a photo, with more searches where the first ones leave a doubt."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorecam.vision import calibration
from scorecam.vision.cards import assembly, finder, slant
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
    """The cards, strongest first, and the probability that each is a real and separate card.

    That is computed from its row of `features`.
    """

    cards: list[LooseCard]
    probabilities: Floats
    regions: Regions
    features: Floats

    def likely(self, least: float) -> list[LooseCard]:
        return [
            card
            for card, probability in zip(self.cards, self.probabilities, strict=True)
            if probability > least
        ]


def find_cards(photo: Photo, area: Area, *, thorough: bool = False) -> CardSearch:
    """A `thorough` search looks further even without a doubt. Calibration is fitted on those."""
    area, first = _first_survey(photo, area)
    if not (level := slant.levelled(photo, area, assembly.assemble(first.corners))):
        return _searched(photo, area, first, thorough)
    photo, back = Photo(level.pixels), np.linalg.inv(level.frame)
    area = Area(photo.box, slant.CARD_PIXELS)
    found = _searched(photo, area, finder.search(photo, area, *_FIRST), thorough)
    return found._replace(
        cards=[card.moved(back) for card in found.cards],
        regions=replace(found.regions, frame=found.regions.frame @ level.frame),
    )


def _searched(photo: Photo, area: Area, first: finder.Survey, thorough: bool) -> CardSearch:
    found = _weighed(surveys := [first, finder.search(photo, area, *_SECOND)])
    kinds = [card.kinds.max() for card in found.cards]
    sureness = np.maximum(1 - found.probabilities, found.probabilities * kinds)
    if sureness.min(initial=1) > 1 - _SETTLED and not thorough:
        return found
    return _weighed([*surveys, *(finder.search(photo, area, *way) for way in _FURTHER)])


def _first_survey(photo: Photo, area: Area) -> tuple[Area, finder.Survey]:
    """The area corrected for the card size that the search measured, and that search."""
    survey = finder.search(photo, area, *_FIRST)
    for _ in range(_MOST_RESCALINGS):
        measured = _measured(photo, area, survey.corners)
        if abs(np.log(measured.size / area.size)) < _MISFIT:
            return measured, survey
        area, survey = measured, finder.search(photo, measured, *_FIRST)
    return area, survey


def _measured(photo: Photo, area: Area, corners: finder.Corners) -> Area:
    clear = corners.heat > _CLEAR_CORNER
    size = float(np.median(corners.widths[clear])) if clear.any() else _LARGER * area.size
    reach = corners.places[clear, None] + [[-_MARGIN * size], [_MARGIN * size]]
    points = np.vstack([area.box, reach.reshape(-1, 2)]).clip(*photo.box)
    return Area(np.array([points.min(0), points.max(0)]), size)


def _weighed(surveys: Sequence[finder.Survey]) -> CardSearch:
    corners, regions = finder.mean(surveys)
    if not len(corners.heat):
        return CardSearch([], np.empty(0), regions, np.empty(0))
    cards = assembly.assemble(corners)
    features = assembly.features(cards, regions)
    return CardSearch(
        cards, calibration.logistic(assembly.CALIBRATION, features), regions, features
    )
