"""Rendered photos of the two card games."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import scorecam
from scorecam.core.squaregrid import Place
from scorecam.evaluation import boards as evaluation
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import parse_input
from scorecam.pipeline.rounds import Request, score_round


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"))


@pytest.fixture(scope="module")
def turns(samples):
    return sorted(samples.glob("iota/*.jpg"))


def test_the_rulebooks_game_is_scored_from_its_photos(turns):
    result = scorecam.score(turns)
    assert (result.game, result.status) == ("iota", "ok")
    assert [entry.total for entry in result.entries] == [None, 6, 6, 34, 208]
    assert {s.name: s.total for s in result.standings} == {"anna": 40, "ben": 214}


def test_a_missed_photo_is_reported_and_later_turns_are_scored(turns):
    _, _, gap, last = scorecam.score([turns[0], turns[1], turns[3], turns[4]]).entries
    assert gap.status == "check"
    assert (last.total, last.status) == (208, "ok")


def test_one_photo_of_a_grid_has_a_total_only_for_named_cards(turns):
    assert scorecam.score(turns[4]).entries[0].total is None
    assert scorecam.score(turns[4], played="Gt2,Ys3,Bc4,Rp1").entries[0].total == 208


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_grid_is_the_same_from_every_side(turns, quarters):
    result = scorecam.read(np.rot90(pixels(turns[4]), quarters))
    truth = scorecam.read(turns[4].with_suffix(".txt"))
    assert [outcome.right for outcome in evaluation.compare("", result, truth, 0)] == [True]


def test_a_grid_too_small_to_read_is_never_ok(turns):
    with Image.open(turns[4]) as image:
        assert scorecam.read(np.asarray(image.reduce(5))).status != "ok"


def test_a_round_of_thirteen_is_scored_from_its_photos(samples):
    photos = sorted(samples.glob("thirteen/*.jpg"))
    result = scorecam.score(photos)
    assert result.game == "thirteen"
    assert [entry.total for entry in result.entries] == [7, 7, 8]
    assert [sum(bool(mark.cell) for mark in e.marks) for e in result.entries] == [12, 7, 11]


@pytest.mark.parametrize("game", ["iota", "thirteen"])
@pytest.mark.parametrize("grain", [1, 8, 40])
def test_a_pattern_without_cards_is_never_ok(game, grain):
    noise = np.random.default_rng(grain).integers(0, 256, (320 // grain, 400 // grain, 3), "u1")
    assert scorecam.read(noise.repeat(grain, 0).repeat(grain, 1), game=game).status != "ok"


def with_an_unreadable_card(parsed):
    seen = parsed.detection.observations
    beyond = max(observation.cell for observation in seen).plus(Place(1, 0))
    evidence = np.full_like(seen[0].evidence, -np.log(len(seen[0].evidence)))
    unread = replace(seen[0], cell=beyond, name=beyond.name, evidence=evidence, flaw="covered")
    return replace(parsed, detection=replace(parsed.detection, observations=(*seen, unread)))


def test_only_two_later_tables_show_that_an_unreadable_card_is_none(turns):
    found = [parse_input(Input(path, path.name, path=path), None)[0] for path in turns]
    found[1] = with_an_unreadable_card(found[1])
    whole = score_round(found, Request())
    assert ([entry.total for entry in whole.entries], whole.status) == ([None, 6, 6, 34, 208], "ok")
    assert score_round(found[:3], Request()).entries[1].status == "check"
