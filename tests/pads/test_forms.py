"""The shipped forms: their totals, their rules, and how they are recognised."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam
from scorecam.pads import plays
from scorecam.pads.cells import GridPlace
from scorecam.pads.grid import Number, PadGrid
from scorecam.pads.request import PadRequest
from tests.pads.sheets import answered, codes, down, pad, totals

UPPER, LOWER = "3 8 9 12 15 18", "22 - 25 30 40 50 19"
SUMMED = f"{UPPER} 65 35 100 {LOWER} 186 100 286"
WITHOUT_BONUS = "2 4 9 8 10 18 51 _ 51 17 26 - 30 - - 24 97 51 148"
YATZY = "2 6 9 16 15 18 12 18 15 - 15 - 24 22 50"
FRONT, BACK = "5,4,3,6,5,4,4,5,5", "4,4,6,3,5,7,4,5,4"


@pytest.mark.parametrize(
    ("text", "game", "wanted"),
    [
        (down(SUMMED, WITHOUT_BONUS), "kniffel", [286, 148]),
        (down(f"{UPPER} {LOWER}"), "kniffel", [286]),
        (down(f"{UPPER} 35 {LOWER} 286"), "kniffel", [286]),
        (down(f"{UPPER} 65 35 100 22 - 25 30 40 19 50 100 100 286 386"), "yahtzee", [386]),
        (down(YATZY, "1 4 9 12 10 18 10 - 12 20 - 20 - 17 -"), "yatzy", [272, 133]),
        (f"{FRONT},41,{BACK},42,83 / {BACK},42,{BACK},42,84", "golf", [83, 84]),
        ("Hole,Par,Ada,Bo / 1,4,5,6 / 2,3,4,4 / 3,5,6,7", "golf", [15, 17]),
        ("30,1,20,0,-10,1 / 20,1,50,1,10,0 / 60,2,70,0,-10,0", "wizard", [60, 70, -10]),
        ("18,,,18 / ,,48,48 / -42,,,30 / ,,71,23 / ,27,,27", "skat", [-42, 27, 71]),
    ],
)
def test_a_form_is_recognised_and_scored(text, game, wanted):
    result = pad(text)
    assert (result.game, result.recognised, result.status) == (game, True, "ok")
    assert totals(result) == totals(pad(text, game=game)) == wanted
    best = (min if game == "golf" else max)(wanted)
    assert [column.total for column in result.columns if column.rank == 1] == [best]


@pytest.mark.parametrize(
    ("text", "game", "wanted", "ranks"),
    [
        (down("-2 4 7 21 3 0 16 49", "9 2 10 8 0 12 4 45"), "7 Wonders", [49, 45], [1, 2]),
        (down("4 -2 7 21 _ 16 3", "2 9 10 8 1 4 _"), "7-wonders", [49, 34], [1, 2]),
        ("14,3 / -2,31 / 25,9", "skyjo", [37, 43], [1, 2]),
        ("14,3 / 32,34 / 57,43 / 88,71 / 104,90", "skyjo", [104, 90], [2, 1]),
        ("20,15,8 / 45,13,20 / 58,30,31 / 70,40,29 / 102,60,45", "skyjo", [102, 60, 45], [3, 2, 1]),
        ("Wert,Ada,Bo / 18,18, / 24,,24 / 20,-22, / 48,,72", "skat", [-22, 72], [2, 1]),
    ],
)
def test_a_form_that_is_named_gives_its_rules(text, game, wanted, ranks):
    result = pad(text, game=game)
    assert (result.status, result.recognised, totals(result)) == ("ok", False, wanted)
    assert [column.rank for column in result.columns] == ranks


def test_without_bids_or_stakes_a_person_says_whether_these_are_running_totals():
    text = "Ada,Bo,Cy / 18,, / ,24, / ,,-40 / 48,, / ,23, / ,,30"
    assert pad(text, game="skat").status == "check"
    result = pad(text, game="skat", fixes=["count=C"])
    assert totals(answered([text], result, "They are scores", game="skat")) == [66, 47, -10]


def test_the_breakdown_has_the_forms_rows_and_a_bonus_that_nobody_wrote():
    (column,) = pad(down(YATZY)).columns
    items = [(item.label, item.points, item.cell) for item in column.items]
    assert items[5:8] == [("Sixes", 18, "A6"), ("Bonus", 50, None), ("One pair", 12, "A7")]
    assert sum(item.points for item in column.items) == column.total == 272


@pytest.mark.parametrize(
    ("text", "fix", "problem", "words", "total"),
    [
        (f"{UPPER} {LOWER}", "A9=26", "impossible-score", "Full house in A9 cannot be 26", 287),
        (f"{UPPER} {LOWER}", "A3=10", "impossible-score", "Threes in A3 cannot be 10", 287),
        (f"{UPPER} 35 {LOWER}", "A6=12", "wrong-bonus", "the scores make 59", 245),
        (f"{UPPER} 35 {LOWER}", "A7=0", "wrong-bonus", "is 0, but should be 35", 286),
        (SUMMED, "A19=296", "wrong-sum", "Grand total in A19 is 296", 286),
        (SUMMED, "A19=336", "wrong-sum", "50 for Further Kniffels", 286),
    ],
)
def test_what_is_impossible_or_unearned_is_named(text, fix, problem, words, total):
    result = pad(down(text), fixes=[fix], game="kniffel")
    assert [one.code for one in result.problems] == [problem]
    assert (words in result.problems[0].message, totals(result)) == (True, [total])


def test_a_slip_that_is_built_on_is_reported_once():
    result = pad(down(f"{UPPER} 65 35 100 {LOWER} 196 100 296"))
    assert (codes(result), totals(result)) == ([("wrong-sum", "A17")], [286])


def test_the_rules_settle_a_doubt():
    result = pad(down("3 8 9 17|12 15 18 22 - 26|25 30 40 90|50 19"))
    assert (result.status, totals(result)) == ("ok", [286])


def scored(text, **readings):
    numbers = {GridPlace(n, 0): Number.typed(cell) for n, cell in enumerate(text.split())}
    numbers |= {GridPlace.named(cell): Number(own) for cell, own in readings.items()}
    return plays.scored([plays.PadSheet("", PadGrid(numbers))], PadRequest())


def test_a_sum_does_not_turn_a_box_into_what_it_cannot_hold():
    result = scored(f"{UPPER} 65 35 100 {LOWER} 226 100 326", A15={"50": 0.8, "90": 0.2})
    assert (totals(result), codes(result)) == ([286], [("wrong-sum", "A17")])


@pytest.mark.parametrize(("chance", "total"), [(0.996, 99), (0.975, 139)])
def test_a_sum_changes_no_clear_digit_and_no_legible_one_unasked(chance, total):
    result = scored("31 20 17 31 139", A2={"20": chance, "60": 1 - chance})
    assert (result.status, totals(result)) == ("check", [total])
    assert "A2" in [doubt.cell for doubt in result.doubts]


def test_a_sum_does_not_drop_a_number_unasked():
    result = scored("31 20 17 31 79", A2={"": 0.8, "20": 0.2})
    assert (result.status, [doubt.cell for doubt in result.doubts]) == ("check", ["A2"])


def test_a_hidden_place_is_asked_about_among_running_totals_too():
    numbers = {GridPlace(n, 0): Number.typed(text) for n, text in enumerate(["9", "20", "35"])}
    numbers[GridPlace(1, 0)] = Number({"20": 0.5, "?": 0.5}, hidden=True)
    result = plays.scored([plays.PadSheet("", PadGrid(numbers))], PadRequest(sums="running"))
    assert codes(result) == [("hidden-place", "A2")]


def test_an_empty_box_is_asked_about_unless_a_sum_shows_that_it_is_zero():
    unsummed = down(f"{UPPER} {LOWER}", f"{UPPER} {LOWER.replace('25', '_')}")
    result = pad(unsummed)
    assert codes(result) == [("empty-box", "B9")]
    assert answered([unsummed], result, "counts 0").status == "ok"
    assert pad(down(SUMMED, WITHOUT_BONUS.replace("-", "_"))).status == "ok"


def test_a_row_that_nobody_has_filled_in_is_asked_about():
    text = down(f"{UPPER} 22 - 25 30 40 50")
    result = pad(text)
    assert "Chance" in result.problems[0].message
    assert answered([text], result, "That is right").status == "ok"


def test_a_stroke_through_a_hole_leaves_no_total():
    result = pad(f"{FRONT} / {BACK.replace('7', '-')}", game="golf")
    assert (totals(result), codes(result)) == ([41, None], [("empty-box", "F2")])
    assert result.columns[1].rank is None


def test_a_first_row_that_could_be_the_par_is_asked_about():
    text = f"4,4,3,5,4,4,3,5,4 / {FRONT} / {BACK}"
    result = pad(text, game="golf")
    assert [problem.code for problem in result.problems] == ["nameless-column"]
    assert totals(answered([text], result, "Leave it out", game="golf")) == [41, 42]


def test_where_golf_would_change_the_winner_that_is_the_question():
    text = down(FRONT.replace(",", " "), BACK.replace(",", " "))
    result = pad(text)
    assert (codes(result), [c.rank for c in result.columns]) == ([("unclear-form",)], [None] * 2)
    golf, other = (answered([text], result, label) for label in ("Golf", "Another"))
    assert (golf.status, golf.wins, other.status, other.wins) == ("ok", "lowest", "ok", None)
    assert pad(text, wins="lowest").status == "ok"


@pytest.mark.parametrize(
    ("text", "game", "cells"),
    [
        ("30,1,20,0 / 20,1,60,1 / 60,2,80,0", "wizard", ("C2", "D2")),
        ("18,,,18 / ,,48,48 / -12,,,30 / ,27,,27", "skat", ("A3", "D3")),
    ],
)
def test_a_running_total_must_fit_its_bid_or_stake(text, game, cells):
    assert codes(pad(text, game=game)) == [("impossible-score", *cells)]


plain_pads = st.integers(2, 5).flatmap(
    lambda n: st.lists(
        st.lists(st.integers(7, 60), min_size=n, max_size=n), min_size=3, max_size=20
    )
)


@given(plain_pads)
def test_a_plain_pad_names_no_winner(rows):
    result = pad(" / ".join(",".join(map(str, row)) for row in rows))
    assert result.status == "check" or {column.rank for column in result.columns} == {None}


def test_each_player_may_have_a_sheet():
    texts = down(SUMMED), down(WITHOUT_BONUS)
    result = pad(*texts, players=["Ada", "Bo"], fixes=["2:A18=158"])
    assert [(c.name, c.total, c.rank, c.sheet) for c in result.columns] == [
        ("Ada", 286, 1, 0),
        ("Bo", 148, 2, 1),
    ]
    assert codes(result) == [("wrong-sum", "2:A18")]
    assert [len(sheet.cells) for sheet in result.sheets] == [19, 18]
    with pytest.raises(scorecam.UsageError, match="sheet's number, from 1 to 2"):
        pad(*texts, fixes=["A19=158"])


def test_a_sheets_columns_may_be_one_players_games():
    texts = down(SUMMED, WITHOUT_BONUS), down(SUMMED, SUMMED)
    result = pad(*texts)
    assert codes(result) == [("unclear-players",)]
    games = answered(texts, result, "one player's games")
    assert [(c.total, c.scores, c.rank) for c in games.columns] == [
        (434, (286, 148), 2),
        (572, (286, 286), 1),
    ]
    assert games.status == "ok"
    assert codes(pad(texts[0], down(SUMMED), columns="games")) == [("unequal-games",)]
