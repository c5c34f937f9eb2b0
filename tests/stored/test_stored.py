"""What the first release stored, or read, still opens whole."""

import csv
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import scorecam
from scorecam.cli import app
from scorecam.events.folder import roster
from scorecam.events.night import Night
from scorecam.vision.teaching import storage
from scorecam.web.app import create

STORED = Path(__file__).with_name("0.1.0")
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-16-be-bom", "utf-32"),
    *("cp1252", "dos", "mac-roman"),
]

pytestmark = pytest.mark.filterwarnings("ignore:.*is not Unicode")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_states_and_rosters_in_every_encoding(encoding):
    name = "François" if encoding == "mac-roman" else "Jürgen"
    (entry,) = scorecam.score(STORED / "states" / f"{encoding}.txt").entries
    assert (entry.name, entry.total, entry.status) == (name, 165, "ok")
    (row,) = roster.read(STORED / "rosters" / f"{encoding}.csv", "").rows
    assert row[1:] == ("IMG_0412.HEIC", "2", "", name, 181)


def opened(name, tmp_path):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    return TestClient(create(Night(folder)), "http://localhost")


def looks(phone, stack):
    """The night as it stands, and after each step that can be undone or redone."""
    yield (night := phone.get("/api/night").json())
    while step := night[stack]:
        yield (night := phone.post(f"/api/night/{stack}", json={"number": step["number"]}).json())


def test_a_game_night_opens_and_is_undone_to_its_start(tmp_path):
    *history, start = looks(opened("night", tmp_path), "undo")
    assert history[0]["players"] == ["Jürgen", "Ben/2"]
    assert [(r["game"], r["symbols"]) for r in history[0]["rounds"]] == [
        ("take-it-easy", "sun: 928")
    ]
    assert [
        (
            night["undo"]["action"],
            *((s["total"], s["claimed"]) for s in night["scores"] if s["file"]),
        )
        for night in history[:3]
    ] == [("rule", (150, 165)), ("claim", (165, 165)), ("add-board", (165, None))]
    assert (len(history), start["players"], start["rounds"]) == (7, [], [])


def test_an_organisers_folder_shows_what_the_release_showed_at_every_step(tmp_path):
    def summary(night):
        places = ((t["game"], p) for t in night["standings"] for p in t["places"])
        columns = ("file", "round", "table", "player", "total", "claimed")
        scores = ({**s, "player": s["player"] or ""} for s in night["scores"] if s["file"])
        return {
            "undo": night["undo"] and night["undo"]["action"],
            "standings": [
                [g, p["rank"], p["player"], p["total"]] for g, p in places if p["total"] is not None
            ],
            "scores": sorted([s[key] for key in columns] for s in scores),
        }

    phone, wanted = opened("club", tmp_path), json.loads((STORED / "club.json").read_bytes())
    final, *_ = (night.pop("final") for night in wanted)
    undone = list(looks(phone, "undo"))
    assert final == [True] * 3
    # Its game of IOTA has `last = true` after a few turns, which is now questioned,
    # and its game of 13 has had one deal of three.
    assert [table["final"] for table in undone[0]["standings"]] == [True, False, False]
    assert list(map(summary, undone)) == wanted
    assert list(map(summary, looks(phone, "redo"))) == wanted[::-1]


def test_a_folder_that_was_made_by_hand_has_the_same_standings(tmp_path):
    folder = shutil.copytree(STORED / "by-hand", tmp_path / "by-hand")
    wanted = (folder / "out/standings.csv").read_text("utf-8-sig")
    # The upgrade step for a game of 13 that has had one deal.
    (folder / "in/scorecam.toml").write_text("over = true")
    arguments = ["batch", str(folder / "in"), "--out", str(folder / "out"), "--jobs", "1"]
    for _ in range(2):
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
        assert (folder / "out/standings.csv").read_text("utf-8-sig") == wanted


def test_a_ledger_still_knows_which_rulings_are_outdated(tmp_path):
    """It knows a ruling by a hash of its text. Another hash would pass for a confirming edit."""
    folder = shutil.copytree(STORED / "batch", tmp_path / "batch")
    arguments = ["batch", str(folder / "in"), "--out", str(folder / "out"), "--jobs", "1"]
    CliRunner().invoke(app, arguments, catch_exceptions=False)
    with (folder / "out/results.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 12
    assert all("the photo has changed" in row["reason"] and not row["total"] for row in rows)


@pytest.mark.parametrize(
    ("name", "photo", "pattern", "true", "taught"),
    [
        ("take-it-easy", "take-it-easy", r"(?<= )\d(?=\d\d)", "1 5 9", "5 9 1"),
        ("iota", "iota/04-ben", r"[RYGB](?=[a-z]\d)", "R Y G B", "Y G B R"),
        ("thirteen", "thirteen/anna", "blue|green", "blue green", "green blue"),
    ],
)
def test_an_edition_refits_itself_and_reads(samples, name, photo, pattern, true, taught):
    stored = storage.load(STORED / "editions" / f"{name}.npz")
    assert (stored.game, bool(stored.heads)) == (name, True)
    storage.save(replace(stored, fitted_to="the weights of an earlier release"))
    result = scorecam.read(samples / f"{photo}.jpg", edition=name)

    refitted = storage.load(storage.path(name))
    assert re.fullmatch("[0-9a-f]{64}", refitted.fitted_to)
    assert all(map(np.array_equal, refitted.examples, stored.examples))
    swaps = dict(zip(true.split(), taught.split(), strict=True))
    truth = re.sub(pattern, lambda m: swaps[m[0]], scorecam.read(samples / f"{photo}.txt").state)
    wanted, seen = (likeliest(read) for read in (scorecam.read(truth), result))
    # Untaught, at most half would be right. So few crops promise no more than most.
    assert len(wanted & seen) > 0.7 * len(wanted)


def likeliest(result):
    return {(piece.cell, re.split("[|?!]", piece.piece)[0]) for piece in result.entries[0].pieces}


TYPED_PADS = json.loads((STORED.with_name("e6bd977") / "pads.json").read_bytes())


@pytest.mark.parametrize(("name", "wanted"), TYPED_PADS.items())
def test_a_typed_pad_gives_what_the_release_gave(name, wanted):
    pad = scorecam.pad(STORED.with_name("e6bd977") / "pads" / name)
    assert {
        "status": pad.status,
        "columns": [[column.name, column.total, column.written] for column in pad.columns],
        "cells": " ".join(f"{cell.cell}={cell.text}" for cell in pad.cells),
    } == wanted
