"""Rendered photos of a hand of IOTA cards, in a row or strewn, as `scorecam hint` reads them.

Usage: python -m benchmarks.hands [--count N] [--seed S]
"""

from collections import Counter

import cv2
import numpy as np
import typer
from joblib import Parallel, delayed

import scorecam
from models.training.iota import photos, scenes
from models.training.iota.faces import random_deck
from models.training.render.chance import Dice
from models.training.render.framing import Framing, framed
from scorecam.games.iota.cards import DECK, WILD
from scorecam.vision.geometry import SQUARE, pose, project

_SIDE = 1600
_FRAMING = Framing(steepest=30, least_share=0.5, least_unit=0, most_share=0.95)


def _verdict(seed: str) -> str:
    cv2.setNumThreads(1)
    dice = Dice(seed)
    *hand, starter = map(str, dice.sample([*DECK, WILD], dice.choice([3, 4, 5, 5, 5])))
    loose = dice.choice([0, 1])
    cards = [
        scenes.Laid(
            name,
            pose(
                (1.08 + 0.4 * loose) * (n - 1.5),
                *dice.arrays.normal(0, (0.03 + 0.3 * loose, 2 + 20 * loose)),
            ),
        )
        for n, name in enumerate(hand)
    ]
    corners = np.vstack([project(card.place, SQUARE * 1.5) for card in cards])
    stage = framed(dice, corners, _SIDE, _FRAMING)
    stage.needs_colour = True
    pixels = scenes.render(dice, random_deck(dice, "exam"), cards, stage, photos.LEGIBLE)
    try:
        hint = scorecam.hint(f"{starter}\n", hand=pixels)
    except scorecam.UsageError:
        return "refused"
    if hint.status is scorecam.Status.REFUSED:
        return "refused"
    return f"{'right' if sorted(hint.hand) == sorted(hand) else 'wrong'}, {hint.status}"


def main(count: int = 200, seed: str = "exam") -> None:
    verdicts = Parallel(n_jobs=-1)(delayed(_verdict)(f"{seed}-hand-{n}") for n in range(count))
    print(dict(Counter(verdicts).most_common()))


if __name__ == "__main__":
    typer.run(main)
