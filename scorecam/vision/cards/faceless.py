"""Finds what has the size and shape of a card but no face: a card's back, or a slip of paper.

The finder knows two designs of back, and takes many others for the table or for a card of their
colour. So a small net of its own looks for them. It only raises questions, and changes no count.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from scorecam.vision import heatmaps, imaging
from scorecam.vision.cards.assembly import PROBES, LooseCard
from scorecam.vision.cards.finder import Kind
from scorecam.vision.cards.search import CardSearch
from scorecam.vision.geometry import Floats, origin, project
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

MODEL = "thirteen-faceless.onnx"
CARD_PIXELS = 24

_AROUND = 4
"""How far to look beyond the cards' corners, in card widths."""
_LIKELY_CARD, _SURE_CARD = 0.3, 0.9
"""Probabilities. Likely cards give the scale, and a patch must lie outside the sure ones."""
_PATCH_PROBABILITY, _PATCH_AREA = 0.7, 0.5
"""The least for a patch, with its area in square card widths. Less is often a pattern."""
_NO_FACE = [Kind.TABLE, Kind.FACE_DOWN, Kind.COVER]
_FACELESS_SHARE = 0.15
"""A card may be a back if both nets see no face on this share of it. One alone errs often."""
_LEAST_HEAT = 0.15
"""The least heat of such a card's best corner. The finder sees an unfamiliar back faintly."""


class Surface(IntEnum):
    """The net's classes."""

    OTHER = 0
    BACK = 1
    PAPER = 2


class Faceless(NamedTuple):
    surface: Surface
    outline: Floats


def find(photo: Photo, search: CardSearch, *, taught: bool) -> list[Faceless]:
    """Neither net knows the faces of a `taught` deck, so its cards are not judged."""
    cards = search.likely(_LIKELY_CARD)
    width = float(np.median([card.width for card in cards]))
    seen = _surfaces(photo, cards, width)
    shown = (c for c in search.cards if c.heat[0] > _LEAST_HEAT and photo.holds(origin(c.frame)))
    return [
        *_without_a_face(seen, search.regions, () if taught else shown),
        *_patches(seen, search.likely(_SURE_CARD), width),
    ]


def _surfaces(photo: Photo, cards: Sequence[LooseCard], width: float) -> Regions:
    corners = np.vstack([card.outline for card in cards])
    box = np.array([corners.min(0) - _AROUND * width, corners.max(0) + _AROUND * width])
    view = heatmaps.view_of(photo, heatmaps.Area(box.clip(*photo.box), width), CARD_PIXELS)
    return heatmaps.regions(view, heatmaps.planes(MODEL, view.pixels))


def _without_a_face(
    seen: Regions, kinds: Regions, cards: Iterable[LooseCard]
) -> Iterator[Faceless]:
    for card in cards:
        probes = project(card.frame, PROBES)
        surfaces = seen.at(probes)
        agreed = (1 - surfaces[:, Surface.OTHER]) * kinds.at(probes)[:, _NO_FACE].sum(1)
        if agreed.mean() > _FACELESS_SHARE:
            yield Faceless(_likelier(surfaces), card.outline)


def _patches(seen: Regions, cards: Sequence[LooseCard], width: float) -> Iterator[Faceless]:
    """The faceless patches that lie outside these cards."""
    mask = (1 - seen.probabilities[..., Surface.OTHER] > _PATCH_PROBABILITY).astype(np.uint8)
    for card in cards:
        imaging.fill(mask, project(seen.frame, card.outline).round(), (0,))
    for box in imaging.patches(mask, _PATCH_AREA * (width * seen.scale) ** 2):
        inside = imaging.fill(np.zeros_like(mask), box, (1,)) > 0
        yield Faceless(
            _likelier(seen.probabilities[inside]), project(np.linalg.inv(seen.frame), box)
        )


def _likelier(surfaces: Floats) -> Surface:
    """Back or paper, whichever has more probability over these places."""
    _, back, paper = surfaces.sum(0)
    return Surface.BACK if back > paper else Surface.PAPER
