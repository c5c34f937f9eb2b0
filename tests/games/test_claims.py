"""Claimed scores, and the slips that explain the wrong ones."""

import pytest

import scorecam

IOTA = ". . Yc1 Gt3\nRt2 Bp2 Gc2 Ys2\n. . Rc3 .\n"
HANDS = {"anna": "blue: 5\ngreen: 6\nred: 1\n", "ben": "blue: 5\ngreen: 2\n", "cem": "blue: 0\n"}
ORCHID = "board: orchid\nA: 1-2-3 -\nB: 4-2-5 4-2-10 4-6-3\nC: - 9-7-8\n"


def explained(sources, claimed, **options):
    claim = scorecam.score(sources, claimed=claimed, **options).entries[0].claim
    return ["; and ".join(slips) for slips in claim.explanations]


def test_a_claim_holds_or_is_for_a_person_to_settle(easy):
    (right,), (wrong,) = (scorecam.score(easy, claimed=n).entries for n in (176, 999))
    assert (right.status, right.claim.holds, right.claim.gap) == ("ok", True, 0)
    assert (wrong.status, wrong.total, wrong.problems[0].code) == ("check", 176, "wrong-claim")
    assert (wrong.claim.holds, wrong.claim.gap, wrong.claim.explanations) == (False, 823, ())


@pytest.mark.parametrize(
    ("claimed", "slips"),
    [
        (203, "a broken line counted: A1-A3: 3 x 9, but A2 has 1 (+27)"),
        (131, "forgotten: C1-C5: 5 x 9 (-45)"),
        (167, "a length of 4 for C1-C5: 5 x 9 (-9)"),
        (125, "forgotten: C1-C5: 5 x 9 (-45); and forgotten: A1-C1: 3 x 2 (-6)"),
    ],
)
def test_take_it_easy(easy, claimed, slips):
    assert slips in explained(easy, claimed)


def test_take_it_to_the_limit():
    assert "forgotten: B1-B3: 3 x 4 (-12)" in explained(ORCHID, 24)


@pytest.mark.parametrize(
    ("claimed", "slips"),
    [
        (17, "no doubling for the lot A2-D2 (-17)"),
        (68, "one doubling too many (+34)"),
        (26, "forgotten: C1-D1: 1 + 3 (-8)"),
        (9, "forgotten, with its doubling: A2-D2: 2 + 2 + 2 + 2 (-25)"),
        (24, "D1 and D2 counted once, though in two lines (-10)"),
        (13, "no doubling for the lot A2-D2; and forgotten: C1-D1: 1 + 3 (-21)"),
    ],
)
def test_iota(claimed, slips):
    assert slips in explained(IOTA, claimed, played="Ys2,Gt3")


def test_a_claim_is_about_the_latest_turn_or_a_numbered_one():
    tables = ["Rc1\n", "Rc1 Rc2\n", "Rc1 Rc2 Rc3\n"]
    assert scorecam.score(tables, claimed=6).entries[2].claim.holds
    assert scorecam.score(tables, claimed={"1": 3}).entries[1].claim.holds
    assert scorecam.score(tables, claimed={"0": 1}).entries[0].claim.holds is None


@pytest.mark.parametrize(
    ("claimed", "slips"),
    [
        (2, ["the tie in blue taken as won (-5)"]),
        (13, ["the 6 green paid for, though they are the most (+6)"]),
        (0, ["the tie in blue taken as won (-5); and the red cards left out (-2)"]),
        (40, []),
    ],
)
def test_thirteen(claimed, slips):
    assert explained(HANDS, {"anna": claimed}) == slips


def test_several_players_claim_by_name():
    anna, ben, cem = scorecam.score(HANDS, claimed={"Anna": 7, "ben": 5}).entries
    assert (anna.claim.holds, ben.claim.gap, cem.claim) == (True, -2, None)
    for claimed in (7, {"dee": 7}):
        with pytest.raises(scorecam.UsageError, match="anna, ben or cem"):
            scorecam.score(HANDS, claimed=claimed)
