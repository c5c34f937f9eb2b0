"""A round's `pad.jpg` or `pad.csv`."""

from pathlib import Path

import pytest

COLUMNS = "round table player status claimed"


@pytest.fixture
def round_(boards):
    return {"1/anna.txt": boards[176], "1/ben.txt": boards[146]}


def test_a_rounds_pad_fills_the_claims(batch, round_):
    run = batch({**round_, "1/Pad.csv": "146;176\n"})
    assert run.results(COLUMNS) == ["1 - anna ok 176", "1 - ben ok 146"]
    assert run.standings() == ["1 anna 176 final", "2 ben 146 final"]
    assert "1/Pad.csv" in (run.folder / "report.html").read_text("utf-8")

    changed = batch({"1/Pad.csv": "156;176\n"})
    assert changed.results(COLUMNS) == ["1 - anna ok 176", "1 - ben check 156"]
    assert changed.standings()[0] == "1 anna 176 provisional"


def test_a_tables_own_pad_stands_before_the_rounds(batch, boards):
    files = {"1/a/anna.txt": boards[176], "1/a/ben.txt": boards[146], "1/b/cem.txt": boards[151]}
    run = batch({**files, "1/pad.csv": "176,146,99\n", "1/b/pad.csv": "151\n"})
    assert run.results(COLUMNS) == ["1 a anna ok 176", "1 a ben ok 146", "1 b cem ok 151"]


def test_a_score_on_the_pad_without_a_board_is_not_final(batch, round_):
    run = batch({**round_, "1/pad.csv": "176,146,151\n"})
    assert run.status == 3
    assert "who has no board here" in run.row("1/anna.txt")["reason"]


def test_a_mistyped_pad_is_not_passed_over(batch, round_):
    run = batch({**round_, "1/pad.csv": "Anna,Ben\n17b,146\n"})
    assert run.status == 3
    assert "'17b' is not a number" in run.row("1/anna.txt")["reason"]


def test_a_photo_of_a_pad_is_read_and_a_typed_one_corrects_it(batch, round_):
    run = batch({**round_, "1/pad.jpg": Path("pad.jpg")})
    assert [row["player"] for row in run.rows()] == ["anna", "ben"]
    assert all(row["claimed"] and row["status"] == "check" for row in run.rows())
    assert batch({"1/pad.csv": "176,146\n"}).status == 0


@pytest.mark.parametrize("name", ["pad.txt", "pad.csv"])
def test_a_player_who_is_called_pad_stays_one(batch, round_, boards, name):
    run = batch({**round_, f"1/{name}": boards[151]})
    assert run.results("player total") == ["anna 176", "ben 146", "pad 151"]


@pytest.mark.parametrize(
    "more",
    [
        {"1/pad.jpg": Path("take-it-easy.jpg")},
        {"1/pad.jpg": Path("pad.jpg"), "scorecam.toml": 'players = ["anna", "ben", "Pad"]\n'},
        {"1/pad.jpg": Path("pad.jpg"), "1/pad.txt": "ruling: absent\n"},
        {"1/pad.jpg": b"\xff\xd8\xff damaged"},
    ],
)
def test_the_photo_of_a_player_who_is_called_pad_stays_theirs(batch, round_, more):
    run = batch({**round_, **more})
    assert run.row("1/pad.jpg")["player"].lower() == "pad"
    assert not run.row("1/anna.txt")["claimed"]
