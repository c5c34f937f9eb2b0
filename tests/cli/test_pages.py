"""No page of a scan vanishes, whichever way it comes in."""

import base64
import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from fastapi.testclient import TestClient
from PIL import ExifTags, Image, TiffImagePlugin

import scorecam
from scorecam.events.night import Night
from scorecam.vision.photo import PhotoFile
from scorecam.web.app import create

SAMPLES = Path(__file__).parents[2] / "samples"
BLANK = Image.new("RGB", (90, 120), "white")
SUBFILE = ExifTags.Base.NewSubfileType


@cache
def photo(name):
    return Image.open(SAMPLES / f"{name}.jpg").copy()


def bound(kind, *images, **options):
    first, *others = (image.copy() for image in images)  # saving leaves its settings on an image
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=others, **options)
    return file.getvalue()


def tiff(*pictures):
    """Each is an image and its tags."""
    with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO()) as writer:
        for image, tags in pictures:
            image.save(writer, "TIFF", tiffinfo=tags)
            writer.newFrame()
        return file.getvalue()


def shade(value, size=(24, 16)):
    return Image.new("RGB", size, (value, 0, 0))


def shades(data):
    file = PhotoFile(data)
    return [round(int(file.photo(page).view(1).pixels[5, 5, 0]), -1) for page in file.pages]


def refusal(data):
    (entry,) = scorecam.score(data).entries
    return entry.problems[0].code, entry.problems[0].message


@pytest.fixture(scope="module")
def totals():
    photos = [SAMPLES / f"tournament/1/{name}.jpg" for name in ("anna", "ben")]
    return [entry.total for entry in scorecam.score(photos).entries]


@pytest.fixture
def scan(command):
    """Anna's board, a blank page and Ben's board, as in/1/scan.tif."""
    path = Path("in/1/scan.tif")
    path.parent.mkdir(parents=True)
    path.write_bytes(bound("TIFF", photo("tournament/1/anna"), BLANK, photo("tournament/1/ben")))
    return path


def test_a_pdf_gives_a_board_a_page_at_the_size_of_its_photos(totals):
    photos = photo("tournament/1/anna"), photo("tournament/1/ben")
    data = bound("PDF", *photos, resolution=300, quality=90)
    entries = scorecam.score({"scan": data}).entries
    assert [(e.name, e.pages, e.total) for e in entries] == [
        ("scan#1", (1,), totals[0]),
        ("scan#2", (2,), totals[1]),
    ]
    second = PhotoFile(data).photo(2)
    assert (second.width, second.height) == photos[1].size


def test_a_blank_page_is_reported_and_the_others_are_drawn(command, scan, totals):
    flags = ["--players", "A,B", "--json", "--overlay", "o.png", "--report", "r.html"]
    ending = command("score", scan, *flags)
    entries = [(e["name"], e["pages"], e["total"]) for e in json.loads(ending.out)["entries"]]
    assert entries == [("A", [1], totals[0]), ("scan#2", [2], None), ("B", [3], totals[1])]
    assert (ending.status, "scan.tif: page 2: " in ending.err) == (1, True)

    photos = [f"{n}={SAMPLES}/tournament/1/{name}.jpg" for n, name in (("A", "anna"), ("B", "ben"))]
    command("score", *photos, "--overlay", "apart.png", "--report", "apart.html")
    together, apart = (Image.open(name).resize((40, 60)) for name in ("o.png", "apart.png"))
    assert np.abs(np.subtract(together, apart, dtype=float)).mean() < 2
    assert re.findall(r"scan.tif, page (\d)", Path("r.html").read_text("utf-8")) == ["1", "2", "3"]
    assert len(pictures_in("r.html")) == 3


def pictures_in(page):
    return set(map(base64.b64decode, re.findall(r'base64,(.*?)"', Path(page).read_text("utf-8"))))


def batch_rows(command):
    ending = command("batch", "in", "--out", "out")
    with Path("out/results.csv").open(encoding="utf-8-sig") as file:
        rows = [(r["player"], r["total"] and int(r["total"])) for r in csv.DictReader(file)]
    return ending, rows


def test_a_batch_keeps_every_page_and_takes_their_corrections(command, scan, totals):
    wanted = [("", totals[0]), ("", ""), ("", totals[1])]
    assert batch_rows(command)[1] == wanted
    Path("out/report.html").unlink()
    ending, rows = batch_rows(command)
    assert (rows, ending.status, "0 photos read now" in ending.err) == (wanted, 3, True)
    assert len(pictures_in("out/report.html")) == 3

    states = command("read", scan).out.replace("scan#1", "Anna").replace("scan#3", "Ben")
    scan.with_suffix(".txt").write_text(states)
    ending, rows = batch_rows(command)
    assert (ending.status, dict(rows)) == (0, {"Anna": totals[0], "Ben": totals[1]})


def test_an_unreadable_page_is_still_open_after_read(command, scan, totals):
    blurred = photo("tournament/1/cem").resize((12, 16)).resize((900, 1200))
    scan.write_bytes(bound("TIFF", photo("tournament/1/anna"), blurred, photo("tournament/1/ben")))
    states = command("read", scan).out.replace("scan#1", "Anna").replace("scan#3", "Ben")
    scan.with_suffix(".txt").write_text(states)
    ending, rows = batch_rows(command)
    assert (ending.status, dict(rows)) == (3, {"Anna": totals[0], "": "", "Ben": totals[1]})
    scan.with_suffix(".txt").write_text(states.replace("# Nothing", "ruling: absent\n#"))
    assert batch_rows(command)[0].status == 0


def test_the_pages_of_a_game_of_turns_are_its_turns(command):
    Path("in/1").mkdir(parents=True)
    Path("in/scorecam.toml").write_text('players = ["Anna", "Ben"]')
    tables = (photo(f"iota/{name}") for name in ("00", "01-anna", "02-ben"))
    Path("in/1/game.tif").write_bytes(bound("TIFF", *tables))
    assert batch_rows(command)[1] == [("", ""), ("Anna", 6), ("Ben", 6)]


def test_a_pdf_without_boards_is_one_row_and_no_player(command, easy):
    Path("in").mkdir()
    Path("in/anna.txt").write_text(easy)
    Path("in/rules.pdf").write_bytes(bound("PDF", BLANK, BLANK))
    ending, rows = batch_rows(command)
    assert (rows, "all 2 pages: " in ending.out) == ([("anna", 176), ("", "")], True)


def test_evaluate_pairs_pages_with_states_and_teach_takes_one(command, scan):
    scan.with_suffix(".txt").write_text(command("read", scan).out)
    figures = json.loads(command("evaluate", "in", "--json").out)
    assert (figures["boards"], figures["right"], figures["unlabelled"]) == (2, 2, 1)
    assert "has 3 pages, but teaching takes one" in command("teach", "ours", scan).err


def test_the_server_shows_and_settles_each_page(scan, totals):
    with TestClient(create(Night(Path("night"))), "http://localhost") as phone:
        held = phone.post("/api/photos", files={"photo": scan.read_bytes()}).json()
        assert len({phone.get(picture["url"]).content for picture in held["pictures"]}) == 3
        entries = phone.post("/api/score", data={"input": held["input"]}).json()["entries"]
        assert [entry["total"] for entry in entries] == [totals[0], None, totals[1]]

        phone.post("/api/night/rounds", json={"game": "take-it-easy"})
        fields = {"round": "1", "player": "scan"}
        first = phone.post("/api/night/boards", data=fields, files={"input": scan.read_bytes()})

        def change(part, **change):
            where = {"file": first.json()["file"], "part": part}
            board = phone.patch("/api/night/boards", params=where, json=change).json()
            scores = phone.get("/api/night").json()["scores"]
            return board, [(s["player"], s["status"], s["total"]) for s in scores]

        third, scores = change(2, player="Ben")
        assert scores[1:] == [(None, "refused", None), ("Ben", "ok", totals[1])]
        assert third["entry"]["pages"] == [3]
        assert third["pictures"][0] != first.json()["pictures"][0]
        assert change(1, ruling="absent")[1][:2] == [
            (None, "check", totals[0]),
            (None, "ok", None),
        ]


def test_thumbnails_and_masks_are_no_pages():
    small, mask = (shade(250, (6, 6)), {SUBFILE: 1}), (Image.new("1", (24, 16)), {SUBFILE: 4})
    assert PhotoFile(tiff(small, (shade(50), {}), small, mask)).pages == [None]
    assert shades(tiff(small, (shade(50), {SUBFILE: 2}), small, (shade(100), {}))) == [50, 100]


def test_each_page_is_turned_by_its_own_tag():
    file = PhotoFile(tiff((shade(50), {}), (shade(100), {ExifTags.Base.Orientation: 6})))
    assert [file.photo(page).width for page in file.pages] == [24, 16]


def test_every_picture_of_a_heic_is_a_page():
    heif = pillow_heif.from_pillow(shade(50, (64, 64)))
    heif.add_from_pillow(shade(150, (64, 64)))
    heif.save(file := io.BytesIO(), quality=90, primary_index=1)
    assert shades(file.getvalue()) == [50, 150]


def test_an_animation_is_never_ok(totals):
    board = photo("tournament/1/anna")
    data = bound("PNG", board, Image.new("RGB", board.size), compress_level=0)
    (entry,) = scorecam.score(data).entries
    assert (entry.total, [p.code for p in entry.problems]) == (totals[0], ["animated-photo"])


@pytest.mark.filterwarnings("ignore:.*EXIF")
@pytest.mark.parametrize("share", [0.3, 0.5, 0.7, 0.95])
@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_truncated_scan_says_so(kind, share):
    data = bound(kind, BLANK, BLANK, BLANK)
    last = scorecam.score(data[: round(share * len(data))]).entries[-1]
    assert "truncated or damaged" in last.problems[0].message


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_book_is_refused(kind):
    assert len(PhotoFile(bound(kind, *[shade(0)] * 50)).pages) == 50
    assert "limit of 50 pages" in refusal(bound(kind, *[shade(0)] * 51))[1]


def test_a_pdf_that_cannot_be_opened_says_why():
    data = bound("PDF", BLANK)
    key = b"<" + b"00" * 32 + b">"
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O %s /U %s >> /Root" % (key, key)
    assert refusal(data.replace(b"/Root", lock))[0] == "encrypted-file"
    assert refusal(b"%PDF-1.4\nnothing\n%%EOF\n")[0] == "damaged-file"
    huge = data.replace(b"/Width 90", b"/Width 9000").replace(b"/Height 120", b"/Height 9000")
    assert refusal(huge)[1].startswith("81 MP is over the limit of 64 MP")


def test_pdfs_are_read_in_several_threads():
    wanted = [[10 * n, 200] for n in range(8)] * 2
    files = [bound("PDF", *map(shade, values)) for values in wanted]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shades, files)) == wanted
