"""Name tags: printing them, reading them, and seating photos by them."""

from pathlib import Path

import cv2
import numpy as np
import openpyxl
import pypdfium2
import pytest

import scorecam
from scorecam.core import tags
from scorecam.core.tags import Tag
from scorecam.vision import qr
from scorecam.vision.photo import Photo
from tests.vision.scenes import as_jpeg, sample, side_by_side, with_codes

BOARD = "tournament/1/ben.jpg"


def tagged(photo, name, taken=None):
    return as_jpeg(with_codes(photo, f"scorecam:{name}"), taken)


def printed(path):
    with pypdfium2.PdfDocument(path) as sheets:
        pages = [
            (page.get_size(), np.asarray(page.render(2).to_pil().convert("RGB"))) for page in sheets
        ]
    codes = [code.text for _, pixels in pages for code in qr.codes(Photo(pixels), [])]
    return {tuple(map(round, size)) for size, _ in pages}, sorted(map(tags.parse, codes))


def test_a_sheet_is_printed_from_a_list_a_roster_or_an_event(command, easy):
    names = ["Anna", "Jörg Öz", "Mayer, Ben", "=1+1", "李雷", "Cem", "Dee"]
    Path("names.txt").write_text("\r\n".join([*names, "", "anna "]), encoding="utf-16")
    assert command("tags", "names.txt", "--out", "tags.pdf").status == 0
    assert printed("tags.pdf") == ({(595, 842)}, sorted(map(Tag, names)))
    Path("roster.csv").write_text(
        "file;table;player\na.jpg;1;03-Anna\nb.jpg;2;Ben\nc.jpg;3;Ben\nd.jpg;;?"
    )
    command("tags", "roster.csv", "--out", "tags.pdf", "--paper", "Letter")
    assert printed("tags.pdf") == ({(612, 792)}, [Tag("Anna", "1"), Tag("Ben")])
    (book := openpyxl.Workbook()).active.append(["Dee"])
    book.save("names.xlsx")
    command("tags", "names.xlsx", "--out", "tags.pdf")
    assert printed("tags.pdf")[1] == [Tag("Dee")]
    Path("club").mkdir()
    Path("club/scorecam.toml").write_text('players = ["Anna"]')
    Path("club/Cem.txt").write_text(easy)
    command("tags", "club", "--out", "tags.pdf")
    assert printed("tags.pdf")[1] == [Tag("Anna"), Tag("Cem")]
    assert sorted(path.name for path in Path("club").iterdir()) == ["Cem.txt", "scorecam.toml"]


def test_a_name_stays_text_on_the_page_and_a_lacking_letter_is_told(command):
    assert "สมชาย" in command("tags", "Anna,สมชาย", "--out", "tags.pdf").err
    assert command("tags", "<b>Nguyễn", "--out", "tags.html").status == 0
    page = Path("tags.html").read_text("utf-8")
    assert ("&lt;b&gt;Nguyễn" in page, page.count("data:image/svg")) == (True, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("names.txt --out tags.pdf", "there is no such file"),
        ("Anna --out tags.doc", "must end in .pdf or .html"),
        ("Anna --out tags.pdf --paper a3", "--paper takes a4 or letter"),
        (", --out tags.pdf", "give 1 to 2000 names"),
        ("Anna --out mine.pdf", "would overwrite a file"),
    ],
)
def test_a_wrong_call_prints_nothing(command, arguments, message):
    Path("mine.pdf").write_text("%PDF-1.4")
    ending = command("tags", *arguments.split())
    assert (ending.status, message in ending.err, Path("tags.pdf").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("code", "tag"),
    [
        ("SCORECAM: Jo\u0308rg  Öz\r\n", Tag("Jörg Öz")),
        ("scorecam:Anna\r\ntable:3", Tag("Anna", "3")),
        ("scorecam:", tags.UNCLEAR),
        ("scorecam:\x1b[2J", tags.UNCLEAR),
        ("scorecam:" + "x" * 61, tags.UNCLEAR),
        ("https://example.org/scorecam:Anna", None),
    ],
)
def test_the_text_of_a_code(code, tag):
    assert tags.parse(code) == tag


@pytest.mark.parametrize("options", [{}, {"eci": True, "error": "h"}, {"encoding": "latin-1"}])
def test_anybodys_code_names_the_player_and_others_are_ignored(samples, options):
    photo = with_codes(BOARD, "https://example.org", "scorecam:Jörg Öz", **options)
    (entry,), (plain,) = (scorecam.score(one).entries for one in (photo, samples / BOARD))
    assert (entry.name, entry.status, entry.total) == ("Jörg Öz", "ok", plain.total)


def test_score_asks_where_a_tag_is_contradicted_or_doubled():
    def codes(sources):
        return [p.code for entry in scorecam.score(sources).entries for p in entry.problems]

    assert codes({"anna": tagged(BOARD, "Anna")}) == []
    assert codes({"Ben": tagged(BOARD, "Anna")}) == ["other-tag"]
    two = with_codes(BOARD, "scorecam:Anna", "scorecam:Ben")
    assert (codes(two), codes({"Ben": two})) == (["unclear-tag"], [])


def test_boards_in_one_photo_each_take_the_tag_beside_them():
    left = with_codes("tournament/1/anna.jpg", "scorecam:Anna")[::-1, ::-1]
    entries = scorecam.score(side_by_side(left, with_codes(BOARD, "scorecam:Ben"))).entries
    assert {entry.name: entry.total for entry in entries} == {"Anna": 118, "Ben": 71}


def test_a_code_in_a_cards_place_is_no_card():
    scene = sample("iota/01-anna")
    last, before = (scene.outlines[cell] for cell in list(scene.outlines)[:-3:-1])
    code = with_codes(scene.pixels[:520, :1], "scorecam:Anna")[130:390, 131:391]
    corners = np.float32([(0, 0), (260, 0), (260, 260), (0, 260)])
    move = cv2.getPerspectiveTransform(corners, np.float32(2 * last - before))
    pixels = cv2.warpPerspective(
        code,
        move,
        scene.pixels.shape[1::-1],
        scene.pixels.copy(),
        borderMode=cv2.BORDER_TRANSPARENT,
    )
    (entry,) = scorecam.read(pixels).entries
    assert (entry.name, sorted(p.piece for p in entry.pieces)) == ("Anna", ["Bp2", "Gc2", "Rt2"])


@pytest.mark.parametrize("photo", ["thirteen/anna.jpg", "iota/01-anna.jpg"])
def test_a_card_that_looks_like_an_illegible_code_stays_and_is_asked_about(
    samples, monkeypatch, photo
):
    (plain,) = scorecam.read(samples / photo).entries
    monkeypatch.setattr(qr, "codes", lambda _, pieces, expected: [qr.Code(None, pieces[-1])])
    (entry,) = scorecam.read(samples / photo).entries
    assert entry.pieces == plain.pieces
    (named,) = scorecam.score({"Anna": samples / photo}).entries
    assert "tag-or-card" in [problem.code for problem in named.problems]


def test_a_championship_needs_no_typing(batch):
    """The names count down and the times up. One photo is a messenger's, and one is shaken."""
    shaken = cv2.blur(with_codes("tournament/2/cem.jpg", "scorecam:=Cem")[:, -520:], (15, 1))
    cem = side_by_side(with_codes("tournament/2/cem.jpg")[:, :-520], shaken)
    assert not any(code.text for code in qr.codes(Photo(cem), []))
    run = batch(
        {
            "IMG_0009.JPG": tagged("tournament/1/ben.jpg", "12 Ben", "10:01"),
            "IMG-20260502-WA0007.jpg": tagged("tournament/1/cem.jpg", "=Cem"),
            "IMG_0002.JPG": tagged("tournament/2/ben.jpg", "12 BEN", "10:31"),
            "IMG_0001.JPG": as_jpeg(cem, "10:32"),
        }
    )
    assert (run.status, run.row("IMG_0009.JPG")["round"], run.row("IMG_0001.JPG")["round"]) == (
        0,
        "1",
        "2",
    )
    assert sorted(map(str.lower, run.standings("player rounds status"))) == [
        f"{name} 2 final" for name in ("'=cem", "12 ben")
    ]


def test_a_file_or_roster_that_contradicts_the_tag_is_for_a_person(batch):
    run = batch({"1/Cem.jpg": tagged(BOARD, "Ben")})
    assert (run.status, run.row("1/Cem.jpg")["reason"]) == (3, "the name tag says Ben, and not Cem")
    assert batch({"roster.csv": "file,player\n1/Cem.jpg,Ben\n"}).standings("player status") == [
        "Ben final"
    ]
    assert batch({"roster.csv": "file,player\n1/Cem.jpg,Dee\n"}).status == 3
    assert batch({"1/Cem.txt": "ruling: accept"}).standings("player status") == ["Dee final"]


def test_a_torn_tag_is_asked_about_until_a_person_names_the_photo(batch):
    torn = with_codes(BOARD, "scorecam:Ben")
    torn[235:330, -290:-170] = 255
    run = batch({"IMG_0001.jpg": as_jpeg(torn)})
    assert "a name tag cannot be read" in run.row("IMG_0001.jpg")["reason"]
    assert batch({"roster.csv": "file,player\nIMG_0001.jpg,Ben\n"}).status == 0


def test_turns_take_their_players_from_the_tags_and_their_order_from_the_times(batch):
    photos = {
        "IMG_0003.jpg": as_jpeg(with_codes("iota/00.jpg"), "10:00"),
        "IMG_0002.jpg": tagged("iota/01-anna.jpg", "7 Anna", "10:01"),
        "IMG_0001.jpg": tagged("iota/02-ben.jpg", "Ben", "10:02"),
    }
    run = batch({**photos, "scorecam.toml": "over = true"})
    assert run.standings() == ["1 7 Anna 6 final", "1 Ben 6 final"]


def test_hands_go_into_rounds_by_their_times(batch):
    times = {"anna": ("10:00", "10:22"), "ben": ("10:01", "10:21"), "cem": (None, "10:20")}
    run = batch(
        {
            f"IMG_{n}{len(name)}{ord(name[0])}.jpg": tagged(f"thirteen/{name}.jpg", name, taken)
            for name, own in times.items()
            for n, taken in enumerate(own)
            if taken
        }
    )
    seats = sorted(f"{row['round']} {row['player']}" for row in run.rows() if row["file"])
    assert (seats, run.status) == (["1 anna", "1 ben", "2 anna", "2 ben", "2 cem"], 3)


def test_tables_with_their_own_calls_are_one_round(batch):
    photos = {"1/anna": "Anna", "1/ben": "Ben", "2/anna": "Cem", "2/ben": "Dee"}
    run = batch(
        {
            f"IMG_000{n}.jpg": tagged(f"tournament/{photo}.jpg", name)
            for n, (photo, name) in enumerate(photos.items())
        }
    )
    assert run.results("round table player") == ["1 1 Anna", "1 1 Ben", "1 2 Cem", "1 2 Dee"]


def test_tags_that_are_all_light_on_dark_are_found_by_a_closer_look(batch):
    photo = with_codes(BOARD, "scorecam:Ben")
    photo[:, -520:] = 255 - photo[:, -520:]
    assert batch({"IMG_0001.jpg": as_jpeg(photo)}).standings() == ["1 Ben 71 final"]
