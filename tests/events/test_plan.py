"""Rounds and their order, games that end, and decisions that bind."""

from pathlib import Path

import pytest

TOML = "scorecam.toml"
PLACES = 'ranking = "placement"\npoints = [5, 3, 2]\n'


def totals(folder, game="take-it-easy", **players):
    return {f"{folder}/{p}.txt": f"game: {game}\nruling: total {n}\n" for p, n in players.items()}


TWO = totals("Round 1", Anna=10, Ben=20) | totals("Round 2", Anna=30, Ben=25)


@pytest.mark.parametrize(
    ("rounds", "open_"),
    [
        ("2", None),
        ('["1", 2]', None),
        ("3", "Round 3: this round has not been played yet"),
        ('["Round 1", "Round 2", "Final"]', "Final: this round has not been played yet"),
        ("1", "Round 2: `rounds` in scorecam.toml does not plan this round"),
        ('["Round 2", "Final"]', "Round 1: `rounds` in scorecam.toml does not plan"),
    ],
)
def test_standings_wait_for_the_planned_rounds(batch, rounds, open_):
    run = batch({**TWO, TOML: f"rounds = {rounds}"})
    assert run.standings("status") == ["provisional" if open_ else "final"] * 2
    assert (open_ or "Nothing needs a person") in run.out


@pytest.mark.parametrize("rounds", ["-1", "2.5", '["a", "A"]', "true", '[""]', "1000"])
def test_a_plan_that_is_none_is_refused(batch, rounds):
    run = batch({**TWO, TOML: f"rounds = {rounds}"})
    assert (run.status, "rounds takes" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("order", "winner"), [('"Heat", "Duel"', "Ben"), ('"Duel", "Heat"', "Anna")]
)
def test_names_have_no_order_until_one_is_given(batch, order, winner):
    files = totals("Heat", Anna=60, Ben=50) | totals("Duel", Anna=50, Ben=60)
    assert batch(files).status == 0
    run = batch({TOML: 'tiebreaks = ["last-round"]'})
    assert (run.status, "the order of the rounds matters" in run.out) == (3, True)
    run = batch({TOML: f'tiebreaks = ["last-round"]\nrounds = [{order}]'})
    assert run.standings("player status")[0] == f"{winner} final"


def test_no_order_is_asked_for_where_no_tie_needs_it(batch):
    files = totals("Heat", Anna=60, Ben=50) | totals("Duel", Anna=55, Ben=60)
    assert batch({**files, TOML: 'tiebreaks = ["last-round"]'}).status == 0
    assert batch({TOML: 'late = [{player = "Ben", round = "Duel"}]'}).status == 3


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ('byes = [{player = "Anna", round = 3}]', "is for Round 3, which has not begun"),
        ('withdrawn = [{player = "Anna", round = 7}]', "is for round 7, which has not begun"),
        ('byes = [{player = "Anna", round = "Final"}]', "there is no round 'Final'"),
        ('withdrawn = [{player = "Ben", round = 2}]', "Ben has a score in Round 2, but had"),
        ('late = [{player = "Ben", round = "r2"}]', "Ben has a score in Round 1, but had"),
        ('late = [{player = "Dee", round = 2}]', "Dee is missing from this round"),
        ('withdrawn = [{player = "Dee", round = 2}]', "there is no player Dee"),
        (
            'players = "Dee"\nwithdrawn = [{player = "Dee", round = 1}]\n'
            'byes = [{player = "Dee", round = 2, points = 5}]',
            "contradicts another decision about Dee",
        ),
    ],
)
def test_a_decision_that_fits_nothing_is_open(batch, decision, cause):
    run = batch({**TWO, TOML: decision})
    assert (run.status, set(run.standings("status"))) == (3, {"provisional"})
    assert cause in run.out


def test_a_bye_finds_its_round_and_is_worth_the_exact_mean(batch):
    files = totals("Round 1", Anna=100, Ben=1) | totals("Round 2", Anna=101, Ben=1)
    run = batch(
        {**files, **totals("Round 3", Ben=299), TOML: 'byes = [{player = "Anna", round = 3}]'}
    )
    assert run.standings() == ["1 Anna 301.5 final", "2 Ben 301 final"]


def test_a_bye_without_a_mean_needs_its_points(batch):
    files = totals("1", Anna=9, Ben=8) | totals("2", "iota", Ben=4, Cem=6)
    bye = 'over = true\nbyes = [{player = "Anna", round = 2%s}]'
    assert "say what the bye in round 2 is worth" in batch({**files, TOML: bye % ""}).out
    run = batch({TOML: bye % ", points = 5"})
    assert run.standings("game player total status")[2:] == [
        *("iota Cem 6 final", "iota Anna 5 final", "iota Ben 4 final")
    ]


@pytest.mark.parametrize(
    ("alone", "cause"),
    [("1/b", "nobody wins a table alone"), ("1", "at none of the round's tables")],
)
def test_nobody_wins_a_table_alone(batch, alone, cause):
    assert batch(totals("1/a", Anna=9, Ben=8) | totals(alone, Cem=1)).status == 0
    run = batch({TOML: PLACES})
    assert (run.status, cause in run.out) == (3, True)


def deals(count, players="ABC"):
    return {f"{n}/{p}.txt": f"blue: {n % 3}\n" for n in range(1, count + 1) for p in players}


@pytest.mark.parametrize(
    ("files", "status"),
    [
        (deals(2), 3),
        (deals(3), 0),
        (deals(3, "ABCD"), 3),
        (deals(4), 3),
        (deals(2) | {TOML: "rounds = 2"}, 0),
        (deals(2) | {"2/" + TOML: "over = true"}, 0),
        (deals(2) | {"1/" + TOML: "over = true"}, 3),
    ],
)
def test_in_13_each_player_deals_once(batch, files, status):
    run = batch(files)
    assert (run.status, "still to come" in run.out) == (status, bool(status))


def test_hands_beside_a_table_folder_are_no_table_of_their_own(batch):
    hands = {f"1/{seat}.txt": "blue: 1\n" for seat in ("1/A", "1/B", "1/C", "D", "E", "F")}
    run = batch(hands | {TOML: "over = true"})
    assert (run.status, "at none of the round's tables" in run.row("1/D.txt")["reason"]) == (
        3,
        True,
    )


def test_the_best_ray_needs_a_table_for_each_board(batch, boards):
    files = {"1/1/A.txt": boards[176], "1/1/B.txt": boards[146], "1/C.txt": boards[151]}
    assert "round's tables" not in batch(files).row("1/C.txt")["reason"]
    run = batch({TOML: 'rules = ["best-sun-ray"]'})
    assert (run.status, "round's tables" in run.row("1/C.txt")["reason"]) == (3, True)


def test_the_childrens_game_has_its_winner(batch):
    turns = {"00.txt": "Rt2", "01-anna.txt": "Rt2 Bp2", "02-ben.txt": "Rt2 Bp2 Gc2\nruling: accept"}
    run = batch({**turns, TOML: 'rules = ["scoring=off"]\nlast = true'})
    assert run.standings() == ["1 ben 1 final", "2 anna 0 final"]


def test_a_mistyped_name_on_a_turn_makes_no_player(batch):
    turns = {
        "00.txt": "Rt2",
        "01-anna.txt": "Rt2 Bp2",
        "02-ben.txt": "pass",
        "03-ana.txt": "Rt2 Bp2 Gc2",
    }
    run = batch({**turns, TOML: 'players = "Anna, Ben"\nover = true'})
    assert (run.status, "ana is not among this table's players" in run.out) == (3, True)


def test_the_starters_file_name_makes_no_player(batch):
    turns = {"00-start.txt": "Rt2", "01-anna.txt": "Rt2 Bp2", "02-ben.txt": "Rt2 Bp2 Gc2"}
    run = batch({**turns, TOML: "over = true"})
    assert run.standings("player status") == ["ben final", "anna final"]


def test_two_games_of_iota_in_one_folder_are_not_one(batch):
    tables = ["Rt2", "Rt2 Bp2", "Rt2 Bp2 Gc2", "Yc1", "Yc1 Yc2", "Yc1 Yc2 Yc3"]
    files = {f"IMG_00{n}.txt": table for n, table in enumerate(tables)}
    run = batch({**files, TOML: 'players = "Anna, Ben"\nover = true'})
    assert (run.status, "new game" in run.out) == (3, True)


def test_an_event_within_an_event_is_not_merged(batch):
    run = batch(totals("May/Round 1", Anna=1, Ben=2) | totals("May/Round 2", Cem=1, Dee=2))
    assert (run.status, "an event of its own" in run.out) == (3, True)
    Path("in/May/.scorecam/undo").mkdir(parents=True)
    assert "May is a game night of its own" in batch().err


FAULTS = {
    "withdrawal-in-no-round": "Ben is missing from this round",
    "bye-in-no-round": ["1 Anna 200 final", "2 Ben 160 final", "3 Cem 140 final"],
    "final-before-semifinal": "the order of the rounds matters",
    "table-of-one": "at none of the round's tables",
    "five-in-pairs": "nobody wins a table alone",
    "score-after-withdrawal": "had withdrawn",
    "bye-without-a-mean": "say what the bye in round 3 is worth",
    "bye-of-a-half": ["1 Ben 302 final", "2 Anna 301.5 final"],
    "children-without-a-winner": "the game cannot be over with 11 of 66 pieces",
    "one-deal-of-three": "2 deals of 3 are still to come",
    "only-a-pad": ["1 Ben 214 final", "2 Anna 40 final"],
}


@pytest.mark.parametrize(("name", "wanted"), FAULTS.items())
def test_the_shared_faults_are_right_or_open_with_their_cause(batch, shared, name, wanted):
    folder = shared / "faults/events" / name
    run = batch({p.relative_to(folder): p for p in folder.rglob("*") if p.is_file()})
    if isinstance(wanted, list):
        assert run.standings() == wanted
    else:
        assert (set(run.standings("status")), wanted in run.out) == ({"provisional"}, True)
