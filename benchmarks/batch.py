"""A tournament's time and memory as ratios, measured in one run, and its recovery from kills.

Usage: python -m benchmarks.batch samples/tournament/*/*.jpg [--count 200] [--kills 20]

The photos of one folder sit at one table. Their copies differ in their bytes but show the same
boards, so the batch flags them, and its report is no shorter than a real one.
"""

import contextlib
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import cv2
import typer

_TABLES_A_ROUND = 10
_SECONDS_BETWEEN_SAMPLES = 0.5
_IMREAD = """
import cv2, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jpg"):
    cv2.imread(str(path))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def enlarged(photo: Path, megapixels: float) -> bytes:
    if (pixels := cv2.imread(str(photo))) is None:
        raise typer.BadParameter(f"{photo} is not a photo")
    scale = (megapixels * 1e6 / (pixels.shape[0] * pixels.shape[1])) ** 0.5
    pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


def tournament(folder: Path, photos: Sequence[Path], count: int, megapixels: float) -> Path:
    """ROUND/TABLE/PLAYER.jpg. A comment segment makes each file distinct."""
    by_folder = itertools.groupby(sorted(photos), key=lambda photo: photo.parent)
    tables = [[enlarged(photo, megapixels) for photo in group] for _, group in by_folder]
    seats = (
        (*divmod(number, _TABLES_A_ROUND), seat, jpeg)
        for number, table in enumerate(itertools.cycle(tables))
        for seat, jpeg in enumerate(table)
    )
    for serial, (round_, table, seat, jpeg) in enumerate(itertools.islice(seats, count)):
        path = folder / f"{round_ + 1}/{table + 1}/player {table + 1}-{seat + 1}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(jpeg[:2] + b"\xff\xfe\x00\x0a" + b"%08d" % serial + jpeg[2:])
    return folder


def start(*arguments: str | Path) -> subprocess.Popen[bytes]:
    """Python, in a process group of its own."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True)


def start_batch(folder: Path, out: Path, jobs: int) -> subprocess.Popen[bytes]:
    return start("-m", "scorecam", "batch", folder, "--out", out, "--jobs", str(jobs))


def resident_megabytes(group: int) -> float:
    """Of a whole process group. Pages that its processes share count once for each."""
    table = subprocess.check_output(["ps", "-A", "-o", "pgid=,rss="], text=True)
    rows = (map(int, line.split()) for line in table.splitlines())
    return sum(kibibytes for pgid, kibibytes in rows if pgid == group) * 1024 / 1e6


def finish(process: subprocess.Popen[bytes], *, watch_memory: bool = False) -> Cost:
    began, peak = time.perf_counter(), 0.0
    while process.poll() is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_BETWEEN_SAMPLES if watch_memory else None)
        if watch_memory:
            peak = max(peak, resident_megabytes(process.pid))
    if process.returncode not in (0, 3):
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - began, peak)


def ratio(ours: float, theirs: float, unit: str) -> str:
    return f"{ours:.1f} {unit} against {theirs:.1f} {unit}: {ours / theirs:.2f} x"


def speed(folder: Path, out: Path, jobs: int) -> None:
    plain = finish(start("-c", _IMREAD, folder)).seconds
    first = finish(start_batch(folder, out, jobs)).seconds
    again = finish(start_batch(folder, out, jobs)).seconds
    print(f"  batch against imread  {ratio(first, plain, 's')}")
    print(f"  rerun against first   {ratio(again, first, 's')}")


def growth(few: Path, many: Path, jobs: int) -> None:
    small, large = (
        finish(start_batch(folder, folder / "out", jobs), watch_memory=True)
        for folder in (few, many)
    )
    print(f"  time                  {ratio(large.seconds, small.seconds, 's')}")
    print(f"  peak memory           {ratio(large.megabytes, small.megabytes, 'MB')}")


def recovery(folder: Path, out: Path, jobs: int, kills: int) -> None:
    """Each kill hits a fresh run, so that it lands while there is work to lose."""

    def spreadsheets() -> list[bytes]:
        return [(out / name).read_bytes() for name in ("results.csv", "standings.csv")]

    duration = finish(start_batch(folder, out, jobs)).seconds
    unbroken, chance, same = spreadsheets(), random.Random(0), 0
    for _ in range(kills):
        shutil.rmtree(out)
        process = start_batch(folder, out, jobs)
        time.sleep(chance.uniform(0, duration))
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        finish(start_batch(folder, out, jobs))
        same += spreadsheets() == unbroken
    print(f"  the same CSV files    {same} of {kills}")


def main(
    photos: list[Path],
    count: Annotated[int, typer.Option(min=1)] = 200,
    megapixels: float = 12,
    times: Annotated[int, typer.Option(help="How many times as many; 0 skips that row.")] = 10,
    growth_megapixels: Annotated[float, typer.Option(help="The photos' size in that row.")] = 12,
    kills: int = 20,
    kill_count: Annotated[int, typer.Option(min=1, help="Photos in a run that is killed.")] = 24,
    jobs: int = 2,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        print(f"{count} photos of {megapixels:g} MP, {jobs} jobs")
        speed(tournament(root / "speed", photos, count, megapixels), root / "speed-out", jobs)
        if times:
            print(f"{times * count} photos against {count}, of {growth_megapixels:g} MP")
            few = tournament(root / "few", photos, count, growth_megapixels)
            growth(few, tournament(root / "many", photos, times * count, growth_megapixels), jobs)
        if kills:
            print(f"{kill_count} photos of {megapixels:g} MP, killed and run again")
            folder = tournament(root / "killed", photos, kill_count, megapixels)
            recovery(folder, root / "killed-out", jobs, kills)


if __name__ == "__main__":
    typer.run(main)
