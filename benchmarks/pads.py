"""Rendered pads of games, in hands and fonts that training never saw. A third have a wrong sum.

Usage: python -m benchmarks.pads OUT [--count N] [--side PX] [--seed SEED] [--sloppy]

OUT keeps the photos, for a later run or for `scorecam evaluate`.
"""

import json
from pathlib import Path
from typing import NamedTuple

import cv2
import typer
from joblib import Parallel, delayed

import scorecam
from models.training.pad import photos


class Verdict(NamedTuple):
    name: str
    slip: bool
    right: bool
    ok: bool
    reported: bool


def _try(name: str, slip: bool, sloppy: bool, side: int, out: Path) -> Verdict:
    cv2.setNumThreads(1)
    photo, totals = out / f"{name}.jpg", out / f"{name}.json"
    if not totals.exists():
        shot = photos.random_shot(name, "exam", side, slip=slip, sloppy=sloppy)
        shot.save(photo)
        totals.write_text(json.dumps(shot.tally.totals))
    pad = scorecam.pad(photo)
    right = [column.total for column in pad.columns] == json.loads(totals.read_text())
    reported = any(problem.code == "wrong-sum" for problem in pad.problems)
    return Verdict(name, slip, right, pad.status == "ok", reported)


def main(
    out: Path, count: int = 300, side: int = 1600, seed: str = "exam", sloppy: bool = False
) -> None:
    names = (f"{seed}-{'sloppy' if sloppy else 'pad'}-{n:04}" for n in range(count))
    jobs = (delayed(_try)(name, n % 3 == 2, sloppy, side, out) for n, name in enumerate(names))
    verdicts: list[Verdict] = Parallel(n_jobs=-1)(jobs)
    sound, slipped = ([v for v in verdicts if v.slip == slip] for slip in (False, True))
    for label, among, failures in (
        ("every total right", verdicts, [v for v in verdicts if not v.right]),
        ("sound, right and ok", sound, [v for v in sound if not (v.right and v.ok)]),
        ("wrong sum reported", slipped, [v for v in slipped if not v.reported]),
    ):
        print(f"{label:22}{len(among) - len(failures):4} of {len(among)}")
    wrong = [v.name for v in verdicts if v.ok and (v.slip or not v.right)]
    print(f"{'wrong, yet ok':22}{len(wrong):4} of {len(verdicts)}", *wrong)


if __name__ == "__main__":
    typer.run(main)
