"""Several events, added up."""

import csv
import shutil
from pathlib import Path

import pytest

from scorecam.events.model import Name
from scorecam.events.season import spellings


def evening(name, **totals):
    for player, rounds in totals.items():
        for number, total in enumerate(rounds, 1):
            Path(name, str(number)).mkdir(parents=True, exist_ok=True)
            Path(name, f"{number}/{player}.txt").write_text(
                f"game: take-it-easy\nruling: total {total}"
            )


def rows(columns="rank player total status"):
    with Path("season/standings.csv").open(encoding="utf-8-sig") as file:
        return [" ".join(row[c] for c in columns.split()) for row in csv.DictReader(file)]


def test_evenings_add_up_in_any_order_with_records_and_plots(command):
    evening("week 2", Anna=[100, 120], Ben=[200, 10])
    evening("week 10", anna=[50, 60], Ben=[90, 90])
    evening("week 1", Anna=[130, 130], Cem=[10, 10])
    assert command("season", "week 10", "week 1", "week 2", "--out", "season").status == 0
    assert rows() == ["1 Anna 590 final", "2 Ben 390 final", "3 Cem 20 final"]
    assert rows("record record_evening")[1] == "200 week 2"
    page = Path("season/standings.html").read_text("utf-8")
    assert page.index("week 2<") < page.index("week 10<")
    assert 'points="17,0 50,4 83,14 "' in page
    command(
        "season",
        "week 1",
        "week 2",
        "week 10",
        "season",
        "week 1",
        "--out",
        "season",
        "--best",
        "1",
    )
    assert rows("player total") == ["Anna 260", "Ben 210", "Cem 20"]


def test_a_near_match_is_asked_about_once(command):
    evening("a", Jörg=[100], Janna=[1])
    evening("b", Joerg=[50], Hanna=[2])
    call = ("season", "a", "b", "--out", "season")
    ending = command(*call)
    assert (ending.status, "are Joerg and Jörg one player?" in ending.out) == (3, True)
    assert rows("status") == ["provisional"] * 4
    Path("season/names.csv").write_text(
        "Player;Other;Same\nJörg;Joerg;Ja\nHanna;Janna;no\n", "cp1252"
    )
    assert command(*call).status == 0
    evening("c", Joerg=[25])
    assert command(*call[:3], "c", *call[3:]).status == 0
    assert rows("player total") == ["Jörg 175", "Hanna 2", "Janna 1"]
    Path("season/names.csv").write_text("player,other,same\nJörg,Joerg,perhaps\n", "utf-8")
    assert "names.csv, line 2: write two names, and then yes or no" in command(*call).err


def test_at_a_terminal_the_question_is_put_at_once(command, monkeypatch):
    evening("a", Jörg=[100])
    evening("b", Joerg=[50])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: True)
    assert command("season", "a", "b", "--out", "season").status == 0
    assert Path("season/names.csv").read_text("utf-8-sig").endswith("Joerg,Jörg,yes\n")


@pytest.mark.parametrize(
    ("first", "second", "is_near"),
    [
        ("Zoë", "Zoe", True),
        ("Mayer, Anna", "Anna Mayer", True),
        ("Matthias", "Mathias", True),
        ("Jan", "Jana", False),
        ("Player 1", "Player 2", False),
    ],
)
def test_which_names_are_near(first, second, is_near):
    assert any(spellings.near([[Name(first)], [Name(second)]])) == is_near
    assert not any(spellings.near([[Name(first), Name(second)]]))


def test_an_events_cache_and_roster_are_used_and_an_open_one_keeps_it_provisional(command, samples):
    Path("club/may").mkdir(parents=True)
    shutil.copy(samples / "tournament/1/ben.jpg", "club/may/IMG_0001.jpg")
    command("batch", "club/may", "--out", "results/may")
    ending = command("season", "club/may", "--out", "season")
    assert (ending.status, "may is not final" in ending.out) == (3, True)
    assert "may: 0 photos read now" in ending.err
    Path("results/may/roster.csv").write_text("file,round,player\nIMG_0001.jpg,1,Ben\n")
    for given in ("club/may", "results/may"):
        assert (command("season", given, "--out", "season").status, rows()) == (
            0,
            ["1 Ben 71 final"],
        )
    assert [path.name for path in Path("club/may").iterdir()] == ["IMG_0001.jpg"]
    assert command("season", "club/may", "--out", "results/may").status == 2


@pytest.fixture
def two_weeks(command):
    """In one folder."""
    evening("photos", Anna=[100], Ben=[90])
    command("batch", "photos", "--out", "week1")
    evening("photos", Anna=[10], Ben=[90])
    command("batch", "photos", "--out", "week2")


@pytest.mark.parametrize(
    ("old", "new"),
    [('"format": 1', '"format": 2'), ("}", ""), ('"final": true', '"final": "?"'), ("[100]", "1")],
)
def test_a_damaged_or_newer_evening_is_refused_by_name(command, two_weeks, old, new):
    file = Path("week1/.scorecam/evening.json")
    file.write_text(file.read_text().replace(old, new))
    ending = command("season", "week1", "week2", "--out", "season")
    assert (ending.status, "evening.json is damaged" in ending.err) == (1, True)


@pytest.mark.parametrize("more", [[], ["photos"]])
def test_a_folder_that_is_used_again_loses_no_week(command, two_weeks, more):
    assert command("season", "week1", "week2", *more, "--out", "season").status == 0
    assert rows() == ["1 Ben 180 final", "2 Anna 110 final"]
    shutil.rmtree("photos")
    assert command("season", "week1", "week2", "--out", "season").status == 0
    assert rows("best_evening")[1] == "week1"


def test_results_that_their_folder_has_outdated_are_not_final(command):
    evening("may", Anna=[100, 1], Ben=[90, 2])
    command("batch", "may", "--out", "results")
    evening("may", Anna=[50])
    ending = command("season", "results", "--out", "season")
    assert (ending.status, "has changed since its results were made" in ending.out) == (3, True)


def test_one_evening_under_two_results_is_not_final(command):
    evening("may", Anna=[100], Ben=[90])
    for out in ("a", "b"):
        command("batch", "may", "--out", out)
    assert "b repeats scores that a has" in command("season", "a", "b", "--out", "season").out


def test_an_evening_that_was_ranked_by_placement_counts_with_its_points(command):
    evening("a", Anna=[100], Ben=[100], Cem=[100], Dee=[1])
    evening("b", Anna=[1], Ben=[2], Cem=[3], Dee=[999])
    Path("a/scorecam.toml").write_text('ranking = "placement"\npoints = [5, 2, 1]')
    assert "ranked in different ways" in command("season", "a", "b", "--out", "season").out
    shutil.copy("a/scorecam.toml", "b")
    assert command("season", "a", "b", "--out", "season").status == 0
    assert rows("player total") == ["Dee 5", "Cem 4.67", "Ben 3.67", "Anna 2.67"]


def test_evenings_of_pads_add_up(command):
    for name, numbers in (("a", "5,9\n1,1"), ("b", "20,3\n2,2")):
        Path(name).mkdir()
        Path(name, "scorecam.toml").write_text('game = "skyjo"')
        Path(name, "pad.csv").write_text(f"Anna,Ben\n{numbers}\n")
    assert command("season", "a", "b", "--out", "season").status == 0
    assert rows("game player total") == ["skyjo Ben 15", "skyjo Anna 28"]


@pytest.mark.parametrize("left", ["1/pad.csv", "1/Anna.txt 1/Ben.txt 1/Cem.txt"])
def test_a_round_that_is_left_over_from_last_week_is_not_counted_twice(command, left):
    for week, points in (("a", 1), ("b", 2)):
        files = {f"{n}/pad.csv": f"Anna,Ben,Cem\n{points},{n + 6},20" for n in (2, 3, 4, 5)}
        text = "Anna,Ben,Cem\n9,7,20" if left.endswith("csv") else "ruling: total 9"
        for path, own in {**files, **dict.fromkeys(left.split(), text)}.items():
            Path("photos", path).parent.mkdir(parents=True, exist_ok=True)
            Path("photos", path).write_text(own)
        assert command("batch", "photos", "--out", week, "--game", "skyjo").status == 0
    assert "b repeats scores that a has" in command("season", "a", "b", "--out", "season").out
