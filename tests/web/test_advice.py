"""Advice over the routes, and a game night's switches for it."""

from PIL import Image

import scorecam
from scorecam.core.results import as_json
from tests.vision.scenes import sample
from tests.web.phones import batch_totals

TABLE = "Rt2 Bp2 Gc2\n"


def test_the_routes_give_what_the_library_gives(client, samples, easy):
    answer = client.post("/api/hint", data={"input": TABLE, "hand": "Ys2,W"})
    assert answer.json() == as_json(scorecam.hint(TABLE, hand="Ys2,W"))
    answer = client.post("/api/score", data={"input": easy, "best": True})
    assert answer.json() == as_json(scorecam.score(easy, best=True))
    photo = {"hand": (samples / "iota/00.jpg").read_bytes()}
    assert client.post("/api/hint", data={"input": "Gs4\n"}, files=photo).json()["hand"] == ["Rt2"]


def test_a_hand_is_never_taken_for_a_path(client, tmp_path):
    (file := tmp_path / "hand.txt").write_text("Ys2")
    answer = client.post("/api/hint", data={"input": TABLE, "hand": str(file)})
    assert (answer.status_code, "is not a piece" in answer.text) == (400, True)


def test_a_night_can_switch_hints_off(phone, client, connect):
    def asked(client):
        return client.post("/api/hint", data={"input": TABLE, "hand": "Ys2"})

    assert phone.ask("PATCH", "", json={"hints": False})["hints"] is False
    with connect() as restarted:
        assert asked(restarted).json()["error"]["code"] == "hints-off"
    phone.undo()
    assert asked(client).status_code == 200


def test_the_standings_can_show_shares(phone, folder, easy):
    board = phone.hand_in(phone.start("take-it-easy"), "Anna", easy)
    best = phone.ask("GET", "/boards", params={"file": board["file"], "best": True})["entry"][
        "best"
    ]
    assert phone.night()["standings"][0]["places"][0]["share"] is None
    night = phone.ask("PATCH", "", json={"best": True})
    assert night["standings"][0]["places"][0]["share"] == best["share"] < 1
    assert batch_totals(folder) == {"Anna": 176}


def test_a_further_photo_shows_that_a_tile_has_moved(phone, samples, tmp_path):
    Image.fromarray(sample("take-it-easy").swapped("A1", "C3").pixels).save(tmp_path / "later.jpg")
    board = phone.hand_in(phone.start("take-it-easy"), "Anna", samples / "take-it-easy.jpg")
    later = {"files": {"photo": (tmp_path / "later.jpg").read_bytes()}, "data": {"further": True}}
    entry = phone.ask("POST", "/photos", params={"file": board["file"]}, **later)["entry"]
    assert [problem["code"] for problem in entry["problems"]] == ["moved-piece"]
    assert phone.night()["standings"][0]["final"] is False
