"""Folders as phones, chats, clouds and spreadsheets really leave them."""

import json
from pathlib import Path

import pytest

from scorecam.events import names

BLURRED, OTHER_BLURRED = b"\xff\xd8\xff one", b"\xff\xd8\xff two"


def test_names_with_dots_are_whole_names(batch, boards):
    run = batch({"1/m.mayer.txt": boards[176], "2/m.schulz.txt": boards[146]})
    assert run.standings("player total status") == [
        "m.mayer 176 provisional",
        "m.schulz 146 provisional",
    ]


@pytest.mark.parametrize(
    ("beside", "labels"),
    [
        (["anna.scrapyard.jpg", "anna.2.jpg", "anna.jpg.txt", "anna.take 2.jpg"], {"anna"}),
        (["anna.jpg", "anna.left.jpg", "anna.left.txt"], {"anna"}),
        (["max.jpg", "max.schulz.txt"], {"max", "max.schulz"}),
        (["max.txt", "max.schulz.jpg"], {"max", "max.schulz"}),
        (["Dr. Who.jpg", "Dr. No.last.jpg"], {"Dr. Who", "Dr. No"}),
    ],
)
def test_what_follows_a_dot(beside, labels):
    assert {named.label for named in names.parse_all(beside, ()).values()} == labels


@pytest.mark.parametrize(
    "name",
    [
        *("LINE_ALBUM_260101_7", "LINE_ALBUM_club_1", "S__12345678", "mmexport1767225600000"),
        *("KakaoTalk_20260101_201500123_01", "viber_image_2026-01-01_20-15-00-123", "image0"),
        *("Snapchat-1234567890", "IMG-20260101-WA0007", "微信图片_20260101201500", "unknown"),
        *("Bildschirmfoto 2026-01-01 um 20.15.00", "Scan 01.01.2026", "FullSizeRender", "100_0412"),
    ],
)
def test_a_chats_name_is_no_player(batch, boards, name):
    run = batch({"1/anna.txt": boards[176], f"1/{name}.txt": boards[146]})
    assert run.standings() == ["1 anna 176 provisional"]
    assert "no player yet" in run.row(f"1/{name}.txt")["reason"]


def test_an_announced_player_may_have_a_long_number(batch, easy):
    run = batch({"member 104711.txt": easy, "scorecam.toml": 'players = ["Member 104711"]'})
    assert run.standings() == ["1 member 104711 176 final"]


def test_a_photo_that_is_still_in_the_cloud_is_open(batch, boards):
    run = batch(
        {"1/anna.txt": boards[176], "1/.cem.jpg.icloud": b"bplist00", "1/.x.mov.icloud": b"b"}
    )
    assert run.standings() == ["1 anna 176 provisional", "- cem - provisional"]
    assert "still in iCloud" in run.row("1/.cem.jpg.icloud")["reason"]
    assert batch({"1/cem.jpg": BLURRED, "1/cem.txt": "# seen\n" + boards[146]}).status == 0


def test_takeouts_sidecars_are_passed_over_and_counted(batch, easy):
    sidecars = [
        "anna.jpg.supplemental-metadata.json",
        "anna.jpg.supplemental-me.json",
        "metadata.json",
    ]
    run = batch({"anna.txt": easy, **dict.fromkeys(sidecars, "{}")})
    assert (run.status, "3 passed over" in run.err) == (0, True)


@pytest.mark.parametrize("other", ["iota/00.jpg", "thirteen/cem.jpg", "orchid.jpg"])
def test_a_photo_of_another_game_keeps_its_player_open(batch, boards, other):
    run = batch({"1/anna.txt": boards[176], "1/ben.txt": boards[146], "1/cem.jpg": Path(other)})
    assert run.standings("player status")[-1] == "cem provisional"
    assert "but the round is one of Take it Easy!" in run.row("1/cem.jpg")["reason"]


def test_an_unknown_column_is_named(batch, easy):
    run = batch({"anna.txt": easy, "roster.csv": "file,player,paper score\nanna.txt,Anna,170\n"})
    assert "the column 'paper score' is not known" in run.err
    assert "paper score" in Path("out/report.html").read_text("utf-8")


def test_a_ruling_in_another_letter_case_reopens_with_its_photo(batch):
    assert (
        batch({"Anna.jpg": BLURRED, "anna.txt": "game: iota\nruling: absent"}).row("anna.txt")[
            "status"
        ]
        == "ok"
    )
    assert "the photo has changed" in batch({"Anna.jpg": OTHER_BLURRED}).row("anna.txt")["reason"]


@pytest.mark.parametrize(
    ("heading", "beside", "wanted"),
    [(";", ";Jürgen", "Jürgen -"), (";;", ";Jürgen;176", "Jürgen 176"), (";Spieler", ";7", "7 -")],
)
def test_a_name_beside_our_draft_in_german_excel(batch, easy, heading, beside, wanted):
    batch({"IMG_001.txt": easy})
    header, row = Path("out/roster.csv").read_text("utf-8-sig").splitlines()
    Path("out/roster.csv").write_text(f"{header}{heading}\r\n{row}{beside}\r\n", "cp1252")
    assert batch().results("player claimed status") == [f"{wanted} ok"]


def test_two_names_beside_our_draft_are_a_question(batch, easy):
    run = batch({"IMG_001.txt": easy, "roster.csv": "file,player;;\nIMG_001.txt,;Anna;Mayer\n"})
    assert (run.status, "line 2: it is unclear what 'Mayer' is" in run.err) == (2, True)


def test_a_ruling_does_not_close_a_photo_without_a_player(batch, boards):
    run = batch({"1/anna.txt": boards[146], "1/IMG_001.txt": boards[176] + "ruling: accept"})
    assert run.standings() == ["1 anna 146 provisional"]


def test_two_boards_under_one_name_do_not_fuse(batch, boards):
    roster = "file,round,player\nIMG_001.txt,1,Anna\nIMG_002.txt,1,Anna\n"
    run = batch(
        {
            "IMG_001.txt": boards[176],
            "IMG_002.txt": boards[146] + "ruling: accept",
            "roster.csv": roster,
        }
    )
    assert run.results("status total counted") == ["check 176 yes", "check 146 no"]


def test_a_nexus_and_its_scrapyard_join_under_one_name(batch, samples):
    lines = (samples / "nexus.txt").read_text().splitlines(keepends=True)
    files = {"IMG_001.txt": "".join(lines[:-3]), "IMG_002.txt": "".join(lines[-3:])}
    run = batch({**files, "roster.csv": "file,round,player\nIMG_001,1,Anna\nIMG_002,1,Anna\n"})
    assert run.results("status total counted") == ["ok 148 yes", "ok 148 no"]


def test_each_board_of_a_file_is_named_in_the_roster(batch, boards):
    run = batch({"1/table.txt": f"{boards[176]}---\n{boards[146]}"})
    assert (run.standings(), [r["file"] for r in run.rows("roster.csv")]) == (
        [],
        ["1/table.txt#1", "1/table.txt#2"],
    )
    assert batch({"roster.csv": "file,player\ntable.txt#2,Ben\n"}).standings() == [
        "1 Ben 146 provisional"
    ]
    run = batch({"roster.csv": "file,player,round\ntable.txt#2,Ben\ntable.txt#1,,set-aside\n"})
    assert run.standings() == ["1 Ben 146 final"]


def test_what_is_set_aside_is_listed_and_closes_nothing_else(batch, easy):
    run = batch({"anna.txt": easy, "set-aside/notes.txt": "pizza", "set-aside/ben.jpg": BLURRED})
    assert run.results("round counted") == ["1 yes", "set-aside no", "set-aside no"]
    assert run.standings() == ["1 anna 176 final"]


def test_advice_names_a_file_that_lands_in_the_right_round(batch, boards):
    roster = "file,round,player\nIMG_001,1,Anna\nIMG_002,1,Ben\nIMG_003,2,Anna\n"
    files = {
        "IMG_001.txt": boards[176],
        "IMG_002.txt": boards[146],
        "IMG_003.txt": boards[151].replace("528", "528?"),
    }
    run = batch({**files, "roster.csv": roster})
    assert "or 2/Ben.txt with `ruling: absent`" in run.out
    assert "settle it in IMG_003.txt" in run.out
    assert "in no round" in batch({"Ben.txt": "ruling: absent"}).row("Ben.txt")["reason"]
    Path("in/Ben.txt").unlink()
    assert batch({"2/Ben.txt": "ruling: absent", "IMG_003.txt": boards[151]}).status == 0


def test_a_game_of_turns_is_final_once_it_is_over(batch):
    run = batch({"00.txt": "Rt2", "01-anna.txt": "Rt2 Bp2 Gc2"})
    assert (run.standings(), "the game is not over" in run.out) == (["1 anna 6 provisional"], True)
    assert batch({"scorecam.toml": "over = true"}).standings() == ["1 anna 6 final"]
    assert batch({"scorecam.toml": "last = true"}).standings() == ["1 anna 12 provisional"]


def test_a_retake_that_shows_another_table_is_a_question(batch):
    turn = {"01-anna.last.jpg": Path("iota/01-anna.jpg"), "01-anna.2.jpg": Path("iota/02-ben.jpg")}
    assert "show different tables" in batch({"00.jpg": Path("iota/00.jpg"), **turn}).out


@pytest.mark.parametrize("name", ["results.csv", "standings.csv", "report.html"])
def test_a_result_that_is_open_in_excel_changes_nothing(batch, boards, open_in_excel, name):
    batch({"anna.txt": boards[176]})

    def outputs():
        paths = (path for path in Path("out").rglob("*") if ".scorecam" not in path.parts)
        return {path: path.read_bytes() for path in paths if path.is_file()}

    before = outputs()
    with open_in_excel(name):
        run = batch({"ben.txt": boards[146]})
    assert (run.status, f"{name} cannot be written" in run.err) == (1, True)
    assert outputs() == before


def dispute(command, *arguments):
    (entry,) = json.loads(command("score", *arguments, "--json").out)["entries"]
    return entry


def test_a_dispute_takes_the_ruling_beside_its_photo(batch, command):
    batch({"1/anna.jpg": Path("take-it-easy.jpg"), "1/anna.txt": "ruling: total 170"})
    entry = dispute(command, "in/1/anna.jpg", "--claimed", "170")
    assert (entry["ruling"], entry["claim"]["holds"], entry["status"]) == ("total 170", True, "ok")
    assert entry["sources"] == [str(Path("in/1", name)) for name in ("anna.jpg", "anna.txt")]
    alone = command("score", "in/1/anna.jpg")
    assert "anna.txt has a ruling, which is not applied here: total 170" in alone.err
    assert " 165" in alone.out


def test_a_dispute_takes_its_folders_rules_and_changes_nothing(batch, command):
    files = {"IMG_7.jpg": Path("take-it-easy.jpg"), "IMG_7.txt": Path("sun-and-moon.txt")}
    run = batch(
        {f"2/{name}": file for name, file in files.items()}
        | {"scorecam.toml": 'rules = ["sun-rays"]'}
    )
    before = sorted(Path("in").rglob("*"))
    entry = dispute(command, "in/2/IMG_7.jpg", "--claimed", run.rows()[0]["total"])
    assert (entry["claim"]["holds"], entry["status"], sorted(Path("in").rglob("*"))) == (
        True,
        "ok",
        before,
    )
    assert any(item["kind"] == "ray" for item in entry["items"])


def test_a_claim_within_the_doubts_is_not_too_high(command, easy):
    Path("anna.txt").write_text(easy.replace("528", "574|528"))
    ending = command("score", "anna.txt", "--claimed", "176")
    assert ("too high" in ending.out, "depends on the open questions" in ending.out) == (
        False,
        True,
    )
    assert "too high" in command("score", "anna.txt", "--claimed", "177").out


def test_a_dispute_stays_within_the_nearest_event(batch, command, boards):
    Path("scorecam.toml").write_text('game = "iota"')
    batch({"1/anna.txt": boards[176], "roster.csv": "file,round,player\n1/anna.txt,1,Anna\n"})
    entry = dispute(command, "in/1/../1/anna.txt", "--claimed", "176")
    assert (entry["name"], entry["status"]) == ("Anna", "ok")
