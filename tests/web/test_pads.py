"""Score pads over HTTP, alone and in a game night."""

import io

import pytest
from PIL import Image

import scorecam
from tests.web.phones import batch_totals, contents


@pytest.fixture
def photo(samples):
    return (samples / "pad.jpg").read_bytes()


def test_a_pad_is_answered_with_the_commands_json(client, photo, folder):
    before = contents(folder)
    fields = {"players": "Anna,Ben", "fix": ["B2=280"]}
    answer = client.post("/api/pad", files={"input": photo}, data=fields).json()
    assert [(c["name"], c["total"], c["holds"]) for c in answer["columns"]] == [
        ("Anna", 40, True),
        ("Ben", 286, False),
    ]
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"input": "12,7\n1O,4\n"}, 422, "bad-pad"),
        ({"input": "12,7\n3,4\n", "fix": "Z9=1"}, 400, "there is no cell"),
        ({"input": "12,7\n3,4\n", "sums": "first"}, 400, "last, none or running"),
        ({"input": "12,7\n3,4\n", "game": "chess"}, 400, "chess"),
    ],
)
def test_a_slip_is_refused_with_its_cause(client, fields, status, cause):
    answer = client.post("/api/pad", data=fields)
    assert (answer.status_code, cause in answer.text) == (status, True)


def test_a_view_asks_about_a_doubt_at_its_place_in_the_picture(client, photo):
    def view(*fixes):
        return client.post("/api/pad/view", json={"sheets": [{"key": key, "fixes": fixes}]}).json()

    key = client.post("/api/pad/photos", files={"photo": photo}).json()["key"]
    fixes = ("remove=3", "A1=6", "B1=6", "B2=208", "A2=34|39")
    doubted = view(*fixes)
    (question,) = doubted["questions"]
    assert [answer["fixes"] for answer in question["answers"]] == [["A2=34"], ["A2=39"]]
    assert question["box"][:2] == pytest.approx(doubted["sheets"][0]["outlines"]["A2"][0], abs=9)
    assert view(*fixes, "A2=39")["questions"] == []
    # The page knows a play that cannot be shown by this code.
    assert view("name:A=Ben", "name:B=ben")["error"]["code"] == "wrong-call"


@pytest.fixture
def round_(phone, easy):
    name = phone.start("take-it-easy")
    phone.hand_in(name, "Anna", easy)
    phone.hand_in(name, "Ben", easy.replace("528", "x").replace("568", "528").replace("x", "568"))
    return name


def claims(night):
    return [(score["player"], score["claimed"], score["status"]) for score in night["scores"]]


def test_a_corrected_pad_is_kept_with_its_photo_and_can_be_undone(phone, round_, photo, folder):
    before = contents(folder)
    fixes = ["A2=170", "A3=176", "B2=140", "B3=146", "name:A=Anna", "name:B=Ben"]
    fields = {"round": round_, "fix": fixes}
    night = phone.ask("POST", "/pads", files={"photo": photo}, data=fields)
    assert claims(night) == [("Anna", 176, "ok"), ("Ben", 146, "ok")]
    assert (folder / "1/pad.jpg").read_bytes() == photo
    assert [c.total for c in scorecam.pad(folder / "1/pad.csv").columns] == [176, 146]
    assert batch_totals(folder) == phone.totals()
    assert claims(phone.undo()) == [("Anna", None, "ok"), ("Ben", None, "ok")]
    assert contents(folder) == before


def test_a_new_pad_takes_the_old_ones_corrections_away(phone, round_, photo, folder):
    for fixes in (["A1=7"], []):
        phone.ask("POST", "/pads", files={"photo": photo}, data={"round": round_, "fix": fixes})
    assert [path.name for path in folder.glob("1/pad.*")] == ["pad.jpg"]
    assert {status for *_, status in claims(phone.night())} == {"check"}
    assert phone.ask("DELETE", "/pads", params={"round": round_})["pads"] == []


def test_a_player_who_is_called_pad_keeps_that_name(client, phone, round_, photo):
    phone.ask("POST", "/players", json={"name": "Pad"})
    answer = client.post("/api/night/pads", files={"photo": photo}, data={"round": round_})
    assert (answer.status_code, answer.json()["error"]["code"]) == (409, "in-use")


def test_a_player_who_is_called_pad_later_does_not_take_its_file(
    phone, round_, photo, easy, folder
):
    phone.ask("POST", "/pads", files={"photo": photo}, data={"round": round_})
    fields = {"round": round_, "player": "pad", "input": easy}
    answer = phone.client.post("/api/night/boards", data=fields)
    assert (answer.status_code, answer.json()["error"]["code"]) == (409, "in-use")
    assert (folder / "1/pad.jpg").read_bytes() == photo


NAMES = ["name:A=Anna", "name:B=Ben"]


def add(phone, round_, photo, fixes=NAMES, **more):
    return phone.ask(
        "POST", "/pads", files={"photo": photo}, data={"round": round_, "fix": fixes, **more}
    )


@pytest.mark.parametrize("game", [{"game": "iota"}, {"game": "Ours/2", "wins": "highest"}])
def test_a_pad_alone_gives_a_rounds_scores(phone, photo, folder, game):
    round_ = phone.ask("POST", "/rounds", json=game)["started"]
    assert add(phone, round_, photo)["standings"][0]["final"]
    assert phone.totals() == {"Anna": 40, "Ben": 214} == batch_totals(folder)
    assert phone.undo()["scores"] == []


def test_a_pads_score_is_named_moved_and_ruled_on_as_a_board_is(phone, photo, folder):
    first, second = add(phone, phone.start("iota"), photo, [])["scores"]
    assert (first["unnamed"], phone.change(first, player="Anna")["on_a_pad"]) == (True, True)
    phone.change(second, player="Ben")
    phone.change(second, ruling="total 200")
    phone.ask("PATCH", "/players", params={"name": "Anna"}, json={"name": "Ann"})
    assert phone.night()["standings"][0]["final"]
    assert phone.totals() == {"Ann": 40, "Ben": 200} == batch_totals(folder)
    assert phone.ask("DELETE", "/rounds", params={"name": "1"})["scores"] == []


def test_a_second_pad_joins_the_first_unless_it_has_its_players(phone, client, photo):
    add(phone, round_ := phone.start("iota"), photo)
    add(phone, round_, photo + b"2", ["name:A=Cem", "name:B=Dee"])
    assert phone.totals() == {"Anna": 40, "Ben": 214, "Cem": 40, "Dee": 214}
    again = {"round": round_, "fix": ["name:A=Ben", "name:B=Anna"]}
    answer = client.post("/api/night/pads", files={"photo": photo + b"3"}, data=again)
    assert answer.json()["error"]["code"] == "handed-in"
    add(phone, round_, photo + b"3", again["fix"], taken="replace")
    assert (phone.totals()["Anna"], phone.night()["standings"][0]["final"]) == (214, True)


def test_a_play_of_several_sheets_is_one_pad(phone, photo, folder):
    fixes = ["1:name:A=Anna", "1:name:B=Ben", "2:name:A=Cem", "2:name:B=Dee"]
    Image.open(io.BytesIO(photo)).save(other := io.BytesIO(), "JPEG", quality=80)
    sheets = [("photo", photo), ("photo", other.getvalue())]
    fields = {"round": phone.start("iota"), "fix": fixes, "columns": "players"}
    assert phone.ask("POST", "/pads", files=sheets, data=fields)["standings"][0]["final"]
    assert phone.totals() == {"Anna": 40, "Ben": 214, "Cem": 40, "Dee": 214} == batch_totals(folder)
    assert sorted(path.name for path in folder.glob("1/pad*")) == [
        "pad.2.jpg",
        "pad.csv",
        "pad.jpg",
    ]


def test_a_game_of_ones_own_cannot_take_the_name_of_one_that_is_won_otherwise(client):
    answer = client.post("/api/night/rounds", json={"game": "13", "wins": "highest"}).json()
    assert answer["error"]["message"].startswith("13 is won the other way round")
