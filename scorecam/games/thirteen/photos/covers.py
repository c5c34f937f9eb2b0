"""Finds the things under which one of a player's cards could lie."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.thirteen.photos import spacing
from scorecam.vision.cards import faceless
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.faceless import Site, is_one_of
from scorecam.vision.geometry import HEXAGON, SQUARE, Floats, origin, project
from scorecam.vision.regions import Regions
from scorecam.vision.surfaces import Surface

_NEAR, _MOST_ROOM = 1.7, 0.5
"""An object this near to a card's centre, in card widths, may hide another card. The free room
around the card is added, up to the second number."""
_NEAR_END = 1.3
"""As `_NEAR`, for the end of a long thing such as an arm, which reaches past the card it hides."""
_AROUND_A_SLIP = 2.8 * HEXAGON
"""In card widths: points that a thing of about a card's size leaves free."""
_AT_THE_CORNERS = 0.7 * SQUARE


def sites(seen: Regions, kinds: Regions, cards: Sequence[LooseCard], width: float) -> list[Site]:
    """The things near the cards, and those of a card's size within the player's reach.

    The last sign says which of the two a site is.
    """
    centres = np.array([origin(card.frame) for card in cards])
    room = (spacing.gaps_between(cards) + np.eye(len(cards))).min(1).clip(max=_MOST_ROOM)

    def are_within(reach: float, points: Floats) -> Floats:
        apart = np.linalg.norm(points[:, None] - centres, axis=2)
        return np.asarray((apart < (reach + room) * width).any(1))

    near, slips = [], []
    for site in faceless.sites(seen, kinds, Surface.COVER, width):
        centre = site.outline.mean(0)
        if are_within(_NEAR, centre[None])[0]:
            near.append(site)
        elif _is_plain(site) and _covered(seen, centre + width * _AROUND_A_SLIP) <= 1:
            slips.append(site)
    reached = spacing.within_reach([site.outline for site in slips], [c.outline for c in cards])
    found = [Site(outline, [*signs, 0]) for outline, signs in near]
    found += [Site(s.outline, [*s.signs, 1]) for s, ok in zip(slips, reached, strict=True) if ok]
    taken = [site.outline for site in found]
    ends = faceless.sites(seen, kinds, Surface.COVER, width, lambda p: are_within(_NEAR_END, p))
    found += [
        Site(end.outline, [*end.signs, 0])
        for end in ends
        if _is_plain(end) and not is_one_of(end.outline, taken)
    ]
    # A thing in the middle of a card whose corners show is too small to hide another.
    whole = [
        card.outline
        for card in cards
        if len(card.corners) == 4 and _covered(seen, project(card.frame, _AT_THE_CORNERS)) <= 1
    ]
    return [site for site in found if not is_one_of(site.outline, whole)]


def outlines(found: Sequence[Site], width: float) -> list[Floats]:
    """One box around each run of neighbouring sites, since they are parts of one thing."""
    corners = np.reshape([site.outline for site in found], (-1, 4, 2))
    centres = corners.mean(1)
    linked = np.linalg.norm(centres[:, None] - centres, axis=2) < _NEAR * width
    runs = (corners[list(run)].reshape(-1, 2) for run in spacing.groups_of(linked))
    return [(run.min(0) + run.max(0)) / 2 + np.ptp(run, axis=0) * SQUARE for run in runs]


def _is_plain(site: Site) -> bool:
    """Whether a cover fills most of it."""
    return site.signs[0] > 0


def _covered(seen: Regions, points: Floats) -> int:
    return int((seen.at(points).argmax(1) == Surface.COVER).sum())
