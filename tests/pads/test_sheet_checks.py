"""Everything on a sheet is a score, a sum, a heading or a question."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam
from tests.pads.sheets import answered, codes, pad, totals

ADA_AND_BO = [("Ada", 61), ("Bo", 47)]


def players(result):
    return [(column.name, column.total) for column in result.columns]


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Bo / 21,30 / 40,17 / Total,61,47",
        "Ada,Bo / 21,30 / 40,17 / 61,47,Summe",
        "Ada,Bo / R1,21,30 / R2,40,17",
        ",Ada,Bo / Summe,61,47 / Runde 1,21,30 / Runde 2,40,17 / Platz,1.,2.",
        ",Ada,Bo / Birds,21,30 / Eggs,40,17 / Average,30.5,23.5 / Rank,1st,2nd / Total,61,47",
        "Cup,2026 / Round,Ada,Bo,Total / 1,21,30,51 / 2,40,17,57 / Total,61,47,108",
        "Player,R1,R2,Total,Rank / Ada,21,40,61,1 / Bo,30,17,47,2",
        "Rank,Name,1,2,Gesamt / 1,Ada,21,40,61 / 2,Bo,30,17,47",
        "Total,R2,R1,Name / 61,40,21,Ada / 47,17,30,Bo",
        "Name;Spiel 1;Spiel 2;Schnitt / Ada;21;40;30,5 / Bo;30;17;23,5 / Summe;51;57;",
        ",R1,R2 / Ada,21,40 / Bo,30,17 / Total,51,57",
        ",Birds,Eggs,Total / Ada,21,40,61 / Bo,30,17,47",
        "Round,Ada,Total,Bo,Total / 1,21,21,30,30 / 2,40,61,17,47",
        "Name,Tisch,R1,R2 / Ada,1,21,40 / Bo,4,30,17",
        "Ada,Bo / 1,21,30 / 2,30,10 / 3,10,7",
        ",Ada,Bo / 3K,21,30 / Chance,40,17",
        "Name,Total / Ada,61 / Bo,47",
        "Date,Ada,Bo / 2026-03-14,21,30 / 2026-03-21,40,17",
        "21,30 / 40,17 / Ada,Bo",
    ],
)
def test_labels_are_obeyed_in_any_row_or_column(text):
    result = pad(text)
    assert (result.status, players(result)) == ("ok", ADA_AND_BO)
    again = scorecam.pad(result.to_csv())
    assert (again.status, totals(again)) == ("ok", [61, 47])


@pytest.mark.parametrize(
    "text",
    [
        "Name,R1,R2,Total,Best / Ada,21,40,61,40 / Bo,30,17,47,30",
        "Round,Ada,Bo / 1,21,30 / 2,40,17 / Total,61,47 / Wins,3,0",
        "Name,Age,R1,R2 / Ada,12,21,40 / Bo,44,30,17",
    ],
)
def test_a_label_that_is_no_round_is_asked_about(text):
    result = pad(text)
    assert (players(result), [one.code for one in result.problems]) == (
        ADA_AND_BO,
        ["stray-number"],
    )


def test_names_stay_as_they_are_typed():
    assert players(pad("Name,R1,R2 / 007,21,40 / X,30,17")) == [("007", 61), ("X", 47)]
    assert players(pad("Ada,Bo / 21,30 / 40,17", players=["Bo", "Ada"])) == ADA_AND_BO
    assert "'Cy'" in pad("Ada,Bo,Cy / 21,30,DNF / 40,17,DNF").notes[0]


def test_a_row_that_is_labelled_as_a_round_is_no_sum():
    assert totals(pad(",Ada,Bo / R1,12,7 / R2,3,22 / R3,15,29")) == [30, 58]


def test_what_is_passed_over_is_named():
    result = pad("Club night / ,Ada,Bo,Cy, / R1,21,30,,lucky / R2,40,17 / Place,1,2")
    assert players(result) == ADA_AND_BO
    assert result.notes == (
        "passed over as text: 'Club night', 'Cy' and 'lucky'",
        "not counted: row 3 ('Place')",
    )


def test_a_sum_across_the_players_is_checked():
    result = pad("Round,Ada,Bo,Total / 1,21,30,51 / 2,40,17,75")
    assert (players(result), codes(result)) == (ADA_AND_BO, [("wrong-sum", "C2")])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Ada;Bo / 20,5;3 / 10;1,25", [30.5, 4.25]),
        ('Ada,Bo / "20,5",3\u00bd / 10.5,1 1/2', [31, 5]),
        ("Ada\tBo / 0,1\t1.250 / 0,2\t800 / 0,3\t2.050", [0.3, 2050]),
        ('Ada,Bo / "1,250",1\u202f300 / "2,100",1\'000', [3350, 2300]),
    ],
)
def test_halves_and_thousands_are_read(text, wanted):
    result = pad(text)
    assert (result.status, totals(result)) == ("ok", wanted)
    assert list(map(type, totals(result))) == list(map(type, wanted))


SCORES = "31,12,44 / 20,39,16 / 47,25,28"
PLAIN = [98, 76, 88]


@pytest.mark.parametrize(
    ("text", "cells", "counted"),
    [
        (f"1,2,3 / {SCORES}", "A1 B1 C1", [99, 78, 91]),
        (f"{SCORES} / 1,3,2", "A4 B4 C4", [99, 79, 90]),
        (f",2026, / {SCORES}", "B1", [98, 2102, 88]),
    ],
)
def test_what_looks_like_no_score_is_left_out_and_asked_about(text, cells, counted):
    result = pad(text)
    assert (totals(result), codes(result)) == (PLAIN, [("stray-number", *cells.split())])
    for label, wanted in (("Leave it out", PLAIN), ("These are scores", counted)):
        after = answered([text], result, label)
        assert (after.status, totals(after)) == ("ok", wanted)
        assert totals(scorecam.pad(after.to_csv())) == wanted


@pytest.mark.parametrize("text", [f"1,2,3 / {SCORES} / 98,76,88", f"{SCORES} / 98,76,88 / 1,3,2"])
def test_sums_that_hold_settle_it(text):
    result = pad(text)
    assert (result.status, totals(result)) == ("ok", PLAIN)


def test_bids_are_no_players():
    text = "31,2,12,0 / 20,1,39,3 / 47,0,25,1"
    result = pad(text)
    assert (totals(result), codes(result)[0][:3]) == ([98, 76], ("stray-number", "B1", "D1"))
    assert totals(answered([text], result, "These are scores")) == [98, 3, 76, 4]


def test_a_column_without_a_name_among_named_ones_is_asked_about():
    assert codes(pad("Ada,Bo / 64,5,62 / 10,11,5")) == [("nameless-column", "C1", "C2")]


@pytest.mark.parametrize("options", [{"wins": "lowest"}, {"game": "13"}, {"game": "skyjo"}])
def test_where_the_lowest_wins_a_gap_is_asked_about(options):
    assert codes(pad("8,3, / 2,9,4 / 7,1,", **options)) == [("empty-box", "C1", "C3")]
    assert pad("8,3, / 2,9,4 / 7,1, / 17,13,4", **options).status == "ok"


def test_the_question_about_the_frame_survives_the_csv():
    result = pad(f"{SCORES} / cut off? right")
    assert codes(scorecam.pad(result.to_csv())) == codes(result) == [("cut-off",)]
    assert answered([result.to_csv()], result, "Nothing is missing").status == "ok"


@pytest.mark.parametrize(
    ("fixes", "wanted"),
    [
        (["remove=2"], [("Ada", 78), ("Bo", 37), ("Cy", 72)]),
        (["skip=B"], [("Ada", 98), ("Cy", 88)]),
        (["skip=B", "count=B"], [("Ada", 98), ("Bo", 76), ("Cy", 88)]),
        (["name:C=Di", "remove=a"], [("Bo", 76), ("Di", 88)]),
        (["insert=1", "A1=9", "remove=C"], [("Ada", 107), ("Bo", 76)]),
        (["remove=C", "insert=A", "A2=5", "name:A=Di"], [("Di", 5), ("Ada", 98), ("Bo", 76)]),
    ],
)
def test_rows_and_columns_can_be_changed_and_names_stay_with_their_numbers(fixes, wanted):
    assert players(pad(f"Ada,Bo,Cy / {SCORES}", fixes=fixes)) == wanted


def test_two_players_cannot_share_a_name():
    for options in ({"players": ["Ada", " ada"]}, {"fixes": ["name:B=ADA"]}):
        with pytest.raises(scorecam.UsageError, match="cannot both be called"):
            pad("Ada,Bo / 21,30 / 40,17", **options)
    assert codes(pad("Ada,Ada / 21,30 / 40,17")) == [("same-name",)]


cells = st.sampled_from([*"01123578", "12", "14", "20", "25", "31", "2026", "-", "", "-4", "3|8"])
sheets = st.integers(1, 4).flatmap(
    lambda n: st.lists(st.lists(cells, min_size=n, max_size=n), min_size=1, max_size=10)
)


@given(sheets, st.sampled_from([None, "skyjo", "golf", "7-wonders", "wizard", "skat"]))
def test_every_number_is_counted_or_named_and_every_answer_settles_its_question(rows, game):
    text = " / ".join(map(",".join, rows))
    result = pad(text, game=game)
    if result.status != "refused":
        assert len(result.cells) == sum(bool(cell) for row in rows for cell in row)
    for question in result.questions:
        for answer in question.answers:
            options = {"game": game} | dict(filter(None, [answer.option]))
            assert question not in pad(text, fixes=answer.fixes, **options).questions


@pytest.mark.parametrize(
    ("name", "game", "status", "wanted", "winner"),
    [
        ("halves", None, "ok", [74.5, 73.5], None),
        ("thousands", None, "ok", [3500, 3000], None),
        ("place-row", None, "ok", [107, 92, 103], None),
        ("one-label", None, "ok", [107, 92, 103], None),
        ("rank-column", None, "ok", [50, 60, 23], None),
        ("totals-both-ways", None, "ok", [85, 116, 101], None),
        ("total-first", None, "ok", [85, 116, 101], None),
        ("golf-with-par", None, "ok", [18, 22], "Ada"),
        ("golf-across", None, "ok", [41, 48], "Ada"),
        ("skyjo", "skyjo", "ok", [58, 104, 48], "Cem"),
        ("skat", None, "ok", [-16, 59, 48], "Bo"),
        ("wizard", None, "ok", [100, 110, 70], "Ben"),
        ("kniffel-unsummed", None, "ok", [240], "1"),
        ("kniffel-unearned-bonus", None, "check", [199], "1"),
        ("thirteen-with-gaps", "thirteen", "check", [15, 15, 3], "Cy"),
    ],
)
def test_typed_pads_that_an_earlier_release_got_wrong(shared, name, game, status, wanted, winner):
    result = scorecam.pad(shared / f"faults/pads/{name}.csv", game=game)
    first = next((column.name for column in result.columns if column.rank == 1), None)
    assert (result.status, totals(result), first) == (status, wanted, winner)
