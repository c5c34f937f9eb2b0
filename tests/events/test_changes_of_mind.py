"""Rounds, seats and results that change in mid-evening. The seeded evenings found most of these."""

from pathlib import Path

import pytest

from scorecam.app.night import BoardAddress, Phone, RoundStart
from scorecam.app.state import State
from scorecam.events.edits import planning, players
from scorecam.events.night import Night
from scorecam.events.workers import Pool

TOML, EASY = "scorecam.toml", "take-it-easy"
PAIRS = f"""game = "{EASY}"
players = "A, B, C, D"
ranking = "placement"
points = [3, 1]
seating = "standings"
table_size = 2
"""


def totals(folder, **scores):
    return {f"{folder}/{player}.txt": f"ruling: total {n}" for player, n in scores.items()}


def seats(run):
    return " ".join(row["player"] + row["table"] for row in run.rows("seating.csv"))


def edit_the_seating(out, text):
    rows = (",".join(seat) for seat in text.split())
    Path(out, "seating.csv").write_text("\n".join(["player,table", *rows]))


@pytest.fixture
def phone(tmp_path):
    (tmp_path / TOML).write_text(PAIRS)
    return Phone(State(Night(tmp_path, pool=Pool())))


def start(phone, **rules):
    phone.edit(planning.configure, rules)
    return phone.start_round(RoundStart(EASY, {}))["started"]


def hand_in(phone, round_, player, table=""):
    return phone.hand_in(round_, player, [b"ruling: total 10"], table=table)["file"]


def seating(night):
    return ["".join(table) for table in night["rounds"][0]["seating"].values()]


def test_a_board_takes_no_table_along_to_another_round(phone):
    file = hand_in(phone, start(phone), "A")
    assert phone.change(BoardAddress(file), {"round": start(phone, seating="none")})["table"] == ""


def test_a_round_keeps_a_name_that_no_folder_can_have(phone):
    start(phone, rounds=["Höhe/2"])
    night = phone.edit(planning.configure, {"rounds": 2})
    assert [round_["name"] for round_ in night["rounds"]] == ["Höhe/2"]


def test_the_round_after_round_9_is_not_round_1(phone):
    start(phone, rounds=["Round 9"])
    assert start(phone, rounds=2) == "Round 10"


def test_a_round_that_is_played_again_keeps_its_place_for_decisions(phone):
    start(phone, rounds=["Heat", "Final"])
    start(phone)
    phone.edit(planning.delete_round, "Heat")
    night = phone.edit(players.decide, "withdrawn", {"player": "D", "round": "Heat"})
    assert night["rounds"][0]["excused"] == ["D"]


def test_a_player_who_has_handed_in_and_is_left_alone_gets_company(phone):
    hand_in(phone, start(phone), "A")
    assert seating(phone.edit(players.decide, "byes", {"player": "B", "round": "1"})) == ["ACD"]


def test_an_absent_player_is_no_company(phone):
    phone.seat(start(phone), {"1": ["A", "B", "C", "D"]})
    phone.change(BoardAddress(hand_in(phone, "1", "D")), {"table": "2"})
    phone.hand_in("1", "A", [b"ruling: absent"])
    assert seating(phone.look()) == ["DBC"]


def test_a_late_entry_that_is_taken_back_takes_its_seat_along(phone):
    late = {"player": "E", "round": start(phone)}
    assert seating(phone.edit(players.decide, "late", late)) == ["ABE", "CD"]
    assert seating(phone.edit(players.decide, "late", late, undone=True)) == ["AB", "CD"]


def test_in_13_a_hand_at_no_table_still_gets_a_seat_for_the_next_deal(phone):
    phone.edit(planning.configure, {"table_size": 3})
    phone.edit(players.add_player, "E")
    phone.seat(
        phone.start_round(RoundStart("thirteen", {}))["started"], {"1": ["A", "B"], "2": ["C", "D"]}
    )
    for player in "ABCDE":
        phone.hand_in("1", player, [b"red: 1"])
    tables = phone.start_round(RoundStart("thirteen", {}))["rounds"][1]["seating"]
    assert sorted(player for table in tables.values() for player in table) == list("ABCDE")


def test_two_names_that_become_one_leave_nobody_alone(phone):
    start(phone)
    assert list(map(len, seating(phone.edit(players.rename_player, "D", "A")))) == [3]


def test_a_board_that_is_left_out_of_the_only_table_stays_there(phone):
    hand_in(phone, start(phone), "A")
    phone.seat("1", {"1": ["B", "C"]})
    hand_in(phone, "1", "D", "2")
    assert seating(phone.look()) == ["BCA", "D"]


def test_a_bye_that_is_spelt_in_two_ways_is_one(batch):
    byes = 'byes = [{player = "A", round = 2}, {player = "A", round = "Round 2"}]'
    files = totals("Round 1", A=10, B=20) | totals("Round 2", B=30)
    assert batch({**files, TOML: f'game = "{EASY}"\n{byes}'}).standings()[1] == "2 A 20 final"


def test_the_round_after_a_named_one_gets_a_new_seating(batch):
    batch({TOML: PAIRS})
    run = batch(totals("Heat/1", A=30, B=20) | totals("Heat/2", C=30, D=0))
    assert seats(run) == "A1 C1 B2 D2"


def test_13_is_only_broken_off_in_a_round_that_is_known_to_be_the_last(batch):
    hands = {f"{round_}/{player}.txt": "red: 1" for round_ in ("One", "Two") for player in "ABC"}
    run = batch({**hands, f"Two/{TOML}": "over = true"})
    assert (run.status, "the order of the rounds matters" in run.out) == (3, True)


def test_two_who_have_changed_places_do_not_rename_their_tables(batch):
    assert seats(batch({TOML: PAIRS})) == "A1 B1 C2 D2"
    run = batch(totals("1/2", A=10) | totals("1/1", C=20) | totals("1", B=30, D=0))
    assert (run.status, "the seating has A at table 1" in run.out) == (3, True)


def test_a_player_who_joins_a_table_of_guests_does_not_bring_their_own_along(batch):
    assert seats(batch({TOML: PAIRS})) == "A1 B1 C2 D2"
    run = batch(totals("1/3", A=10, E=5, F=6) | totals("1", B=30, C=20, D=0))
    assert (run.status, "the seating has A at table 1" in run.out) == (3, True)


def test_an_edit_that_contradicts_the_folders_stays_a_question(batch):
    batch({TOML: PAIRS + "rounds = 1"})
    batch(totals("1/1", A=10, B=20) | totals("1/2", C=30, D=0))
    edit_the_seating("out", "A1 B3 C2 D2")
    assert [batch().status, batch().status] == [3, 3]


def test_an_old_edit_in_other_results_does_not_undo_a_later_one(batch):
    batch({TOML: PAIRS})
    edit_the_seating("out", "A1 C1 B2 D2")
    batch(out="other")
    edit_the_seating("other", "A1 D1 B2 C2")
    batch(out="other")
    assert seats(batch()) == "A1 D1 B2 C2"


@pytest.mark.parametrize("out", ["out", "other"])
def test_the_seating_for_round_1_is_not_that_of_a_later_final_1(batch, out):
    batch({TOML: PAIRS})
    batch(totals("Heat 2/1", A=10, C=20) | totals("Heat 2/2", B=30, D=0), out=out)
    run = batch(totals("Final 1", A=10, B=20, C=30, D=0))
    assert (run.status, "nothing says who of its 4 players" in run.out) == (3, True)


@pytest.mark.parametrize(
    "pad", ["A,B,C,D,E,F,G\n10,10,20,30,30,10,30", "A,B,C\n10,10,20", "A,10\nB,10"]
)
def test_totals_that_look_like_a_sum_are_each_a_players(batch, pad):
    run = batch({TOML: f'game = "{EASY}"', "1/pad.csv": pad})
    assert (run.status, "A 10" in run.standings("player total")) == (0, True)
