"""A board's table is its player's, and the seating follows the organiser's decisions."""

import pytest

from tests.vision.scenes import as_jpeg, with_codes
from tests.web.phones import batch_totals

PAIRS = {"1": ["A", "B"], "2": ["C", "D"]}


@pytest.fixture
def night(phone):
    for name in "ABCD":
        phone.ask("POST", "/players", json={"name": name})
    rules = {"ranking": "placement", "points": [3, 1], "seating": "standings", "table_size": 2}
    phone.ask("PATCH", "", json=rules)
    return phone


@pytest.fixture
def seated(night):
    night.start("take-it-easy")
    assert seating(night) == PAIRS
    return night


def seating(phone):
    return phone.night()["rounds"][-1]["seating"]


def hand_in(phone, round_="1", **totals):
    return [phone.hand_in(round_, name, f"ruling: total {n}\n") for name, n in totals.items()]


def result(phone, folder):
    assert phone.totals() == batch_totals(folder)
    points = "".join(str(total) for _, total in sorted(phone.totals().items()))
    return points, phone.night()["standings"][0]["final"]


def error(phone, method, path, **options):
    return phone.client.request(method, f"/api/night{path}", **options).json()["error"]


def test_a_player_who_arrives_late_is_seated_with_others(seated, folder):
    hand_in(seated, A=9)
    seated.ask("POST", "/players", json={"name": "E"})
    assert seating(seated) == {"1": ["A", "B", "E"], "2": ["C", "D"]}
    hand_in(seated, B=8, C=7, D=6, E=1)
    assert result(seated, folder) == ("31310", True)


def test_a_strangers_board_waits_for_a_table(seated, folder):
    *_, board = hand_in(seated, A=9, B=8, C=7, D=6, E=1)
    assert ([p["code"] for p in board["entry"]["problems"]], result(seated, folder)[1]) == (
        ["no-seat"],
        False,
    )
    seated.change(board, table="2")
    assert (seating(seated)["2"], result(seated, folder)) == (["C", "D", "E"], ("31310", True))


def test_no_table_that_is_left_over_from_a_form_moves_a_board(seated):
    fields = {"round": "1", "player": "C", "table": "1", "input": "ruling: total 1"}
    assert error(seated, "POST", "/boards", data=fields)["code"] == "other-table"
    (board,) = hand_in(seated, A=9)
    assert seated.change(board, player="C", round="1", table="1")["table"] == "2"
    assert seating(seated) == PAIRS


def test_swapped_boards_change_tables(seated, folder):
    first, *_ = hand_in(seated, A=9, B=8, C=5, D=6)
    seated.change(first, player="C", taken="swap")
    assert result(seated, folder) == ("1331", True)


def test_a_board_that_changes_rounds_goes_to_its_players_table_there(seated):
    _, board, *_ = hand_in(seated, A=9, B=8, C=7, D=6)
    seated.start("take-it-easy")
    assert seating(seated) == {"1": ["A", "C"], "2": ["B", "D"]}
    assert seated.change(board, round="2")["table"] == "2"


def test_a_withdrawal_in_a_started_round_leaves_nobody_alone(seated, folder):
    hand_in(seated, A=9)
    seated.ask("POST", "/decisions", json={"kind": "withdrawn", "player": "D", "round": "1"})
    assert seating(seated) == {"1": ["A", "B", "C"]}
    hand_in(seated, B=8, C=10)
    assert result(seated, folder) == ("103", True)


def test_an_absence_leaves_nobody_alone(seated, folder):
    seated.hand_in("1", "D", "ruling: absent")
    assert seating(seated) == {"1": ["A", "B", "C"]}


def test_a_seating_is_edited_and_its_boards_follow(seated, folder):
    hand_in(seated, A=9, B=8, C=7, D=6)
    where = {"params": {"round": "1"}}
    seated.ask("PUT", "/seating", json={"tables": {"1": ["A", "D"], "bar": ["B", "C"]}}, **where)
    assert result(seated, folder) == ("3311", True)
    for tables in ({"1": ["A"], "2": ["B", "C", "D"]}, {"1": ["A", "B"], "2": ["A", "C"]}):
        assert (
            error(seated, "PUT", "/seating", json={"tables": tables}, **where)["code"]
            == "wrong-call"
        )
    seated.undo()
    assert (seating(seated), result(seated, folder)) == (PAIRS, ("3131", True))


def test_each_turn_goes_to_its_players_game(night):
    night.start("iota")
    starter = {"round": "1", "input": "Rt2"}
    assert "at which table" in error(night, "POST", "/boards", data=starter)["message"]
    for table in "12":
        night.ask("POST", "/boards", data=starter | {"table": table})
    turns = [night.hand_in("1", name, "Rt2 Bp2") for name in "CA"]
    assert [(turn["table"], turn["turn"]) for turn in turns] == [("2", 1), ("1", 1)]


def test_planned_rounds_are_started_by_their_names(night, folder):
    night.ask("PATCH", "", json={"rounds": ["Heat 1.5", "Final!"]})
    for name in ("Heat 1.5", "Final!"):
        assert night.start("take-it-easy") == name
        hand_in(night, name, A=9, B=8, C=7, D=6)
        assert result(night, folder)[1] is (name == "Final!")
    assert result(night, folder) == ("6442", True)


def test_a_tag_stays_valid_after_its_player_is_renamed(phone, folder):
    photos = [as_jpeg(with_codes(f"tournament/{n}/ben.jpg", "scorecam:Bne")) for n in "12"]

    def hand_in_tagged(photo):
        fields = {"round": phone.start("take-it-easy")}
        return phone.ask("POST", "/boards", data=fields, files={"input": photo})

    hand_in_tagged(photos[0])
    phone.ask("PATCH", "/players", params={"name": "Bne"}, json={"name": "Benn"})
    phone.ask("PATCH", "/players", params={"name": "Benn"}, json={"name": "Ben"})
    assert hand_in_tagged(photos[1])["player"] == "Ben"
    assert phone.night()["standings"][0]["final"]
    assert list(batch_totals(folder)) == ["Ben"]
