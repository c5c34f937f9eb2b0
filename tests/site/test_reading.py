"""The browser's back ends give what the computer's do."""

import io
import re

import numpy as np
import pillow_heif
import pytest
import segno
from PIL import ExifTags, Image
from playwright.sync_api import expect

import scorecam
from benchmarks.site import compared, in_chromium
from benchmarks.visiting import post
from bundler import ROOT
from scorecam.core.results import as_json
from scorecam.core.tags import Tag
from tests.page.fingers import has_total, piece, tap, tap_in

pytestmark = pytest.mark.xdist_group("site")

FOR_REPORTS_AND_TEACHING = {
    "setNumThreads",
    "LUT",
    "polylines",
    "putText",
    "FontFace",
    "getTextSize",
}


@pytest.fixture
def board(samples):
    return Image.open(samples / "take-it-easy.jpg")


def test_opencv_has_a_stand_in_for_all_that_reading_needs():
    used, defined = (
        set(re.findall(pattern, (ROOT / "scorecam" / path).read_text("utf-8")))
        for pattern, path in [
            (r"cv2\.(\w+)\(", "vision/imaging.py"),
            (r"(?m)^(?:def )?(\w+)", "browser/opencv.py"),
        ]
    )
    assert used - defined == FOR_REPORTS_AND_TEACHING


@pytest.mark.parametrize(
    "name",
    [
        "take-it-easy/teal-turned.jpg",
        "take-it-easy/black-small-glare.png",
        "coloured-cards/overlapping/01.jpg",
        "accidents/hex-spare-on-top.jpg",
        "accidents/iota-crumb.jpg",
        "accidents/thirteen-stacks.jpg",
        "qwirkle/12.jpg",
    ],
)
def test_a_real_photo_gives_what_the_command_line_gives(page, shared, name):
    one = compared(in_chromium(page), shared / "photos" / name)
    assert one.site == one.command_line
    assert not one.is_wrong_yet_ok


def test_a_large_photo_on_its_side_is_read_upright_and_at_full_size(page, samples, tmp_path):
    table, exif = Image.new("RGB", (3001, 2201), "#6b5a48"), Image.Exif()
    table.paste(Image.open(samples / "take-it-easy.jpg").reduce(2), (1800, 300))
    exif[ExifTags.Base.Orientation] = 6
    table.save(photo := tmp_path / "photo.jpg", exif=exif, quality=92)
    (own,), (wanted,) = post(page, "score", photo)[0]["entries"], scorecam.score(photo).entries
    assert own["total"] == wanted.total == 165
    outlines = np.array([piece["outline"] for piece in own["pieces"]])
    assert outlines == pytest.approx(np.array([piece.outline for piece in wanted.pieces]), abs=3)


def test_a_picture_has_whole_jpeg_blocks_and_about_the_shape_of_its_box(page, samples):
    picture = post(page, "photos", samples / "take-it-easy.jpg", "photo")[0]["picture"]
    script = """async (src) => {
        const image = Object.assign(new Image(), { src });
        return image.decode().then(() => [image.width, image.height]);
    }"""
    width, height = page.evaluate(script, picture["url"])
    assert width % 16 == height % 16 == 0
    assert width / height == pytest.approx(picture["box"][2] / picture["box"][3], rel=0.02)


def test_a_pad_is_added_up_alike(page, samples):
    own, wanted = (
        post(page, "pad", samples / "pad.jpg")[0],
        as_json(scorecam.pad(samples / "pad.jpg")),
    )
    assert [(c["cell"], c["value"]) for c in own["cells"]] == [
        (c["cell"], c["value"]) for c in wanted["cells"]
    ]
    assert own["status"] == "ok"


def test_a_name_tag_is_read(page, board, tmp_path):
    segno.make_qr(Tag("Käthe").code).save(code := io.BytesIO(), "png", scale=8)
    table = Image.new("RGB", (board.width + 360, board.height), board.getpixel((3, 3)))
    table.paste(board)
    table.paste(Image.open(code), (board.width + 20, 200))
    table.save(photo := tmp_path / "photo.jpg")
    page.evaluate("site.call('POST', 'night/rounds', { body: { game: 'take-it-easy' } })")
    entry = post(page, "night/boards", photo, round="1")[0]["entry"]
    assert (entry["name"], entry["total"]) == ("Käthe", 165)


def test_a_file_that_the_browser_cannot_use_says_what_to_do(page, board, samples, tmp_path):
    def problem(name):
        (entry,) = post(page, "score", tmp_path / name)[0]["entries"]
        assert entry["status"] != "ok"
        return entry["problems"][0]["message"]

    small = board.reduce(2)
    pillow_heif.from_pillow(board.reduce(16)).save(tmp_path / "photo.heic")
    for suffix in ("pdf", "tiff"):
        small.save(tmp_path / f"photo.{suffix}")
    for suffix in ("heic", "pdf", "tiff"):
        assert "take the photo here, or save it as a JPEG" in problem(f"photo.{suffix}")

    (tmp_path / "cut.jpg").write_bytes((samples / "take-it-easy.jpg").read_bytes()[:-3000])
    assert "truncated or damaged" in problem("cut.jpg")
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    assert "over the limit of 64 MP" in problem("huge.png")
    small.save(tmp_path / "film.webp", save_all=True, append_images=[small.rotate(9)], method=0)
    assert "animation" in problem("film.webp")


def test_a_state_from_a_windows_editor_is_read(page, easy, tmp_path):
    for encoding in ("cp1252", "utf-16"):
        (typed := tmp_path / "typed.txt").write_text(f"# Käthe\n{easy}", encoding, newline="\r\n")
        assert post(page, "score", typed)[0]["entries"][0]["total"] == 176


def test_a_game_from_another_package_is_on_the_site_too(page):
    tap_in(page, "Ship, Captain and Crew")
    piece(page, "D1").click()
    for number, pips in enumerate("65431", 1):
        expect(page.get_by_role("dialog")).to_have_accessible_name(f"D{number}: empty")
        tap(page.get_by_role("dialog"), pips)
    has_total(page, 4)


def test_a_game_that_cannot_be_loaded_in_the_browser_is_named_with_the_cause(page):
    warning = page.locator("main .warning", has_text="The game 'dice' cannot be loaded")
    expect(warning).to_contain_text("No module named 'rich'")
