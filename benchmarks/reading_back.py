"""Whether what is `check` as a photo still is as the text that scorecam prints for it.

Usage: python -m benchmarks.reading_back boards|pads FOLDER
"""

import csv
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import scorecam
from scorecam import registry
from scorecam.core.results import Result, Status
from scorecam.report.spreadsheets import with_names

_QUESTION = re.compile(r'^"?question: .*\n', re.MULTILINE)
_PRINTED_AS_A_MARK = re.compile("[?|]")


def boards(photos: Sequence[Path]) -> dict[str, int]:
    """How many of those that `read` gives `check` still are, on each way back."""
    read = {photo: scorecam.read(photo) for photo in photos}
    asked = {photo: result for photo, result in read.items() if result.status is Status.CHECK}
    states = [result.state for result in asked.values()]
    return {
        "check as a photo": len(asked),
        "alone": sum(scorecam.read(state).status is Status.CHECK for state in states),
        "beside its photo": _still_open_in_a_batch(asked),
        "alone, without its question lines": sum(
            scorecam.read(_QUESTION.sub("", state)).status is Status.CHECK for state in states
        ),
    }


def _still_open_in_a_batch(asked: dict[Path, Result]) -> int:
    """Each photo is a round of its own."""
    with TemporaryDirectory() as temporary:
        event, out = Path(temporary, "event"), Path(temporary, "out")
        for number, (photo, result) in enumerate(asked.items(), 1):
            is_a_turn = registry.named(result.game or "").round_kind.numbers_inputs
            stem = event / str(number) / ("01-anna" if is_a_turn else "anna")
            stem.parent.mkdir(parents=True)
            shutil.copy(photo, stem.with_suffix(photo.suffix))
            stem.with_suffix(".txt").write_text(result.state, encoding="utf-8")
        command = ["scorecam", "batch", str(event), "--out", str(out), "--jobs", "1"]
        subprocess.run([sys.executable, "-m", *command], capture_output=True, check=False)
        with (out / "results.csv").open(encoding="utf-8-sig") as file:
            rows = [row for row in csv.DictReader(file) if row["file"].endswith(".txt")]
    return sum(
        _asks_the_same([row for row in rows if row["round"] == str(number)], result)
        for number, result in enumerate(asked.values(), 1)
    )


def _asks_the_same(rows: Sequence[dict[str, str]], photo: Result) -> bool:
    """A lone hand or table is `check` anyway, so the rows must give the photo's own reasons."""
    reasons = " ".join(row["reason"] for row in rows if row["status"] == Status.CHECK)
    for entry in photo.entries:
        marked = {piece.cell for piece in entry.pieces if _PRINTED_AS_A_MARK.search(piece.piece)}
        problems = (p.message for p in entry.problems if not (p.cells and marked >= {*p.cells}))
        if not all(words in reasons for words in (*problems, *(d.cell for d in entry.doubts))):
            return False
    return bool(reasons)


def pads(sheets: Sequence[Path]) -> dict[str, int]:
    """The same for `pad --csv`, and for the CSV with names that a game night keeps."""
    asked = [pad for pad in map(scorecam.pad, sheets) if pad.status is Status.CHECK]
    texts = {
        "--csv": [pad.to_csv() for pad in asked],
        "with names": [with_names(pad).decode() for pad in asked],
    }
    texts["--csv, without its question lines"] = [_QUESTION.sub("", t) for t in texts["--csv"]]
    return {"check as given": len(asked)} | {
        way: sum(scorecam.pad(text).status is Status.CHECK for text in own)
        for way, own in texts.items()
    }


def main(kind: str, folder: Path) -> None:
    photos = sorted(folder.rglob("*.jpg"))
    typed = [path for path in folder.rglob("*.csv") if path.with_suffix(".jpg") not in photos]
    measure = {"boards": boards, "pads": pads}[kind]
    for way, count in measure([*photos, *typed] if kind == "pads" else photos).items():
        print(f"{way}: {count}")


if __name__ == "__main__":
    typer.run(main)
