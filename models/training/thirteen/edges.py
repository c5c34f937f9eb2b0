"""Trains the net that tells, at a card's corner, whether the edge of another shows beneath it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from models.training import fitting, stacking
from models.training.render import things
from models.training.render.chance import Dice
from models.training.render.stage import Stage, random_view
from models.training.shards import Shards
from models.training.thirteen import scenes
from models.training.thirteen.faces import random_deck
from models.training.thirteen.scenes import Laid
from scorecam.vision.cards import edges
from scorecam.vision.cards.finder import INSET
from scorecam.vision.geometry import Floats, jacobian, origin, pose

SCENES = 4_000
STEPS = 5_000

_REACH = 1.5
_SLIVER = 0.012
"""The share of a crop in which a buried card must show. With less, the crop is left out."""


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    shards = Shards(work, crop_rows, f"edges{seed}", round(SCENES * effort))
    stacking.fit(shards, round(STEPS * effort), seed, work / "edges.pt", out / edges.MODEL)
    fitting.halve(out / edges.MODEL)


def crop_rows(seed: str) -> Floats:
    dice = Dice(seed)
    deck, width = random_deck(dice, "train"), dice.log_uniform(45, 100)
    side = round((2 * _REACH + 1.6) * width)
    stage = Stage(pose(side / 2, side / 2) @ random_view(dice, width), side, side)
    ways = dice.sample(["apart", "apart", "apart", "block", "row", "column", "heap"], 3)
    tops = scenes.lay_out(dice, deck, dice.choices(scenes.SUITS, k=7), ways, _REACH)
    below = [card for top in tops if dice.chance(0.3) for card in scenes.stacked_under(dice, top)]
    if dice.chance(0.15):
        things.tint(dice, stage)
    scene = scenes.render(dice, deck, below + tops, stage, dice.choice([0.2, 0.4, 0.6]))
    buried = np.uint8(255) * ((scene.owners > 0) & (scene.owners <= len(below)))
    rows = []
    for corner in _corners(
        dice, scene, tops, len(below), partial(scenes.corner_frames, deck, stage)
    ):
        share = edges.cut(buried, corner)[4:-4, 4:-4].mean() / 255
        if not 0 < share < _SLIVER and np.abs(origin(corner) - side / 2).max() < side / 2 - 8:
            rows.append((edges.cut(scene.pixels, corner), share > 0))
    return np.array(rows, stacking.crop_type(edges.SIZE))


def _corners(
    dice: Dice,
    scene: scenes.Scene,
    cards: Sequence[Laid],
    buried: int,
    frames_of: Callable[[Laid], list[Floats]],
) -> Iterator[Floats]:
    """The frames of those that show, in card widths, and as inexact as the finder's."""
    for number, card in enumerate(cards, buried + 1):
        for frame in frames_of(card):
            if scenes.visibility(scene, number, frame) > 0.7:
                sides = jacobian(frame)
                lengths = np.hypot(*sides)
                sides *= lengths[0] / (1 - 2 * INSET) / lengths
                exact = np.vstack([np.column_stack([sides, origin(frame)]), (0, 0, 1)])
                x, y = dice.arrays.normal(0, 0.015, 2)
                yield exact @ pose(x, y, dice.gauss(0, 4), dice.uniform(0.88, 1.14))
