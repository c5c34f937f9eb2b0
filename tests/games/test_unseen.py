"""What the rules make of a photo that may not show everything."""

from dataclasses import replace

import pytest

from scorecam.core import textform
from scorecam.core.game import Player
from scorecam.core.options import Options
from scorecam.core.squaregrid import Place
from scorecam.core.textform import Ruling
from scorecam.games.iota import IOTA
from scorecam.games.thirteen import THIRTEEN


def state(game, text, **changes):
    return replace(game.parse(textform.blocks(text)[0].lines), **changes)


def codes(game, *states, ruling=None):
    players = [Player(str(n), s, ruling=None if n else ruling) for n, s in enumerate(states)]
    sheets = game.score(players, Options())
    return [[problem.code for problem in (*s.problems, *s.obstacles)] for s in sheets]


START = state(IOTA, "Rt2 Bp2\n")
HIDDEN = state(IOTA, "Rt2 Bp2 Gc2\n", unseen={Place(3, 0): "covered"})


@pytest.mark.parametrize(("flaw", "code"), [("covered", "hidden-place"), ("cut-off", "cut-off")])
def test_an_unseen_place_is_named_by_the_card_beside_it(flaw, code):
    table = replace(HIDDEN, unseen={Place(-1, 0): flaw})
    (sheet,) = IOTA.score([Player("", table)], Options())
    assert [(problem.code, problem.cells) for problem in sheet.problems] == [(code, ("A1",))]


def test_a_card_in_a_place_that_was_unseen_may_be_either_turns():
    later = state(IOTA, "Rt2 Bp2 Gc2 Ys2\n")
    assert codes(IOTA, START, HIDDEN, later) == [[], ["hidden-place"], ["unclear-turn"]]


def test_a_place_that_is_bare_later_was_bare_all_along():
    later = state(IOTA, "Rt2 Bp2 Gc2\n. . Rc3\n")
    assert codes(IOTA, START, HIDDEN, later) == [[], [], []]
    still_hidden = replace(later, unseen=HIDDEN.unseen)
    assert codes(IOTA, START, HIDDEN, still_hidden) == [[], ["hidden-place"], ["hidden-place"]]


@pytest.mark.parametrize("piece", [".", "Ys2"])
def test_a_correction_says_what_an_unseen_place_holds(piece):
    assert codes(IOTA, START, IOTA.corrected(HIDDEN, "D1", piece)) == [[], []]


def test_a_hand_in_question_leaves_the_majorities_open_until_it_is_accepted():
    hands = [state(THIRTEEN, "blue: 1\n", in_question=True)]
    hands += [state(THIRTEEN, text) for text in ("blue: 3\n", "red: 1\n")]
    assert codes(THIRTEEN, *hands) == [[], ["depends-on-doubt"], []]
    assert codes(THIRTEEN, *hands, ruling=Ruling("accept")) == [[], [], []]
