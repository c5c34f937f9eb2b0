"""The card games' states, as people type and save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam

IOTA = "game: iota\n.   .   Rc3 .\nRt2 Bp2 Gc2 Ys2\n.   .   Yc1 W\n"
THIRTEEN = "game: thirteen\nblue: 5\nyellow: 0\ngreen: 6\nred: 1\n"


def delimited(delimiter):
    return lambda state: "\n".join(delimiter.join(row.split()) for row in state.split("\n"))


WAYS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "commas": delimited(", "),
    "tabs": delimited("\t"),
    "a spreadsheet": lambda s: delimited(";")(s).replace(".", "").replace(":", ""),
    "quoted cells": lambda s: '"' + delimited('","')(s).replace(".", "").replace("\n", '"\n"'),
    "a title": lambda s: "Anna, 12.10.2024\nRound 2\n" + s.partition("\n")[2],
    "no game line": lambda s: s.partition("\n")[2],
    "BOM and CRLF": lambda s: s.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda s: s.encode("utf-16"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("state", [IOTA, THIRTEEN], ids=["iota", "thirteen"])
def test_as_people_type_and_save_it(state, way):
    result = scorecam.read(WAYS[way](state))
    assert (result.status, result.state) == ("ok", state)


@pytest.mark.parametrize(
    "typed",
    ["5 blue, 6 green, 1 red four", "Blue=5 Green=6 Red=1", "blue,yellow,green,red\n5,0,6,1"],
)
def test_other_ways_to_count_a_hand(typed):
    assert scorecam.read(typed + "\n").state == THIRTEEN


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (IOTA.replace("Bp2", "Bp5"), "line 3, cell B2: 'Bp5' is not a piece of IOTA"),
        ("Rx3\nRt2 Bp2", "line 1, cell A1: 'Rx3' is not a piece of IOTA"),
        ("Rc1 Rc2\n    Rc3 Rc4", "line 2: write . for each empty cell before"),
        ("Rc1 Rc2 Rc3\nBt1     Bt3", "line 2: write . for each empty cell in"),
        ("Rc1,Rc2,Rc3,.\nBt1,,Bt3", "line 2: write . for each empty cell in"),
        ("Rc1 " * 71, "line 1: a grid has at most 70"),
        (THIRTEEN.replace("6", "-6"), "line 4, cell green: '-6' is not a number of cards"),
        (THIRTEEN.replace("green", "blue"), "line 4: a second count of blue"),
        (THIRTEEN.replace("green", "gren"), "line 4: 'gren: 6' is not a colour and its count"),
        ("bleu,5\ngreen,6", "line 1: 'bleu,5' is not a colour and its count"),
        ("5 blu\n6 green", "line 1: '5 blu' is not a colour and its count"),
    ],
)
def test_a_mistake_names_its_place(typed, message):
    (entry,) = scorecam.score(typed + "\n").entries
    assert (entry.status, entry.total) == ("refused", None)
    assert entry.problems[0].message.startswith(message)


def readings(pieces):
    rivals = st.lists(pieces, min_size=2, max_size=3, unique=True).map("|".join)
    return st.one_of(pieces, pieces.map("{}?".format), rivals, st.just("?"))


CARDS = st.from_regex(r"[RYGB][cstp][1-4]|W", fullmatch=True)


@given(st.lists(readings(CARDS) | st.just("."), min_size=5, max_size=5), CARDS)
def test_a_grid_is_written_back(cells, corner):
    state = scorecam.read("game: iota\n{} {} {}\n{} {} {}\n".format(*cells, corner)).state
    assert state.split()[2:] == [*cells, corner]
    assert scorecam.read(state).state == state


@given(st.lists(readings(st.integers(0, 20).map(str)), min_size=4, max_size=4))
def test_a_hand_is_written_back(counts):
    state = "game: thirteen\nblue: {}\nyellow: {}\ngreen: {}\nred: {}\n".format(*counts)
    assert scorecam.read(state).state == state


@pytest.mark.parametrize("state", [IOTA, THIRTEEN], ids=["iota", "thirteen"])
@given(
    at=st.integers(0, 55), removed=st.integers(0, 6), typed=st.text("RWc:?!|.,-# \n12", max_size=5)
)
def test_no_slip_of_the_finger_crashes_it_or_changes_on_a_second_reading(state, at, removed, typed):
    result = scorecam.read(f"{state[:at]}{typed}{state[at + removed :]}\n")
    if result.status != "refused":
        assert scorecam.read(result.state).state == result.state
