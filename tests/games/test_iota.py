"""IOTA: one table, one turn, and a game as a series of tables."""

import itertools
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam

RULEBOOK = [
    "Rt2\n",
    "Rt2 Bp2 Gc2\n",
    ". . Yc1\nRt2 Bp2 Gc2\n. . Rc3\n",
    ". . Yc1 Gt3\nRt2 Bp2 Gc2 Ys2\n. . Rc3 .\n",
    "Gt2 Ys3 Bc4 Rp1\n. . Yc1 Gt3\nRt2 Bp2 Gc2 Ys2\n. . Rc3 .\n",
]
START, FIRST, SECOND, THIRD, FOURTH = RULEBOOK
DECK = ["".join(card) for card in itertools.product("RYGB", "cstp", "1234")]


def one(state, **options):
    (entry,) = scorecam.score(state, **options).entries
    return entry


def game(*tables, **options):
    return scorecam.score(tables, **{"players": ["anna", "ben"], **options})


def codes(entry):
    return [problem.code for problem in entry.problems]


def turns(result):
    """Each turn as `anna 6`, with its problems' codes, and `?` if it has doubts."""
    return [
        " ".join([entry.name, str(entry.total), *codes(entry), *"?" * bool(entry.doubts)])
        for entry in result.entries[1:]
    ]


def standings(result):
    return [(player.name, player.total, player.status) for player in result.standings]


def typed(cards, quarters=0):
    for _ in range(quarters):
        cards = {(-y, x): card for (x, y), card in cards.items()}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cards, strict=True))
    return "".join(" ".join(cards.get((x, y), ".") for x in columns) + "\n" for y in rows)


@pytest.mark.parametrize("turned", [False, True], ids=["from one side", "from any side"])
def test_every_turn_of_another_program(shared, turned):
    chance, scored, asked = random.Random(0), 0, 0
    for row in map(json.loads, (shared / "scores" / "iota.jsonl").read_text().splitlines()):
        cards, tables = {}, []
        for new in [row["start"], *(turn["swapped"] | turn["placed"] for turn in row["turns"])]:
            cards |= {tuple(map(int, place.split(","))): card for place, card in new.items()}
            tables.append(typed(cards, chance.randrange(4) * turned))
        result = game(*tables, players=["0", "1"])
        for turn, entry in zip(row["turns"], result.entries[1:], strict=True):
            assert entry.name == str(turn["player"])
            assert entry.range[0] <= turn["score"] <= entry.range[1]
            if entry.status == "ok" or not turned:
                assert entry.total == turn["score"] == sum(item.points for item in entry.items)
            scored, asked = scored + 1, asked + (entry.status != "ok")
    assert (scored, asked) == (1827, 0)


def test_the_rulebook_game():
    result = game(*RULEBOOK)
    assert turns(result) == ["anna 6", "ben 6", "anna 34", "ben 208"]
    assert standings(result) == [("ben", 214, "ok"), ("anna", 40, "ok")]
    assert [item.points for item in result.entries[-1].items] == [10, 10, 6, 26, 52, 104]
    assert (result.status, result.entries[0].total) == ("ok", None)
    assert game(*RULEBOOK, last=True).entries[-1].total == 416


def test_one_table_is_legal_and_says_why_it_has_no_total():
    entry = one(FOURTH)
    assert (entry.status, entry.total, entry.notes[0]) == ("ok", None, "the grid is legal")
    assert "--played" in entry.notes[-1]


@pytest.mark.parametrize(
    ("state", "code", "message"),
    [
        ("Rc1\nRc2\nBc3", "illegal-line", "A1-A3: two red, one blue"),
        ("Rp1 Yp1 Gc2", "illegal-line", "A1-C1: two pluses, one circle; two 1s, one 2"),
        ("Rc1 Rc2 Rc3 Rc4 W", "long-line", "A1-E1: 5 pieces, but a line holds 4 at most"),
        ("W Rc1 Rc2\nBc1\nBc2", "impossible-wild", "no card can stand for the wild in A1, in "),
        ("Rc1 Bt2\n. Rc1", "duplicate-piece", "Rc1 lies in A1 and B2"),
        ("W W W", "duplicate-piece", "W lies in A1, B1 and C1"),
        ("Rc1 Rc2 . Rc3", "detached-piece", "nothing joins D1 to the grid"),
    ],
)
def test_an_illegal_grid(state, code, message):
    entry = one(state + "\n")
    assert (entry.status, codes(entry)) == ("check", [code])
    assert entry.problems[0].message.startswith(message)


def test_wilds_that_share_a_line_must_fit_together():
    assert codes(one("W W Gc1\nRc1 Rs1\nRc2 Rs2\n")).count("impossible-wild") == 2


def test_what_a_wild_can_stand_for():
    assert "the wild in C1 can stand for Rc3 or Rc4" in one("Rc1 Rc2 W\n").notes
    assert "the wild in B1 can stand for any card" in one("Rc1 W\n").notes
    taken = "Rc1 Rc2 Rc3 W\nRc4\n"
    assert one(taken).status == "ok"
    assert codes(one(taken, rules=["wilds=unplayed"])) == ["impossible-wild"]


def fits(line):
    return all(len(set(values)) in (1, len(line)) for values in zip(*line, strict=True))


@given(st.lists(st.sampled_from(DECK[:24]), min_size=5, max_size=5, unique=True), st.booleans())
def test_a_corner_agrees_with_a_plain_scorer(cards, wild):
    corner, row, column = cards[0], cards[1:3], cards[3:]
    stand_ins = DECK if wild else [corner]
    legal = any(fits([card, *row]) and fits([card, *column]) for card in stand_ins)
    state = "{} {} {}\n{}\n{}\n".format("W" if wild else corner, *row, *column)
    points = sum(int(card[2]) for card in [*row, *column, *[corner, corner] * (not wild)])
    entry = one(state, played=["A1", *row])
    assert (entry.status, entry.total) == (("ok", points) if legal else ("check", None))


@pytest.mark.parametrize(
    ("state", "played", "total"),
    [
        (THIRD, "Ys2,Gt3", 34),
        (THIRD, "d1 D2", 34),
        (FOURTH, "gt2, ys3, bc4, rp1", 208),
        ("Rc1 Rc2 Rc3 W\n", "W", 12),
        ("W Rc2 W\n", "W,W", 2),
        ("W Rc2 W\n", "C1", 2),
    ],
)
def test_a_named_turn(state, played, total):
    assert (one(state, played=played).status, one(state, played=played).total) == ("ok", total)
    assert one(state, played=played, last=True).total == 2 * total


@pytest.mark.parametrize(
    ("state", "played", "message"),
    [
        (THIRD, "Bc4", "Bc4 is not there"),
        (THIRD, "A1", "A1 is empty"),
        (THIRD, "Rt2,Gt3", "do not lie in one unbroken line"),
        (THIRD, "Bp2", "the grid falls apart"),
        (FIRST, "A1,B1,C1", "so they were not the last"),
        ("W Rc2 W\n", "W", "name the cell"),
    ],
)
def test_an_impossible_turn_has_no_total(state, played, message):
    entry = one(state, played=played)
    assert (entry.status, entry.total) == ("check", None)
    assert message in entry.problems[0].message


@pytest.mark.parametrize(("tables", "played"), [([FIRST], "red"), ([FIRST], ","), (RULEBOOK, "A1")])
def test_played_in_a_wrong_call(tables, played):
    with pytest.raises(scorecam.UsageError, match="--played"):
        scorecam.score(tables, played=played)


def test_passes():
    result = game(START, "pass", FIRST, FIRST, SECOND)
    assert turns(result) == ["anna 0", "ben 6", "anna 0", "ben 6"]
    assert standings(game("PASS", START, FIRST)) == [("ben", 6, "ok"), ("anna", 0, "ok")]
    assert standings(game(START, ("anna", FIRST), "pass", players=[])) == [("anna", 6, "ok")]
    assert turns(game(START, FIRST, FIRST, last=True))[-1] == "ben 0 unclear-turn"


def test_the_order_carries_on_from_a_named_player():
    assert turns(game(START, FIRST, ("Anna", SECOND), THIRD)) == [
        "anna 6",
        "Anna 6 out-of-turn",
        "ben 34",
    ]


@pytest.mark.parametrize("players", [[], ["anna", "ben"]])
def test_numbered_files_name_their_players(tmp_path, players):
    paths = [tmp_path / f"{name}.txt" for name in ("00", "01-anna", "02-anna", "03-ben")]
    for path, table in zip(paths, RULEBOOK, strict=False):
        path.write_text(table)
    assert turns(game(*paths, players=players)) == ["anna 6", "anna 6 out-of-turn", "ben 34"]
    for name in ("3", "03-ben", "ben"):
        assert game(*paths, fixes=[f"{name}:D1=Gt4"]).entries[3].total == 38


def test_a_swap_scores_nothing():
    result = game("Rc1 Rc2 W\n", "Rc1 Rc2 Rc3\nBt4 . .\n")
    assert turns(result) == ["anna 5"]
    assert "swapped a wild for Rc3 in C1" in result.entries[1].notes
    assert turns(game("W\n", "Rc1 Rc2 W\n")) == turns(game("W\n", "Rc1 Rc2\n")) == ["anna 3"]
    assert turns(game("Rc1 Rc2 W\n", "Rc1 Rc2 Bc3\n")) == ["anna None illegal-line"]


def test_a_swap_that_cannot_be_told_from_a_turned_table():
    entry = game("W Rc3\n", "W Rc3\n. Gc2\n").entries[1]
    assert (entry.total, entry.range, codes(entry)) == (5, (3, 5), ["unclear-turn"])


def test_a_missed_photo_leaves_nobodys_sum_sure():
    result = game(START, FIRST, THIRD, FOURTH)
    assert turns(result) == ["anna 6", "anna None missed-photo", "ben 208"]
    assert standings(result) == [("ben", 208, "check"), ("anna", 6, "check")]


def test_a_refused_input_costs_two_turns():
    result = game(START, FIRST, b"", THIRD, FOURTH)
    assert turns(result) == ["anna 6", "ben None empty-file", "anna None unknown-turn", "ben 208"]
    assert standings(result) == [("ben", 208, "check"), ("anna", 6, "check")]


def test_turns_after_an_illegal_one_are_scored():
    result = game("Rc1 Rc2\n", "Rc1 Rc2 Bc3\n", "Rc1 Rc2 Bc3\nGt4 . .\n")
    assert turns(result) == ["anna None illegal-line", "ben 5"]


def test_a_moved_card():
    result = game("Rc1 Rc2 Rc3\n", "Rc1 Rc2\n. Rc3\n", "Rc1 Rc2\n. Rc3\n. Rc4\n")
    assert turns(result) == ["anna 0 moved-piece", "ben 9"]


def test_a_card_that_one_table_lacks_is_not_scored_again():
    result = game(SECOND, THIRD.replace("Rc3", "."), THIRD)
    assert turns(result) == ["anna 34 missing-piece", "ben 0 moved-piece"]


def test_a_card_that_changes_puts_the_turn_that_played_it_in_doubt():
    result = game(SECOND, THIRD.replace("Gt3", "Gt4"), FOURTH)
    assert turns(result) == ["anna 38 changed-piece", "ben 208 changed-piece"]


def test_a_table_of_another_game():
    assert turns(game(THIRD, "Bs1 Bs2 Bs3\n")) == ["anna None new-game"]
    other = "Bs1 Bs2 Bs3\nYs4 . Gs1\nRs2 . .\n"
    assert turns(game(THIRD, other)) == ["anna None other-table"]


@pytest.mark.parametrize("doubt", ["?", "Gt4?", "Gt4|Gt3"])
def test_an_earlier_table_settles_a_doubt(doubt):
    assert turns(game(THIRD, FOURTH.replace("Gt3", doubt))) == ["anna 208"]


def test_a_doubt_gives_each_total():
    entry = game(SECOND, THIRD.replace("Gt3", "Gt3|Gt4")).entries[1]
    assert (entry.status, entry.total, entry.range) == ("check", 34, (34, 38))
    assert [(other.piece, other.total) for other in entry.doubts[0].alternatives] == [("Gt4", 38)]
    assert game(SECOND, THIRD.replace("Gt3", "?")).entries[1].range == (22, 38)


def test_rulings_close_a_turn():
    doubtful = THIRD.replace("Gt3", "Gt3?")
    assert standings(game(SECOND, doubtful + "ruling: accept")) == [("anna", 34, "ok")]
    result = game(SECOND, doubtful, "ruling: total 30\n", FOURTH)
    assert standings(result) == [("ben", 208, "ok"), ("anna", 30, "ok")]


def test_a_fix_by_a_cards_name_applies_to_every_table_that_holds_it():
    tables = [table.replace("Gt3", "Gt4") for table in RULEBOOK]
    assert turns(game(*tables, fixes=["Gt4=Gt3"])) == turns(game(*RULEBOOK))
    named = [("anna", FIRST), ("ben", SECOND), ("anna", tables[3])]
    assert turns(game(START, *named, fixes=["anna:Gt4=Gt3"]))[-1] == "anna 34"
    with pytest.raises(scorecam.UsageError, match="the turn's number from 0 to 4"):
        game(*tables, fixes=["D1=Gt3"])


def test_without_scoring_the_last_turn_wins():
    result = game(*RULEBOOK[:4], rules=["scoring=off"], last=True)
    assert (result.status, {entry.total for entry in result.entries}) == ("check", {None})
    assert [(player.name, player.rank) for player in result.standings] == [("anna", 1), ("ben", 2)]


def test_a_card_in_the_place_of_something_unreadable_may_be_this_turns():
    tables = ["Rc1 Rc2\n", "Rc1 Rc2 Rc3\n? . .\n", "Rc1 Rc2 Rc3 Rc4\nBt1 . . .\n"]
    _, before, after = scorecam.score(tables).entries
    assert before.total is None
    assert [(problem.code, problem.cells) for problem in after.problems] == [
        ("unclear-turn", ("A2",))
    ]
