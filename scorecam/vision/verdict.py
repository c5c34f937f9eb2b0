"""The one verdict on a photo: the probability that its whole board is read right.

A board can be wrong through an accident that hides or adds a piece, or through a misread piece.
Each of these has a calibrated risk: that of its likeliest site. The risks add up, so the greatest
are asked about until the board is `SURE` enough without them.
"""

import json
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from scorecam.vision import inference
from scorecam.vision.geometry import Floats
from scorecam.vision.probability import sign_of

FILE = "verdict.json"
SURE = 0.96
"""A board is `ok` only if it is right with at least this probability."""

_FREE_OF_ACCIDENTS = SURE**0.5
"""Accidents are weighed first, and leave half of the allowance for the pieces. Those are weighed
later, since the round's other boards may settle them."""


class Accident(StrEnum):
    """Each has a logistic regression on its signs, which `models/training/verdict.py` fits."""

    TILE_ON_A_TILE = "tile-on-a-tile"
    CARD_ON_A_CARD = "card-on-a-card"
    BLOCK_ON_A_BLOCK = "block-on-a-block"
    HIDDEN_CARD = "hidden-card"
    HIDDEN_BLOCK = "hidden-block"
    BURIED_IN_A_HAND = "buried-in-a-hand"
    COVERED_IN_A_HAND = "covered-in-a-hand"
    FACE_DOWN_IN_A_HAND = "face-down-in-a-hand"


_PLAINLY_SEEN = {
    Accident.TILE_ON_A_TILE: sign_of(2 / 3),
    Accident.CARD_ON_A_CARD: sign_of(0.8),
    Accident.BLOCK_ON_A_BLOCK: sign_of(0.8),
    Accident.HIDDEN_CARD: sign_of(0.9),
    Accident.HIDDEN_BLOCK: sign_of(0.9),
    Accident.FACE_DOWN_IN_A_HAND: 0.5,
}
"""The last sign of these is one net's own view. Above this value, no other sign outweighs it."""

Signs: TypeAlias = Mapping[Accident, Floats]
"""A row of numbers for each site where the accident may have happened, such as each cell."""


class Weighed(NamedTuple):
    """Whether to ask about each site, and the risk of an accident that is not asked about."""

    asked: Mapping[Accident, list[bool]]
    risk: float


def weigh(signs: Signs) -> Weighed:
    """An accident's risk is that of its likeliest site."""
    risks = {accident: _risks(accident, rows) for accident, rows in signs.items()}
    greatest = np.array([sites.max(initial=0) for sites in risks.values()])
    due = _greatest(greatest, _FREE_OF_ACCIDENTS)
    asked = {
        accident: ((sites >= min(worst, 1 - _FREE_OF_ACCIDENTS)) & is_due).tolist()
        for (accident, sites), worst, is_due in zip(risks.items(), greatest, due, strict=True)
    }
    return Weighed(asked, float(1 - np.prod(1 - greatest[~due])))


def doubtful(risks: Floats, of_an_accident: float) -> list[bool]:
    """Which pieces to ask about, given the risk that each is misread.

    Only the two greatest of these risks add up, since blur or shadow makes pieces fail together.
    """
    order, chosen = np.argsort(risks, kind="stable"), np.empty(len(risks), bool)
    right = 1 - risks[order]
    chosen[order] = right * np.append(1, right)[:-1] * (1 - of_an_accident) < SURE
    return list(chosen.tolist())


def _greatest(risks: Floats, least_chance: float) -> Floats:
    """The fewest risks without which all the others are escaped with this probability."""
    order, chosen = np.argsort(risks, kind="stable"), np.empty(len(risks), bool)
    chosen[order] = np.cumprod(1 - risks[order]) < least_chance
    return chosen


def _risks(accident: Accident, rows: Floats) -> Floats:
    if not len(rows):
        return np.empty(0)
    fitted = _regressions()[accident]
    odds = rows @ fitted["weights"] + fitted["intercept"]
    return np.where(rows[:, -1] > _PLAINLY_SEEN.get(accident, np.inf), 1, 1 / (1 + np.exp(-odds)))


@cache
def _regressions() -> dict[str, dict[str, Floats]]:
    return dict(json.loads(inference.model_file(FILE)))
