"""Time and memory as ratios to OpenCV's plain decoding, measured in one run.

Usage: python -m benchmarks.speed PHOTO [--runs 15] [--pad]
"""

import compileall
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import cv2
import typer

import scorecam
from scorecam.vision import inference
from scorecam.vision.decoding.jpeg import Jpeg


def side_by_side(ours: Callable[[], object], theirs: Callable[[], object], runs: int) -> str:
    """Median times. The two take turns, so that a busy machine slows both alike."""
    seconds: tuple[list[float], list[float]] = ([], [])
    for _ in range(runs + 1):
        for job, times in zip((ours, theirs), seconds, strict=True):
            start = time.perf_counter()
            job()
            times.append(time.perf_counter() - start)
    mine, plain = (1000 * statistics.median(times[1:]) for times in seconds)
    return f"{mine:.0f} ms against {plain:.0f} ms: {mine / plain:.2f} x"


@contextmanager
def _timed(owner: object, name: str) -> Iterator[list[float]]:
    """Collects the seconds that each call of this function takes."""
    function, seconds = getattr(owner, name), []

    def timed(*arguments: object) -> object:
        start = time.perf_counter()
        result = function(*arguments)
        seconds.append(time.perf_counter() - start)
        return result

    with mock.patch.object(owner, name, timed):
        yield seconds


def shares(job: Callable[[], object], runs: int) -> str:
    """Where the time goes."""
    with _timed(Jpeg, "decode") as decoding, _timed(inference, "run") as nets:
        start = time.perf_counter()
        for _ in range(runs):
            job()
        total = time.perf_counter() - start
    times = len(decoding) // runs
    return f"{sum(decoding) / total:.0%} decoding ({times} x), {sum(nets) / total:.0%} nets"


def peak_megabytes(*arguments: str) -> float:
    """Runs Python to its end. Linux counts the peak in KiB, macOS in bytes."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3):  # ok, refused, check
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main(photo: Path, runs: int = 15, pad: bool = False) -> None:
    command = ("-m", "scorecam", "pad" if pad else "score", str(photo))
    plain = ("-c", f"import cv2; cv2.imread({str(photo)!r})")
    compileall.compile_dir(Path(scorecam.__file__).parent, quiet=1)  # as installing it does
    # First, since a child's peak starts from that of its parent.
    print(f"peak memory       {peak_megabytes(*command):.0f} MB")
    whole = side_by_side(lambda: peak_megabytes(*command), lambda: peak_megabytes(*plain), runs)
    print(f"whole process     {whole}")
    cv2.setNumThreads(1)
    read = scorecam.pad if pad else scorecam.score
    warm = side_by_side(lambda: read(photo), lambda: cv2.imread(str(photo)), runs)
    print(f"warm, one thread  {warm}")
    print(f"of that           {shares(lambda: read(photo), runs)}")
    results = scorecam.pad(photo).columns if pad else scorecam.score(photo).entries
    print("result           ", "; ".join(f"{one.total}, {one.status}" for one in results))


if __name__ == "__main__":
    typer.run(main)
