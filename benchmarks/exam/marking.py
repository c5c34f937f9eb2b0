"""Reads one of the exam's photos, and compares the result with its truth."""

import zlib
from enum import StrEnum
from importlib import resources
from pathlib import Path

from pydantic import BaseModel

import scorecam
from benchmarks.exam import photos
from benchmarks.exam.contents import RealPhoto, Render
from scorecam.core.results import Entry, Result, Status
from scorecam.evaluation import boards as evaluation


class Verdict(StrEnum):
    """The values are the letters of the baseline file."""

    RIGHT_AND_OK = "."
    RIGHT_BUT_ASKED = "?"
    WRONG_AND_ASKED = "x"
    REFUSED = "r"
    WRONG_YET_OK = "W"


class Mark(BaseModel, frozen=True):
    """What came of one photo.

    `stamp` is one hex digit of a checksum of the truth, by which a changed photo is noticed.
    `error` says how a wrong board is wrong, and `questions` has the codes of what was asked.
    """

    entry: str
    number: int
    photo: Path
    verdict: Verdict
    stamp: str = "0"
    harshness: float | None = None
    seed: str = ""
    error: str = ""
    cells: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def weights_folder() -> Path:
    return Path(str(resources.files("scorecam.models"))).resolve()


def reader_key() -> str:
    """Changes with scorecam's code, its weights, or the way in which photos are marked."""
    code = [*Path(scorecam.__file__).parent.rglob("*.py"), Path(__file__)]
    weights = [file for file in weights_folder().iterdir() if file.suffix in (".onnx", ".json")]
    return photos.digest(file.read_bytes() for file in (*sorted(code), *sorted(weights)))


def mark(given: Render | RealPhoto, photo: Path) -> Mark:
    """A render is made first, if `photo` does not exist yet."""
    if isinstance(given, RealPhoto):
        return _compared(given, photo, scorecam.read(photo))
    if not photo.exists():
        photos.save(given, photos.shoot(given), photo)
    marked = _compared(given, photo, scorecam.read(photo, rules=given.setup.rules))
    stamp = zlib.crc32(photo.with_suffix(".txt").read_text().encode()) % 16
    return marked.model_copy(
        update={"stamp": f"{stamp:x}", "harshness": given.harshness, "seed": given.seed}
    )


def _compared(given: Render | RealPhoto, photo: Path, result: Result) -> Mark:
    codes = {problem.code for entry in result.entries for problem in entry.problems}
    codes |= {"doubt" for entry in result.entries if entry.doubts}
    verdict, error, cells = Verdict.RIGHT_BUT_ASKED, "", tuple[str, ...]()
    if photo.with_suffix(".txt").exists():
        verdict, error, cells = judge(result, scorecam.read(photo.with_suffix(".txt")))
    elif any(entry.status is Status.OK for entry in result.entries):
        verdict, error = Verdict.WRONG_YET_OK, "no board is there"
    return Mark(
        entry=given.entry,
        number=given.number,
        photo=photo,
        verdict=verdict,
        error=error,
        cells=cells,
        questions=tuple(sorted(codes)),
    )


def judge(result: Result, truth: Result) -> tuple[Verdict, str, tuple[str, ...]]:
    """The verdict, the kind of error, and the wrong cells.

    A photo that is taken for several boards is wrong, yet `ok` if any one of them is.
    """
    outcomes = list(evaluation.compare("", result, truth, 0))
    if all(outcome.status is Status.REFUSED for outcome in outcomes):
        return Verdict.REFUSED, "", ()
    if all(outcome.right for outcome in outcomes):
        ok = all(outcome.status is Status.OK for outcome in outcomes)
        return Verdict.RIGHT_AND_OK if ok else Verdict.RIGHT_BUT_ASKED, "", ()
    unasked = any(outcome.status is Status.OK and not outcome.right for outcome in outcomes)
    cells = tuple(cell for outcome in outcomes for cell in outcome.wrong_cells)
    verdict = Verdict.WRONG_YET_OK if unasked else Verdict.WRONG_AND_ASKED
    return verdict, _error(result, truth), cells


def _error(result: Result, truth: Result) -> str:
    if result.game != truth.game:
        return "another game"
    if len(result.entries) != len(truth.entries):
        return "several boards"
    seen, true = (_pieces(some.entries[0], truth.game) for some in (result, truth))
    return "too few pieces" if seen < true else "too many pieces" if seen > true else "misread"


def _pieces(entry: Entry, game: str | None) -> int:
    if game == "thirteen":  # its cells are colours, and hold counts
        return sum(int(piece.read) for piece in entry.pieces if piece.read.isdigit())
    return sum(piece.read != "." for piece in entry.pieces)
