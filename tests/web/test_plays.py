"""A whole play is saved in one step, and the first page names no winner too early."""

import json

import pytest

from tests.web.phones import batch_totals, contents


def save(client, totals, only=True, replacing=(), **settings):
    round_ = {"game": "take-it-easy", "only": [*totals] * only, **settings}
    boards = [{"player": name, "state": f"ruling: total {n}"} for name, n in totals.items()]
    fields = {"round": json.dumps(round_), "boards": json.dumps(boards), **dict(replacing)}
    return client.post("/api/night/plays", data=fields)


def winners(phone):
    return [play["winners"] for play in phone.ask("GET", "/plays")["plays"]]


def test_players_come_and_go_between_plays(client, phone, folder):
    for name in ("Anna", "Ben"):
        phone.ask("POST", "/players", json={"name": name})
    round_ = phone.start("take-it-easy")
    for name, points in (("Anna", 1), ("Ben", 2)):
        phone.hand_in(round_, name, f"ruling: total {points}")
    save(client, {"Cem": 30, "anna": 20})
    save(client, {"Anna": 100, "Ben": 5, "Cem": 6})
    assert winners(phone) == [["Ben"], ["Cem"], ["Anna"]]
    assert phone.totals() == batch_totals(folder) == {"Anna": 121, "Cem": 36, "Ben": 7}

    save(client, {"Anna": 1, "Dora": 2}, only=False)
    phone.ask("POST", "/players", json={"name": "Emil"})
    assert len(winners(phone)) == 3 and not phone.night()["standings"][0]["final"]
    assert phone.ask("GET", "/plays")["open"] == 1


def test_a_photo_of_several_boards_is_kept_aside(client, phone, folder, samples):
    photo = (samples / "take-it-easy.jpg").read_bytes()
    boards = json.dumps([{"player": "Anna", "state": "ruling: total 5"}])
    fields = {"round": json.dumps({"game": "take-it-easy", "only": ["Anna"]}), "boards": boards}
    client.post("/api/night/plays", data=fields, files={"photo": photo})
    assert photo in contents(folder).values()
    assert batch_totals(folder) == {"Anna": 5} and phone.night()["standings"][0]["final"]


def test_a_play_is_stored_whole_or_not_at_all(client, phone, folder):
    save(client, {"Anna": 1, "Ben": 2})
    before = contents(folder)
    assert save(client, {"Anna": 1, "Cem": "many"}).status_code == 422
    assert contents(folder) == before
    save(client, {"Anna": 1, "Cem": 2})
    phone.undo()
    assert contents(folder) == before


def test_a_dated_play_keeps_its_identifier_through_any_edit(client, phone):
    save(client, {"Anna": 1, "Ben": 2}, date="2026-05-02T21:30:07.123")
    (before,) = phone.ask("GET", "/plays")["plays"]
    phone.change({"file": "1/Anna.txt", "part": 0}, ruling="total 3")
    phone.ask("PATCH", "/players", params={"name": "Ben"}, json={"name": "Bo"})
    phone.ask("PATCH", "", json={"name": 'At "Bo\'s"'})
    night = phone.ask("GET", "/plays")
    (after,) = night["plays"]
    assert (after["id"], after["time"]) == (before["id"], "2026-05-02T21:30:07")
    assert (night["name"], after["winners"]) == ('At "Bo\'s"', ["Anna"])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda phone: phone.ask("POST", "/players", json={"name": "Emil"}), None),
        (lambda phone: save(phone.client, {"Cem": 1, "Dora": 2}), None),
        (lambda phone: phone.hand_in("1", "Cem", "ruling: total 3"), "edited-since"),
        (
            lambda phone: phone.change({"file": "1/Ben.txt", "part": 0}, ruling="total 3"),
            "edited-since",
        ),
        (lambda phone: (phone.undo(), save(phone.client, {"Cem": 1})), "changed-since"),
    ],
    ids=["a player", "another play", "a board", "a ruling", "another play under its name"],
)
def test_a_play_replaces_its_round_only_as_it_was_saved(client, phone, folder, change, code):
    date = "2026-05-02T21:30:07.120"
    saved = save(client, {"Anna": 1, "Ben": 2}, only=False, date=date).json()
    change(phone)
    (folder / "notes.md").write_text("This has the folder read again.")
    before, replacing = contents(folder), {"replaces": "1", "seen": saved["version"]}
    answer = save(client, {"Anna": 9, "Ben": 2}, replacing=replacing, date=date).json()
    assert (answer.get("error", {}).get("code"), contents(folder) == before) == (code, bool(code))
    forced = save(client, {"Anna": 9, "Ben": 2}, replacing={"replaces": "1"}, date=date)
    assert forced.is_success == (code != "changed-since")


def sitting(client, *boards, **more):
    return client.post("/api/sitting", json={"boards": boards, **more}).json()


@pytest.mark.parametrize(
    ("names", "doubt", "sure"),
    [(("Anna", "Ben"), "", True), (("Anna", "anna"), "", False), (("Anna", "Ben"), "?", False)],
)
def test_a_winner_is_named_only_if_sure(client, easy, names, doubt, sure):
    other = easy.replace("528 568", f"568{doubt} 528")
    states = zip((*names, "Cem"), (easy, other, other), strict=True)
    scored = sitting(client, *({"name": name, "state": state} for name, state in states))
    assert scored["winners"] == ["Anna"] * sure


def test_turns_have_a_winner_once_all_are_named_and_the_game_is_over(client, samples):
    tables = [path.read_text("utf-8") for path in sorted(samples.glob("iota/*.txt"))]
    names = [None, *(["Anna", "Ben"] * len(tables))]
    turns = [{"name": name, "state": state} for name, state in zip(names, tables, strict=False)]
    over = {"settings": {"over": True}}
    ended = sitting(client, *turns, **over)
    assert ended["winners"] == [ended["standings"][0]["name"]]
    assert [board["number"] for board in ended["boards"]] == [*range(len(tables))]
    assert sitting(client, *turns)["winners"] == []
    assert sitting(client, *turns[:-1], turns[-1] | {"name": None}, **over)["winners"] == []


def test_marks_that_are_no_turn_stay_a_question_when_the_next_is_added(client):
    first = {"state": "Rc1 Rc2 Rc3", "marked": [[1, 0]]}
    scored = sitting(client, first, {"state": "Rc1 Rc2 Rc3 Rc4"}, game="iota")
    assert scored["boards"][0]["entry"]["status"] == "check"


@pytest.mark.parametrize(
    ("game", "first", "names"),
    [("iota", 2, [None, "Anna", "Ben"]), ("qwirkle", 0, ["Anna", "Ben", "Cem", "Ben"])],
    ids=["from the middle", "out of turn"],
)
def test_a_game_that_a_night_would_ask_about_has_no_winner(client, samples, game, first, names):
    tables = [path.read_text("utf-8") for path in sorted(samples.glob(f"{game}/*.txt"))][first:]
    turns = [{"name": name, "state": state} for name, state in zip(names, tables, strict=True)]
    assert sitting(client, *turns, settings={"over": True})["winners"] == []
