"""Ranks, what keeps them provisional, and how a person closes it."""

import hashlib
import os
import time
from pathlib import Path

import pytest

PHOTO = Path("take-it-easy.jpg")
BLURRED, OTHER_BLURRED = b"\xff\xd8\xff one", b"\xff\xd8\xff two"


def totals(**players):
    return {f"{name}.txt": f"game: take-it-easy\nruling: total {n}" for name, n in players.items()}


def test_ties_share_a_rank(batch):
    run = batch(totals(anna=9, ben=9, cem=0))
    assert run.standings("rank player total") == ["1 anna 9", "1 ben 9", "3 cem 0"]


def test_a_missing_player_has_no_total_until_ruled_absent(batch, boards):
    run = batch({"1/anna.txt": boards[176], "1/ben.txt": boards[146], "2/ben.txt": boards[151]})
    assert "2 anna check -" in run.results()
    assert run.standings("player status could_change_rank") == [
        "ben provisional -",
        "anna provisional round 2, anna",
    ]
    run = batch({"2/anna.txt": "ruling: absent"})
    assert run.standings() == ["1 ben 297 final", "2 anna 176 final"]


def test_sitting_out_a_round_of_13_does_not_win_it(batch):
    hands = {f"{r}/{name}.txt": "red: 1" for r in "12" for name in ("anna", "ben", "cem", "dora")}
    run = batch({**hands, "2/anna.txt": "ruling: absent", "2/ben.txt": "red: 0"})
    assert run.standings("rank player total") == ["1 ben 2", "2 cem 4", "2 dora 4", "4 anna 2"]


@pytest.mark.parametrize(("rival", "decisive"), [(170, "round 1, anna"), (20, "-")])
def test_a_doubt_says_whether_it_could_change_a_rank(batch, easy, rival, decisive):
    run = batch({"anna.txt": easy.replace("528", "528|574"), **totals(ben=rival)})
    assert run.standings("player status could_change_rank")[0] == f"anna provisional {decisive}"


def test_one_board_under_two_names_is_closed_by_rulings(batch, easy):
    run = batch({"anna.txt": easy, "ben.txt": easy})
    assert run.row("anna.txt")["reason"] == "this is the same board as ben.txt"
    run = batch({"ben.txt": easy + "ruling: absent"})
    assert run.standings() == ["1 anna 176 final", "- ben - final"]


def test_one_photo_under_two_names_is_closed_by_a_correction(batch):
    run = batch({"1/anna.jpg": PHOTO, "2/anna.jpg": PHOTO})
    assert run.row("1/anna.jpg")["reason"] == "this is the same photo as 2/anna.jpg"
    assert batch({"2/anna.txt": Path("sun-and-moon.txt")}).status == 0


def test_a_player_at_two_tables_is_closed_by_withdrawing_one(batch, boards):
    run = batch({"1/a/anna.txt": boards[176], "1/b/Anna.txt": boards[146]})
    assert run.results("status") == ["check", "check"]
    run = batch({"1/b/Anna.txt": boards[146] + "ruling: absent"})
    assert run.standings() == ["1 anna 176 final"]


def test_a_correction_wins_and_is_marked(batch, easy):
    batch({"anna.jpg": PHOTO})
    for run in (batch({"anna.txt": easy}), batch()):
        assert run.results("status total corrected") == ["ok 176 by hand"] * 2
        assert "corrected by hand" in Path("out/report.html").read_text("utf-8")


def test_accept_beside_a_mistyped_correction_does_not_accept_the_photo(batch, easy):
    run = batch({"anna.jpg": PHOTO, "anna.txt": easy.replace("528", "5x8") + "ruling: accept"})
    assert run.row("anna.txt")["status"] == "check"


@pytest.mark.parametrize("kind", ["state", "ruling"])
def test_a_changed_photo_reopens_its_correction_until_that_is_edited(batch, easy, kind):
    typed = easy if kind == "state" else "game: take-it-easy\nruling: total 176\n"
    assert batch({"anna.jpg": BLURRED, "anna.txt": typed}).status == 0
    for run in (batch({"anna.jpg": OTHER_BLURRED}), batch()):
        assert "the photo has changed" in run.row("anna.txt")["reason"]
        assert run.standings("status") == ["provisional"]
    assert batch({"anna.txt": typed + "# seen"}).standings() == ["1 anna 176 final"]


def test_an_edit_does_not_confirm_a_photo_that_came_after_it(batch, easy):
    batch({"anna.jpg": BLURRED, "anna.txt": easy})
    Path("in/anna.txt").write_text(easy + "# seen")
    os.utime("in/anna.txt", (time.time() - 60,) * 2)
    assert batch({"anna.jpg": OTHER_BLURRED}).status == 3


def test_a_photo_that_turns_up_reopens_an_absence(batch, easy):
    assert batch({"anna.txt": easy, "ben.txt": "ruling: absent"}).status == 0
    assert batch({"ben.jpg": BLURRED}).status == 3


@pytest.mark.parametrize(("photo", "status"), [(BLURRED, 0), (OTHER_BLURRED, 3)])
def test_a_correction_may_name_its_photo(batch, easy, photo, status):
    about = f"# photo: {hashlib.sha256(BLURRED).hexdigest()}\n"
    assert batch({"anna.jpg": photo, "anna.txt": about + easy}).status == status


def test_a_correction_is_bound_to_its_photo_whatever_the_results_are_called(batch, command):
    ruled = {"anna.jpg": BLURRED, "anna.txt": "game: take-it-easy\nruling: total 176\n"}
    assert batch(ruled).status == 0
    run = batch({"anna.jpg": OTHER_BLURRED}, out="new")
    assert (run.standings("status"), "the photo has changed" in run.out) == (["provisional"], True)
    assert command("season", "in", "--out", "season").status == 3
    assert command("score", "in/anna.jpg", "--claimed", "176").status != 0


def test_a_run_goes_on_where_scorecams_own_folder_cannot_be_written(batch, home):
    (home / "events").write_text("in the way")
    run = batch(totals(anna=9))
    assert (run.status, "folders of results will not know of this run" in run.err) == (0, True)
