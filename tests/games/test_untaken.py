"""With the cards that nobody took, a round of 13 must have the whole deck."""

import pytest

import scorecam

HANDS = {"Anna": "blue: 3\nred: 1\n", "Ben": "blue: 4\nyellow: 2\n", "Cem": "green: 5\nyellow: 1\n"}
REST = "blue: 7\nyellow: 11\ngreen: 9\nred: 7\n"


def codes(result):
    return [[problem.code for problem in entry.problems] for entry in result.entries]


@pytest.mark.parametrize("name", ["untaken", "Übrig"])
def test_they_change_no_total_and_get_no_rank(name):
    result, without = scorecam.score({name: REST} | HANDS), scorecam.score(HANDS)
    assert (result.status, result.standings) == ("ok", without.standings)
    assert (result.entries[0].total, result.entries[0].rank) == (None, None)


@pytest.mark.parametrize(("blue", "code"), [(6, "missing-cards"), (8, "too-many-cards")])
def test_a_miscount_opens_every_hand(blue, code):
    rest = REST.replace("blue: 7", f"blue: {blue}")
    assert codes(scorecam.score(HANDS | {"untaken": rest})) == [[code]] * 4
    assert scorecam.score(HANDS | {"untaken": rest + "ruling: accept\n"}).status == "check"
    assert scorecam.score(HANDS | {"untaken": rest + "ruling: absent\n"}).status == "ok"


@pytest.mark.parametrize(
    ("anna", "rest", "total"),
    [
        ("blue: 5|3\nred: 1\n", REST, 5),
        ("blue: 5|2\nred: 1\n", REST, None),
        ("blue: 5|3\nred: 1\n", REST.replace("blue: 7", "blue: 7|5"), None),
        ("blue: 5|3\nred: 1\n", f"question: hidden-place: a hand\n{REST}", None),
    ],
)
def test_the_deck_settles_only_the_one_doubt_that_it_can(anna, rest, total):
    entry = scorecam.score(HANDS | {"Anna": anna, "untaken": rest}).entries[0]
    assert (entry.total if entry.status == "ok" else None) == total


def test_they_are_no_player_for_a_pad_or_for_the_size_of_the_table():
    pad = [["Anna", "Ben", "Cem"], [5, 0, 1]]
    assert scorecam.score(HANDS | {"untaken": REST}, pad=pad).status == "ok"
    six = HANDS | dict.fromkeys(["Dana", "Eve", "Finn"], "blue: 0\n")
    assert scorecam.score(six | {"untaken": REST}).status == "ok"
