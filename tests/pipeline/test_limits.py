"""Too many states are refused before they are worked through, by every way in."""

from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import scorecam
from scorecam.events.night import Night
from scorecam.games.thirteen import THIRTEEN
from scorecam.games.thirteen.majorities import Contest
from scorecam.pipeline.limits import MOST_ENTRIES, MOST_OF_A_PLAYER, MOST_STATES
from scorecam.web.app import create

HAND = "blue: 1\n"


def times(count, state=HAND):
    return "---\n".join([state] * count)


@pytest.mark.parametrize("state", [HAND, "Rt2 Bp2\n", "A: 928 164 963\n"])
def test_a_file_of_too_many_states_is_one_refusal(command, state):
    Path("many.txt").write_text(times(50_000, state))
    for call in ("score", "read"):
        ending = command(call, "many.txt")
        assert (ending.status, "over the limit of 5000 states" in ending.err) == (1, True)
    (entry,) = scorecam.score("many.txt").entries
    assert entry.problems[0].code == "too-large"


@pytest.mark.parametrize("state", [HAND, "Rt2\n"])
def test_a_round_is_scored_up_to_its_limit(state):
    assert len(scorecam.score(times(MOST_ENTRIES, state)).entries) == MOST_ENTRIES
    with pytest.raises(scorecam.UsageError, match="limit of 2500 players or turns"):
        scorecam.score([times(MOST_ENTRIES, state), state])


def test_files_are_not_read_on_once_a_round_is_too_large(monkeypatch):
    parsed, parse = [], THIRTEEN.parse
    monkeypatch.setattr(THIRTEEN, "parse", lambda lines: parsed.append(lines) or parse(lines))
    with pytest.raises(scorecam.UsageError, match="5000 states"):
        scorecam.score([times(1000)] * 50)
    assert len(parsed) == MOST_STATES + 1000


def test_one_name_has_a_limit_of_its_own():
    own = "name: Anna\n" + HAND
    assert scorecam.score(times(MOST_OF_A_PLAYER, own)).status == "check"
    (entry,) = scorecam.score(times(MOST_OF_A_PLAYER + 1, own)).entries
    assert (entry.status, entry.problems[0].code) == ("refused", "too-large")


def test_an_event_refuses_the_table_or_file_and_scores_the_rest(command, easy):
    hall = "---\n".join(f"name: p{n}\n{HAND}" for n in range(MOST_ENTRIES + 1))
    for path, text in {"1/hall.txt": hall, "2/Anna.txt": easy, "2/Ben.txt": times(50_000)}.items():
        Path("in", path).parent.mkdir(parents=True, exist_ok=True)
        Path("in", path).write_text(text)
    scores = Night(Path("in")).outcome().scores
    found = {(s.round, s.total, *s.codes) for s in scores}
    assert found == {("1", None, "too-large"), ("2", 176), ("2", None, "too-large")}


def test_a_batch_does_not_read_a_file_anew_for_each_of_its_states(command, monkeypatch):
    parsed, parse = [], THIRTEEN.parse
    monkeypatch.setattr(THIRTEEN, "parse", lambda lines: parsed.append(lines) or parse(lines))
    Path("in").mkdir()
    Path("in/hall.txt").write_text(times(30))
    command("batch", "in", "--out", "out", "--jobs", 1)
    assert len(parsed) == 2 * 30


def test_the_routes_refuse_them(tmp_path):
    with TestClient(create(Night(tmp_path)), "http://localhost") as phone:
        for count in (MOST_ENTRIES + 1, MOST_STATES + 1):
            answer = phone.post("/api/score", files={"input": times(count).encode()})
            assert "over the limit of" in answer.text
        assert phone.post("/api/night/rounds", json={"game": "thirteen"}).is_success
        fields, file = {"round": "1", "player": "Anna"}, {"input": times(50_000).encode()}
        assert "over the limit of" in phone.post("/api/night/boards", data=fields, files=file).text


@pytest.mark.parametrize("hand", [HAND, "blue: ?\nred: 1|2\ngreen: 1\n"])
def test_the_work_for_hands_grows_with_their_number(monkeypatch, hand):
    looks = []
    for name in ("read", "fewest", "possible"):
        real = getattr(Contest, name)
        monkeypatch.setattr(Contest, name, lambda c, n, real=real: looks.append(n) or real(c, n))

    def work(count):
        looks.clear()
        return len(scorecam.score(times(count, hand)).to_json()), len(looks)

    assert all(many < 4.2 * few for few, many in zip(work(50), work(200), strict=True))
