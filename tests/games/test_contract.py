"""Our games keep the contract that anyone's must keep, and the check of it notices a breach."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import scorecam
from scorecam import registry
from scorecam.events.night import Night
from scorecam.testing import check_game
from scorecam.web.app import create

EXAMPLES = {
    "take-it-easy": ["sun-and-moon.txt"],
    "take-it-to-the-limit": ["nexus.txt"],
    "iota": ["iota/00.txt", "iota/01-anna.txt"],
    "thirteen": ["thirteen/anna.txt", "thirteen/ben.txt", "thirteen/cem.txt"],
    "qwirkle": ["qwirkle/01-anna.txt", "qwirkle/02-ben.txt"],
}


@pytest.fixture(params=EXAMPLES)
def game(request):
    return registry.named(request.param)


@pytest.fixture
def round_(game, samples):
    return [(samples / name).read_text() for name in EXAMPLES[game.name]]


def test_each_game_keeps_the_contract(game, round_):
    check_game(game, round_)


def test_each_game_has_an_example():
    assert [game.name for game in registry.games()] == list(EXAMPLES)


@pytest.mark.parametrize(
    ("method", "spoilt", "expectation"),
    [
        ("write", lambda text: re.sub(r"\d{3}", ".", text, count=1), "`parse` undoes `write`"),
        ("pieces", lambda pieces: pieces + pieces[:1], "a cell of its own"),
        ("score", lambda sheets: [replace(s, items=s.items[1:]) for s in sheets], "add up"),
    ],
)
def test_a_breach_is_named(easy, monkeypatch, method, spoilt, expectation):
    game = registry.named("take-it-easy")
    real = getattr(type(game), method)
    monkeypatch.setattr(type(game), method, lambda *arguments: spoilt(real(*arguments)))
    with pytest.raises(AssertionError, match=expectation):
        check_game(game, [easy])


@pytest.mark.parametrize(
    ("change", "cause"), [({"total": 177}, "do not add up"), ({"total": None}, "no reason why")]
)
def test_a_sheet_that_cannot_be_right_is_not_ok(easy, monkeypatch, change, cause):
    kind = type(registry.named("take-it-easy"))
    real = kind.score
    monkeypatch.setattr(kind, "score", lambda *given: [replace(real(*given)[0], **change)])
    (entry,) = scorecam.score(easy).entries
    assert (entry.status, cause in entry.problems[0].message) == ("check", True)
    with pytest.raises(scorecam.ScorecamError, match="one sheet for each player"):
        scorecam.score({"Anna": easy, "Ben": easy})


def test_a_question_about_one_board_leaves_the_best_ray_open(samples):
    board = (samples / "sun-and-moon.txt").read_text()
    asked = f"question: stray-piece (C1): a tile lies on top\n{board}"
    for ruling, status in (("", "check"), ("ruling: accept\n", "ok")):
        result = scorecam.score({"Anna": board, "Ben": asked + ruling}, rules="best-sun-ray")
        assert result.entries[0].status == status


def test_the_routes_agree_with_score(game, round_, command):
    total = scorecam.score(round_).entries[-1].total
    with TestClient(create(Night(Path("night"))), "http://localhost") as phone:
        assert game.name in [known["name"] for known in phone.get("/api/games").json()["games"]]
        scored = phone.post("/api/score", data={"input": round_}).json()
        phone.post("/api/night/rounds", json={"game": game.name})
        for number, text in enumerate(round_):
            board = phone.post(
                "/api/night/boards", data={"round": "1", "player": f"P{number}", "input": text}
            ).json()
    assert scored["entries"][-1]["total"] == board["entry"]["total"] == total
    ending = command("score", Path("night", board["file"]), "--report", "page.html")
    assert (ending.status, f"{total}" in Path("page.html").read_text("utf-8")) == (0, True)
