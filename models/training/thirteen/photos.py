"""Whole photos of one player's cards, with their true states. For exams and samples."""

from collections.abc import Sequence

import numpy as np

from models.training.render.chance import Dice
from models.training.render.framing import Framing, Shot, framed
from models.training.render.glyphs import Split
from models.training.render.stage import Stage
from models.training.render.things import NO_PROPS, Props
from models.training.thirteen import scenes
from models.training.thirteen.faces import Deck, random_deck
from models.training.thirteen.scenes import Laid, Scene
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import project

LEGIBLE = 0.5
_FRAMING = Framing(steepest=35, least_share=0.5, least_unit=30, most_share=0.97)
_TOGETHER = 1.0
"""The widest gap within one player's cards, in card widths."""


def random_hand(
    dice: Dice,
    split: Split,
    long_side: int,
    arrangements: Sequence[str] = scenes.ARRANGEMENTS,
    gap: float = _TOGETHER,
) -> tuple[list[Laid], Stage, Scene]:
    kinds = dice.choices([*scenes.SUITS, Kind.FOREIGN, Kind.FACE_DOWN], [9, 9, 9, 5, 1, 1], k=20)
    kinds = [dice.choice(scenes.SUITS), *kinds[: dice.randint(1, 17)]]
    chosen = dice.sample(arrangements, dice.randint(1, 3))
    return photographed(dice, random_deck(dice, split), kinds, chosen, long_side, LEGIBLE, gap)


def photographed(
    dice: Dice,
    deck: Deck,
    kinds: Sequence[Kind],
    arrangements: Sequence[str],
    long_side: int,
    harshness: float,
    gap: float = _TOGETHER,
) -> tuple[list[Laid], Stage, Scene]:
    """Dealt again until every card shows a corner, as anyone would who wants them counted."""
    while True:
        cards = scenes.lay_out(dice, deck, kinds, arrangements, 1 + 0.85 * np.sqrt(len(kinds)))
        if not _joined(deck, cards, gap):
            continue
        stage, scene = shoot(dice, deck, cards, long_side, harshness)
        shown = (
            max(scenes.visibility(scene, n, f) for f in scenes.corner_frames(deck, stage, card))
            for n, card in enumerate(cards, 1)
        )
        if len(cards) == len(kinds) and min(shown) > 0.7:
            return cards, stage, scene


def _joined(deck: Deck, cards: Sequence[Laid], gap: float) -> bool:
    """Whether every card can be reached from the first, over gaps no wider than this."""
    apart = scenes.gaps(deck, cards, cards)
    return bool(np.linalg.matrix_power(apart <= gap, len(cards)).all())


def shoot(
    dice: Dice,
    deck: Deck,
    cards: Sequence[Laid],
    long_side: int,
    harshness: float,
    props: Props = NO_PROPS,
) -> tuple[Stage, Scene]:
    corners = np.vstack([project(card.place, deck.outline[::7]) for card in cards])
    stage = framed(dice, corners, long_side, _FRAMING)
    stage.needs_colour = True
    return stage, scenes.render(dice, deck, cards, stage, harshness, props)


def as_shot(cards: Sequence[Laid], scene: Scene) -> Shot:
    counts = (
        f"{kind.name.lower()}: {sum(c.kind == kind for c in cards)}\n" for kind in scenes.SUITS
    )
    return Shot(scene.pixels, f"game: thirteen\n{''.join(counts)}")
