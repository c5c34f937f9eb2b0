"""A game night where people slip, on the disks and networks that they really have."""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from scorecam.cli import serve
from scorecam.events.folder import listing
from tests.web.phones import Phone, batch_totals, contents


def refusal(phone, method, path, **options):
    return phone.client.request(method, f"/api/night{path}", **options).json()["error"]


def where(board):
    return {"file": board["file"], "part": board["part"]}


def is_final(phone):
    return all(table["final"] for table in phone.night()["standings"])


@pytest.fixture
def two(phone, easy):
    """Anna has 176 and Ben 146."""
    phone.start("take-it-easy")
    swapped = easy.replace("528 568", "568 528")
    return phone.hand_in("1", "Anna", easy), phone.hand_in("1", "Ben", swapped)


@pytest.fixture
def cameras(folder, samples):
    folder.mkdir()
    for number, photo in enumerate(sorted(samples.glob("tournament/1/*.jpg"))):
        shutil.copy(photo, folder / f"IMG_041{number}.JPG")
    return [{"file": f"IMG_041{number}.JPG", "part": 0} for number in range(3)]


def test_a_board_for_a_taken_seat_is_swapped_replaced_or_left(phone, folder, two):
    before, ben = contents(folder), two[1]
    assert (
        refusal(phone, "PATCH", "/boards", params=where(ben), json={"player": "anna"})["code"]
        == "seat-taken"
    )
    assert contents(folder) == before
    phone.change(ben, player="Anna", taken="swap")
    assert phone.totals() == {"Anna": 146, "Ben": 176} == batch_totals(folder)
    phone.change(ben, player="Ben", taken="replace")
    assert (phone.totals(), [a["file"] for a in phone.night()["aside"]]) == (
        {"Ben": 146},
        ["1/Anna.txt"],
    )


def test_a_phone_that_is_behind_does_not_edit_another_players_board(phone, two):
    anna, ben = two
    phone.change(ben, player="Anna", taken="swap")
    stale = {**where(anna), "seen": anna["version"]}
    assert (
        refusal(phone, "PATCH", "/boards", params=stale, json={"ruling": "total 1"})["code"]
        == "changed-since"
    )


def test_a_round_of_13_waits_for_everyone_who_has_played(phone):
    phone.start("take-it-easy")
    for name in "ABCD":
        phone.hand_in("1", name, "ruling: total 1\n")
    phone.start("thirteen")
    for name in "ABC":
        phone.hand_in("2", name, "red: 1")
    assert [table["final"] for table in phone.night()["standings"]] == [True, False]
    phone.hand_in("2", "D", "ruling: absent")
    phone.ask("PATCH", "/rounds", params={"name": "2"}, json={"over": True})
    assert is_final(phone)


def test_a_round_that_was_started_by_accident_is_deleted(phone, folder, two):
    before = contents(folder)
    phone.start("take-it-easy")
    (folder / "2/.DS_Store").write_bytes(b"\0")
    assert ([r["name"] for r in phone.night()["rounds"]], is_final(phone)) == (["1", "2"], False)
    phone.ask("DELETE", "/rounds", params={"name": "2"})
    assert is_final(phone)
    assert {path: contents(folder)[path] for path in before} == before


@pytest.mark.parametrize("odd", ["\x7f", "\x00", '"""\\', "\x1b[1m", "🎲\u2028"])
def test_odd_characters_in_settings_are_stored(phone, connect, odd):
    phone.start("take-it-easy")
    symbols = f"sun: 928 # {odd}"
    phone.ask("PATCH", "/rounds", params={"name": "1"}, json={"symbols": symbols})
    with connect() as restarted:
        assert Phone(restarted).night()["rounds"][0]["symbols"] == symbols


def test_a_persons_comments_in_the_settings_stay(phone, folder):
    folder.mkdir()
    (folder / "Scorecam.toml").write_text('# as agreed\nrules = ["sun-rays"]  # always\n')
    phone.ask("POST", "/players", json={"name": "Anna"})
    assert (
        folder / "Scorecam.toml"
    ).read_text() == '# as agreed\nrules = ["sun-rays"]  # always\nplayers = ["Anna"]\n'


def test_a_retake_where_letter_case_does_not_count(phone, folder, samples, monkeypatch):
    def as_on_macos(real):
        def call(*paths, **options):
            beside = (
                next(
                    (
                        p
                        for p in Path(path).parent.glob("*")
                        if p.name.lower() == Path(path).name.lower()
                    ),
                    path,
                )
                for path in paths
            )
            return real(*beside, **options)

        return call

    (folder / "1").mkdir(parents=True)
    first, second = (
        (samples / f"tournament/1/{name}.jpg").read_bytes() for name in ("anna", "ben")
    )
    (folder / "1/anna.JPG").write_bytes(first)
    for function in ("replace", "unlink"):
        monkeypatch.setattr(os, function, as_on_macos(getattr(os, function)))
    board = phone.ask("POST", "/photos", params={"file": "1/anna.JPG"}, files={"photo": second})
    assert (board["entry"]["total"], list(contents(folder).values())) == (71, [second])
    phone.undo()
    assert list(contents(folder).values()) == [first]


def test_two_rulings_within_one_tick_of_fat(phone, folder, two, monkeypatch):
    real, tick = listing._stamp, listing.time.time_ns()
    monkeypatch.setattr(listing, "_stamp", lambda entry: (real(entry)[0], tick, tick))
    monkeypatch.setattr(listing.time, "time_ns", lambda: tick + 10**9)
    for total in (150, 160):
        assert phone.change(two[0], ruling=f"total {total}")["entry"]["total"] == total
    typed = folder / "1/Anna.txt"
    phone.night()
    typed.write_text(typed.read_text().replace("160", "170"))
    assert phone.totals()["Anna"] == 170


@pytest.mark.parametrize("name", ["roster.csv", "Anna.txt"])
def test_a_file_that_is_open_in_excel_stops_the_whole_step(
    phone, folder, two, samples, open_in_excel, name
):
    phone.change(two[0], claimed=5)
    before, night = contents(folder), phone.night()
    photo = {"photo": (samples / "take-it-easy.jpg").read_bytes()}
    with open_in_excel(name):
        error = refusal(phone, "POST", "/photos", params=where(two[0]), files=photo)
        assert f"{name} cannot be written" in error["message"]
        assert (contents(folder), phone.night()) == (before, night)


def test_a_batch_does_not_score_half_an_edit(phone, folder, two, command, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    shutil.copy(max(folder.glob(".scorecam/undo/*.zip")), folder / ".scorecam/pending.zip")
    assert "was interrupted" in command("batch", folder, "--out", "out").err
    assert phone.totals() == {"Anna": 176} == batch_totals(folder)


def test_undo_names_its_author_and_an_undone_photo_is_kept(phone, folder, samples):
    phone.start("take-it-easy")
    photo, who = (samples / "take-it-easy.jpg").read_bytes(), {"by": "Ben", "device": "7"}
    phone.ask(
        "POST", "/boards", params=who, data={"round": "1", "player": "Anna"}, files={"input": photo}
    )
    assert phone.undo()["redo"].items() >= {"action": "add-board", "subject": "Anna", **who}.items()
    assert phone.ask("POST", "/players", json={"name": "Cem"})["redo"] is None
    assert any(photo in path.read_bytes() for path in folder.glob(".scorecam/undone/*.zip"))


def test_undo_brings_back_an_outdated_ruling_as_outdated(phone, folder):
    folder.mkdir()
    (folder / "anna.jpg").write_bytes(b"\xff\xd8\xff one")
    (folder / "anna.txt").write_text("game: take-it-easy\nruling: total 9\n")
    assert is_final(phone)
    (folder / "anna.jpg").write_bytes(b"\xff\xd8\xff two")
    assert not is_final(phone)
    phone.change({"file": "anna.jpg", "part": 0}, ruling="total 10")
    (folder / "notes.bak").touch()
    (folder / "scorecam.toml").touch()
    assert is_final(phone)
    phone.undo()
    assert not is_final(phone)


def test_the_order_of_play_says_whose_turn_it_was(phone, folder):
    folder.mkdir()
    for number, table in enumerate(("Rt2", "Rt2 Bp2", "Rt2 Bp2 Gc2")):
        (folder / f"IMG_00{number}.txt").write_text(table)
    for name in ("Anna", "Ben"):
        phone.ask("POST", "/players", json={"name": name})
    assert phone.totals() == {"Anna": 4, "Ben": 6}
    assert phone.ask("PUT", "/players", json={"players": ["ben", "Anna"]})["players"] == [
        "Ben",
        "Anna",
    ]
    assert phone.hand_in("1", "Ben", "pass\n")["turn"] == 3
    assert phone.totals() == {"Anna": 6, "Ben": 4} == batch_totals(folder)
    assert [score["turn"] for score in phone.night()["scores"]] == [0, 1, 2, 3]


def test_two_phones_cannot_both_take_one_turn(phone):
    phone.start("iota")
    phone.hand_in("1", "", "Rt2")
    turn = {"round": "1", "player": "Anna", "input": "pass", "turn": 1}
    phone.ask("POST", "/boards", data=turn)
    assert refusal(phone, "POST", "/boards", data=turn)["code"] == "handed-in"


def test_naming_a_photo_ends_its_players_absence(phone, folder, cameras):
    phone.change(cameras[0], player="Anna")
    phone.change(cameras[2], ruling="accept")
    phone.hand_in("1", "Ben", "ruling: absent\n")
    phone.change(cameras[1], player="Ben")
    assert (phone.totals(), is_final(phone)) == ({"Anna": 118, "Ben": 71}, False)
    phone.change(cameras[2], aside=True)
    assert (batch_totals(folder), is_final(phone)) == ({"Anna": 118, "Ben": 71}, True)


def test_a_swap_with_a_photo_that_has_no_player(phone, cameras):
    phone.change(cameras[0], player="Anna")
    phone.change(cameras[1], player="Anna", taken="swap")
    assert [score["player"] for score in phone.night()["scores"]] == [None, "Anna", None]


def test_two_boards_in_one_photo_are_settled_one_by_one(phone, folder, samples):
    halves = [Image.open(samples / f"tournament/1/{name}.jpg") for name in ("anna", "ben")]
    folder.mkdir()
    halves[0].save(folder / "IMG_0412.tif", save_all=True, append_images=halves[1:])
    first, second = ({"file": "IMG_0412.tif", "part": part} for part in range(2))
    phone.change(first, player="Anna")
    assert (phone.totals(), is_final(phone)) == ({"Anna": 118}, False)
    assert phone.change(first, ruling="total 5")["entry"]["total"] == 5
    assert phone.ask("GET", "/boards", params=second)["entry"]["total"] == 71
    phone.ask("DELETE", "/boards", params=second)
    assert (batch_totals(folder), is_final(phone)) == ({"Anna": 5}, True)


def test_a_further_photo_must_show_the_same_board(phone, folder, samples):
    phone.start("take-it-easy")
    board = phone.hand_in("1", "Anna", samples / "tournament/1/anna.jpg")
    own, other = (
        {"photo": (samples / f"tournament/1/{n}.jpg").read_bytes() + b"2"} for n in ("anna", "ben")
    )
    further = {"params": where(board), "data": {"further": True}}
    assert refusal(phone, "POST", "/photos", files=other, **further)["code"] == "other-board"
    phone.change(board, fixes=["A1=."])
    entry = phone.ask("POST", "/photos", files=own, **further)["entry"]
    assert (entry["sources"], phone.totals()) == (
        ["1/Anna.jpg", "1/Anna.2.jpg", "1/Anna.txt"],
        batch_totals(folder),
    )
    assert "A1" in {cell for problem in entry["problems"] for cell in problem["cells"]} | {
        d["cell"] for d in entry["doubts"]
    }


def test_stray_notes_are_no_round_and_are_never_overwritten(phone, folder):
    folder.mkdir()
    (folder / "notes.txt").write_text("pizza at eight")
    night, notes = phone.night(), {"file": "notes.txt", "part": 0}
    assert (night["rounds"], night["players"]) == ([], [])
    assert (
        "set it aside"
        in refusal(phone, "PATCH", "/boards", params=notes, json={"ruling": "absent"})["message"]
    )
    assert phone.change(notes, aside=True)["aside"]
    assert (phone.night()["scores"], (folder / "notes.txt").read_text()) == ([], "pizza at eight")


def test_a_ruling_keeps_what_could_not_be_read(phone, folder, two):
    (folder / "1/Cem.txt").write_text("I had 150, I think")
    phone.change({"file": "1/Cem.txt", "part": 0}, ruling="total 150")
    assert "# I had 150, I think\n" in (folder / "1/Cem.txt").read_text()


def test_a_hand_leaves_its_table_with_its_round(phone):
    first, second = phone.start("thirteen"), phone.start("thirteen")
    hand = phone.change(phone.hand_in(first, "Anna", "red: 1"), table="window")
    assert phone.change(hand, player="Ann")["table"] == "window"
    assert phone.change(hand, round=second)["table"] == ""
    seated = phone.ask(
        "POST",
        "/boards",
        data={"round": first, "player": "Ben", "table": "door", "input": "red: 2"},
    )
    assert phone.change(seated, table="")["table"] == ""


def test_saving_a_piece_unchanged_leaves_the_ruling(phone, two):
    board = phone.change(two[0], ruling="total 170")
    assert phone.change(board, fixes=["B2=5-2-8"])["entry"]["total"] == 170
    assert phone.change(board, state=board["state"])["entry"]["total"] == 170


def test_a_program_gets_english_and_the_page_its_own_words(client, samples):
    def reason(**query):
        lines = (samples / "nexus.txt").read_text().splitlines(keepends=True)
        answer = client.post("/api/score", params=query, data={"input": "".join(lines[:-3])})
        return answer.json()["entries"][0]["problems"][0]["message"]

    assert reason().endswith("use --rule scrapyard=none")
    assert reason(language="en").endswith("under Rules")
    assert reason(language="de").endswith("unter Regeln ohne ihn")


def test_a_browser_without_the_token_gets_words(connect):
    with connect("secret") as client:
        answer = client.get(
            "/", headers={"Accept": "text/html", "Accept-Language": "de-DE,en;q=0.8"}
        )
    assert (answer.status_code, '<p role="alert">Scanne den QR-Code' in answer.text) == (403, True)


def test_a_second_server_is_refused_and_names_the_first(folder):
    call = [sys.executable, "-m", "scorecam", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as first:
        address = first.stdout.readline().strip()
        second = subprocess.run(call, capture_output=True, text=True, timeout=60)
        first.kill()
    assert (second.returncode, f"at {address} (PID {first.pid})" in second.stderr) == (1, True)
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as third:
        assert third.stdout.readline().startswith("http://")
        third.kill()


def test_every_address_is_offered_and_host_chooses(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "WireGuard Tunnel": "10.8.0.2",
        "eth0": "169.254.3.4",
        "Wi-Fi": "10.0.0.7",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert serve._offered(None) == ["10.0.0.7", "169.254.3.4", "10.8.0.2"]
    assert serve._offered("10.8.0.2") == ["10.8.0.2"]
    with pytest.raises(ValueError, match=r"which has 10\.0\.0\.7"):
        serve._offered("10.0.0.8")


@pytest.mark.parametrize(("encoding", "has_blocks"), [("cp1252", False), ("utf-8", True)])
def test_the_code_suits_the_console(folder, encoding, has_blocks):
    call = [
        sys.executable,
        "-m",
        "scorecam",
        "serve",
        str(folder),
        "--port",
        "0",
        "--host",
        "127.0.0.1",
    ]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    with subprocess.Popen(
        call, stdout=subprocess.PIPE, encoding=encoding, env=environment
    ) as server:
        code = "".join(itertools.takewhile(lambda line: "?token=" not in line, server.stdout))
        server.kill()
    assert (code.count("\n") > 15, "\u2588" in code, "\\u" in code) == (True, has_blocks, False)
