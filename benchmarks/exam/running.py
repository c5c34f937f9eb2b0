"""Marks many photos, and keeps each mark at once, so that an interrupted run resumes."""

import contextlib
import time
from collections.abc import Sequence
from pathlib import Path

from joblib import Parallel, delayed
from pydantic import ValidationError
from rich.console import Console
from rich.progress import track

from benchmarks.exam import marking, photos
from benchmarks.exam.contents import Exam, RealPhoto, Render
from benchmarks.exam.marking import Mark


def run(
    exam: Exam, wanted: Sequence[Render | RealPhoto], cache: Path, jobs: int, seconds: float
) -> list[Mark]:
    """The marks that exist once all are done, the `seconds` are over, or Ctrl-C is pressed."""
    deadline = time.monotonic() + seconds
    files = paths(exam, wanted, cache)
    log = cache / "marks" / f"{marking.reader_key()}.jsonl"
    log.parent.mkdir(parents=True, exist_ok=True)
    marks = _logged(log)
    to_do = [(one, path) for one, path in zip(wanted, files, strict=True) if path not in marks]
    tasks = (delayed(marking.mark)(*job) for job in to_do if time.monotonic() < deadline)
    with contextlib.suppress(KeyboardInterrupt), log.open("a", encoding="utf-8") as file:
        made = Parallel(jobs, return_as="generator", batch_size=1)(tasks)
        for mark in track(
            made, "Reading", len(to_do), console=Console(stderr=True), transient=True
        ):
            # The line break comes first, since a killed run may have left half a line.
            print(f"\n{mark.model_dump_json()}", end="", file=file, flush=True)
            marks[mark.photo] = mark
    return [marks[path] for path in files if path in marks]


def paths(exam: Exam, wanted: Sequence[Render | RealPhoto], cache: Path) -> list[Path]:
    entries = {one.entry for one in wanted if isinstance(one, Render)}
    folders = {entry: photos.folder_of(exam, entry, cache) for entry in entries}
    return [
        folders[one.entry] / f"{one.seed}-{one.number:03}.jpg"
        if isinstance(one, Render)
        else one.path
        for one in wanted
    ]


def _logged(log: Path) -> dict[Path, Mark]:
    marks = {}
    for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else ():
        with contextlib.suppress(ValidationError):
            mark = Mark.model_validate_json(line)
            marks[mark.photo] = mark
    return marks
