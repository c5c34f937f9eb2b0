"""The command line, from its arguments to its exit status."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from scorecam import cli


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(easy, tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds a clear board, anna.txt, and a doubtful ben.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    Path("anna.txt").write_text(easy)
    Path("ben.txt").write_text(easy.replace("528", "528|523"))

    def command(line):
        monkeypatch.setattr(sys, "argv", ["scorecam", *line.split()])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return Run(ending.value.code, *capsys.readouterr())

    return command


def test_the_board_and_its_breakdown_are_clear_without_colour(run):
    status, out, err = run("score anna.txt")
    assert (status, err) == (0, "")
    assert r"  /  9  \ 2   4 /  9  \ 7   3 /  5  \ ".rstrip() in out.splitlines()
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert {"C1-C5: 5 x 9 45", "Total (ok) 176", "A1-A3: 3 x 9, but A2 has 1 (27)"} <= set(rows)


def test_a_round_with_a_doubt_is_provisional_until_it_is_fixed(run):
    status, out, _ = run("score anna.txt Benno=ben.txt")
    assert status == 3
    assert "B2 was read as 528; it may be 523 (total 136)" in out
    assert "--fix Benno:B2=TILE" in out
    assert out.splitlines()[-3:] == [
        "Standings (provisional)",
        "   1  anna    176  ok",
        "   1  Benno   176  check: could be 136 to 176",
    ]
    assert run("score anna.txt Benno=ben.txt --fix benno:B2=528").status == 0


def test_a_nexus_and_its_scrapyard_fit_in_80_columns(run):
    sizes = zip("ABCDEFGXYZ", (4, 5, 6, 7, 6, 5, 4, 2, 3, 2), strict=True)
    Path("limit.txt").write_text("".join(f"{c}:{' 12-11-10' * size}\n" for c, size in sizes))
    lines = run("score limit.txt").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert "    Y1-Y3: 3 x 12 = 36" in lines


def test_a_game_of_iota_gets_a_score_sheet(run):
    for number, table in enumerate(["Rt2", "Rt2 Bp2 Gc2", ". . Yc1\nRt2 Bp2 Gc2\n. . Rc3"]):
        Path(f"t{number}.txt").write_text(table)
    status, out, _ = run("score pass t0.txt t1.txt pass t2.txt --players anna,ben --claimed 6")
    assert status == 0
    assert "   1   .    .  [Yc1]" in out
    assert "The claim of 6 holds" in out
    assert out.partition("Score sheet\n")[2].splitlines() == [
        "   0  anna    +0     0  ok",
        "   2  ben     +6     6  ok",
        "   3  anna    +0     0  ok",
        "   4  ben     +6    12  ok",
        "",
        "Standings",
        "   1  ben     12  ok",
        "   2  anna     0  ok",
    ]


def test_a_lone_hand_of_13_shows_its_range(run):
    Path("hand.txt").write_text("blue: 5\ngreen: 6\nred: 1")
    status, out, _ = run("score hand.txt")
    assert (status, "  Total (check: could be 2 to 13)  none" in out) == (3, True)
    assert run("score hand.txt --claimed hand=2 --claimed hand=3").status == 2


def test_json(run):
    status, out, _ = run("score ben.txt --json --rule sun-rays=off")
    result = json.loads(out)
    (entry,) = result.pop("entries")
    line = {"kind": "line", "label": "A1-C1: 3 x 2", "points": 6, "cells": ["A1", "B1", "C1"]}
    rival = {"piece": "523", "probability": 0.5, "total": 136}
    assert status == 3
    assert result == {
        "format": 1,
        "game": "take-it-easy",
        "rules": ["sun-rays=off"],
        "status": "check",
        "standings": [{"name": "ben", "status": "check", "total": 176, "rank": 1}],
    }
    assert line in entry["items"]
    assert entry == entry | {
        "name": "ben",
        "sources": ["ben.txt"],
        "status": "check",
        "total": 176,
        "range": [136, 176],
        "rank": 1,
        "state": Path("ben.txt").read_text(),
        "doubts": [{"cell": "B2", "read": "528", "alternatives": [rival]}],
        "problems": [],
    }


def test_read_prints_only_the_state(run, easy):
    assert run("read anna.txt") == (0, easy, "")
    doubtful = Path("ben.txt").read_text()
    assert run("read ben.txt") == (3, doubtful, "scorecam: ben: please check: B2 is in doubt\n")


BAD_FILES = {
    "empty": (Path.touch, "the file is empty"),
    "binary": (lambda p: p.write_bytes(bytes(range(256))), "neither a photo (JPEG"),
    "long": (lambda p: p.write_text("928 " * 250_001), "over the limit of 1 MB for text"),
    "prose": (lambda p: p.write_text("Dear Anna\n---\nhello\n---\nbye"), "nor a state of any game"),
    "missing": (lambda p: None, "there is no such file"),
    "folder": (Path.mkdir, "this is a folder"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_line_and_still_its_json(run, name):
    make, message = BAD_FILES[name]
    make(Path(name))
    for command in ("read", "score"):
        status, out, err = run(f"{command} {name}")
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert err.startswith(f"scorecam: {name}: ") and message in err
    (entry,) = json.loads(run(f"score {name} --json").out)["entries"]
    assert (entry["status"], entry["total"]) == ("refused", None)


@pytest.mark.parametrize(
    "arguments", ["", "anna.txt --rule ray=row", "anna.txt --symbols none.txt", "anna.txt --colour"]
)
def test_a_wrong_call_exits_with_2(run, arguments):
    status, out, err = run(f"score {arguments}")
    assert (status, out, bool(err)) == (2, "", True)


def test_a_fault_of_ours_exits_with_70_and_no_traceback(run, monkeypatch):
    monkeypatch.delenv("SCORECAM_TRACEBACK", raising=False)
    monkeypatch.setattr("scorecam.cli.scoring.score_sources", lambda *_, **__: 1 / 0)
    status, _, err = run("read anna.txt")
    assert (status, err.count("\n")) == (70, 1)


def test_calls_from_a_file_or_the_command_line(run, easy):
    tiles = [word for word in easy.split() if word.isdigit()]
    Path("calls.txt").write_text("# round 1\n" + "\n".join(tiles), encoding="utf-16")
    assert run("score anna.txt --rule adjacent --called calls.txt").status == 0
    status, out, _ = run(f"score anna.txt --rule adjacent --called {','.join(sorted(tiles))}")
    assert status == 3
    assert "call 2, 124 in B1, touches no earlier tile" in out


def test_symbols_are_remembered_from_round_to_round(run, easy):
    Path("first.txt").write_text(easy.replace("928 164", "928s 164m").replace("963", "963s?"))
    assert "2 symbols added; 2 of 27" in run("score first.txt --save-symbols set.txt").err
    assert Path("set.txt").read_text() == "sun: 928\nmoon: 164\n"

    Path("set.txt").write_text("# Oma's set\nsun: 928\nmoon: 164")
    Path("second.txt").write_text(easy.replace("164 963", "164s 963s"))
    assert "disagrees with this round on 164" in run("score second.txt --save-symbols set.txt").err
    assert Path("set.txt").read_text() == "# Oma's set\nsun: 928\nmoon: 164\nsun: 963\n"

    Path("third.txt").write_text(easy.replace("124", "124m"))
    out = run("score third.txt --rule sun-rays --symbols set.txt --save-symbols set.txt").out
    assert "no sun or moon can be seen on B2, " in out
    assert Path("set.txt").read_text().endswith("sun: 963\nmoon: 124\n")


@pytest.mark.parametrize(
    "outputs",
    [
        "--save-symbols first.txt",
        "--save-symbols anna.txt",
        "--save-symbols first.txt --symbols first.txt",
        "--save-symbols nowhere/set.txt",
        "--save-symbols both.png --overlay both.png",
        "--overlay ./first.txt",
    ],
)
def test_no_output_replaces_an_input_or_a_board(run, easy, outputs):
    Path("first.txt").write_text(easy.replace("928", "928s"))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert run(f"score first.txt {outputs}")[:2] == (2, "")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
