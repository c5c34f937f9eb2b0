"""Rendered training data: small scenes for the finder of 13's cards."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.training import landmarks
from models.training.render import mess, things
from models.training.render.chance import Dice
from models.training.render.stage import Stage
from models.training.render.things import Props
from models.training.shards import IGNORED
from models.training.thirteen import scenes
from models.training.thirteen.faces import random_deck
from models.training.thirteen.scenes import Laid, Scene
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import Floats, Pixels, origin, pose

_ODDS = {
    **dict.fromkeys(scenes.SUITS, 20),
    Kind.PURPLE: 5,
    Kind.FOREIGN: 7,
    Kind.FACE_DOWN: 5,
}
_CLEAR, _GLIMPSED = 0.7, 0.4
"""The shares of a corner that make it a landmark, and that leave it open whether it is one."""
_COUNTABLE = 0.55
"""A card is buried unless this much of one of its corners shows."""


def finder_rows(seed: str) -> Floats:
    dice = Dice(seed)
    deck, width = random_deck(dice, "train"), dice.log_uniform(34, 60)
    stage = landmarks.small_stage(dice, width, shift=0)
    stage.needs_colour = True
    reach = 0.42 * landmarks.SIDE / width
    count = round(reach**2 * dice.uniform(0.7, 3.6)) + 1
    kinds = dice.choices(list(_ODDS), list(_ODDS.values()), k=min(count, 30))
    if dice.chance(0.4):  # players sort their cards
        kinds.sort()
    arrangements = dice.sample([*scenes.ARRANGEMENTS, "fan", "column", *scenes.TIGHT, "stack"], 3)
    cards = scenes.lay_out(dice, deck, kinds, arrangements, reach)
    scene = scenes.render(
        dice, deck, cards, stage, dice.choice([0.4, 0.6, 0.9]), _props(dice, cards)
    )
    frames = [scenes.corner_frames(deck, stage, card) for card in cards]
    shown = [[scenes.visibility(scene, n, f) for f in four] for n, four in enumerate(frames, 1)]
    marks = [
        (frame, 0 if share > _CLEAR else IGNORED)
        for four, shares in zip(frames, shown, strict=True)
        for frame, share in zip(four, shares, strict=True)
        if share > _GLIMPSED
    ]
    return landmarks.scene_row(scene.pixels, stage, marks, _regions(scene, cards, shown))


def _props(dice: Dice, cards: Sequence[Laid]) -> Props:
    """Now and then a hand holds the cards from below, which hides none."""
    centres = np.array([origin(card.place) for card in cards])
    usual = mess.for_finder(dice, centres, scenes.CM, 0.8)

    def beneath(stage: Stage) -> None:
        usual.beneath(stage)
        if dice.chance(0.06):
            place = things.outward(dice, dice.choice(list(centres)), centres) @ pose(0.6)
            things.hand(dice, stage, place, scenes.CM, hides=False)

    return usual._replace(beneath=beneath)


def _regions(scene: Scene, cards: Sequence[Laid], shown: Sequence[Sequence[float]]) -> Pixels:
    kinds = np.full(256, Kind.COVER, np.uint8)
    kinds[: len(cards) + 1] = [Kind.TABLE, *(card.kind for card in cards)]
    buried = np.zeros(256, np.uint8)
    buried[1 : len(cards) + 1] = [max(shares) < _COUNTABLE for shares in shown]
    # An edge may be thinner than the net's stride.
    edges = cv2.dilate(buried[scene.owners], np.ones((3, 3), np.uint8))
    return np.where(edges, Kind.BURIED, kinds[scene.owners]).astype(np.uint8)
