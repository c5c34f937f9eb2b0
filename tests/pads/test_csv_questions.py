"""A pad's CSV asks all that the pad did."""

import random

import pytest

import scorecam
from scorecam.core.results import UsageError
from scorecam.pads import plays
from scorecam.pads.cells import GridPlace
from scorecam.pads.grid import Number, PadGrid
from scorecam.pads.request import PadRequest
from scorecam.report.spreadsheets import with_names

DOUBT = "12,7\n30,22\n5,9\nquestion: doubtful-number (A1 B2): the number is in doubt\n"


def codes(pad):
    return {problem.code for problem in pad.problems}


def test_no_question_is_lost_and_none_is_added():
    dice, seen = random.Random(0), set()
    for _ in range(150):
        width = dice.randint(2, 4)
        rows = [[dice.randint(0, 9) for _ in range(width)] for _ in range(dice.randint(2, 4))]
        rows = [[*row, sum(row) + (dice.random() < 0.2)] for row in rows] if width % 2 else rows
        pad = scorecam.pad("\n".join(",".join(map(str, row)) for row in rows))
        for text in (pad.to_csv(), with_names(pad).decode()):
            again = scorecam.pad(text)
            assert codes(pad) <= codes(again) == codes(scorecam.pad(again.to_csv()))
            assert pad.status == "check" or "question" not in text
            seen |= codes(pad) if "question" in text else set()
    assert {"unclear-players", "unclear-sums"} <= seen


def test_a_doubt_stays_open_where_a_sum_would_settle_its_mark():
    rows = [["12", "7"], ["30", "22"], ["47", "29"]]
    numbers = {
        GridPlace(y, x + 1): Number.typed(text)
        for y, r in enumerate(rows)
        for x, text in enumerate(r)
    }
    numbers[GridPlace(0, 1)] = Number({"12": 0.99, "17": 0.01})
    pad = plays.scored([plays.PadSheet("", PadGrid(numbers))], PadRequest(sums="last"))
    assert [doubt.cell for doubt in pad.doubts] == ["B1"]
    assert scorecam.pad(pad.to_csv()).status == "check"
    assert scorecam.pad(pad.to_csv(), fixes=["A1=17"]).status == "ok"


@pytest.mark.parametrize(
    ("fixes", "cells"),
    [
        ([], ["A1", "B2"]),
        (["A2=30"], ["A1", "B2"]),
        (["A1=12"], ["B2"]),
        (["A1=12", "B2=22"], []),
        (["skip=B"], ["A1"]),
        (["remove=1"], ["B1"]),
        (["answered=1"], []),
    ],
)
def test_a_question_is_answered_by_its_own_cells(fixes, cells):
    pad = scorecam.pad(DOUBT, fixes=fixes)
    assert [cell for problem in pad.problems for cell in problem.cells] == cells
    assert pad.status == ("check" if cells else "ok")


def test_only_an_open_question_can_be_answered():
    with pytest.raises(UsageError, match="no open question"):
        scorecam.pad(DOUBT, fixes=["answered=2"])


def test_a_question_survives_a_spreadsheet():
    text = '\ufeff12;7\r\n30;22\r\n"Question: unclear-form: Golf, 9 holes";\r\n'
    pad = scorecam.pad(text)
    assert (codes(pad), [column.total for column in pad.columns]) == ({"unclear-form"}, [42, 29])
