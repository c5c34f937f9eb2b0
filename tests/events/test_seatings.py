"""How players are seated, and that `batch` scores by the seating that it gave out."""

import itertools
import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorecam.events.model import Name
from scorecam.events.night import Night
from scorecam.events.plan import seating
from scorecam.events.plan.seating import TableLimits
from scorecam.events.workers import Pool

SETTINGS = """players = "A, B, C, D, E, F"
ranking = "placement"
points = [3, 1]
seating = "standings"
table_size = 2
"""
FIRST = {"A": 60, "B": 50, "C": 40, "D": 30, "E": 20, "F": 10}


def totals(folder, players):
    return {
        f"{folder}/{p}.txt": f"game: take-it-easy\nruling: total {n}" for p, n in players.items()
    }


def tables(run):
    found = defaultdict(str)
    for row in run.rows("seating.csv"):
        found[row["table"]] += row["player"]
    return " ".join(found.values())


def points(run):
    return "".join(row.split()[1] for row in sorted(run.standings("player total")))


@pytest.fixture
def seated(batch):
    run = batch({"scorecam.toml": SETTINGS})
    assert (run.status, tables(run)) == (3, "AB CD EF")
    return batch


def test_a_seating_that_is_saved_late_is_not_the_next_rounds(seated):
    left_open = Path("out/seating.csv").read_text("utf-8-sig")
    assert tables(seated(totals(1, FIRST))) == "AC EB DF"
    Path("out/seating.csv").write_text(left_open.replace("B,1", "B,3").replace("F,3", "F,1"))
    run = seated({})
    assert "the seating for round 1 counts as you have edited it" in run.out + run.err
    assert (points(run), tables(run)) == ("333111", "AC EB DF")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("A,1,5\nB,1,5", "has not been published"), ("A,1,1\nB,1,2", "only one round")],
)
def test_a_seating_for_another_round_is_refused(seated, rows, cause):
    Path("out/seating.csv").write_text(f"player,table,round\n{rows}")
    run = seated({})
    assert (run.status, cause in run.err) == (2, True)


def test_each_round_is_scored_by_its_seating_and_the_next_has_no_rematch(seated):
    run = seated(totals(1, FIRST))
    assert (run.status, points(run), tables(run)) == (0, "313131", "AC EB DF")
    run = seated(totals(2, {"A": 1, "C": 2}))
    assert (run.status, tables(run)) == (3, "AC EB DF")
    run = seated(totals(2, {"B": 1, "D": 2, "E": 3, "F": 4}))
    assert (run.status, points(run)) == (0, "426264")
    assert not {*map(frozenset, tables(run).split())} & {*map(frozenset, ["AB", "CD", "EF", "AC"])}


def test_a_seating_stays_when_an_earlier_round_is_corrected(seated):
    seated(totals(1, FIRST))
    assert tables(seated(totals(1, {"F": 99}))) == "AC EB DF"


def test_other_results_and_the_page_know_the_seating(seated):
    assert points(seated(totals(1, FIRST), out="other")) == "313131"
    (table,) = Night(Path("in"), pool=Pool()).outcome().standings
    assert ([place.total for place in table.places], table.final) == ([3, 3, 3, 1, 1, 1], True)


def test_an_open_page_notices_that_the_seating_was_edited(seated):
    for path, text in totals(1, FIRST).items():
        Path("in", path).parent.mkdir(exist_ok=True)
        Path("in", path).write_text(text)
    night = Night(Path("in"), pool=Pool())

    def winners():
        return sorted(p.player for p in night.outcome().standings[0].places if p.total == 3)

    assert winners() == winners() == ["A", "C", "E"]
    Path("out/seating.csv").write_text("player,table\nA,1\nF,1\nB,2\nC,2\nD,3\nE,3\n")
    assert winners() == ["A", "B", "D"]
    assert points(seated()) == "331311"


def test_the_seating_travels_with_its_results(seated, home):
    shutil.rmtree(home)
    assert points(seated(totals(1, FIRST))) == "313131"


@pytest.mark.parametrize("out", ["out", "other"])
def test_an_edited_seating_counts_and_is_kept(seated, out):
    typed = "Player;Table\r\na;1\r\nf;1\r\nB;2\r\nC;2\r\nD;3.0\r\nE;3\r\n"
    Path("out/seating.csv").write_text(typed, "cp1252", newline="")
    run = seated(totals(1, FIRST), out=out)
    assert points(run) == points(seated()) == "331311"
    assert Path("out/seating-edited.csv").read_bytes().decode() == typed


def swap_b_and_f():
    typed = Path("out/seating.csv").read_text("utf-8-sig")
    Path("out/seating.csv").write_text(typed.replace("B,1", "B,3").replace("F,3", "F,1"))


def test_a_seating_outlasts_a_wrong_file_and_a_folder_that_is_moved_away(seated):
    swap_b_and_f()
    assert "round 1 counts as you have edited it" in seated(totals(1, {"A": 1})).err
    Path("in/1/A.txt").unlink()
    assert tables(seated()) == "AF CD BE"
    assert points(seated(totals(1, FIRST))) == "333111"
    Path("in/1").rename("away")
    seated()
    Path("away").rename("in/1")
    assert points(seated()) == "333111"


def test_a_seating_outlasts_another_folders_run_into_its_results(seated, command):
    swap_b_and_f()
    seated(totals(1, FIRST))
    Path("other").mkdir()
    shutil.copy("in/scorecam.toml", "other")
    command("batch", "other", "--out", "out")
    run = seated()
    assert (points(run), "edited" in run.err) == ("333111", False)


def test_a_seating_outlasts_the_correction_of_the_only_pad(seated):
    settings = {"scorecam.toml": SETTINGS + 'game = "iota"'}
    seated(settings | {"1/pad.csv": "A,B,C,D,E,F\n60,50,40,30,20,10\n"})
    run = seated({"1/pad.csv": "A,B,C,D,E,F\n60,50,40,30,20,90\n"})
    assert (run.status, points(run)) == (0, "313113")


def test_a_mistyped_name_leaves_nothing_behind(seated):
    seated(totals("1/1", {"A": 2, "Bb": 1}))
    Path("in/1/1/Bb.txt").rename("in/1/1/B.txt")
    assert "Bb" not in seated().out


def test_whoever_is_left_out_of_an_edited_seating_stays_out(seated):
    Path("out/seating.csv").write_text("player,table\nA,1\nBb,1\nC,2\nD,2\n")
    run = seated()
    assert tables(run) == "ABb CD BEF"
    assert (
        "without a table in round 1: B, E and F" in run.err,
        "not players yet: Bb" in run.err,
    ) == (True, True)


def test_a_player_who_is_left_alone_joins_a_table_that_has_not_finished(seated):
    seated(totals(1, {"A": 2, "B": 1, "C": 2}))
    run = seated({"scorecam.toml": SETTINGS + 'withdrawn = [{player = "F", round = 1}]'})
    assert (tables(run), "alone" in run.out) == ("AB CDE", False)


@pytest.mark.parametrize(
    ("settings", "pads", "status"),
    [
        ("", ["A,B\n9,5", "C,D\n4,3", "E,F\n2,1"], 0),
        ("", ["A,C\n9,5", "B,D\n4,3", "E,F\n2,1"], 3),
        ("none", ["A,B,C\n9,5,3", "D,E,F\n4,3,8"], 3),
    ],
)
def test_a_pad_is_of_whole_tables(seated, settings, pads, status):
    own = SETTINGS.replace("standings", settings or "standings") + 'game = "Ours"\nwins = "highest"'
    seated({"scorecam.toml": own})
    run = seated({f"1/sheet {n}.csv": pad for n, pad in enumerate(pads)})
    assert (run.status, "do not each hold the players of one table" in run.out) == (
        status,
        bool(status),
    )


def test_the_tables_of_13_stay_until_the_largest_has_had_its_deals(batch):
    run = batch({"scorecam.toml": 'game = "13"\nplayers = "A,B,C,D,E,F,G"\nseating = "mixed"'})
    first = tables(run)
    for deal in range(1, 5):
        assert (run.status, tables(run)) == (3, first)
        run = batch({f"{deal}/{player}.txt": f"ruling: total {deal}" for player in "ABCDEFG"})
    assert (run.status, tables(run) != first) == (0, True)


def test_a_hall_without_a_seating_is_no_single_table(batch):
    run = batch({"scorecam.toml": SETTINGS, **totals(1, FIRST)})
    assert (run.status, "who of its 6 players sat at which table" in run.out) == (3, True)
    rows = (f"{row['player']},{n // 3 + 1}\n" for n, row in enumerate(run.rows("seating.csv")))
    Path("out/seating.csv").write_text("player,table\n" + "".join(rows))
    run = batch()
    assert (run.status, points(run)) == (0, "310310")


@pytest.mark.parametrize(
    ("decision", "wanted"),
    [
        ('withdrawn = [{player = "B", round = 1}]', "CDA EF"),
        ('byes = [{player = "C", round = 1, points = 2}]', "ABD EF"),
        ('late = [{player = "G", round = 1}]', "ABG CD EF"),
    ],
)
def test_a_decision_changes_the_seating_as_little_as_it_can(seated, decision, wanted):
    run = seated({"scorecam.toml": SETTINGS + decision})
    assert (tables(run), tables(seated())) == (wanted, wanted)


def test_a_late_board_gets_no_seat_after_the_fact(seated):
    run = seated(totals(1, FIRST | {"G": 99}))
    assert (run.status, run.row("1/G.txt")["status"], tables(run)) == (3, "check", "AB CD EF G")


def test_table_folders_may_rename_the_tables_but_not_contradict_them(seated):
    files = totals("1/door", {"A": 2, "B": 1}) | totals("1/bar", {"C": 2, "D": 1})
    assert seated(files | totals("1/x", {"E": 2, "F": 1})).status == 0
    Path("in/1/door/B.txt").rename("in/1/bar/B.txt")
    run = seated()
    assert (run.status, "the seating has B at table" in run.out) == (3, True)


def test_next_weeks_evening_in_the_same_folder_has_no_seating_yet(seated):
    seated(totals(1, FIRST))
    run = seated(totals(1, {player: total + 1 for player, total in FIRST.items()}), out="week2")
    assert (run.status, "sat at which table" in run.out) == (3, True)


def test_no_seating_follows_the_last_planned_round(seated):
    run = seated({"scorecam.toml": SETTINGS + "rounds = 1", **totals(1, FIRST)})
    assert (run.status, tables(run)) == (0, "AB CD EF")


def test_rounds_whose_settings_were_made_beforehand_are_seated_in_turn(batch):
    games = {f"{n}/scorecam.toml": 'game = "take-it-easy"' for n in (1, 2, 3)}
    assert "seating for round 1" in batch({"scorecam.toml": SETTINGS, **games}).err
    run = batch(totals(1, FIRST))
    assert (points(run), tables(run), "seating for round 2" in run.err) == (
        "313131",
        "AC EB DF",
        True,
    )


def players(count):
    return [Name(f"p{n}") for n in range(count)]


@pytest.mark.parametrize(
    ("count", "size", "rounds"), [(4, 2, 3), (9, 2, 3), (24, 4, 3), (100, 4, 6)]
)
def test_seating_by_the_standings_has_no_rematch_where_none_is_needed(count, size, rounds):
    played, sizes = [], seating.sizes(count, size, TableLimits.of(None))
    for _ in range(rounds):
        played += seating.by_standings(players(count), sizes, seating.meetings(played))
    met = Counter(frozenset(pair) for table in played for pair in itertools.combinations(table, 2))
    assert max(met.values()) == 1


def test_a_rematch_that_cannot_be_avoided_still_seats_everyone():
    first = seating.in_rows(players(8), [4, 4])
    second = seating.by_standings(players(8), [4, 4], seating.meetings(first))
    assert [len({*table} & {*first[0]}) for table in second] == [2, 2]


@given(
    st.lists(st.integers(0, 4), min_size=1, max_size=5),
    st.integers(0, 3),
    st.sampled_from([TableLimits(2, 4), TableLimits(3, 6), TableLimits.of(None)]),
)
def test_an_adjusted_seating_loses_nobody_and_leaves_nobody_alone(sizes, joining, limits):
    everyone = players(sum(sizes) + joining)
    before = {Name(str(n)): own for n, own in enumerate(seating.in_rows(everyone, sizes))}
    after = seating.adjusted(before, everyone[sum(sizes) :], limits).values()
    if len(everyone) >= limits.fewest:
        assert Counter(p for table in after for p in table) == Counter(everyone)
        assert all(limits.fewest <= len(table) <= limits.most for table in after)
