"""A pad against the boards, hands and turns of a round."""

import pytest

import scorecam


@pytest.fixture
def boards(easy):
    """They are worth 176 and 146."""
    swapped = easy.replace("528", "x").replace("568", "528").replace("x", "568")
    return {"anna": easy, "ben": swapped}


def verdicts(result):
    return [
        (entry.claim and entry.claim.claimed, *(problem.code for problem in entry.problems))
        for entry in result.entries
    ]


@pytest.mark.parametrize(
    "pad",
    [
        "176,146\n",
        "146,176\n",
        "Ben,Anna\n146,176\n",
        "100,90\n76,56\n176,146\n",
        "131,188\n176,146\n",
        "176,146\n131,188\n307,334\n",
    ],
)
def test_a_pad_that_agrees_with_the_boards_is_ok(boards, pad):
    result = scorecam.score(boards, pad=pad)
    assert (result.status, verdicts(result)) == ("ok", [(176,), (146,)])


@pytest.mark.parametrize(
    ("pad", "wanted"),
    [
        ("176,156\n", [(176,), (156, "wrong-claim")]),
        ("Anna,Ben\n146,176\n", [(146, "wrong-claim"), (176, "wrong-claim")]),
        ("176\n", [(176,), (None, "not-on-the-pad")]),
        ("176?,140|146\n", [(176,), (140, "doubtful-pad", "wrong-claim")]),
        ("100,90\n76,46\n176,146\n", [(176,), (146, "wrong-sum")]),
        ("no numbers\n", [(None, "unread-pad")] * 2),
    ],
)
def test_a_pad_that_differs_is_for_a_person(boards, pad, wanted):
    result = scorecam.score(boards, pad=pad)
    assert (result.status, verdicts(result)) == ("check", wanted)


def test_a_claim_that_was_typed_stands_before_the_pads(boards):
    assert verdicts(scorecam.score(boards, pad="176,156\n", claimed={"ben": 146})) == [
        (176,),
        (146,),
    ]


@pytest.fixture
def turns(samples):
    """The starter, and turns for 6, 6, 34 and 208."""
    return [path.read_text() for path in sorted(samples.glob("iota/*.txt"))]


@pytest.mark.parametrize(
    "pad", ["6,6\n34,208\n", "6,6\n34,208\n40,214\n", "6,6\n208,34\n", "Ben,Anna\n6,6\n208,34\n"]
)
def test_iotas_turns_are_checked_one_by_one(turns, pad):
    result = scorecam.score(turns, players=["anna", "ben"], pad=pad)
    assert verdicts(result) == [(None,), (6,), (6,), (34,), (208,)]


def test_iotas_pad_may_hold_only_running_totals_or_final_ones(turns):
    for pad in ("6,6\n40,214\n", "40,214\n"):
        assert scorecam.score(turns, players=["anna", "ben"], pad=pad).status == "ok"
    result = scorecam.score(turns, players=["anna", "ben"], pad="40,224\n")
    assert verdicts(result)[-1] == (None, "wrong-claim")


def test_the_turn_that_differs_is_found_with_its_slip(turns):
    result = scorecam.score(turns, players=["anna", "ben"], pad="6,6\n17,208\n23,214\n")
    assert verdicts(result)[1:] == [(6,), (6,), (17, "wrong-claim"), (208,)]
    assert result.entries[3].claim.explanations


def test_a_pass_that_no_photo_shows_is_found(turns):
    pad = "6,6\n-,34\n208,\n"
    result = scorecam.score(turns, players=["anna", "ben"], pad=pad)
    assert verdicts(result)[3:] == [(34, "unseen-pass"), (208, "other-player")]
    assert "anna passed" in result.entries[3].problems[0].message
    with_it = [*turns[:3], "pass", *turns[3:]]
    assert scorecam.score(with_it, players=["anna", "ben"], pad=pad).status == "ok"


def test_a_turn_without_a_photo_or_without_a_score_is_found(turns):
    order = {"players": ["anna", "ben"]}
    assert verdicts(scorecam.score(turns[:-1], pad="6,6\n34,208\n", **order))[-1] == (
        34,
        "missed-photo",
    )
    assert scorecam.score(turns, pad="6,6\n34,\n", **order).entries[-1].status == "check"
