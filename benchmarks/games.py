"""Whole rendered games of IOTA, with a photo after each turn from a new viewpoint.

Usage: python -m benchmarks.games [--count N] [--side PX] [--seed S]
"""

from collections import Counter

import cv2
import typer
from joblib import Parallel, delayed

import scorecam
from models.training.iota import photos
from models.training.iota.faces import random_deck
from models.training.render.chance import Dice
from scorecam.core.results import Status

_SMALLEST_SIDE = 0.4
"""Of `side`, for the starter alone. Rendering few cards at full size only takes longer."""
_FULL_TABLE = 66


def _play(seed: str, side: int) -> Counter[str]:
    cv2.setNumThreads(1)
    dice = Dice(seed)
    deck, moves = random_deck(dice, "exam"), list(photos.random_game(dice))
    jpegs = []
    for move in moves:
        share = max((len(move.grid) / _FULL_TABLE) ** 0.5, _SMALLEST_SIDE)
        pixels = photos.shoot(dice, deck, move.grid, round(share * side)).pixels
        jpegs.append(cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes())
    tally = Counter[str]()
    for move, entry in list(zip(moves, scorecam.score(jpegs).entries, strict=True))[1:]:
        score = move.score * (2 if entry.ends_game else 1)  # these games are played from no hands
        right, ok = entry.total == score, entry.status is Status.OK
        tally.update({"turns": 1, "right": right, "right and ok": right and ok})
        tally.update({"wrong but ok": ok and not right})
    return tally


def main(count: int = 20, side: int = 3200, seed: str = "exam") -> None:
    seeds = [f"{seed}-game-{n:04}" for n in range(count)]
    tallies = Parallel(n_jobs=-1)(delayed(_play)(name, side) for name in seeds)
    for label in tallies[0]:
        print(f"{label}: {sum(tally[label] for tally in tallies)}")
    missed = (n for n, t in zip(seeds, tallies, strict=True) if t["right"] < t["turns"])
    print(f"games with a wrong turn: {', '.join(missed) or 'none'}")


if __name__ == "__main__":
    typer.run(main)
