"""Rendered rounds of four, in which glare wipes out one or two tiles of the first board.

Usage: python -m benchmarks.rounds [--count N] [--seed S]
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import typer
from joblib import Parallel, delayed

import scorecam
from models.training.hex import boards, photos
from models.training.hex.boards import Layout
from models.training.hex.editions import random_edition
from models.training.render.chance import Dice
from models.training.render.framing import Shot
from scorecam.core.results import Entry, Result, Status
from scorecam.evaluation import boards as evaluation

_PLAYERS = 4
_NEXUS_EVERY = 5
_EASY_SIDE, _NEXUS_SIDE = 1000, 1200
_AIMS = {
    1: "one tile wiped out, and the board right and ok",
    2: "two wiped out, and both in doubt between just those two",
}


class Verdict(NamedTuple):
    met: bool
    wrong_but_ok: int


def _lost_tiles(layout: Layout) -> set[str]:
    """As they are typed."""
    lost = (piece for piece in layout.boards[0].cells.values() if piece and piece.wiped)
    return {("-" if layout.limit else "").join(map(str, piece.numbers)) for piece in lost}


def _torn_between(entry: Entry, truth: Entry, tiles: set[str]) -> bool:
    """Whether the cells of these tiles are doubts, each with no other tile to choose from."""
    cells = [piece.cell for piece in truth.pieces if piece.piece.rstrip("sm") in tiles]
    choices = {d.cell: {d.read, *(a.piece for a in d.alternatives)} - {"?"} for d in entry.doubts}
    return all(choices.get(cell) == tiles for cell in cells)


def _scored(shots: Sequence[Shot], lost: set[str]) -> Verdict:
    result = scorecam.score([shot.pixels for shot in shots])
    truths = [scorecam.read(shot.truth) for shot in shots]
    seats = [_seat(result, number) for number in range(1, len(shots) + 1)]
    outcomes = [list(evaluation.compare("", *pair, 0)) for pair in zip(seats, truths, strict=True)]
    wrong_but_ok = sum(o.status is Status.OK and not o.right for seat in outcomes for o in seat)
    if len(lost) == 1:
        met = all(o.status is Status.OK and o.right for o in outcomes[0])
    else:
        met = _torn_between(seats[0].entries[0], truths[0].entries[0], lost)
    return Verdict(met, wrong_but_ok)


def _seat(result: Result, number: int) -> Result:
    """What came of one photo, which may have been taken for several boards."""
    entries = (entry for entry in result.entries if f"input {number}" in entry.sources)
    return replace(result, entries=tuple(entries))


def _play(seed: str, limit: bool) -> dict[int, Verdict]:
    """One draw, judged with each number of wiped tiles. The other players' photos are reused."""
    cv2.setNumThreads(1)
    dice = Dice(seed)
    draw = boards.nexus(dice) if limit else boards.take_it_easy(dice)
    edition = random_edition(dice, "exam", limit=limit, symbols=dice.chance(0.8 if limit else 0.25))
    side = _NEXUS_SIDE if limit else _EASY_SIDE
    layouts = [boards.reshuffled(dice, draw) for _ in range(_PLAYERS - 1)]
    others = [photos.shoot(dice, layout, edition, side) for layout in layouts]
    verdicts = {}
    for count in _AIMS:
        layout = boards.wiped(dice, draw, count)
        lost = _lost_tiles(layout)
        verdicts[count] = _scored([photos.shoot(dice, layout, edition, side), *others], lost)
    return verdicts


def main(count: int = 50, seed: str = "exam") -> None:
    draws = {f"{seed}-round-{n:04}": n % _NEXUS_EVERY == _NEXUS_EVERY - 1 for n in range(count)}
    played = Parallel(n_jobs=-1)(delayed(_play)(name, limit) for name, limit in draws.items())
    for wiped, aim in _AIMS.items():
        missed = [name for name, v in zip(draws, played, strict=True) if not v[wiped].met]
        wrong = sum(verdicts[wiped].wrong_but_ok for verdicts in played)
        print(f"{aim}: {count - len(missed)} of {count} rounds")
        print(f"  wrong but ok: {wrong} of {count * _PLAYERS} boards")
        if missed:
            print(f"  missed: {', '.join(missed)}")


if __name__ == "__main__":
    typer.run(main)
