"""Checks whether a photo may hide some of a player's cards, or show another player's."""

from collections.abc import Iterator, Sequence

import numpy as np

from scorecam.core.results import Problem
from scorecam.core.words import say
from scorecam.vision import covers
from scorecam.vision.cards import edges
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.faceless import Faceless, Surface
from scorecam.vision.cards.finder import SUITS, Kind
from scorecam.vision.geometry import SQUARE, Floats, origin, project
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

_WHOLE_ENOUGH = 0.8
"""A card is cut off unless it is in the photo out to this share of its size."""
_ROOM_AT_A_CORNER = 0.4
"""The side of the square, in card widths, that must be in the photo around each landmark of a
partly covered card. Otherwise its row may go on beyond the edge."""
_STACKED_LOGIT = 1.4
"""The least logit for a stack. It is above 0, since most cards are not stacked."""
_COVER_SIDE, _COVER_SHARE = 0.9, 0.5
"""An object can hide a card if it fills this share of a square of this side, in card widths."""
_BESIDE, _MOST_ROOM = 1.35, 0.5
"""An object this near to a card's centre, in card widths, may hide another card. The free room
around the card is added, up to the second number."""
_OBJECT_SHARE, _NEAR = 0.7, 1.7
"""The same share and distance for an object that overlaps no card, which only `covers` finds."""
_TOGETHER, _GAP = 0.75, 1.4
"""Gaps in card widths. Cards nearer than the first form a group; the second separates groups."""
_AT_THE_EDGE = 0.35
"""A group this near to the photo's edge may be a neighbour's, so a smaller gap separates it."""
_WIDER, _WIDER_FOR_ONE = 1.5, 2
"""A gap must also be this many times the widest other one, or the cards are merely scattered."""
_BY_COLOUR = 0.65
"""In a sorted hand, this share of the cards match their nearest. By chance, a quarter do."""
_WITHIN_REACH = 2
"""The gap, in card widths, up to which a face-down card may be the player's and not a draw pile."""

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


def within_reach(outlines: Sequence[Floats], faces: Sequence[Floats]) -> list[bool]:
    """Whether each outline lies among these face-up cards. Scattered cards have a longer reach."""
    widths = np.array([np.hypot(*(face[0] - face[1])) for face in faces])
    among = np.sort(_distances(faces, faces) / widths)[:, :2].max(1)
    reach = max(_WITHIN_REACH, _WIDER * float(np.median(among)))
    return [bool((_distances([one], faces) < reach * widths).any()) for one in outlines]


def problems(
    photo: Photo, regions: Regions, cards: Sequence[LooseCard], faceless: Sequence[Faceless]
) -> Iterator[Problem]:
    surfaces = {thing.surface for thing in faceless}
    gaps = _gaps(cards)
    if Surface.BACK in surfaces:
        yield _FACE_DOWN
    if any(_is_cut_off(photo, card) for card in cards if card.kind in SUITS):
        yield _CUT_OFF
    if (edges.stack_logits(photo, cards) > _STACKED_LOGIT).any():
        yield _STACKED
    if Surface.PAPER in surfaces or _is_covered(photo, regions, cards, gaps):
        yield _COVERED


def _is_covered(photo: Photo, regions: Regions, cards: Sequence[LooseCard], gaps: Floats) -> bool:
    width = float(np.median([card.width for card in cards]))
    centres = np.array([origin(card.frame) for card in cards])
    room = (gaps + np.eye(len(cards))).min(1).clip(max=_MOST_ROOM)
    signs = (
        (regions.blobs(Kind.COVER, _COVER_SIDE * width, _COVER_SHARE), _BESIDE),
        (
            covers.objects(photo, centres, width).blobs(
                covers.OBJECT, _COVER_SIDE * width, _OBJECT_SHARE
            ),
            _NEAR,
        ),
    )
    for places, reach in signs:
        apart = np.linalg.norm(places[~photo.on_a_tag(places), None] - centres, axis=2)
        if (apart < (reach + room) * width).any():
            return True
    return False


def _is_cut_off(photo: Photo, card: LooseCard) -> bool:
    corners = card.corners if len(card.corners) <= 2 else ()
    around = [project(corner, SQUARE * _ROOM_AT_A_CORNER) for corner in corners]
    return not photo.holds(np.vstack([project(card.frame, SQUARE * _WHOLE_ENOUGH), *around]))


def set_apart(photo: Photo, cards: Sequence[LooseCard]) -> list[list[int]]:
    """The groups with suited cards that remain once the largest has absorbed all those near it."""
    gaps = _gaps(cards)
    groups = sorted(map(list, _groups(gaps <= _TOGETHER)), key=len, reverse=True)
    colours = [{cards[n].kind for n in group} & set(SUITS) for group in groups]
    mine, others = list(groups[0]), list(range(1, len(groups)))
    widest = np.sort(gaps[np.ix_(mine, mine)])[:, :2].max()
    sorting = all(len(some) <= 1 for some in colours) or _lie_by_colour(cards)
    while others:
        gap, nearest = min((gaps[np.ix_(mine, groups[n])].min(), n) for n in others)
        group = groups[nearest]
        if colours[nearest] and not (sorting and _is_sorted_out(colours, nearest, len(group))):
            at_the_edge = len(group) > 1 and any(_at_the_edge(photo, cards[n]) for n in group)
            wider = _WIDER if len(group) > 1 else _WIDER_FOR_ONE
            if gap > max(_TOGETHER if at_the_edge else _GAP, wider * widest):
                break
            widest = max(widest, gap)
        mine += group
        others.remove(nearest)
    return [groups[other] for other in others if colours[other]]


def _lie_by_colour(cards: Sequence[LooseCard]) -> bool:
    centres = np.array([origin(card.frame) for card in cards])
    nearest = np.linalg.norm(centres[:, None] - centres, axis=2).argsort()[:, 1]
    alike = [card.kind == cards[n].kind for card, n in zip(cards, nearest, strict=True)]
    return bool(np.mean(alike) > _BY_COLOUR)


def _is_sorted_out(colours: Sequence[set[Kind]], group: int, size: int) -> bool:
    """Whether this group holds all the cards of one colour, as when a player counts them."""
    alone = len(colours[group]) == sum(bool(colours[group] & other) for other in colours) == 1
    return alone and (size > 1 or all(len(other) <= 1 for other in colours))


def _gaps(cards: Sequence[LooseCard]) -> Floats:
    """Between the edges of each two cards, in their own widths."""
    outlines, widths = [card.outline for card in cards], [card.width for card in cards]
    return np.asarray(2 * _distances(outlines, outlines) / np.add.outer(widths, widths))


def _distances(outlines: Sequence[Floats], others: Sequence[Floats]) -> Floats:
    """In pixels, between the edges of each outline and each of the others."""
    mine, theirs = _rims(outlines), _rims(others)
    return np.asarray(np.abs(mine[:, None, :, None] - theirs[None, :, None, :]).min((2, 3)))


def _rims(outlines: Sequence[Floats]) -> Floats:
    """Four points along each side of each outline, as complex numbers."""
    corners = np.array(outlines) @ (1, 1j)
    points = np.linspace(corners, np.roll(corners, 1, axis=1), 4, endpoint=False, axis=2)
    return points.reshape(len(outlines), -1)


def _groups(linked: Floats) -> list[tuple[int, ...]]:
    for _ in range(len(linked).bit_length()):
        linked = linked @ linked
    return sorted({tuple(np.flatnonzero(row).tolist()) for row in linked})


def _at_the_edge(photo: Photo, card: LooseCard) -> bool:
    return not photo.holds(
        (card.outline[:, None] + 2 * _AT_THE_EDGE * card.width * SQUARE).reshape(-1, 2)
    )
