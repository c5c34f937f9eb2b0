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
        (91, "forgotten: C1-C5: 5 x 9 (-45); and forgotten: A1-E3: 5 x 8 (-40)"),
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
        (52, "one doubling too many; and forgotten: C1-D1: 1 + 3 (+18)"),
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
        (0, ["the total of cem (-7)"]),
        (
            4,
            [
                "the tie in blue taken as won (-5); "
                "and the red cards counted at their face value of 4 (+2)"
            ],
        ),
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


@pytest.mark.parametrize(
    ("claimed", "first"),
    [
        (276, "a carry too many in the hundreds (+100)"),
        (167, "swapped digits: 167 for 176 (-9)"),
        (166, "a dropped carry into the tens (-10)"),
        (76, "a dropped carry into the hundreds (-100)"),
        (221, "added twice: C1-C5: 5 x 9 (+45)"),
        (776, "a 1 read as a 7: 776 for the total (+600)"),
        (116, "a 7 read as a 1: 116 for the total (-60)"),
    ],
)
def test_the_likeliest_slip_in_adding_up_comes_first(easy, claimed, first):
    assert explained(easy, claimed)[0] == first


def test_a_pair_of_slips_that_would_fit_any_gap_is_no_explanation(easy):
    """Forgetting both the 45 and the 6 would give 125, but some pair fits most gaps."""
    assert explained(easy, 125) == []


def test_the_neighbours_total(easy):
    ben = easy.replace("928 164", "164 928")
    total = scorecam.score(ben).entries[0].total
    first = explained({"anna": easy, "ben": ben}, {"anna": total})[0]
    assert first == f"the total of ben ({total - 176:+})"


@pytest.fixture
def game(samples):
    """Anna scores 6 and 34 in turns 1 and 3, and Ben 6 and 208."""
    return sorted((samples / "iota").glob("*.txt"))


def summed(game, **claims):
    result = scorecam.score(game, claimed_total=claims)
    return result, {player.name: player for player in result.standings}


def test_a_sum_that_holds_changes_nothing(game):
    result, players = summed(game, Anna=40, ben=214)
    assert (result.status, players["anna"].claim.holds, players["ben"].claim.gap) == ("ok", True, 0)


@pytest.mark.parametrize(
    ("claimed", "slip"),
    [
        (23, "turn 3: no doubling for the lot"),
        (34, "forgotten: turn 1 (-6)"),
        (248, "added, though it is ben's: turn 4 (+208)"),
        (214, "the total of ben (+174)"),
    ],
)
def test_a_wrong_sum_names_the_turn_and_the_slip(game, claimed, slip):
    result, players = summed(game, anna=claimed)
    assert players["anna"].claim.explanations[0][0].startswith(slip)
    assert [players[name].status for name in ("anna", "ben")] == ["check", "ok"]
    assert [problem.code for problem in result.entries[3].problems] == ["wrong-claim"]
    assert (result.status, players["anna"].total) == ("check", 40)


def test_a_sum_is_not_judged_while_a_turn_is_missing(game):
    _, players = summed([*game[:2], *game[3:]], ben=214)
    assert players["ben"].claim.holds is None


def test_a_sum_needs_one_of_the_players(game):
    with pytest.raises(scorecam.UsageError, match=r"--claimed-total: .* ben or anna"):
        summed(game, cem=3)


def test_a_turns_claim_that_is_the_running_total_is_called_that(game):
    claim = scorecam.score(game, claimed={"anna": 40}).entries[3].claim
    assert claim.holds is False
    assert claim.explanations[0][0].startswith("the running total of anna, and not one turn's")


def test_the_terminal_and_the_report_explain_a_sum(command, game, tmp_path):
    ending = command("score", *game, "--claimed-total", "anna=34", "--report", "page.html")
    assert ending.status == 3
    for text in (ending.out, (tmp_path / "page.html").read_text("utf-8")):
        assert "The claim of 34 is 6 too low" in text
        assert "forgotten: turn 1" in text
