"""Nights, exports, results and seasons of release e6bd977 give what that release gave."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from scorecam.events.folder import archive
from scorecam.events.night import Night
from scorecam.web.app import create

STORED = Path(__file__).with_name("e6bd977")
NIGHTS = ["night", "cards"]


def shown(name):
    return json.loads((STORED / f"{name}.json").read_bytes())


def summary(night):
    """Totals, seats and claims."""
    places = ((table["game"], place) for table in night["standings"] for place in table["places"])
    columns = ("file", "round", "table", "player", "total", "claimed")
    scores = ({**s, "player": s["player"] or ""} for s in night["scores"] if s["file"])
    return {
        "undo": night["undo"] and night["undo"]["action"],
        "seating": {r["name"]: r["seating"] for r in night["rounds"] if r["seating"]},
        "standings": [
            [game, p["rank"], p["player"], p["total"]]
            for game, p in places
            if p["total"] is not None
        ],
        "scores": sorted([score[key] for key in columns] for score in scores),
    }


def looks(folder, stack):
    """The night as it stands, and after each step that can be undone or redone."""
    phone = TestClient(create(Night(folder)), "http://localhost")
    yield (night := phone.get("/api/night").json())
    while step := night[stack]:
        yield (night := phone.post(f"/api/night/{stack}", json={"number": step["number"]}).json())


def assert_every_step(folder, wanted):
    undone = list(looks(folder, "undo"))
    assert {table["final"] for table in undone[0]["standings"]} == {True}
    for nights in (undone, list(looks(folder, "redo"))[::-1]):
        for night, step in zip(nights, wanted, strict=True):
            assert summary(night) == step


@pytest.mark.parametrize("name", NIGHTS)
def test_a_night_shows_what_the_release_showed_at_every_step(name, tmp_path):
    assert_every_step(shutil.copytree(STORED / name, tmp_path / name), shown(name))


@pytest.mark.parametrize("name", NIGHTS)
def test_an_export_opens_with_every_step(name, tmp_path):
    """Only the browser has a route for this, which does no more than unpack."""
    with (STORED / f"{name}.zip").open("rb") as file:
        archive.unpack(file, tmp_path / name)
    assert_every_step(tmp_path / name, shown(name))


def rows(path, columns):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [[row[column] for column in columns.split()] for row in csv.DictReader(file)]


def test_a_seated_tournament_is_scored_again_as_it_was(command):
    shutil.copytree(STORED / "seated", "seated")
    assert command("batch", "seated/photos", "--out", "seated/results", "--jobs", 1).status == 0
    for name, columns in [
        ("results.csv", "round table player file total claimed corrected"),
        ("standings.csv", "rank player total status"),
    ]:
        wanted = rows(STORED / "seated/results" / name, columns)
        assert rows(Path("seated/results", name), columns) == wanted


def test_a_season_keeps_its_answers_about_names(command):
    shutil.copytree(STORED / "league", "league")
    evenings = [f"league/{month}" for month in ("may", "june", "july")]
    assert command("season", *evenings, "--out", "league/season").status == 0
    for name, columns in [
        ("standings.csv", "game rank player total status evenings"),
        ("names.csv", "player other same"),
    ]:
        wanted = rows(STORED / "league/season" / name, columns)
        assert rows(Path("league/season", name), columns) == wanted


def test_a_season_has_both_weeks_of_a_folder_that_the_release_used_twice(command, tmp_path):
    shutil.copytree(Path(__file__).with_name("e6bd977") / "reused", tmp_path, dirs_exist_ok=True)
    assert command("season", "week1", "week2", "--out", "season").status == 0
    rows = Path("season/standings.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[2:4] for row in rows] == [["Ben", "186"], ["Anna", "104"], ["Cem", "56"]]
