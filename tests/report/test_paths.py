"""What people pass on does not say where its files lay."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from scorecam.report.canvas import Canvas

PRIVATE = "private folder"


@pytest.fixture
def private(tmp_path, samples, easy):
    folder = tmp_path / PRIVATE
    for phone in ("one/DCIM", "two/DCIM"):
        (folder / phone).mkdir(parents=True)
        (folder / phone / "board.txt").write_text(easy)
    shutil.copy(samples / "tournament/1/anna.jpg", folder)
    (folder / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    (folder / "pad.csv").write_text("Anna,Ben\n1,2\n3,4\n")
    return folder


def contents(file):
    if not zipfile.is_zipfile(file):
        return file.read_bytes()
    with zipfile.ZipFile(file) as book:
        return b"".join(map(book.read, book.namelist()))


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        ("score @anna.jpg", "anna.jpg, SHA-256"),
        ("score a=@anna.jpg a=@broken.jpg a=@gone @lost.jpg", "gone: there is no such file"),
        ("score @one/DCIM/board.txt @two/DCIM/board.txt", "two/DCIM/board"),
        ("score @one/DCIM/board.txt --pad @broken.jpg", "the pad broken.jpg cannot be"),
        ("pad @pad.csv", "pad.csv"),
        ("pad @pad.csv @pad.csv", "pad.csv, pad.csv"),
        ("pad @gone.csv", "gone.csv"),
    ],
)
def test_a_report_and_an_overlay_name_files_alone(command, private, monkeypatch, call, shown):
    drawn, write = [], Canvas.write
    monkeypatch.setattr(Canvas, "write", lambda c, t, *a: drawn.append(t) or write(c, t, *a))
    arguments = [word.replace("@", f"{private}/") for word in call.split()]
    out = command(*arguments, "--json", "--report", "r.html", "--overlay", "o.png").out
    page = Path("r.html").read_text("utf-8")
    assert (shown in page, PRIVATE in page) == (True, False)
    assert "private" not in "".join(drawn)
    assert all(PRIVATE.encode() not in file.read_bytes() for file in Path().glob("o.png"))
    result = json.loads(out)
    source = result["source"] if "source" in result else result["entries"][0]["sources"][0]
    assert source.startswith(str(private))


def test_nothing_that_a_batch_hands_out_has_a_full_path(command, private):
    (round_ := private / "club/1").mkdir(parents=True)
    for name in ("anna.jpg", "broken.jpg", "pad.csv"):
        shutil.copy(private / name, round_)
    (round_ / "empty.txt").touch()
    (round_ / "linked.jpg").symlink_to(private / "nowhere.jpg")
    rows = f"{private}/lost.jpg,1,\nC:\\{PRIVATE}\\gone.jpg,1,Cem\n"
    (private / "names.csv").write_text(f"file,round,player\n{rows}")
    out = private / "out"
    command("batch", private / "club", "--out", out, "--roster", private / "names.csv", "--jobs", 1)
    assert b"names.csv, line 3: there is no file gone.jpg" in contents(out / "results.csv")
    handed_out = [*out.glob("[!.]*.*"), *out.glob("*/*.html")]
    assert {"report.html", "results.xlsx", "anna.html"} <= {file.name for file in handed_out}
    assert [file.name for file in handed_out if PRIVATE.encode() in contents(file)] == []


def test_a_season_tells_namesakes_apart_without_their_full_paths(command, private, easy):
    for year in ("2025", "2026"):
        (folder := private / year / "club/may").mkdir(parents=True)
        (folder / "anna.txt").write_text(easy)
    command("season", *private.glob("*/club/may"), "--out", "season")
    page = Path("season/standings.html").read_text("utf-8")
    assert ("2026/club/may" in page, PRIVATE in page) == (True, False)
