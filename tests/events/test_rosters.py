"""Drafted rosters, rosters as Excel saves them, and claimed scores."""

import os
from pathlib import Path

import pytest

from scorecam.games.take_it_to_the_limit import TAKE_IT_TO_THE_LIMIT

HEADER = "file,round,table,player,claimed\n"


def fill_in(path, names):
    header, *lines = Path(path).read_text("utf-8-sig").splitlines()
    filled = (line.removesuffix(",,,") + f",,{n}," for line, n in zip(lines, names, strict=True))
    Path(path).write_text("\n".join([header, *filled]))


def test_photos_from_two_phones_are_drafted_into_rounds(batch):
    shots = {
        "a/IMG_0412": "1/anna",
        "b/IMG_0412": "1/ben",
        "a/IMG_0413": "2/ben",
        "b/IMG_0999": "2/anna",
    }
    run = batch({f"{name}.JPG": Path(f"tournament/{shot}.jpg") for name, shot in shots.items()})
    assert (run.status, run.standings()) == (3, [])
    assert [(row["file"], row["round"]) for row in run.rows("roster.csv")] == [
        *(("a/IMG_0412.JPG", "1"), ("b/IMG_0412.JPG", "1")),
        *(("a/IMG_0413.JPG", "2"), ("b/IMG_0999.JPG", "2")),
    ]
    fill_in("out/roster.csv", ["Anna", "Ben", "ben", "anna"])
    for flags in ("", "--roster out/roster.csv"):
        run = batch(flags=flags)
        assert run.results("round player") == ["1 Anna", "1 Ben", "2 ben", "2 anna"]
        assert "0 photos read" in run.err


def test_nexuses_with_different_tiles_in_the_scrapyard_share_a_round(batch):
    tiles = [TAKE_IT_TO_THE_LIMIT.tiles.spell(t) for t in TAKE_IT_TO_THE_LIMIT.tiles.all]

    def nexus(first):
        supply = iter(tiles[first:])
        columns = zip("ABCDEFG", (4, 5, 6, 7, 6, 5, 4), strict=True)
        return "\n".join(f"{c}: {' '.join(next(supply) for _ in range(n))}" for c, n in columns)

    run = batch({"IMG_001.txt": nexus(0), "IMG_002.txt": nexus(7), "IMG_003.txt": nexus(27)})
    assert [row["round"] for row in run.rows("roster.csv")] == ["1", "1", "2"]


def test_a_late_photo_gets_a_new_draft_that_keeps_all_that_was_typed(batch, boards):
    batch({"IMG_001.txt": boards[176]})
    typed = HEADER + "IMG_001.txt,final,,Anna,176\nIMG_005.jpg,final,,Cem,90\n"
    Path("out/roster.csv").write_text(typed)
    os.utime("out/roster.csv", (0, 0))
    batch({"IMG_002.txt": boards[146]})
    assert Path("out/roster.csv").read_text() == typed
    draft = Path("out/roster-new.csv")
    draft.write_bytes(draft.read_bytes().replace(b"002.txt,final,,", b"002.txt,final,,Ben"))
    run = batch()
    assert run.results("round player claimed") == ["final Anna 176", "final Ben -", "final Cem 90"]
    assert "not the older out/roster.csv" in run.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_roster_as_excel_saves_it(batch, easy, encoding, separator):
    text = "Club night,,,\r\n,,,\r\nPlayer,FILE,Round,Claimed\r\nJürgen ,img_001.TXT,1.0,176.0\r\n"
    roster = text.replace(",", separator).encode(encoding)
    run = batch({"01/IMG_001.txt": easy, "Roster.csv": roster})
    assert run.results("round player status claimed") == ["01 Jürgen ok 176"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("anna.txt,,,,17b", "line 2: the claimed score '17b'"),
        ("anna.txt,,,Anna,", "line 2: anna.txt may be 1/anna.txt or 2/anna.txt"),
        ("1/anna.txt,,,A,\n1/anna.txt,,,B,", "line 3: 1/anna.txt is listed differently"),
    ],
)
def test_a_mistake_in_the_roster_names_its_line(batch, easy, rows, cause):
    run = batch({"1/anna.txt": easy, "2/anna.txt": easy, "roster.csv": HEADER + rows})
    assert run.status == 2
    assert cause in run.err


@pytest.mark.parametrize("row", ["1/ben.txt,,,,176", ",1,,Ben,176", "ben.jpg,,,,176"])
def test_a_wrong_claim_is_explained_and_closed_by_a_ruling(batch, boards, row):
    run = batch({"1/anna.txt": boards[151], "1/ben.txt": boards[146], "roster.csv": HEADER + row})
    assert run.row("1/ben.txt")["reason"].startswith(
        "176 is claimed, but the total is 146; perhaps"
    )
    assert run.standings("player could_change_rank") == ["anna -", "ben round 1, ben"]
    assert batch({"1/ben.txt": boards[146] + "ruling: accept"}).status == 0


def test_a_claim_that_fits_no_file_is_not_dropped(batch):
    roster = HEADER + "01-anna.txt,,,,6\n,1,,anna,50"
    run = batch({"00.txt": "Rt2", "01-anna.txt": "Rt2 Bp2 Gc2", "roster.csv": roster})
    assert run.results("status claimed") == ["ok -", "ok 6", "refused 50"]


def test_a_correction_shares_its_photos_row(batch, easy):
    roster = HEADER + "IMG_001.jpg,3,,Anna,176"
    run = batch({"IMG_001.jpg": b"\xff\xd8\xff", "IMG_001.txt": easy, "roster.csv": roster})
    assert run.results("round player status claimed counted") == [
        "3 Anna ok 176 yes",
        "3 Anna ok 176 no",
    ]


def test_a_ruling_closes_a_row_whose_photo_never_came(batch, easy):
    assert batch({"1/anna.txt": easy, "roster.csv": HEADER + "1/ben.jpg,,,,"}).status == 3
    assert batch({"1/ben.txt": "ruling: absent"}).status == 0
