"""Finished plays, and their file for BG Stats."""

import json
import os
import shutil

import pytest
from typer.testing import CliRunner

from scorecam.cli import app

FIELDS = {
    "players": "id uuid name isAnonymous",
    "locations": "id uuid name",
    "games": "id uuid name bggId bggYear highestWins noPoints cooperative usesTeams",
    "plays": "uuid playDate gameRefId locationRefId durationMin ignored manualWinner rounds "
    "usesTeams scoringSetting rating playImages playerScores",
}
OF_A_SCORE = "playerRefId score winner rank seatOrder startPlayer newPlayer"


def total(points):
    return f"ruling: total {points}\n"


def write(folder, files):
    for path, text in {"scorecam.toml": 'game = "take-it-easy"\n', **files}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return folder


def run(command, out, *folders):
    done = CliRunner().invoke(app, [command, *map(str, folders), "--out", str(out)])
    assert done.exit_code in (0, 3), done.output
    return json.loads((out / "plays.bgsplay").read_bytes())


def scores(file):
    names = {player["id"]: player["name"] for player in file["players"]}
    return [
        [(names[s["playerRefId"]], s["score"], s["rank"], s["winner"]) for s in p["playerScores"]]
        for p in file["plays"]
    ]


def ids(file):
    return [play["uuid"] for play in file["plays"]]


@pytest.fixture
def evening(tmp_path):
    at_tables = {"1/a/Anna": 120, "1/a/Ben": 120, "1/b/Cem": 90, "1/b/Dora": 140}
    return write(tmp_path / "may", {f"{seat}.txt": total(n) for seat, n in at_tables.items()})


def test_each_table_of_a_round_is_a_play_with_every_field(evening, tmp_path):
    write(evening, {"scorecam.toml": 'game = "take-it-easy"\ndate = 2026-05-02 21:30:00\n'})
    file = run("batch", tmp_path / "out", evening)
    assert scores(file) == [
        [("Anna", "120", 1, True), ("Ben", "120", 1, True)],
        [("Cem", "90", 2, False), ("Dora", "140", 1, True)],
    ]
    assert {key: " ".join(file[key][0]) for key in FIELDS} == FIELDS
    assert " ".join(file["plays"][0]["playerScores"][0]) == OF_A_SCORE
    assert (file["games"][0]["bggId"], file["plays"][0]["playDate"]) == (128, "2026-05-02 21:30:00")
    assert len({*ids(file)}) == 2


def test_a_play_keeps_its_identifier_and_another_evening_has_others(evening, tmp_path):
    first = run("batch", out := tmp_path / "out", evening)
    assert ids(run("batch", tmp_path / "elsewhere", evening)) == ids(first)
    write(evening, {"1/b/Cem.txt": total(150)})
    corrected = run("batch", out, evening)
    assert ids(corrected) == ids(first) and scores(corrected)[1][0] == ("Cem", "150", 1, True)
    assert ids(run("season", tmp_path / "season", out)) == ids(first)

    for n, path in enumerate(sorted(evening.rglob("*.txt"))):
        path.write_text(total(n))
    assert {*ids(run("batch", out, evening))}.isdisjoint(ids(first))


def test_a_play_keeps_its_time_when_its_files_get_other_dates(tmp_path):
    folder = write(tmp_path / "undated", {"1/Anna.txt": total(1), "1/Ben.txt": total(2)})
    first = run("batch", tmp_path / "out", folder)
    for path in folder.rglob("*.txt"):
        os.utime(path, (1.7e9, 1.7e9))
    assert run("batch", tmp_path / "out", folder) == first != run("batch", tmp_path / "new", folder)


@pytest.mark.parametrize(
    ("more", "left"),
    [
        ({"1/b/Cem.txt": "no board"}, ["Anna"]),
        ({"scorecam.toml": 'game = "take-it-easy"\nplayers = ["Emil"]\n'}, []),
        ({"2/Anna.txt": total(1)}, ["Anna", "Cem"]),
    ],
    ids=["refused", "missing", "a later round under way"],
)
def test_only_finished_plays_are_written(evening, tmp_path, more, left):
    file = run("batch", tmp_path / "out", write(evening, more))
    assert [play[0][0] for play in scores(file)] == left


def test_a_game_of_turns_is_a_play_once_it_is_over(samples, tmp_path):
    (folder := tmp_path / "iota" / "1").mkdir(parents=True)
    for path in samples.glob("iota/*.txt"):
        os.utime(shutil.copy(path, folder), (1.7e9, 1.7e9))
    assert run("batch", tmp_path / "out", folder.parent)["plays"] == []
    (folder / "scorecam.toml").write_text("over = true\n")
    file = run("batch", tmp_path / "out", folder.parent)
    assert [name for name, *_ in scores(file)[0]] == ["anna", "ben"]
    assert file["plays"][0]["playDate"].startswith("2023-11-1")


def test_a_season_has_all_evenings_plays_under_one_spelling(tmp_path):
    weeks = [
        write(tmp_path / week, {f"1/{name}.txt": total(n), "1/Ben.txt": total(2 * n)})
        for week, name, n in (("a", "Jürgen", 50), ("b", "Juergen", 60))
    ]
    (out := tmp_path / "season").mkdir()
    (out / "names.csv").write_text("player,other,same\nJürgen,Juergen,yes\n", "utf-8")
    first = run("season", out, *weeks)
    assert [player["name"] for player in first["players"]] == ["Ben", "Jürgen"]
    write(weeks[0], {"1/Ben.txt": total(7)})
    assert ids(run("season", out, *weeks)) == ids(first) and len(ids(first)) == 2


def test_somebody_elses_file_of_plays_is_kept(evening, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "plays.bgsplay").write_text("{}")
    run("batch", out, evening)
    assert (out / "plays-earlier.bgsplay").read_text() == "{}"


def test_a_date_that_is_none_is_refused(evening, tmp_path):
    write(evening, {"scorecam.toml": 'date = "2 May"\n'})
    done = CliRunner().invoke(app, ["batch", str(evening), "--out", str(tmp_path / "out")])
    assert "date is written as 2026-05-02" in str(done.exception) + done.output


def test_equal_scores_of_other_players_are_another_play(tmp_path):
    date = {"scorecam.toml": 'game = "take-it-easy"\ndate = 2026-05-02 19:00:00\n'}
    rooms = [
        write(tmp_path / first, {f"1/{first}.txt": total(1), f"1/{second}.txt": total(2), **date})
        for first, second in (("Anna", "Ben"), ("Cem", "Dora"))
    ]
    assert len({*ids(run("season", tmp_path / "season", *rooms))}) == 2
