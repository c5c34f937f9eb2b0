"""Small risks add up, and the greatest are asked about until the board is sure enough."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorecam.vision import verdict
from scorecam.vision.probability import logit
from scorecam.vision.verdict import SURE, Accident

RISKS = st.lists(st.floats(0, 1) | st.floats(0, 0.03), max_size=12).map(np.array)
STACK, COVER = Accident.CARD_ON_A_CARD, Accident.HIDDEN_CARD


@pytest.fixture(autouse=True, scope="module")
def signs_are_logits():
    with pytest.MonkeyPatch.context() as patch:
        plain = {accident: {"weights": [1], "intercept": 0} for accident in Accident}
        patch.setattr(verdict, "_regressions", lambda: plain)
        yield


def weighed(stacks, covers):
    return verdict.weigh({STACK: logit(stacks)[:, None], COVER: logit(covers)[:, None]})


@given(RISKS, RISKS, RISKS)
def test_what_is_not_asked_about_leaves_the_board_sure(stacks, covers, pieces):
    asked, risk = weighed(stacks, covers)
    unasked = [
        0 if any(asked[accident]) else risks.max(initial=0)
        for accident, risks in ((STACK, stacks), (COVER, covers))
    ]
    unasked += [pieces[~np.array(verdict.doubtful(pieces, risk), bool)].max(initial=0)]
    assert np.prod(1 - np.array(unasked)) >= SURE - 1e-6


def test_accidents_that_would_each_pass_alone_do_not_pass_together():
    small = np.array([0.4 * (1 - SURE)])
    assert weighed(small, small * 0).asked == {STACK: [False], COVER: [False]}
    assert weighed(small, small * 1.1).asked == {STACK: [False], COVER: [True]}


def test_a_large_board_of_clear_pieces_is_sure():
    assert not any(verdict.doubtful(np.full(108, 0.001), 0))


def test_an_unasked_accident_leaves_less_room_for_a_piece():
    piece = np.array([0.8 * (1 - SURE)])
    asked, risk = weighed(np.array([0.4 * (1 - SURE)]), np.array([]))
    assert asked == {STACK: [False], COVER: []}
    assert (verdict.doubtful(piece, 0), verdict.doubtful(piece, risk)) == ([False], [True])


def test_every_likely_site_of_an_accident_is_named():
    asked, risk = weighed(np.array([0.9, 0.001, 0.3]), np.array([0.002]))
    assert asked == {STACK: [True, False, True], COVER: [False]}
    assert risk == pytest.approx(0.002)


def test_what_the_finder_plainly_sees_is_asked_about_whatever_the_other_signs(monkeypatch):
    deaf = {STACK: {"weights": [1, 0], "intercept": 0}}
    monkeypatch.setattr(verdict, "_regressions", lambda: deaf)
    signs = np.array([[-20, logit(0.9)], [-20, logit(0.6)]])
    assert verdict.weigh({STACK: signs}).asked == {STACK: [True, False]}


def test_two_unsure_pieces_that_would_each_pass_alone_do_not_pass_together():
    unsure = np.array([0.7, 0.001, 0.5]) * (1 - SURE)
    assert verdict.doubtful(unsure[:2], 0) == [False, False]
    assert verdict.doubtful(unsure, 0) == [True, False, False]
