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


SKYJO = {"scorecam.toml": 'game = "skyjo"', "1/pad.csv": "Anna,Ben\n5,9\n20,-2\n"}


def test_a_pad_alone_is_a_round_of_its_form(batch):
    run = batch({**SKYJO, "2/sheet.csv": "ben,anna\n30,1\n4,2\n"})
    assert run.standings("game rank player total status") == [
        *("skyjo 1 Anna 28 final", "skyjo 2 Ben 41 final")
    ]


def test_a_pad_alone_is_a_round_among_boards(batch, round_):
    files = {"2/pad.csv": "Anna,Ben\n100,150\n", "scorecam.toml": 'game = "take-it-easy"'}
    assert batch(round_ | files).standings() == ["1 ben 296 final", "2 anna 276 final"]


def test_a_pad_of_no_known_game_asks_who_wins(batch):
    run = batch({"1/pad.csv": "Anna,Ben\n100.5,250\n30,41\n"})
    assert (run.status, "which game this pad is for" in run.out) == (3, True)
    assert batch({"scorecam.toml": 'game = "Catan"'}).status == 2
    run = batch({"scorecam.toml": 'game = "Catan"\nwins = "lowest"'})
    assert run.standings() == ["1 Anna 130.5 final", "2 Ben 291 final"]
    assert "Catan standings" in run.out


def test_a_house_rule_says_who_wins_a_form(batch):
    run = batch({**SKYJO, "scorecam.toml": 'game = "skyjo"\nwins = "highest"'})
    assert run.standings() == ["1 Anna 25 final", "2 Ben 7 final"]
    run = batch({"2/pad.csv": "Anna,Ben\n1,2\n3,4\n", "2/scorecam.toml": 'wins = "lowest"'})
    assert (run.status, "disagree on whether" in run.out) == (3, True)


def test_a_form_does_not_inherit_who_wins_another_game(batch):
    catan = {"scorecam.toml": 'game = "Catan"\nwins = "highest"'}
    run = batch({**SKYJO, **catan, "1/scorecam.toml": 'game = "skyjo"'})
    assert run.standings() == ["1 Ben 7 final", "2 Anna 25 final"]


def test_wins_is_refused_where_it_would_change_nothing(batch, round_):
    run = batch({**round_, "scorecam.toml": 'game = "take-it-easy"\nwins = "lowest"'})
    assert (run.status, "cannot change who wins" in run.err) == (2, True)


def test_a_form_of_ones_own_lies_in_the_folder(batch):
    form = 'format = 1\ntitle = "Ours"\nwins = "lowest"\n[rounds]\n'
    run = batch({**SKYJO, "scorecam.toml": 'game = "ours.toml"', "ours.toml": form})
    assert run.standings("game player status") == ["ours Ben final", "ours Anna final"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"1/pad.csv": "Anna,Ben\n5,9\n20,3\nTotal,25,21\n"}, "21"),
        ({"1/pad.csv": "Anna,Ben\n5,9|4\n20,3\n"}, "may be 4"),
        ({"2/pad.csv": "Anna,Ben\n5,9x\n"}, "is not a number"),
        ({"1/pad.csv": "5,9\n20,3\n"}, "no player yet"),
        ({"1/other.csv": "Anna,Cem\n1,2\n3,4\n"}, "more than once"),
        ({"2/pad.csv": "Anna,Cem\n1,2\n3,4\n"}, "Ben is missing"),
        ({"1/pad.csv": "Anna,Ben,Cem\n5,9,\n"}, "has this name, but no number"),
        ({"1/pad.csv": "Anna,Ben,Cem\n5,-,9\n"}, "only dashes"),
        (
            {"scorecam.toml": 'game = "Ours"\nwins = "lowest"', "1/pad.csv": "Anna,Ben\n5,\n4,2\n"},
            "Ben",
        ),
        ({"1/cem.txt": "Rt2 Bp2"}, "shows another game"),
    ],
)
def test_whatever_is_open_on_a_pad_keeps_the_standings_open(batch, more, cause):
    run = batch(SKYJO | more)
    assert (run.status, "(final)" in run.out, cause in run.out) == (3, False, True)


def test_a_roster_names_the_columns_of_a_photo(batch):
    run = batch({"scorecam.toml": 'game = "Ours"\nwins = "highest"', "1/pad.jpg": Path("pad.jpg")})
    assert [row["file"] for row in run.rows("roster.csv")] == ["1/pad.jpg#1", "1/pad.jpg#2"]
    Path("out/roster.csv").write_text("file,player\npad.jpg#1,Anna\npad.jpg#2,Ben\n")
    assert batch().standings() == ["1 Ben 214 final", "2 Anna 40 final"]
    assert batch({"1/pad.csv": "Ben,Anna\n215,40\n"}).standings()[0] == "1 Ben 215 final"


def test_each_player_may_have_a_sheet_and_an_excuse_is_of_the_pads_game(batch):
    files = {"1/Anna.csv": "5\n9\n", "1/Ben.csv": "1\n2\n", "1/Cem.txt": "ruling: absent"}
    run = batch({**files, "scorecam.toml": 'game = "skyjo"\nplayers = "Anna, Ben, Cem"'})
    assert run.standings() == ["1 Ben 3 final", "2 Anna 14 final", "- Cem - final"]


@pytest.mark.parametrize(("rows", "status"), [("1,2,3\n4,5,6\n", 3), ("1,2,3\n4,5,0\n0,9,7\n", 0)])
def test_a_pad_of_13_has_a_row_for_each_deal(batch, rows, status):
    assert batch({"scorecam.toml": 'game = "13"', "1/pad.csv": "A,B,C\n" + rows}).status == status


@pytest.mark.parametrize("has_boards", [True, False])
def test_typed_numbers_stay_bound_to_their_photo(batch, round_, samples, has_boards):
    files = {"1/pad.jpg": Path("pad.jpg"), "1/pad.csv": "anna,ben\n176,146\n"}
    files |= round_ if has_boards else {"scorecam.toml": 'game = "take-it-easy"'}
    assert batch(files).status == 0
    run = batch({"1/pad.jpg": (samples / "pad.jpg").read_bytes() + b"another"}, out="new")
    assert (run.status, "photo has changed" in run.out) == (3, True)
    assert batch({"1/pad.csv": "anna,ben\n176,146\n# seen\n"}).status == 0


def test_a_typed_sheet_does_not_hide_a_further_one(batch):
    run = batch({**SKYJO, "1/pad.jpg": Path("pad.jpg"), "1/pad.2.jpg": Path("pad.jpg")})
    assert (run.status, len(run.rows("roster.csv"))) == (3, 4)
