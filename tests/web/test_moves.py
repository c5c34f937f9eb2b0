"""What a board takes along, and what it leaves, when it goes to another seat."""

import pytest

from scorecam.events import names
from tests.web.phones import batch_totals

RAYS = 'rules = ["sun-rays", "moon-rays"]\n'
HEADER = "file,round,table,player,claimed\n"


@pytest.fixture
def put(folder):
    def write(files):
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)

    return write


@pytest.fixture
def rays(samples):
    """Worth 161, and 266 with its rays."""
    return (samples / "sun-and-moon.txt").read_text()


@pytest.fixture
def game(samples):
    """A table of IOTA, on which each of two players has 6."""
    stems = ("00", "01-anna", "02-ben")
    states = [(samples / f"iota/{stem}.txt").read_text() for stem in stems]
    return lambda at, first="anna", second="ben": {
        f"{at}/{name}.txt": state
        for name, state in zip(("00", f"01-{first}", f"02-{second}"), states, strict=True)
    }


def board(file, part=0):
    return {"file": file, "part": part}


def hand(blue):
    return f"game: thirteen\nblue: {blue}\n"


def codes(phone):
    return {code for score in phone.night()["scores"] for code in score["codes"]}


def is_final(phone):
    return all(table["final"] for table in phone.night()["standings"])


def test_a_board_leaves_its_rounds_rules_behind(phone, folder, put, rays, easy):
    put({"1/anna.txt": rays, "2/scorecam.toml": RAYS, "2/ben.txt": easy})
    phone.change(board("2/ben.txt"), round="1", table="b")
    assert phone.totals() == {"anna": 161, "ben": 176} == batch_totals(folder)


def test_a_phones_rules_hold_until_the_round_says_otherwise(phone, put, rays):
    put({"p1/scorecam.toml": RAYS, "p1/IMG_0001.txt": rays})
    put({"1/scorecam.toml": 'game = "take-it-easy"'})
    put({"roster.csv": HEADER + "p1/IMG_0001.txt,1,,Anna,\n"})
    assert phone.totals() == {"Anna": 266}
    phone.ask("PATCH", "/rounds", params={"name": "1"}, json={"rules": []})
    assert phone.totals() == {"Anna": 161}


def test_a_folder_below_a_table_has_that_tables_rules(phone, put, rays):
    put({"1/scorecam.toml": "format = 1", "1/a/scorecam.toml": RAYS, "1/a/x/anna.txt": rays})
    assert phone.totals() == {"anna": 266}


@pytest.mark.parametrize("table", ["a", ""])
def test_a_game_ends_at_its_own_table(phone, folder, put, game, table):
    put(game(f"1/{table}") | game("1/b", "cem", "dora"))
    phone.ask("PATCH", "/rounds", params={"name": "1", "table": table}, json={"last": True})
    assert phone.totals() == {"ben": 12, "anna": 6, "cem": 6, "dora": 6} == batch_totals(folder)
    assert not is_final(phone)


@pytest.mark.parametrize("change", [None, {"aside": True}, {"round": "2"}])
def test_the_ending_goes_with_the_last_turn(phone, put, game, change):
    files = game("1") | {"1/scorecam.toml": "last = true"}
    put(files | {"1/02-ben.txt": files["1/02-ben.txt"] + "\nruling: accept"})  # it is too short
    assert is_final(phone)
    if change:
        phone.change(board("1/02-ben.txt"), **change)
    else:
        phone.ask("DELETE", "/boards", params=board("1/02-ben.txt"))
    assert (phone.totals()["anna"], is_final(phone)) == (6, False)


def test_a_turn_that_was_set_aside_returns_to_its_place(phone, put, game):
    put(game("1"))
    phone.change(board("1/01-anna.txt"), aside=True)
    assert phone.change(board("1/01-anna.txt"), round="1", player="anna")["turn"] == 1


def test_nobody_plays_turns_at_two_tables(phone, put, game):
    put(game("1/a") | game("1/b", second="cem") | {"scorecam.toml": "over = true"})
    assert ("two-tables" in codes(phone), is_final(phone)) == (True, False)


def test_two_equal_hands_do_not_become_one(phone, put):
    put({"1/anna.txt": hand(2), "1/ben.txt": hand(2), "1/cem.txt": hand(3)})
    where = board("1/ben.txt")
    answer = phone.client.patch("/api/night/boards", params=where, json={"player": "anna"})
    assert answer.json()["error"]["code"] == "seat-taken"


def test_a_tables_own_players_are_expected(phone, put):
    put({f"1/a/{name}.txt": hand(n) for n, name in enumerate("ABC", 1)})
    put({"1/a/scorecam.toml": 'players = ["A", "B", "C", "D"]'})
    assert ("missing-score" in codes(phone), is_final(phone)) == (True, False)


def test_a_board_keeps_the_rosters_promise_for_its_own_round(phone, put, easy):
    rows = "anna.jpg,1,,Anna,181\nanna.jpg,2,,Anna,150\n"
    put({"1/ben.txt": easy, "roster.csv": HEADER + rows})
    phone.hand_in("1", "Anna", easy)
    hers = [s for s in phone.night()["scores"] if s["player"] == "Anna"]
    assert [(s["round"], s["total"], s["claimed"]) for s in hers] == [
        ("1", 176, 181),
        ("2", None, 150),
    ]


def test_a_ruling_keeps_the_name_that_the_file_gives(phone, folder, put, easy):
    put({"1/all.txt": f"name: Anna\n{easy}---\nname: Ben\n{easy}"})
    phone.change(board("1/all.txt", 1), ruling="total 5")
    assert phone.totals() == {"Anna": 176, "Ben": 5} == batch_totals(folder)


@pytest.mark.parametrize("typed", ["2.0", "02"])
def test_a_round_is_named_as_the_roster_would_read_it(phone, put, easy, rays, typed):
    put({"1/anna.txt": easy, "2/ben.txt": rays})
    assert phone.change(board("1/anna.txt"), round=typed)["round"] == "2"


@pytest.mark.parametrize(
    ("stem", "is_a_player"),
    [("Jo 123456", True), ("03-Jo 123456", True), ("IMG 123456", False), ("Scan 123456", False)],
)
def test_a_membership_number_is_no_cameras_count(stem, is_a_player):
    assert bool(names.parse(f"1/{stem}.jpg").label) is is_a_player


def test_a_round_that_a_move_begins_keeps_the_hints(phone, put, easy):
    put({"1/scorecam.toml": 'game = "take-it-easy"', "1/anna.txt": easy})
    assert phone.change(board("1/anna.txt"), round="2")["hints"] is True
