"""Checks whether a photo may hide some of a player's cards."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorecam.core.results import Problem
from scorecam.core.words import say
from scorecam.games.thirteen.photos import covers, spacing
from scorecam.games.thirteen.photos.counting import Candidate
from scorecam.vision import stacks, surfaces, verdict
from scorecam.vision.cards import faceless
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.faceless import Site, is_one_of
from scorecam.vision.cards.finder import SUITS, Kind
from scorecam.vision.geometry import SQUARE, Floats, origin, project
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions
from scorecam.vision.surfaces import Surface
from scorecam.vision.verdict import Accident, Signs

_WHOLE_ENOUGH = 0.8
"""A card is cut off unless it is in the photo out to this share of its size."""
_ROOM_AT_A_CORNER = 0.4
"""The side of the square, in card widths, that must be in the photo around each landmark of a
partly covered card. Otherwise its row may go on beyond the edge."""
_MAYBE_FACE_DOWN = 0.15
"""The probability from which a card may be face down. Faces seldom come near it."""
_RIM_PIXELS = 68
"""The least card width at which the photo is decoded, to look for the edges of buried cards."""

_CUT_OFF = Problem("cut-off", say("cards reach beyond the photo's edge, where there may be more"))
_STACKED = Problem(
    "stacked-cards", say("some cards show only an edge; spread them so that each shows a corner")
)
_COVERED = Problem(
    "hidden-place", say("something lies among the cards, and may hide some; move it away")
)
_FACE_DOWN = Problem(
    "face-down",
    say("a card seems to lie face down, and may be this player's; turn it over, or move it away"),
)


class Accidents(NamedTuple):
    """The outlines are of what is asked about. `risk` is that of any further accident."""

    problems: tuple[Problem, ...]
    backs: list[Floats]
    covers: list[Floats]
    risk: float
    signs: Signs


def weighed(
    photo: Photo,
    kinds: Regions,
    cards: Sequence[LooseCard],
    candidates: Sequence[Candidate],
    *,
    taught: bool,
) -> Accidents:
    """`kinds` is the finder's map. Neither net knows the faces of a `taught` deck."""
    width = float(np.median([card.width for card in cards]))
    frames = [card.frame for card in cards]
    centres = np.array([*map(origin, frames)])
    seen = surfaces.around(photo, centres, width, surfaces.PLAYING_CARD_PIXELS)
    backs = _backs(photo, seen, kinds, candidates, width, taught)
    objects = faceless.without_tags(photo, covers.sites(seen, kinds, cards, width))
    signs = {
        Accident.FACE_DOWN_IN_A_HAND: np.array([site.signs for site in backs]),
        Accident.BURIED_IN_A_HAND: stacks.signs(photo, frames, stacks.PLAYING_CARD, _RIM_PIXELS),
        Accident.COVERED_IN_A_HAND: np.array([site.signs for site in objects]),
    }
    asked, risk = verdict.weigh(signs)
    face_down, buried, covered = (asked[accident] for accident in signs)
    is_cut_off = any(_is_cut_off(photo, card) for card in cards if card.kind in SUITS)
    due = (any(face_down), is_cut_off, any(buried), any(covered))
    return Accidents(
        tuple(compress((_FACE_DOWN, _CUT_OFF, _STACKED, _COVERED), due)),
        [site.outline for site in compress(backs, face_down)],
        covers.outlines(list(compress(objects, covered)), width),
        risk,
        signs,
    )


def _backs(
    photo: Photo,
    seen: Regions,
    kinds: Regions,
    candidates: Sequence[Candidate],
    width: float,
    taught: bool,
) -> list[Site]:
    """Where a back may lie among the face-up cards, with the finder's reading as a last sign."""
    faces = [c.outline for c in candidates if c.probabilities.argmax() in SUITS]
    known = [c for c in candidates if c.probabilities[Kind.FACE_DOWN] > _MAYBE_FACE_DOWN]
    passed = [c.outline for c in known] + [c.outline for c in candidates if taught]
    found = [
        (faceless.site(seen, kinds, Surface.BACK, c.outline), c.probabilities[Kind.FACE_DOWN])
        for c in known
    ]
    others = faceless.sites(seen, kinds, Surface.BACK, width)
    found += [(site, 0) for site in others if not is_one_of(site.outline, passed)]
    sites = [Site(outline, [*signs, share]) for (outline, signs), share in found]
    sites = faceless.without_tags(photo, sites)
    return list(compress(sites, spacing.within_reach([site.outline for site in sites], faces)))


def _is_cut_off(photo: Photo, card: LooseCard) -> bool:
    corners = card.corners if len(card.corners) <= 2 else ()
    around = [project(corner, SQUARE * _ROOM_AT_A_CORNER) for corner in corners]
    return not photo.holds(np.vstack([project(card.frame, SQUARE * _WHOLE_ENOUGH), *around]))
