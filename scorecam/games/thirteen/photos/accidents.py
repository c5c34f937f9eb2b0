"""Checks whether a photo may hide some of a player's cards."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorecam.core.results import Problem
from scorecam.core.words import say
from scorecam.games.thirteen.photos import spacing
from scorecam.games.thirteen.photos.counting import Candidate
from scorecam.vision import stacks, surfaces, verdict
from scorecam.vision.cards import faceless
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.faceless import Site
from scorecam.vision.cards.finder import SUITS, Kind
from scorecam.vision.geometry import SQUARE, Floats, origin, project
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions
from scorecam.vision.surfaces import Surface
from scorecam.vision.verdict import Accident, Signs

_WHOLE_ENOUGH = 0.8
"""A card is cut off unless it is in the photo out to this share of its size."""
_AT_THE_CORNERS = 0.7
"""A card's corners are probed at this share of its size."""
_ROOM_AT_A_CORNER = 0.4
"""The side of the square, in card widths, that must be in the photo around each landmark of a
partly covered card. Otherwise its row may go on beyond the edge."""
_NEAR, _MOST_ROOM = 1.7, 0.5
"""An object this near to a card's centre, in card widths, may hide another card. The free room
around the card is added, up to the second number."""
_MAYBE_FACE_DOWN, _FACE_DOWN_AS_READ = 0.15, 0.5
"""The probability from which a card may be face down; faces seldom come near it. From the second,
the card is left out of the count, so it is asked about whatever its other signs are."""
_SAME_PLACE = 0.6
"""Two outlines are of one thing if their centres are within this share of a side."""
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
    seen = surfaces.around(photo, np.array([*map(origin, frames)]), width)
    backs = _backs(photo, seen, kinds, candidates, width, taught)
    covers = _covers(photo, seen, kinds, cards, width)
    signs = {
        Accident.FACE_DOWN_IN_A_HAND: np.array([site.signs for site in backs]),
        Accident.BURIED_IN_A_HAND: stacks.signs(photo, frames, stacks.PLAYING_CARD, _RIM_PIXELS),
        Accident.COVERED_IN_A_HAND: np.array([site.signs for site in covers]),
    }
    asked, risk = verdict.weigh(signs)
    face_down, buried, covered = (asked[accident] for accident in signs)
    face_down = [
        is_asked or site.signs[-1] > _FACE_DOWN_AS_READ
        for site, is_asked in zip(backs, face_down, strict=True)
    ]
    is_cut_off = any(_is_cut_off(photo, card) for card in cards if card.kind in SUITS)
    due = (any(face_down), is_cut_off, any(buried), any(covered))
    return Accidents(
        tuple(compress((_FACE_DOWN, _CUT_OFF, _STACKED, _COVERED), due)),
        [site.outline for site in compress(backs, face_down)],
        [site.outline for site in compress(covers, covered)],
        risk,
        signs,
    )


def is_one_of(outline: Floats, others: Sequence[Floats]) -> bool:
    reach = _SAME_PLACE * np.hypot(*(outline[0] - outline[1]))
    return any(np.hypot(*(other - outline).mean(0)) < reach for other in others)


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
    sites = _without_tags(photo, sites)
    return list(compress(sites, spacing.within_reach([site.outline for site in sites], faces)))


def _covers(
    photo: Photo, seen: Regions, kinds: Regions, cards: Sequence[LooseCard], width: float
) -> list[Site]:
    """Those that lie near enough to hide one of the player's cards.

    One in the middle of a whole card is too small for that, unless it covers several corners too.
    """
    corners = (seen.at(project(card.frame, SQUARE * _AT_THE_CORNERS)) for card in cards)
    whole = [
        card.outline
        for card, shown in zip(cards, corners, strict=True)
        if len(card.corners) == 4 and (shown.argmax(1) == Surface.COVER).sum() <= 1
    ]
    sites = faceless.sites(seen, kinds, Surface.COVER, width)
    sites = [site for site in sites if not is_one_of(site.outline, whole)]
    centres = np.array([origin(card.frame) for card in cards])
    room = (spacing.gaps_between(cards) + np.eye(len(cards))).min(1).clip(max=_MOST_ROOM)
    return [
        site
        for site in _without_tags(photo, sites)
        if (np.hypot(*(centres - site.outline.mean(0)).T) < (_NEAR + room) * width).any()
    ]


def _without_tags(photo: Photo, sites: Sequence[Site]) -> list[Site]:
    centres = np.reshape([site.outline for site in sites], (-1, 4, 2)).mean(1)
    return list(compress(sites, ~photo.on_a_tag(centres)))


def _is_cut_off(photo: Photo, card: LooseCard) -> bool:
    corners = card.corners if len(card.corners) <= 2 else ()
    around = [project(corner, SQUARE * _ROOM_AT_A_CORNER) for corner in corners]
    return not photo.holds(np.vstack([project(card.frame, SQUARE * _WHOLE_ENOUGH), *around]))
