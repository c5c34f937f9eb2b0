"""Puts corners together as cards, and weighs how likely each is to be one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.cards.finder import INSET, Corners, Kind, Survey
from scorecam.vision.geometry import SQUARE, Floats, origin, project
from scorecam.vision.photo import View
from scorecam.vision.probability import log_odds, softmax

CALIBRATION = "thirteen-calibration.json"

_SAME_CARD = 0.42
"""How far, in card widths, two corners may disagree on where their card's landmarks are."""
_LANDMARKS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_PROBES = np.array(list(np.ndindex(7, 9))) / (6, 8) * 0.86 - 0.43


@dataclass(frozen=True)
class Card:
    """`frame` maps the square of side 1 around the origin to the card. `heat` has four corners'.

    `corners` are frames, in card widths, from each clear landmark into the card.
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


def assemble(corners: Corners) -> list[Card]:
    """Each corner foretells the other three. Those that agree best are joined first."""
    foretold = corners.places[:, None] + _LANDMARKS @ corners.sides
    widths, odds = corners.widths, np.exp(corners.kinds)
    misses = np.linalg.norm(foretold[:, None] - corners.places[None, :, None], axis=3)
    slots, miss = misses.argmin(2), misses.min(2) / widths[:, None]
    costs = (miss + miss.T) / 2 + 0.3 * (1 - np.sqrt(odds) @ np.sqrt(odds).T)
    costs[(slots == 0) | (slots != slots.T)] = np.inf
    costs[slots == 2] *= 0.8  # the far corner is foretold less exactly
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


def _card(corners: Corners, members: Sequence[int], slots: Floats) -> Card:
    """The parallelogram that fits the corners' places, and less firmly what they foretell."""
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
    kinds[Kind.TABLE] = -np.inf
    clear = [_corner(corners, n) for n in members if corners.heat[n] >= min(heat.max(), 0.4)]
    return Card(frame, np.pad(heat, (0, 4 - len(heat))), softmax(kinds.clip(-50)), clear)


def _corner(corners: Corners, n: int) -> Floats:
    sides = corners.sides[n] / (np.linalg.norm(corners.sides[n], axis=1, keepdims=True) + 1e-9)
    return np.vstack(
        [np.column_stack([*(corners.widths[n] * sides), corners.places[n]]), (0, 0, 1)]
    )


def _under(regions: View, card: Card) -> Floats:
    """`(probes, kinds)`: what shows where the card would lie, as far as that is in the photo."""
    x, y = project(regions.frame @ card.frame, _PROBES).round().astype(int).T
    height, width = regions.pixels.shape[:2]
    return np.asarray(regions.pixels[y.clip(0, height - 1), x.clip(0, width - 1)])


def features(cards: Sequence[Card], regions: View) -> Floats:
    """What speaks for and against each of these cards, strongest first, being a card of its own."""
    centres = np.array([origin(card.frame) for card in cards])
    usual = np.median([card.width for card in cards[: len(cards) // 2 + 1]])
    strength = np.array([min(card.heat.sum(), 1) for card in cards])
    rows = []
    for n, card in enumerate(cards):
        under = _under(regions, card)
        apart = np.hypot(*(centres[:n] - centres[n]).T) / usual
        kin = strength[:n] * np.array([card.kinds @ other.kinds for other in cards[:n]])
        twins = [(kin * np.exp(-((apart / reach) ** 2))).max(initial=0) for reach in (0.2, 0.5)]
        buried = min(float(strength[:n] @ (apart < 1.2)), 1)
        table, own = under[:, Kind.TABLE].mean(), under[:, card.kind].mean()
        odd = min(abs(np.log(card.width / usual)), 1)
        rows.append([*card.heat, log_odds(card.heat[0]), *twins, buried, table, np.sqrt(own), odd])
    return np.array(rows, float)


@cache
def _calibration() -> Floats:
    numbers = json.loads(inference.model_file(CALIBRATION))
    return np.array([*numbers["weights"], numbers["intercept"]])


def chances(cards: Sequence[Card], regions: View) -> Floats:
    weights = _calibration()
    return np.asarray(1 / (1 + np.exp(-features(cards, regions) @ weights[:-1] - weights[-1])))


def unexplained(survey: Survey, cards: Sequence[Card]) -> list[tuple[Kind, Floats]]:
    """Patches in a suit's colour that belong to none of these cards, with their outlines."""
    regions, frame = survey.regions
    kinds = np.where(regions.max(2) > 0.8, regions.argmax(2), Kind.TABLE).astype(np.uint8)
    least = (0.42 * np.median([card.width for card in cards]) * frame[0, 0]) ** 2
    found = []
    for kind in (Kind.BLUE, Kind.YELLOW, Kind.GREEN, Kind.RED, Kind.PURPLE):
        mask = (kinds == kind).astype(np.uint8)
        for card in cards:
            if card.kind == kind or card.heat[3] > 0.3:
                imaging.fill(mask, project(frame @ card.frame, SQUARE * 1.15).round(), (0,))
        found += [(kind, project(np.linalg.inv(frame), b)) for b in imaging.patches(mask, least)]
    return found
