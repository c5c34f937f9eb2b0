"""Tells from the gaps between cards which of them may be another player's."""

from collections.abc import Sequence

import numpy as np

from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.finder import SUITS, Kind
from scorecam.vision.geometry import SQUARE, Floats, origin
from scorecam.vision.photo import Photo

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


def within_reach(outlines: Sequence[Floats], faces: Sequence[Floats]) -> list[bool]:
    """Whether each outline lies among these face-up cards. Scattered cards have a longer reach."""
    widths = np.array([np.hypot(*(face[0] - face[1])) for face in faces])
    among = np.sort(_distances(faces, faces) / widths)[:, :2].max(1)
    reach = max(_WITHIN_REACH, _WIDER * float(np.median(among)))
    return [bool((_distances([one], faces) < reach * widths).any()) for one in outlines]


def set_apart(photo: Photo, cards: Sequence[LooseCard]) -> list[list[int]]:
    """The groups with suited cards that remain once the largest has absorbed all those near it."""
    gaps = gaps_between(cards)
    groups = sorted(map(list, groups_of(gaps <= _TOGETHER)), key=len, reverse=True)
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


def gaps_between(cards: Sequence[LooseCard]) -> Floats:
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


def groups_of(linked: Floats) -> list[tuple[int, ...]]:
    for _ in range(len(linked).bit_length()):
        linked = linked @ linked
    return sorted({tuple(np.flatnonzero(row).tolist()) for row in linked})


def _at_the_edge(photo: Photo, card: LooseCard) -> bool:
    return not photo.holds(
        (card.outline[:, None] + 2 * _AT_THE_EDGE * card.width * SQUARE).reshape(-1, 2)
    )
