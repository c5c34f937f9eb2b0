"""What shared code expects of every game, and a fifth that needs only a row in the registry."""

import json
import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import scorecam
from scorecam import registry
from scorecam.core import textform
from scorecam.core.game import Game, Sheet
from scorecam.core.options import Options, Rule, Setting
from scorecam.core.reading import parse_reading
from scorecam.core.results import Item
from scorecam.events.night import Night
from scorecam.web.app import create

ACES, DOUBLED = Rule("aces", "a one counts ten"), Setting("doubled", "the round counts double")


class Dice(Game):
    """`dice: 3 5 1`. Each die scores its pips."""

    name, title, rules, settings, blank = "dice", "Dice", (ACES,), (DOUBLED,), "dice: . . .\n"

    def familiarity(self, lines):
        return sum(line.text.startswith("dice:") for line in lines)

    def parse(self, lines):
        try:
            return tuple(parse_reading(pips, int) for pips in lines[0].text.split()[1:])
        except ValueError:
            raise lines[0].mistake("a die shows a number") from None

    def write(self, state):
        return f"dice: {' '.join(die.written(str) for die in state)}\n"

    def pieces(self, state):
        return [die.shown(f"D{n + 1}", (n, 0), "count", str, {}) for n, die in enumerate(state)]

    def corrected(self, state, cell, piece):
        index = [own.cell for own in self.pieces(state)].index(cell)
        return (*state[:index], parse_reading(piece, int), *state[index + 1 :])

    def merged(self, first, second):
        return tuple(mine.confirmed_by(other) for mine, other in zip(first, second, strict=True))

    def score(self, players, options):
        def sheet(dice):
            pips = [10 if die.piece == 1 and options.on(ACES) else die.piece or 0 for die in dice]
            items = tuple(
                Item("die", f"D{n}", p * (1 + options.on(DOUBLED)), (f"D{n}",))
                for n, p in enumerate(pips, 1)
            )
            total = sum(item.points for item in items)
            return Sheet(total, (total, total), items)

        return [sheet(player.state) if player.state else Sheet() for player in players]


DICE = Dice()
EXAMPLES = {
    "take-it-easy": ["sun-and-moon.txt"],
    "take-it-to-the-limit": ["nexus.txt"],
    "iota": ["iota/00.txt", "iota/01-anna.txt"],
    "thirteen": ["thirteen/anna.txt", "thirteen/ben.txt", "thirteen/cem.txt"],
}


@pytest.fixture(autouse=True)
def with_dice(monkeypatch):
    with_it = registry.Installed([*registry.games(), DICE], [])
    monkeypatch.setattr(registry, "installed", lambda: with_it)


@pytest.fixture(params=[*registry.games(), DICE], ids=lambda game: game.name)
def game(request):
    return request.param


@pytest.fixture
def round_(game, samples):
    return (
        ["dice: 3 5 1\n"]
        if game is DICE
        else [(samples / name).read_text() for name in EXAMPLES[game.name]]
    )


def parsed(game, text):
    return game.parse(textform.blocks(text)[0].lines)


def test_a_state_is_recognised_and_survives_its_text_form(game, round_):
    for text in (round_[-1], game.blank):
        state = parsed(game, text)
        assert parsed(game, game.write(state)) == state
    assert scorecam.read(game.write(parsed(game, round_[-1]))).game == game.name


def test_pieces_have_distinct_cells_and_known_faces(game, round_):
    state = parsed(game, round_[-1])
    pieces = game.pieces(state)
    cells = [piece.cell for piece in (*pieces, *game.vacancies(state, Options()))]
    assert len(set(cells)) == len(cells)
    assert game.certain(state).keys() == {piece.cell for piece in pieces}
    assert all(
        piece.form == "count" or dict(piece.attributes) == game.faces[piece.read]
        for piece in pieces
    )


def test_every_face_and_vacancy_can_be_tapped_in(game, round_):
    state = parsed(game, round_[-1])
    first = game.pieces(state)[0]
    for text in game.faces or ["4"]:
        piece = game.pieces(game.corrected(state, game.cell(state, first.cell), text))[0]
        assert piece.read.startswith(text)  # a tile keeps its symbol
    for vacancy in game.vacancies(state, Options()):
        grown = game.corrected(state, game.cell(state, vacancy.cell), first.read)
        assert len(game.pieces(grown)) == len(game.pieces(state)) + 1


def test_items_add_up_and_name_their_cells(game, round_):
    entry = scorecam.score(round_).entries[-1]
    assert (entry.status, entry.range) == ("ok", (entry.total, entry.total))
    assert sum(item.points for item in entry.items) == entry.total
    assert {cell for item in entry.items for cell in item.cells} <= {p.cell for p in entry.pieces}


def test_score_batch_and_the_routes_agree(game, round_, command):
    total = scorecam.score(round_).entries[-1].total
    with TestClient(create(Night(Path("night"))), "http://localhost") as phone:
        assert game.name in [known["name"] for known in phone.get("/api/games").json()["games"]]
        assert (
            phone.post("/api/score", data={"input": round_}).json()["entries"][-1]["total"] == total
        )
        phone.post("/api/night/rounds", json={"game": game.name})
        for number, text in enumerate(round_):
            board = phone.post(
                "/api/night/boards", data={"round": "1", "player": f"P{number}", "input": text}
            ).json()
    assert board["entry"]["total"] == total
    assert re.search(
        rf"P{number} +{total}\b", command("batch", "night", "--out", "out", "--jobs", "1").out
    )
    ending = command("score", Path("night", board["file"]), "--report", "page.html")
    assert (ending.status, f"{total}" in Path("page.html").read_text("utf-8")) == (0, True)


def test_the_fifth_game_has_its_own_rules_and_settings(command, samples):
    Path("in").mkdir()
    Path("in/anna.txt").write_text("dice: 3 5 1")
    printed = command("score", "in/anna.txt", "--rule", "aces", "--fix", "D2=6", "--json").out
    assert json.loads(printed)["entries"][0]["total"] == 19
    with TestClient(create(Night(Path("in"))), "http://localhost") as phone:
        night = phone.patch(
            "/api/night/rounds", params={"name": "1"}, json={"doubled": True}
        ).json()
    assert (night["rounds"][0]["doubled"], night["scores"][0]["total"]) == (True, 18)
    assert "anna    18" in command("batch", "in", "--out", "out", "--jobs", "1").out
    assert "not read from photos" in command("score", samples / "nexus.jpg", "--game", "dice").err
