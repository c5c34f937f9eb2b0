"""A photo's open question, on each way on which the page makes a typed state of it."""

import pytest
from PIL import Image, ImageOps

from tests.web.phones import Phone


@pytest.fixture
def mirrored(samples, tmp_path):
    """It is read rightly, and asked about."""
    ImageOps.mirror(Image.open(samples / "take-it-easy.jpg")).save(tmp_path / "mirrored.png")
    return tmp_path / "mirrored.png"


def is_open(board):
    codes = [problem["code"] for problem in board["entry"]["problems"]]
    return board["entry"]["status"] == "check" and "mirrored-photo" in codes


def test_a_question_outlasts_corrections_and_rulings_until_it_is_answered(phone, connect, mirrored):
    board = phone.hand_in(phone.start("take-it-easy"), "Anna", mirrored)
    assert is_open(board)
    board = phone.change(board, fixes=["B2=574"])
    assert is_open(board)
    board = phone.change(board, state=board["state"])
    assert is_open(board)
    board = phone.change(board, ruling="accept")
    assert not is_open(board)
    board = phone.change(board, ruling="")
    assert is_open(board)
    with connect() as restarted:
        assert not Phone(restarted).night()["standings"][0]["final"]
    assert phone.change(board, state=board["answers"][0][0][1])["entry"]["status"] == "ok"
    assert phone.night()["standings"][0]["final"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_further_photo_of_a_corrected_board_loses_no_question(phone, samples, mirrored, order):
    first, further = [mirrored, samples / "take-it-easy.jpg"][::order]
    board = phone.hand_in(phone.start("take-it-easy"), "Anna", first)
    where = {"file": phone.change(board, fixes=["B2=574"])["file"]}
    photo = {"photo": further.read_bytes()}
    assert is_open(
        phone.ask("POST", "/photos", params=where, data={"further": "true"}, files=photo)
    )


def test_a_ruling_on_one_state_of_a_file_keeps_the_others_question(phone, folder, easy):
    phone.start("take-it-easy")
    text = f"name: Anna\n{easy}---\nname: Ben\nquestion: mirrored-photo: mirrored\n{easy}"
    (folder / "1" / "both.txt").write_text(text)
    phone.change({"file": "1/both.txt", "part": 0}, ruling="total 7")
    assert is_open(phone.ask("GET", "/boards", params={"file": "1/both.txt", "part": 1}))


def test_the_first_page_hands_its_question_on(client, phone, mirrored):
    def shown(**board):
        answer = client.post("/api/sitting", json={"boards": [{"name": "Anna", **board}]})
        return answer.json()["boards"][0]

    photos = [client.post("/api/photos", files={"photo": mirrored.read_bytes()}).json()["input"]]
    fixed = shown(photos=photos, fixes=[["B2", "574"]])
    assert is_open(fixed)
    assert is_open(shown(photos=photos, state=fixed["state"]))
    assert shown(photos=photos, state=fixed["answers"][0][0][1])["entry"]["status"] == "ok"
    fields = {"round": phone.start("take-it-easy"), "player": "Anna", "state": fixed["state"]}
    assert is_open(
        phone.ask("POST", "/boards", data=fields, files={"input": mirrored.read_bytes()})
    )
