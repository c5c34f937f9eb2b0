"""Photos of one player's cards in 13."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.exam.accidents import ANYWHERE, Camera, Table
from benchmarks.exam.backs import BACKS
from models.training.render.chance import Dice
from models.training.render.framing import Shot, framed
from models.training.render.things import Props
from models.training.thirteen import photos, scenes
from models.training.thirteen.faces import Deck, random_deck
from models.training.thirteen.scenes import SUITS, Laid
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import Floats, origin, pose, project

_ARRANGEMENTS = (*scenes.ARRANGEMENTS, "hand", "tight")
"""All that training has, but for stacks, which are an accident."""
_WEIGHTS = {Kind.BLUE: 9, Kind.YELLOW: 9, Kind.GREEN: 9, Kind.RED: 5, Kind.FOREIGN: 1}
_WHOLE_CORNER = 0.7
"""The share of a corner that must show for the finder to be trained on it."""


class _Cards(NamedTuple):
    """The player's true cards, and all that lie on the table, from the bottom one up."""

    own: list[Laid]
    shown: list[Laid]


def _deal(
    dice: Dice, deck: Deck, count: int, arrangements: Sequence[str], widest_gap: float
) -> list[Laid]:
    """The first card is of a suit, so that no hand is empty."""
    kinds = [dice.choice(SUITS), *dice.choices([*_WEIGHTS], [*_WEIGHTS.values()], k=count - 1)]
    while True:
        cards = scenes.lay_out(dice, deck, kinds, arrangements, 1 + 0.85 * np.sqrt(count))
        linked = scenes.gaps(deck, cards, cards) <= widest_gap
        if len(cards) == count and np.linalg.matrix_power(linked, count).all():
            return cards


def _is_hard(deck: Deck, cards: Sequence[Laid]) -> bool:
    """Whether some card shows no whole corner."""
    return min(map(max, scenes.without_props(deck, cards))) <= _WHOLE_CORNER


def _apart(dice: Dice, deck: Deck, cards: Sequence[Laid], gap: float) -> Floats:
    """The place of a further card, this many card widths from the nearest of the cards."""
    place = dice.choice(cards).place @ pose(degrees=dice.uniform(0, 360))
    turn = pose(degrees=dice.uniform(0, 360))
    while True:
        place = place @ pose(0.05)
        clear = min(np.hypot(*(origin(card.place) - origin(place))) for card in cards) > 1.1
        if clear and scenes.gaps(deck, [Laid(Kind.FACE_DOWN, place @ turn)], cards).min() > gap:
            return np.asarray(place @ turn)


def _with_beneath(beneath: list[Laid], cards: list[Laid]) -> _Cards:
    return _Cards(beneath + cards, beneath + cards)


def _stack(dice: Dice, deck: Deck, cards: list[Laid]) -> _Cards:
    """One to three more cards show 2 to 6 mm of their edges each."""
    return _with_beneath(scenes.stacked_under(dice, dice.choice(cards)), cards)


def _neat_stack(dice: Dice, deck: Deck, cards: list[Laid]) -> _Cards:
    """One to four more cards, each within 2 mm and 1.5 degrees of the top one."""
    top = dice.choice(cards).place
    shifts = (
        pose(dice.spread(0.035), dice.spread(0.035), dice.spread(1.5))
        for _ in range(dice.randint(1, 4))
    )
    return _with_beneath([Laid(dice.choice(SUITS), top @ shift) for shift in shifts], cards)


def _under_card(dice: Dice, deck: Deck, cards: list[Laid]) -> _Cards:
    """One more card has slid under another, askew, and shows no whole corner."""
    while True:
        shift = pose(dice.spread(0.2), dice.spread(0.2), dice.spread(10))
        hidden = Laid(dice.choice(SUITS), dice.choice(cards).place @ shift)
        if _is_hard(deck, [hidden, *cards]):
            return _with_beneath([hidden], cards)


def _face_down(dice: Dice, deck: Deck, cards: list[Laid]) -> _Cards:
    """One of the player's cards, among the others or beside them."""
    if dice.chance(0.25):
        place = _apart(dice, deck, cards, dice.uniform(0.1, 1))
        own = [*cards, turned := Laid(dice.choice(SUITS), place)]
    else:
        own, turned = cards, dice.choice([card for card in cards if card.kind in SUITS])
    return _Cards(own, [replace(c, kind=Kind.FACE_DOWN) if c is turned else c for c in own])


def _draw_pile(dice: Dice, deck: Deck, cards: list[Laid]) -> _Cards:
    top = Laid(Kind.FACE_DOWN, _apart(dice, deck, cards, dice.uniform(3, 4)))
    pile = [replace(card, kind=top.kind) for card in scenes.stacked_under(dice, top)]
    return _Cards(cards, [*cards, *pile, top])


def _neighbour(dice: Dice, deck: Deck, cards: list[Laid]) -> _Cards:
    return _Cards(cards, cards + scenes.neighbours(dice, deck, cards))


_OWN: dict[str, Callable[[Dice, Deck, list[Laid]], _Cards]] = {
    "fan": lambda dice, deck, cards: _Cards(cards, cards),  # it is dealt as one
    "stack": _stack,
    "neat-stack": _neat_stack,
    "under-card": _under_card,
    "face-down": _face_down,
    "draw-pile": _draw_pile,
    "neighbour": _neighbour,
}


def photo(
    dice: Dice,
    camera: Camera,
    accident: str,
    fewest: int,
    most: int,
    widest_gap: float = 1,
    hard: bool = False,
) -> Shot:
    """In a `hard` hand some card shows no whole corner, and in the others every card shows one.

    `widest_gap` is between groups of the player's cards, in card widths.
    """
    deck = replace(random_deck(dice, "exam"), back=dice.choice(BACKS))
    while True:
        ways = ["hand"] if accident == "fan" else dice.sample(_ARRANGEMENTS, dice.randint(1, 3))
        cards = _deal(dice, deck, dice.randint(fewest, most), ways, widest_gap)
        if _is_hard(deck, cards) == hard:
            break
    own = shown = cards
    if accident in _OWN:
        (own, shown), accident = _OWN[accident](dice, deck, cards), "none"

    def shoot(props: Props) -> Shot:
        corners = np.vstack([project(card.place, deck.outline[::7]) for card in shown])
        stage = framed(dice, corners, camera.side, camera.framing)
        stage.needs_colour = True
        return photos.as_shot(own, scenes.render(dice, deck, shown, stage, camera.harshness, props))

    places = [card.place for card in own if card.kind in SUITS]
    centres = np.array([origin(place) for place in places])
    table = Table(places, (1, deck.height), centres, radius=0.95, cm=scenes.CM, shoot=shoot)
    return ANYWHERE[accident](dice, table)
