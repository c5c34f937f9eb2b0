"""The exams of score pads: renders in digits and fonts that training never saw.

Usage: python -m benchmarks.pads EXAM OUT [--count N] [--seed SEED] [--side PX]

`plain`: freehand pads with sums, by careful and sloppy writers in turn; a third have a wrong sum.
`forms`: dice forms and golf cards, not named; a third have no sums, and a third a wrong one.
`mishaps`: freehand pads with one mark or mishap each; half have no sums.

OUT keeps the photos for a later run. The published figures are those of the default seed and
count, so tune on another seed.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import typer
from joblib import Parallel, delayed

import scorecam
from models.training.pad import photos, plays


class Exam(StrEnum):
    PLAIN = "plain"
    FORMS = "forms"
    MISHAPS = "mishaps"


_COUNTS = {Exam.PLAIN: 300, Exam.FORMS: 300, Exam.MISHAPS: 600}


class Case(NamedTuple):
    """`kind` is the row that it is counted in. With a `slip`, a written sum is wrong."""

    name: str
    kind: str
    slip: bool
    render: Callable[[], photos.PadShot]


class Verdict(NamedTuple):
    case: Case
    right: bool
    ok: bool

    @property
    def wrong_yet_ok(self) -> bool:
        """A wrong sum that passes unremarked counts too."""
        return self.ok and (self.case.slip or not self.right)


def case(exam: Exam, seed: str, n: int, side: int = 1600) -> Case:
    name = f"{seed}-{exam}-{n:04}"
    if exam is Exam.PLAIN:
        slip, sloppy = n % 3 == 2, n % 2 == 1
        render = partial(photos.plain_shot, name, slip=slip, sloppy=sloppy, side=side)
        return Case(name, "sloppy" if sloppy else "careful", slip, render)
    if exam is Exam.FORMS:
        game, slip = plays.GAMES[n % len(plays.GAMES)], n % 3 == 2
        return Case(
            name, game, slip, partial(photos.form_shot, name, game, summed=n % 3 > 0, slip=slip)
        )
    mishap = photos.MISHAPS[n // 2 % len(photos.MISHAPS)]
    return Case(name, mishap, False, partial(photos.mishap_shot, name, mishap, summed=n % 2 == 1))


def rendered(one: Case, out: Path) -> tuple[Path, list[float]]:
    """The photo, and its true totals."""
    cv2.setNumThreads(1)
    photo, totals = out / f"{one.name}.jpg", out / f"{one.name}.json"
    if not totals.exists():
        shot = one.render()
        shot.save(photo)
        totals.write_text(json.dumps(shot.tally.totals))
    return photo, json.loads(totals.read_text())


def _try(one: Case, out: Path) -> Verdict:
    photo, totals = rendered(one, out)
    pad = scorecam.pad(photo)
    return Verdict(one, [column.total for column in pad.columns] == totals, pad.status == "ok")


def _row(label: str, verdicts: list[Verdict]) -> str:
    sound = [verdict for verdict in verdicts if not verdict.case.slip]
    right, good = sum(v.right for v in verdicts), sum(v.right and v.ok for v in sound)
    wrong = sum(verdict.wrong_yet_ok for verdict in verdicts)
    return f"{label:14}{right:9} of {len(verdicts):3}{good:15} of {len(sound):3}{wrong:15}"


def main(exam: Exam, out: Path, count: int = 0, seed: str = "exam", side: int = 1600) -> None:
    cases = (case(exam, seed, n, side) for n in range(count or _COUNTS[exam]))
    verdicts: list[Verdict] = Parallel(n_jobs=-1)(delayed(_try)(one, out) for one in cases)
    kinds = defaultdict[str, list[Verdict]](list)
    for verdict in verdicts:
        kinds[verdict.case.kind].append(verdict)
    print(f"{'':14}{'totals right':>16}{'sound, right and ok':>22}{'wrong, yet ok':>15}")
    print(*(_row(*pair) for pair in [*kinds.items(), ("all", verdicts)]), sep="\n")
    print(*(verdict.case.name for verdict in verdicts if verdict.wrong_yet_ok))


if __name__ == "__main__":
    typer.run(main)
