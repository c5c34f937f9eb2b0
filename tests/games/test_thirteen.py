"""13: a hand is written here as its blue, yellow, green and red counts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorecam
from scorecam.core.game import Player
from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.core.textform import Ruling
from scorecam.games.thirteen import THIRTEEN
from scorecam.games.thirteen.hands import Hand

NAMES = ("anna", "ben", "cem", "dee", "eva", "fay", "gus")


def hand(counts):
    return "blue: {}\nyellow: {}\ngreen: {}\nred: {}\n".format(*counts.split())


def score(*hands, **options):
    states = [hand(h) if isinstance(h, str) and ":" not in h else h for h in hands]
    return scorecam.score(list(zip(NAMES, states, strict=False)), **options)


def totals(result):
    """With a question mark for each that is not `ok`."""
    return " ".join(f"{e.total}{'?' * (e.status != 'ok')}" for e in result.entries)


def codes(result):
    return [[problem.code for problem in entry.problems] for entry in result.entries]


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        (["5 0 6 1", "6 0 2 0", "0 0 0 0"], "7 2 0"),
        (["5 0 6 1", "6 0 6 0", "0 0 0 0"], "13 6 0"),
        (["5 4 6 0", "1 1 1 0", "2 2 2 0"], "0 3 6"),
        (["0 0 0 7", "0 0 0 1", "1 0 0 0"], "14 2 0"),
    ],
    ids=["a majority", "a tie", "free in all", "red always costs"],
)
def test_a_round(hands, expected):
    assert totals(score(*hands)) == expected


def test_the_lowest_wins_and_the_breakdown_says_why():
    result = score("5 0 6 1", "5 0 2 0", "0 0 0 0")
    assert [entry.rank for entry in result.entries] == [2, 2, 1]
    assert [(item.label, item.points) for item in result.entries[0].items] == [
        ("blue: 5 x 1, tied with ben", 5),
        ("green: 6 free, as the next most is 2", 0),
        ("red: 1 x 2", 2),
    ]


def test_a_lone_hand_has_only_a_range():
    (entry,) = score("5 0 8 1").entries
    assert (entry.status, entry.total, entry.range, entry.rank) == ("check", None, (2, 7), None)


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        (["5 0 0 1", "3 0 0 0"], "2? 3"),
        (["5 0 0 0", "4|5 0 0 0", "1 2 0 0"], "0? 4? 1"),
        (["5 0 0 0", "4|3 0 0 0", "1 2 0 0"], "0 4? 1"),
        (["5 0 0 0", "? 0 0 0", "1 2 0 0"], "0? None? 1"),
        (["5 0 0 0", b"", "1 8 0 0"], "0? None? 1"),
        (["9 0 0 0", "5 0 0 ?", "0 0 0 1"], "0 None? 2"),
        (["5 0 0 0", "ruling: total 9\n", "1 8 0 0"], "0? 9 1"),
        (["5 0 0 0", "ruling: accept\n", "1 8 0 0"], "0? None? 1"),
        (["5 0 0 0", hand("? 0 0 0") + "ruling: accept", "1 8 0 0"], "0? None? 1"),
        (["5 0 0 0", hand("4|5 0 0 0") + "ruling: total 5", "1 8 0 0"], "0? 5 1"),
    ],
)
def test_what_is_not_known_puts_in_doubt_just_the_totals_it_could_change(hands, expected):
    assert totals(score(*hands)) == expected


@pytest.mark.parametrize(
    ("state", "kind"), [(None, "absent"), (Hand({"blue": Reading(4, doubtful=True)}), "accept")]
)
def test_a_ruling_on_the_cards_settles_the_others_majorities(state, kind):
    ruled = Player("ben", state, final=True, ruling=Ruling(kind))
    table = [Player("anna", Hand({"blue": Reading(5)})), ruled, Player("cem", Hand({}))]
    sheet = THIRTEEN.score(table, Options())[0]
    assert (sheet.total, sheet.obstacles) == (0, ())


def test_an_unreadable_count_gives_the_total_for_each_that_is_left():
    (doubt,) = score("? 0 0 1", "6 0 0 0", "1 0 0 0").entries[0].doubts
    assert [other.total for other in doubt.alternatives] == [2, 3, 4, 5, 6, 7, 8, 2]


def test_too_many_cards_or_players():
    excess = ["too-many-cards"]
    assert codes(score("9 0 0 0", "6 0 0 0", "0 3 0 0")) == [excess, excess, []]
    assert codes(score("0 0 0 9", "6 0 0 0", "0 3 0 0")) == [excess, [], []]
    assert codes(score(*["0 0 0 0"] * 7)) == [["too-many-players"]] * 7
    assert scorecam.read(hand("20 0 0 0")).state.endswith(hand("20 0 0 0"))


@pytest.mark.parametrize("purple", [0, 2])
def test_poison(purple):
    hands = ["red: 3\ngreen: 1\n", f"red: 2\npurple: {purple}\n", "blue: 1\n"]
    assert totals(score(*hands, rules=["deck=poison"])) == "2 2 0"
    assert codes(score(*hands)) == [["other-deck"]] * 3


def test_fixes_and_retakes():
    hands = ["4|5 0 0 0", "4 0 0 0", "0 0 0 0"]
    assert totals(score(*hands, fixes=["anna:Blue=5"])) == "0 4 0"
    with pytest.raises(scorecam.UsageError, match="there is no colour pink"):
        score(*hands, fixes=["anna:pink=5"])
    table = list(zip(NAMES, map(hand, hands), strict=False))
    assert totals(scorecam.score([*table, ("anna", hand("5 0 0 0"))])) == "0 4 0"
    assert totals(scorecam.score([*table, ("anna", hand("5 1 0 0"))])) == "0? 4 0"


def plain_total(mine, others):
    suits = zip(mine[:3], zip(*others, strict=True), strict=False)
    return 2 * mine[3] + sum(count for count, rest in suits if count <= max(rest))


COUNTS = st.tuples(*[st.integers(0, 3)] * 3, st.integers(0, 2))
CELLS = st.tuples(st.integers(0, 3), st.integers(0, 3))


@given(st.lists(COUNTS, min_size=3, max_size=4), st.sets(CELLS, max_size=3))
def test_a_total_is_ok_only_if_a_plain_scorer_agrees_whatever_is_hidden(hands, hidden):
    shown = [
        " ".join("?" if (seat, colour) in hidden else str(n) for colour, n in enumerate(counts))
        for seat, counts in enumerate(hands)
    ]
    for seat, entry in enumerate(score(*shown).entries):
        truth = plain_total(hands[seat], hands[:seat] + hands[seat + 1 :])
        assert entry.range[0] <= truth <= entry.range[1]
        if entry.status == "ok" or not hidden:
            assert (entry.status, entry.total, entry.range) == ("ok", truth, (truth, truth))


def test_the_breakdown_says_how_close_each_majority_was():
    hands = {
        "anna": "blue: 5\nyellow: 2\ngreen: 3\nred: 1\n",
        "ben": "blue: 4\nyellow: 2\ngreen: 6\n",
        "cem": "blue: 0\n",
    }
    assert [item.working for item in scorecam.score(hands).entries[0].items] == [
        ("1 ahead of ben; it would cost 0 with one card more, and 4 with one fewer",),
        ("level; it would cost 0 with one card more, and 1 with one fewer",),
        ("3 behind ben; it would cost 4 with one card more, and 2 with one fewer",),
        (),
    ]
    in_doubt = scorecam.score(hands | {"cem": "blue: ?\n"}).entries[0].items
    assert [bool(item.working) for item in in_doubt] == [False, True, True, False]
