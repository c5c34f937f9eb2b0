import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import scorecam
from tests.web.phones import Phone, batch_totals, contents


def test_a_night_survives_a_restart_and_batch_reads_it(phone, connect, folder, samples):
    wanted = {"anna": 0, "ben": 0}
    for number in "12":
        round_ = phone.start("take-it-easy")
        for name in wanted:
            photo = samples / "tournament" / number / f"{name}.jpg"
            phone.hand_in(round_, name, photo)
            wanted[name] += scorecam.score(photo).entries[0].total
    with connect() as restarted:
        assert Phone(restarted).totals() == wanted == batch_totals(folder)


def test_every_step_can_be_undone_after_a_restart(phone, connect, folder, samples):
    photos, before = samples / "tournament" / "1", []
    board = {"file": "1/Anna.jpg", "part": 0}
    retake = {
        "params": {"file": board["file"]},
        "files": {"photo": (photos / "ben.jpg").read_bytes()},
    }
    for step in (
        lambda: phone.ask("POST", "/players", json={"name": "Anna"}),
        lambda: phone.start("take-it-easy"),
        lambda: phone.hand_in("1", "Anna", photos / "anna.jpg"),
        lambda: phone.change(board, fixes=["A1=."]),
        lambda: phone.change(board, claimed=5),
        lambda: phone.change(board, ruling="total 7"),
        lambda: phone.ask("POST", "/photos", **retake),
        lambda: phone.ask("PATCH", "/rounds", params={"name": "1"}, json={"rules": ["sun-rays"]}),
        lambda: phone.ask("DELETE", "/boards", params={"file": board["file"]}),
    ):
        before.append((contents(folder), phone.night()["scores"]))
        step()
    with connect() as restarted:
        for files, scores in reversed(before):
            assert Phone(restarted).undo()["scores"] == scores
            assert contents(folder) == files
        assert Phone(restarted).night()["undo"] is None


def test_undo_spares_what_somebody_else_has_done(phone, client, folder, easy):
    phone.start("take-it-easy")
    seen = phone.night()["undo"]["number"]
    phone.hand_in("1", "Anna", easy)
    assert client.post("/api/night/undo", json={"number": seen}).status_code == 409
    (folder / "1" / "Anna.txt").write_text("ruling: total 9\n")
    latest = phone.night()["undo"]["number"]
    assert client.post("/api/night/undo", json={"number": latest}).status_code == 409
    assert phone.totals() == {"Anna": 9}


@pytest.mark.parametrize("by_hand", ["deleted", "put back"])
def test_undo_is_not_blocked_by_a_file_that_holds_nobodys_edit(phone, folder, easy, by_hand):
    phone.start("take-it-easy")
    board, file = phone.hand_in("1", "Anna", easy), folder / "1" / "Anna.txt"
    before = file.read_bytes()
    phone.change(board, ruling="total 9")
    file.unlink() if by_hand == "deleted" else file.write_bytes(before)
    phone.undo()
    assert (file.read_bytes(), phone.totals()) == (before, {"Anna": 176})


def test_names_stay_text_and_their_files_stay_inside(phone, folder, tmp_path):
    names = ["../../x", "<b>Bo</b>", "=1+1", "IMG_0412", "notes", "CON", "A.B", "AB", "Zoë", "7"]
    phone.start("take-it-easy")
    for points, name in enumerate(names):
        phone.hand_in("1", name, f"ruling: total {points}\n")
    assert list(tmp_path.iterdir()) == [folder]
    assert phone.totals() == {name: n for n, name in enumerate(names)} == batch_totals(folder)


def test_several_phones_add_to_one_round(phone, client):
    phone.start("take-it-easy")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: phone.hand_in("1", f"p.{n}", f"ruling: total {n}\n"), range(8)))
    assert phone.totals() == {f"p.{n}": n for n in range(8)}
    again = {"round": "1", "player": "P.3 ", "input": "ruling: total 99\n"}
    assert client.post("/api/night/boards", data=again).json()["error"]["code"] == "handed-in"


def test_iota_is_scored_turn_by_turn(phone, folder, samples):
    phone.start("iota")
    players = ["", "Anna", "2 Ben", "Anna", "2 Ben"]
    photos = sorted(samples.glob("iota/*.jpg"))
    turns = [phone.hand_in("1", *turn) for turn in zip(players, photos, strict=True)]
    assert [turn["entry"]["total"] for turn in turns] == [None, 6, 6, 34, 208]
    assert phone.hand_in("1", "Anna", "pass\n")["entry"]["total"] == 0
    assert phone.totals() == {"Anna": 40, "2 Ben": 214} == batch_totals(folder)


def test_a_hand_that_is_still_to_come_keeps_the_majorities_open(phone):
    hands = {"Anna": "blue: 5", "Ben": "blue: 2", "Cem": "red: 1", "Dora": "blue: 6"}
    phone.start("thirteen")
    for name in hands:
        phone.ask("POST", "/players", json={"name": name})
    for name in ("Anna", "Ben", "Cem"):
        phone.hand_in("1", name, hands[name])
    statuses = {score["name"]: score["status"] for score in phone.night()["scores"]}
    assert statuses == {"Anna": "check", "Ben": "ok", "Cem": "ok", "Dora": "check"}
    phone.hand_in("1", "Dora", hands["Dora"])
    assert phone.totals() == {"Anna": 5, "Ben": 2, "Cem": 2, "Dora": 0}
    phone.ask("PATCH", "/rounds", params={"name": "1"}, json={"over": True})
    assert phone.night()["standings"][0]["final"]


def test_an_organiser_names_photos_and_closes_the_queue(phone, folder, samples):
    folder.mkdir()
    for number, name in enumerate(("anna", "ben")):
        shutil.copy(samples / f"tournament/1/{name}.jpg", folder / f"IMG_041{number}.jpg")
    typed = b"Datei;Spieler;Telefon\r\nIMG_0410.jpg;Anna;123\r\n"
    (folder / "roster.csv").write_bytes(typed)
    (unnamed,) = (score for score in phone.night()["scores"] if score["unnamed"])
    board = phone.change(unnamed, player="Ben")
    board = phone.change(board, claimed=board["entry"]["total"] + 1)
    assert not phone.night()["standings"][0]["final"]
    assert phone.change(board, ruling="accept")["entry"]["ruling"] == "accept"
    assert phone.night()["standings"][0]["final"]
    assert phone.totals() == batch_totals(folder)
    assert phone.totals().keys() == {"Anna", "Ben"}
    assert (folder / "roster.csv.bak").read_bytes() == typed


def test_a_second_round_leaves_loose_files_in_the_first(phone, folder, easy):
    folder.mkdir()
    (folder / "anna.txt").write_text(easy)
    phone.hand_in(phone.start("take-it-easy"), "anna", "ruling: total 4\n")
    assert [(s["round"], s["status"]) for s in phone.night()["scores"]] == [
        ("1", "ok"),
        ("2", "ok"),
    ]


def test_a_board_that_changes_rounds_takes_on_their_rules(phone, folder, easy):
    first, second = phone.start("take-it-easy"), phone.start("take-it-easy")
    phone.ask("PATCH", "/rounds", params={"name": second}, json={"rules": ["sun-rays"]})
    board = phone.change(phone.hand_in(first, "A.B", easy), claimed=176)
    moved = phone.change(board, round=second)
    assert (moved["round"], moved["rules"]) == (second, ["sun-rays"])
    assert (moved["entry"]["name"], moved["entry"]["claim"]["claimed"]) == ("A.B", 176)
    assert [round_["rules"] for round_ in phone.night()["rounds"]] == [[], ["sun-rays"]]
    assert phone.change(moved, round="../final")["round"] == "../final"
    assert [round_["name"] for round_ in phone.night()["rounds"]] == ["1", "2", "../final"]


def test_a_correction_reopens_a_ruling(phone, easy):
    board = phone.hand_in(phone.start("take-it-easy"), "Anna", easy)
    assert phone.change(board, ruling="total 1")["entry"]["total"] == 1
    entry = phone.change(board, fixes=["B2=523"])["entry"]
    assert (entry["ruling"], entry["total"]) == (
        None,
        scorecam.score(easy, fixes="B2=523").entries[0].total,
    )


def test_a_refused_step_stores_nothing(phone, client, folder, easy):
    board = phone.hand_in(phone.start("take-it-easy"), "Anna", easy)
    before, file = contents(folder), {"file": board["file"]}
    new = {"round": "1", "player": "Ben"}
    answers = [
        client.post("/api/night/boards", data=new, files={"input": b"\xff\xd8\xff cut short"}),
        client.post("/api/night/boards", data={**new, "input": "A: 999"}),
        client.post("/api/night/boards", data={**new, "input": "game: iota\nRc3"}),
        client.post("/api/night/boards", data={**new, "round": "../x", "input": easy}),
        client.post("/api/night/players", json={"name": "a\0b"}),
        client.patch("/api/night/boards", params=file, json={"fixes": ["Z9=928"]}),
        client.patch("/api/night/boards", params=file, json={"ruling": "maybe"}),
        client.patch(
            "/api/night/boards", params={"file": "../night/1/Anna.txt"}, json={"state": easy}
        ),
        client.patch("/api/night/rounds", params={"name": "1"}, json={"rules": ["ray=row"]}),
        client.patch("/api/night/rounds", params={"name": "1"}, json={"called": "928"}),
        client.delete("/api/night/players", params={"name": "Anna"}),
    ]
    assert [a.status_code for a in answers] == [
        422,
        422,
        422,
        404,
        400,
        400,
        422,
        404,
        400,
        400,
        409,
    ]
    assert contents(folder) == before


def test_a_stored_photo_is_not_held_in_memory_too(phone, client, samples):
    phone.hand_in(phone.start("take-it-easy"), "Anna", samples / "take-it-easy.jpg")
    (board,) = client.app.state.app.night.event().submissions
    held = [file for part in board.parts for file in (*part.files, *(s.file for s in part.sources))]
    assert [file.content for file in held] == [None, None]
