"""What is kept between runs, and what a mishap leaves of it."""

import errno
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from scorecam.events.standings import scoring
from scorecam.events.workers import Pool

LEDGER = Path("out/.scorecam/ledger/corrections.json")


def contents(folder, pattern="*"):
    return {path: path.read_bytes() for path in Path(folder).glob(pattern) if path.is_file()}


def test_a_rerun_reads_only_what_is_new_and_changes_no_input(batch):
    assert "1 photo read" in batch({"1/anna.jpg": Path("tournament/1/anna.jpg")}).err
    assert "1 photo read" in batch({"1/ben.jpg": Path("tournament/1/ben.jpg")}).err
    inputs, outputs = contents("in", "**/*"), contents("out")
    for photo in Path("in/1").iterdir():
        os.utime(photo, (1.7e9, 1.7e9))
    assert "0 photos read" in batch().err
    assert (contents("in", "**/*"), contents("out")) == (inputs, outputs)

    python = [sys.executable, "-X", "importtime", "-m", "scorecam"]
    command = [*python, "batch", Path("in").resolve(), "--out", Path("out").resolve()]
    rerun = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    imported = {line.rpartition("|")[2].strip() for line in rerun.stderr.splitlines()}
    assert "jinja2" in imported
    assert not imported & {"numpy", "cv2", "PIL"}


def test_damaged_cache_files_are_made_again(batch):
    batch({"anna.jpg": Path("take-it-easy.jpg")})
    before = contents("out")
    cache = Path("out/.scorecam/cache.sqlite")
    for pattern in ("%.html", "%.jpeg", "%.seen", "%"):
        with closing(sqlite3.connect(cache)) as database, database:
            damage = "UPDATE kept SET data = replace(data, '8', '7') "
            damage += "WHERE key LIKE ? OR key LIKE '%.html'"
            assert database.execute(damage, [pattern]).rowcount
        batch()
        assert contents("out") == before
    for data in (b"no database", cache.read_bytes()[:5000]):
        cache.write_bytes(data)
        batch()
        assert contents("out") == before


def test_what_read_printed_stays_bound_to_its_photo_without_any_ledger(batch, command, samples):
    ImageOps.mirror(Image.open(samples / "take-it-easy.jpg")).save("mirrored.png")
    photo, ruled = Path("mirrored.png").read_bytes(), command("read", "mirrored.png").out
    run = batch({"anna.png": photo + b"retaken", "anna.txt": f"{ruled}ruling: total 176"})
    assert (run.status, "the photo has changed" in run.out) == (3, True)
    assert batch({"anna.png": photo}).status == 0


def test_a_ledger_of_a_newer_format_is_left_alone(batch, easy):
    batch({"anna.txt": easy})
    LEDGER.write_text('{"format": 2}')
    run = batch()
    assert (run.status, LEDGER.read_text()) == (1, '{"format": 2}')
    assert "newer scorecam" in run.err


def test_a_damaged_ledger_is_kept_and_its_corrections_need_confirming(batch, easy):
    batch({"anna.jpg": b"\xff\xd8\xff", "anna.txt": easy})
    LEDGER.write_text('{"format": 1, "corr')
    assert batch().status == 3
    assert LEDGER.with_suffix(".damaged").read_text() == '{"format": 1, "corr'
    assert batch({"anna.txt": easy + "# seen"}).status == 0


@pytest.mark.parametrize("files_that_fit", range(4))
def test_a_full_disk_leaves_the_earlier_results(batch, boards, monkeypatch, files_that_fit):
    batch({"anna.txt": boards[176]})
    before, room, real_open = contents("out"), iter(range(files_that_fit)), Path.open

    def cramped_open(path, *arguments, **options):
        if path.suffix == ".part" and next(room, None) is None:
            real_open(path, "wb").close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, *arguments, **options)

    with monkeypatch.context() as disk:
        disk.setattr(Path, "open", cramped_open)
        run = batch({"ben.txt": boards[146]})
    assert (run.status, contents("out")) == (1, before)
    assert "No space left" in run.err
    assert batch().standings() == ["1 anna 176 final", "2 ben 146 final"]


def test_ctrl_c_leaves_the_earlier_results(batch, boards, monkeypatch):
    batch({"anna.txt": boards[176]})
    before = contents("out")

    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as keyboard:
        keyboard.setattr(scoring, "result", interrupted)
        assert batch({"ben.txt": boards[146]}).status == 130
    assert contents("out") == before
    assert batch().standings() == ["1 anna 176 final", "2 ben 146 final"]


def test_two_cores_give_what_one_does(batch):
    """There are so many tables that they too are scored in other processes."""
    hands = {f"{r}/{n}.txt": f"red: {r}\nblue: {n}" for r in range(1, 7) for n in (1, 2, 3)}
    run = batch(hands | {"7/anna.jpg": Path("tournament/1/anna.jpg")}, "--jobs 2", out="two")
    assert (run.rows(), "refused" in run.results("status")) == (batch().rows(), False)


def test_a_machine_with_one_core_reads_in_any_thread(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    with ThreadPoolExecutor() as pool:
        done = pool.submit(Pool(-1).run, abs, max, [-1, -2, -3] * 3, "").result()
    assert done == [1, 2, 3] * 3


@pytest.mark.parametrize("name", ["results.xlsx", "standings.csv", "results.csv"])
def test_an_edited_output_is_kept_beside_the_new_one(batch, boards, name):
    batch({"anna.txt": boards[176]})
    assert "kept" not in batch({"ben.txt": boards[146]}).err
    path = Path("out", name)
    for copy in ("-edited", "-edited-2"):
        path.write_bytes(edited := f"notes{copy},".encode() + path.read_bytes())
        assert f"is kept as {path.stem}{copy}{path.suffix}" in batch().err
        assert path.with_stem(path.stem + copy).read_bytes() == edited != path.read_bytes()
    assert "kept" not in batch().err


def test_an_output_that_no_ledger_knows_is_kept_if_it_would_change(batch, boards):
    batch({"anna.txt": boards[176]})
    before = Path("out/standings.csv").read_bytes()
    Path("out/.scorecam/ledger/outputs.json").unlink()
    assert "may have been edited" in batch({"ben.txt": boards[146]}).err
    assert Path("out/standings-earlier.csv").read_bytes() == before
