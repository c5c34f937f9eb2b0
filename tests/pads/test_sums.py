"""Which numbers are sums, whether they hold, and what they may settle."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam
from tests.pads.sheets import codes, pad


def columns(result):
    return [(column.total, column.written, column.holds) for column in result.columns]


@pytest.mark.parametrize(
    ("text", "totals", "roles"),
    [
        ("12,7 / 30,22 / 5,9", [47, 38], "score score score"),
        ("12,7 / 30,22 / 42,29", [42, 29], "score score total"),
        ("-,5 / -6,x / 4, / -2,5", [-2, 5], "score score score total"),
        ("12,7 / 30,22 / 42,29 / 5,6 / 47,35", [47, 35], "score score running score total"),
        ("12,7 / 30,22 / 45,39 / 61,50", [61, 50], "running running running total"),
        (
            "12,7 / 30,22 / 42,29 / 5,6 / 11,2 / 16,8 / 58,37",
            [58, 37],
            "score score subtotal score score subtotal total",
        ),
        (
            "2 / 8 / 12 / 22 / 35 / 57 / 19 / 25 / 44 / 57 / 101",
            [101],
            "score score score subtotal score subtotal score score subtotal subtotal total",
        ),
        ("1,15,6 / 2,7,18 / 3,9,9 / ,31,33", [31, 33], "score score score total"),
        ("5,6 / 7,8 / 9,14 / 21,", [21, 14], "score score score total"),
        (
            "12,12,7,7 / 30,42,22,29 / 5,47,6,35",
            [47, 35],
            "score running score running score total",
        ),
        ("3,4,5,4,6,22 / 6,1,1,5,4,17", [22, 17], "score score score score score total"),
    ],
)
def test_each_way_of_keeping_score_is_understood(text, totals, roles):
    result = pad(text)
    assert (result.status, [column.total for column in result.columns]) == ("ok", totals)
    assert " ".join(cell.role for cell in result.cells if cell.column == 0) == roles


@pytest.mark.parametrize(
    ("written", "slip"),
    [
        (62, "a carry was forgotten"),
        (27, "two digits were swapped"),
        (41, "A2 was left out"),
        (90, "A1 was counted twice"),
        (84, "the minus in A3 was overlooked"),
        (73, "the units were miscounted"),
    ],
)
def test_a_wrong_sum_is_reported_with_its_cell_and_slip(written, slip):
    result = pad(f"18,7 / 31,14 / -6,9 / 29,11 / {written},41")
    assert (result.status, codes(result)) == ("check", [("wrong-sum", "A5")])
    assert result.problems[0].message.endswith(f"should be 72; perhaps {slip}")
    assert columns(result) == [(72, written, False), (41, 41, True)]


def test_a_slip_that_is_carried_on_is_reported_where_it_was_made():
    result = pad("12,7 / 30,22 / 42,29 / 5,6 / 57,35 / 8,8 / 65,43")
    assert codes(result) == [("wrong-sum", "A5")]
    assert columns(result)[0] == (55, 65, False)


scores = st.integers(1, 5).flatmap(
    lambda n: st.lists(st.lists(st.integers(0, 60), min_size=n, max_size=n), min_size=4, max_size=9)
)


@given(scores, st.sampled_from([-100, -10, -2, -1, 1, 2, 10]), st.integers(0, 4))
def test_a_pad_with_a_wrong_sum_is_never_ok_with_a_wrong_total(rows, gap, player):
    totals = [sum(column) for column in zip(*rows, strict=True)]
    written = list(totals)
    written[player % len(totals)] += gap
    lines = [",".join(map(str, row)) for row in rows]
    assert pad(" / ".join([*lines, "", ",".join(map(str, written))])).status == "check"


@given(scores)
def test_the_csv_reads_back_as_it_was_printed(rows):
    first = pad(" / ".join(",".join(map(str, row)) for row in rows))
    assert scorecam.pad(first.to_csv()) == first


def test_a_sum_settles_a_doubt():
    result = pad("12|17,7 / 30,22 / 47,29")
    assert (result.status, result.to_csv()) == ("ok", "17,7\n30,22\n47,29\n")


def test_a_doubt_names_its_alternatives_and_their_totals():
    result = pad("12|17,7 / 30,22? / 5,9")
    first, second = result.doubts
    assert (first.cell, first.read) == ("A1", "12")
    assert [(other.piece, other.total) for other in first.alternatives] == [("17", 52)]
    assert (second.cell, second.alternatives) == ("B2", ())
    assert (result.status, result.to_csv()) == ("check", "12|17,7\n30,22?\n5,9\n")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("12|17,7 / 35|30,22 / 47,29", "12|17,7\n35|30,22\n47,29\n"),
        ("12,7 / -|0,22 / 30,5 / 42,34", "12,7\n-|0,22\n30,5\n42,34\n"),
        ("12,7 / 30,22 / ?,29", "12,7\n30,22\n?,29\n"),
    ],
)
def test_a_doubt_that_cannot_change_a_total_is_shown_but_not_asked(text, cells):
    result = pad(text, sums="last")
    assert (result.status, result.doubts, result.to_csv()) == ("ok", (), cells)


def test_a_sum_does_not_fill_in_a_number_that_nobody_has_read():
    result = pad("?,7 / 30,22 / 42,29")
    assert (result.status, columns(result)[0]) == ("check", (None, 42, None))


@pytest.mark.parametrize(("sums", "total"), [("last", 13), ("none", 27), ("running", 14)])
def test_where_the_numbers_leave_it_open_a_person_says_what_the_sums_are(sums, total):
    assert "unclear-sums" in [problem.code for problem in pad("10 / 3 / 14").problems]
    said = pad("10 / 3 / 14", sums=sums)
    assert said.columns[0].total == total
    assert "unclear-sums" not in [problem.code for problem in said.problems]


def test_a_game_says_who_wins_and_what_is_possible():
    text = "12,7 / 30,22 / 5,9"
    assert [column.rank for column in pad(text).columns] == [None, None]
    assert [column.rank for column in pad(text, wins="highest").columns] == [1, 2]
    assert [column.rank for column in pad(text, wins="lowest").columns] == [2, 1]
    assert [column.rank for column in pad(text, game="13").columns] == [2, 1]
    assert codes(pad("12,7 / 70,22 / 5,9", game="13")) == [("impossible-score", "A2")]
    assert pad("12,7 / 70|10,22 / 5,9", game="13").cells[2].value == 10


def test_the_names_tell_which_way_round_the_players_are():
    text = "12,7,9 / 3,22,15"
    assert [column.total for column in pad(text).columns] == [15, 29, 24]
    across = pad(text, players=["anna", "ben"])
    assert [(c.name, c.total) for c in across.columns] == [("anna", 28), ("ben", 40)]
    with pytest.raises(scorecam.UsageError, match="shows 3 players, and the names are for 4"):
        pad(text, players=list("abcd"))


def test_a_correction_changes_adds_or_empties_a_cell():
    result = pad("12,7 / 30, / 9,1 / 47,29", fixes=["a1=17", "B2=21", "A3="])
    assert (result.status, result.to_csv()) == ("ok", "17,7\n30,21\n,1\n47,29\n")
    assert [cell.cell for cell in result.cells if cell.corrected] == ["A1", "B2"]


@pytest.mark.parametrize(
    ("fix", "cause"), [("Z9=1", "A1 to B2"), ("A1", "CELL=NUMBER"), ("A1=1O", "not a number")]
)
def test_a_correction_that_does_not_fit_is_a_wrong_call(fix, cause):
    with pytest.raises(scorecam.UsageError, match=cause):
        pad("12,7 / 30,22", fixes=[fix])
