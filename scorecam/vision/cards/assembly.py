"""Groups corners into cards, and estimates the probability that each is a real card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.cards.finder import ASPECT, INSET, NO_FACE, SUITS, Corners, Kind
from scorecam.vision.geometry import SQUARE, Floats, affine, origin, project, unit_length
from scorecam.vision.probability import logit, softmax
from scorecam.vision.regions import Regions

CALIBRATION = "thirteen-calibration.json"

_SAME_CARD = 0.42
"""How far, in card widths, two corners may disagree on where their card's landmarks are."""
_LEAST_PATCH = 0.42
"""The side of the smallest patch that may be a card, in card widths."""
_LANDMARKS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
PROBES = np.array(list(np.ndindex(7, 9))) / (6, 8) * 0.86 - 0.43
_AT_A_CORNER = np.array([(0, 0), (0.08, 0.08), (0.15, 0), (0, 0.15)])


@dataclass(frozen=True)
class LooseCard:
    """`frame` maps the square of side 1 around the origin to the card.

    `heat` is the finder's strength for each of its four corners, and `kinds` the probability of
    each `Kind`. `corners` are frames, in card widths, from each clear landmark into the card.
    """

    frame: Floats
    heat: Floats
    kinds: Floats
    corners: Sequence[Floats]

    @cached_property
    def outline(self) -> Floats:
        return project(self.frame, SQUARE)

    @property
    def width(self) -> float:
        return float(np.hypot(*self.frame[:2, 0]))

    @property
    def kind(self) -> Kind:
        return Kind(int(self.kinds.argmax()))

    def moved(self, change: Floats) -> "LooseCard":
        """Through a homography, after which it is still taken for a parallelogram."""
        frame, *corners = (affine(change @ own) for own in (self.frame, *self.corners))
        return replace(self, frame=frame, corners=corners)


def assemble(corners: Corners) -> list[LooseCard]:
    """Each corner predicts where the other three lie. Those that agree best are joined first."""
    predicted = corners.places[:, None] + _LANDMARKS @ corners.sides
    widths, probabilities = corners.widths, np.exp(corners.kinds)
    misses = np.linalg.norm(predicted[:, None] - corners.places[None, :, None], axis=3)
    slots, miss = misses.argmin(2), misses.min(2) / widths[:, None]
    costs = (miss + miss.T) / 2 + 0.3 * (1 - np.sqrt(probabilities) @ np.sqrt(probabilities).T)
    costs[(slots == 0) | (slots != slots.T)] = np.inf
    costs[slots == 2] *= 0.8  # the far corner is predicted less exactly
    faint = 0.25 * (1 - np.minimum.outer(corners.heat, corners.heat))
    groups = [[n] for n in range(len(widths))]
    firsts, seconds = np.nonzero(np.triu(costs < _SAME_CARD))
    for link in np.argsort((costs + faint)[firsts, seconds], kind="stable"):
        mine, other = groups[firsts[link]], groups[seconds[link]]
        if (
            mine is not other
            and costs[np.ix_(mine, other)].max() < 2 * _SAME_CARD
            and len(mine + other) <= 4
        ):
            mine += other
            groups = [mine if group is other else group for group in groups]
    cards = [_card(corners, sorted(g), slots) for n, g in enumerate(groups) if n == min(g)]
    return sorted(cards, key=lambda card: -card.heat.sum())


def _card(corners: Corners, members: Sequence[int], slots: Floats) -> LooseCard:
    """The parallelogram that fits the corners' places and, with less weight, their predictions."""
    rows, points = [], []
    for n in members:
        own = _LANDMARKS[slots[members[0], n]] if n != members[0] else _LANDMARKS[0]
        for step in _LANDMARKS[[0, 1, 3]]:
            weight = corners.heat[n] * (0.3 if step.any() else 1)
            rows.append(weight * np.array([*((own ^ step) - 0.5), 1]))
            points.append(weight * (corners.places[n] + step @ corners.sides[n]))
    frame = np.vstack([np.linalg.lstsq(np.array(rows), np.array(points))[0].T, (0, 0, 1)])
    short, long = np.maximum(np.hypot(*frame[:2, :2]), 1e-6)
    margin = 2 * INSET * short / (1 - 2 * INSET)
    frame = frame @ np.diag([1 + margin / short, 1 + margin / long, 1])
    heat = corners.heat[members]
    kinds = heat @ corners.kinds[members] / np.sqrt(heat.sum() * heat.max())
    kinds[NO_FACE] = -np.inf
    clear = [_corner(corners, n) for n in members if corners.heat[n] >= min(heat.max(), 0.4)]
    return LooseCard(frame, np.pad(heat, (0, 4 - len(heat))), softmax(kinds.clip(-50)), clear)


def _corner(corners: Corners, n: int) -> Floats:
    sides = corners.sides[n] / (np.linalg.norm(corners.sides[n], axis=1, keepdims=True) + 1e-9)
    return np.vstack(
        [np.column_stack([*(corners.widths[n] * sides), corners.places[n]]), (0, 0, 1)]
    )


def features(cards: Sequence[LooseCard], regions: Regions) -> Floats:
    """A row for each card, from which its probability is computed. The strongest is first."""
    clear = [card for card in cards if card.heat[0] > 0.5] or cards[:1]
    usual = float(np.median([card.width for card in clear]))
    # Where most cards show all their corners, a lone one is more likely a pattern on the cloth.
    spread = [np.median([c.heat[0] for c in clear]), np.mean([c.heat[3] > 0.4 for c in clear])]
    own = np.array([[*_own_features(card, regions, usual), *spread] for card in cards])
    return np.hstack([own, _overlap_features(cards, usual)])


def _own_features(card: LooseCard, regions: Regions, usual_width: float) -> list[float]:
    under = regions.at(project(card.frame, PROBES)).mean(0)
    corner = regions.at(project(card.corners[0], _AT_A_CORNER)).mean(0)
    shape = card.width / usual_width, np.hypot(*card.frame[:2, 1]) / card.width / ASPECT
    odd = np.abs(np.log(shape)).clip(max=1)
    shown = under[Kind.TABLE], np.sqrt(under[card.kind]), corner[Kind.TABLE], corner[Kind.BURIED]
    return [*card.heat, float(logit(card.heat[0])), *shown, *odd]


def _overlap_features(cards: Sequence[LooseCard], usual_width: float) -> Floats:
    """Whether a stronger card duplicates each card, lies near it, or covers its corner."""
    centres = np.array([origin(card.frame) for card in cards])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / usual_width
    heat, kinds = np.array([c.heat for c in cards]), np.array([c.kinds for c in cards])
    stronger = np.tri(len(cards), k=-1) * heat.sum(1).clip(max=1)
    alike = stronger * (kinds @ kinds.T)
    twins = [(alike * np.exp(-((apart / reach) ** 2))).max(1) for reach in (0.2, 0.5)]
    corners = [origin(card.corners[0]) for card in cards]
    on = [np.abs(project(np.linalg.inv(card.frame), corners)).max(1) < 0.46 for card in cards]
    beneath = (stronger * heat[:, 3] * np.transpose(on)).max(1)
    return np.column_stack([*twins, (stronger * (apart < 1.2)).sum(1).clip(max=1), beneath])


def unexplained(regions: Regions, cards: Sequence[LooseCard]) -> list[tuple[Kind, Floats]]:
    """Patches in a suit's colour that belong to none of these cards, with their outlines."""
    sizes = [unit_length(regions.frame @ card.frame) for card in cards]
    least = (_LEAST_PATCH * np.median(sizes)) ** 2 / ASPECT
    found = []
    for kind in SUITS:
        mask = (regions.probabilities[..., kind] > 0.8).astype(np.uint8)
        for card in cards:
            if card.kind == kind or card.heat[3] > 0.3:
                imaging.fill(mask, project(regions.frame @ card.frame, SQUARE * 1.15).round(), (0,))
        to_photo = np.linalg.inv(regions.frame)
        found += [(kind, project(to_photo, box)) for box in imaging.patches(mask, least)]
    return found
