"""What names, folders and scorecam.toml say."""

from pathlib import Path

import pytest

STARTER, THREE = "Rt2", "Rt2 Bp2 Gc2"
CROSS = ". . Rc3\nRt2 Bp2 Gc2\n. . Yc1"
ACCEPT = "\nruling: accept"
"""The number of cards shows that so short a game has no last turn."""
IOTA = {"1/00.txt": STARTER, "1/01-anna.txt": THREE, "1/02-ben.txt": CROSS}
HANDS = {"anna.txt": "blue: 5\nred: 1", "ben.txt": "blue: 6\ngreen: 2", "cem.txt": "green: 1"}


def test_a_flat_folder_is_one_round(batch, boards):
    run = batch({"anna.txt": boards[176], "ben.txt": boards[146]})
    assert run.status == 0
    assert run.results() == ["1 anna ok 176", "1 ben ok 146"]
    assert run.standings() == ["1 anna 176 final", "2 ben 146 final"]


def test_rounds_sort_naturally_and_names_match_loosely(batch, boards):
    run = batch({"round 10/anna .txt": boards[176], "round 2/a/Anna.txt": boards[146]})
    assert run.results("round table total") == ["round 2 a 146", "round 10 - 176"]
    assert run.standings("player total best_round best_total") == ["Anna 322 round 10 176"]


def test_ignored_files_are_counted_and_earlier_results_are_no_inputs(batch, easy):
    ignored = [".DS_Store", "._anna.jpg", "Thumbs.db", "IMG_1.AAE", "IMG_1.MOV"]
    run = batch({"anna.txt": easy, **dict.fromkeys(ignored, "x")}, out="in/old")
    assert "5 passed over" in run.err
    assert batch(out="in/old").results() == batch(out="in/new").results() == ["1 anna ok 176"]


@pytest.mark.parametrize("out", ["in", "in/1", "in/1/anna.txt"])
def test_results_never_go_among_the_inputs(batch, easy, out):
    assert batch({"1/anna.txt": easy}, out=out).status == 2


@pytest.mark.parametrize("name", ["ben.jpg", "ben.txt", "IMG_0412.jpg", "ben.pdf"])
@pytest.mark.parametrize("content", [b"", b"\xff\xd8\xff\xe0 cut off", b"no idea"])
def test_a_bad_file_gets_a_reason_and_keeps_the_standings_open(batch, easy, name, content):
    run = batch({"anna.txt": easy, name: content})
    row = run.row(name)
    assert (run.status, row["status"], row["total"]) == (3, "refused", "")
    assert row["reason"]
    assert run.standings()[0] == "1 anna 176 provisional"


def test_notes_are_no_player_and_take_no_seat(batch):
    run = batch({**HANDS, "notes.txt": "pizza at eight"})
    assert run.results() == ["1 anna ok 7", "1 ben ok 0", "1 cem ok 1", "1 - refused -"]


def test_a_file_outside_the_rounds_is_no_extra_round(batch, boards):
    run = batch({"1/anna.txt": boards[176], "anna.txt": boards[146]})
    assert run.row("anna.txt")["status"] == "check"


def test_each_game_has_its_own_standings(batch, easy):
    run = batch({**IOTA, "2/dora.txt": easy, **{f"3/{n}": h for n, h in HANDS.items()}})
    assert run.standings("game rank player total") == [
        "take-it-easy 1 dora 176",
        *("iota 1 anna 6", "iota 1 ben 6"),
        *("thirteen 1 ben 0", "thirteen 2 cem 1", "thirteen 3 anna 7"),
    ]


def test_a_round_of_rulings_counts_for_the_folders_game(batch, easy):
    run = batch(
        {"1/anna.txt": easy, "2/anna.txt": "ruling: total 100", "2/ben.txt": "ruling: total 9"}
    )
    assert run.standings("player total") == ["anna 276", "ben 9"]


def test_a_ruled_total_of_no_game_is_not_guessed(batch, easy):
    run = batch({**IOTA, "2/anna.txt": easy, "3/anna.txt": "ruling: total 100"})
    assert run.row("3/anna.txt")["status"] == "check"
    assert run.standings("player total") == ["anna 176", "anna 6", "ben 6"]


def test_iota_passes_and_the_last_turn(batch):
    turns = {"01-anna.txt": THREE, "02-ben.txt": "pass", "03-anna.last.txt": CROSS + ACCEPT}
    run = batch({"00.txt": STARTER, **turns, "cem.txt": "ruling: absent"})
    assert run.standings() == ["1 anna 18 final", "2 ben 0 final", "- cem - final"]


def test_a_correction_and_a_retake_leave_the_last_turn_doubled(batch):
    photo = Path("iota/01-anna.jpg")
    turn = {"01-anna.last.jpg": photo, "01-anna.more.jpg": photo, "01-anna.txt": THREE + ACCEPT}
    assert batch({"00.txt": STARTER, **turn}).standings() == ["1 anna 12 final"]


@pytest.mark.parametrize(
    "turns",
    [
        {"00.txt": STARTER, "02-ben.txt": THREE},
        {"01-anna.txt": THREE, "02-ben.txt": CROSS},
        {"00.txt": STARTER, "01-anna.last.txt": THREE, "02-ben.txt": CROSS},
        {"00.txt": STARTER, "01.txt": THREE},
    ],
    ids=["a skipped number", "no starter", "an early end", "no player"],
)
def test_an_incomplete_game_of_iota_is_not_final(batch, turns):
    run = batch(turns)
    assert run.status == 3
    assert "(provisional)" in run.out


def test_the_settings_give_iotas_order_of_play(batch):
    turns = {"IMG_001.txt": STARTER, "IMG_002.txt": THREE, "IMG_003.txt": CROSS + ACCEPT}
    run = batch({**turns, "Scorecam.toml": 'players = "Ben, Anna"\nlast = true'})
    assert run.standings() == ["1 Anna 12 final", "2 Ben 6 final"]


def test_a_ruled_turn_does_not_overrule_the_one_before(batch):
    turns = {"00.txt": STARTER, "01.txt": THREE, "02.txt": "ruling: total 9"}
    run = batch({**turns, "scorecam.toml": 'players = ["Anna", "Ben"]'})
    assert run.standings("player total") == ["Ben 9", "Anna 6"]


def test_a_rule_on_the_command_line_joins_the_folders(batch):
    files = {**IOTA, "1/scorecam.toml": 'game = "iota"\nrules = ["scoring=off"]'}
    run = batch(files, "--rule wilds=unplayed --rule sun-rays")
    assert run.results("total") == ["-", "-", "-"]
    assert batch(flags="--rule scoring=on").results("total") == ["-", "6", "6"]


def test_game_refuses_the_other_games(batch, easy):
    assert batch({"anna.txt": easy}, "--game iota").results("status") == ["refused"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("format = 2", "a newer scorecam"),
        ('gaem = "iota"', "'gaem' is no setting"),
        ("game = 13", "text in quotes"),
        ("game = iota", "line 1"),
        ('rules = ["star-rays"]', "not a rule"),
    ],
)
def test_a_mistake_in_the_settings_is_named(batch, easy, line, cause):
    run = batch({"1/anna.txt": easy, "1/scorecam.toml": line})
    assert run.status == 2
    assert "scorecam.toml" in run.err
    assert cause in run.err


@pytest.mark.parametrize("own", ["", 'game = "iota"'])
def test_each_game_takes_its_own_deck(batch, own):
    hands = {f"2/{name}": hand.replace("green: ", "purple: ") for name, hand in HANDS.items()}
    settings = 'rules = ["deck=poison", "deck=half"]\nover = true'
    run = batch({**IOTA, **hands, "scorecam.toml": settings, "1/scorecam.toml": own})
    assert run.status == 0
