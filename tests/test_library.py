"""The sources that a program may pass, and how results show themselves."""

import copy
import dataclasses
import gc
import io
import itertools
import json
import pickle
import re
import shutil
import subprocess
import sys
import weakref
from decimal import Decimal

import numpy as np
import pytest
from PIL import ExifTags, Image

import scorecam
from scorecam.events.cache import digest
from scorecam.pipeline import inputs
from scorecam.report import overlay
from scorecam.vision.photo import Photo

TOTAL = 165
MARKUP = '<img src=x onerror="document.title=1">&amp;'


@pytest.fixture(scope="module")
def photo(samples):
    return samples / "take-it-easy.jpg"


@pytest.fixture(scope="module")
def from_path(photo):
    return scorecam.score(photo)


def refusal(result):
    assert result.status == "refused"
    (problem,) = (result if isinstance(result, scorecam.Pad) else result.entries[0]).problems
    return f"{problem.code}: {problem.message}"


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_an_open_file_and_an_opened_jpeg_equal_their_path(photo, from_path):
    with photo.open("rb") as file, Image.open(photo) as image:
        assert scorecam.score(file) == scorecam.score(image) == from_path
        assert not file.closed
        assert image.tile, "the caller's image holds no decoded pixels"


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "RGBa", "CMYK", "YCbCr", "HSV", "LAB"])
def test_an_image_of_any_colour_mode_is_read(photo, from_path, mode):
    image = Image.open(photo).convert("RGBA" if mode == "RGBa" else "RGB").convert(mode)
    (entry,) = scorecam.score(image).entries
    assert (entry.name, entry.total, entry.state) == ("input 1", TOTAL, from_path.state)


@pytest.mark.parametrize("mode", Image.MODES)
def test_no_mode_is_taken_for_damage(mode):
    assert refusal(scorecam.score(Image.new(mode, (20, 20)))).startswith("no-board")


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_an_image_is_turned_as_its_file_is_and_stays_as_it_was(photo, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 5  # a mirroring, which would otherwise give `check`
    data = saved(Image.open(photo).transpose(Image.Transpose.TRANSPOSE), kind, exif=exif)
    image = Image.open(io.BytesIO(data))
    image.load()
    before = image.tobytes(), dict(image.getexif())
    result = scorecam.score(image)
    assert (result.status, result) == ("ok", scorecam.score(data))
    assert (image.tobytes(), dict(image.getexif())) == before


def test_a_bad_image_is_refused_with_its_cause(photo):
    whole = saved(Image.open(photo).reduce(8), "PNG")
    with Image.open(photo) as closed:
        pass
    cut = Image.open(io.BytesIO(whole[: len(whole) // 2]))
    assert "closed" in refusal(scorecam.score(closed))
    assert re.match("damaged-file.*truncated", refusal(scorecam.score(cut)))
    assert "no pixels" in refusal(scorecam.score(Image.new("RGB", (0, 0))))
    assert "limit of 64 MP" in refusal(scorecam.score(Image.new("1", (9000, 9000))))


def test_a_file_is_read_from_its_position_as_text_or_bytes(easy, tmp_path):
    (path := tmp_path / "anna.txt").write_text("not a state\n" + easy)
    for mode in ("r", "rb"):
        with path.open(mode) as file:
            file.readline()
            (entry,) = scorecam.score(file).entries
            assert (entry.name, entry.sources, entry.total) == ("anna", (str(path),), 176)
            assert "seek(0)" in refusal(scorecam.score(file))
    assert scorecam.read(io.StringIO("blue: 5")).game == "thirteen"
    assert scorecam.pad(io.BytesIO(b"7,2\n3,9\n"), sums="none").columns[1].total == 11


def test_uploads_of_one_name_are_different_players(easy):
    files = [io.StringIO(easy), io.StringIO(easy)]
    for file in files:
        file.name = "image.txt"
    assert [entry.name for entry in scorecam.score(files).entries] == ["input 1", "input 2"]


def test_a_bad_file_is_refused_with_its_cause(photo, tmp_path):
    with photo.open(encoding="utf-8") as as_text, (tmp_path / "out").open("wb") as for_writing:
        assert '"rb"' in refusal(scorecam.score(as_text))
        assert "not open for reading" in refusal(scorecam.score(for_writing))
    assert "closed file" in refusal(scorecam.score(as_text))


class Stream:
    """Gives its parts one at a time, as a pipe does."""

    def __init__(self, parts):
        self.parts = iter(parts)

    def read(self, _):
        return next(self.parts, b"")


def test_a_stream_is_read_whole_but_only_up_to_the_limits(easy, monkeypatch):
    assert scorecam.score(Stream(easy.splitlines(True))).entries[0].total == 176
    assert "1 MB for text" in refusal(scorecam.score(Stream(itertools.repeat(easy))))
    monkeypatch.setattr(inputs, "MOST_PHOTO_BYTES", 3_000_000)
    endless = Stream(itertools.repeat(b"\xff\xd8\xff" * 1000))
    assert "3 MB for a photo" in refusal(scorecam.score(endless))


@pytest.mark.parametrize(
    ("rows", "typed"),
    [
        ([["anna", "ben"], [6, 6], [34, 208], [40, 214]], "anna,ben\n6,6\n34,208\n40,214\n"),
        ((("6", "6"), ("34", "208")), "6,6\n34,208\n"),
        (zip([6, 34], [6, 208], strict=True), "6,6\n34,208\n"),
        (list(np.array([[6, 6], [34, 208]])), "6,6\n34,208\n"),
        ([[np.float32(1.1), Decimal("2.50")], [100.0, -0.0]], "1.1,2.5\n100,0\n"),
        ([[1, None, 3], [4, 5, float("nan")], [7, 9, 2]], "1,,3\n4,5,\n7,9,2\n"),
        ([["a,b", 'c"d'], ["64,5", 2], [1, 5]], 'a,b;"c""d"\n64,5;2\n1;5\n'),
        ([["64,5"], ["3,5"]], "64.5\n3.5\n"),
    ],
)
def test_rows_are_read_as_their_csv_is(rows, typed):
    pad = scorecam.pad(rows)
    assert pad.columns
    assert pad == scorecam.pad(typed)


def test_several_sheets_are_still_told_from_rows(samples):
    rows, path = [[6, 6], [34, 208], [40, 214]], samples / "pad.csv"
    assert len(scorecam.pad([rows, rows]).sheets) == len(scorecam.pad([rows, path]).sheets) == 2
    assert len(scorecam.pad([("a", str(path)), ("b", path)]).sheets) == 2
    turns = sorted(samples.glob("iota/*.txt"))
    assert scorecam.score(turns, pad=rows) == scorecam.score(turns, pad=path)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[1, 2], [1.125, 3]], "row 2: 1.125 is not a score"),
        ([[100000.001, 2]], "row 1: 100000.001 is not a score"),
        ([[float("inf")]], "row 1: inf is not a score"),
        ([[1, 2], ["3x", 4], [5, 6]], "line 2: '3x' is not a number"),
        ([[None]], "no-numbers"),
        ([[1, 2]] * 500, "too-large"),
        ([["x" * 2_000_000]], "too-large"),
        (itertools.repeat([1] * 50), "too-large"),
    ],
)
def test_bad_rows_are_refused_with_their_cause(rows, cause):
    assert cause in refusal(scorecam.pad(rows))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([1, 2], "list of rows"), ([[1], 2], "list of rows"), ([[1], [True]], "row 2: .*not bool")],
)
def test_rows_of_a_wrong_shape_are_a_wrong_call(rows, cause):
    with pytest.raises(scorecam.UsageError, match=cause):
        scorecam.pad(rows)


def test_fixes_may_be_a_mapping(easy):
    table = {"anna": easy, "ben": easy}
    wanted = scorecam.score(table, fixes=["anna:B2=523"])
    assert wanted.entries[0].total == 136
    for fixes in ({"anna:B2": "523"}, {"anna": {"B2": np.int64(523)}}):
        assert scorecam.score(table, fixes=fixes) == wanted
    rows = [[1, 2], [3, 9]]
    assert scorecam.pad([rows, rows], fixes={2: {"B2": 0, "A1": None}}) == scorecam.pad(
        [rows, rows], fixes=["2:B2=0", "2:A1="]
    )
    with pytest.raises(scorecam.UsageError, match=r"fixes\['B2'\]: .*not list"):
        scorecam.score(easy, fixes={"B2": [5, 2, 3]})


def test_a_hint_takes_open_files(samples):
    table = samples / "iota/03-anna.txt"
    with table.open() as file:
        hint = scorecam.hint(file, hand=io.StringIO("Gt2 Ys3 Bc4 Rp1"))
    assert hint == scorecam.hint(table, hand="Gt2,Ys3,Bc4,Rp1")
    assert hint.overlay().width == 1680
    assert hint.moves[0].label in hint._repr_html_()
    assert len(repr(hint)) < 450


def parts_of(value):
    if dataclasses.is_dataclass(value):
        yield value
        value = tuple(vars(value).values())
    for part in value if isinstance(value, tuple) else ():
        yield from parts_of(part)


def test_every_repr_is_short_and_tells_the_status(from_path, easy, samples):
    doubtful = scorecam.score({"anna": easy.replace("528", "?")})
    for result in (from_path, doubtful, scorecam.pad(samples / "pad.csv")):
        assert max(len(repr(part)) for part in parts_of(result)) < 400
    wanted = "Result(game='take-it-easy', status='ok', entries=['take-it-easy': 165])"
    assert repr(from_path) == wanted
    assert "status='check'" in repr(doubtful.entries[0])
    assert "doubts=['B2']" in repr(doubtful.entries[0])


def test_a_cache_tells_pads_apart_that_have_one_repr():
    one, other = (scorecam.pad(rows) for rows in ([[1], [5], [6]], [[2], [4], [6]]))
    assert repr(one) == repr(other)
    assert digest([one]) != digest([other])


def test_a_result_keeps_only_a_small_copy_of_a_photo(photo, from_path):
    pixels = np.asarray(Image.open(photo).resize(np.multiply(Image.open(photo).size, 3).tolist()))
    result, alive = scorecam.score(pixels), weakref.ref(pixels)
    on_the_original = overlay.draw(result, lambda _, pixels=pixels: Photo(pixels))
    del pixels
    gc.collect()
    assert alive() is None
    assert len(pickle.dumps(from_path)) < 20_000 < len(pickle.dumps(result)) < 600_000
    assert np.abs(np.subtract(result.overlay(), on_the_original, dtype=float)).mean() < 2


def test_a_copy_is_equal_and_still_draws(from_path):
    for same in (pickle.loads(pickle.dumps(from_path)), copy.deepcopy(from_path)):
        assert (same, hash(same)) == (from_path, hash(from_path))
        assert same.entries[0].overlay() == from_path.overlay()
    assert json.dumps(from_path, default=vars) == json.dumps(dataclasses.asdict(from_path))


def test_a_result_is_never_drawn_on_another_photo(photo, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = scorecam.score(shutil.copy(photo, "anna.jpg"))
    monkeypatch.chdir(samples)
    assert "<img" in result._repr_html_()
    shutil.copy(samples / "nexus.jpg", tmp_path / "anna.jpg")
    with pytest.raises(scorecam.ScorecamError, match=r"anna\.jpg was changed"):
        result.overlay()
    assert re.search(f"{TOTAL}.*was changed", result._repr_html_(), re.DOTALL)
    assert "<img" not in result._repr_html_()


def test_a_pad_is_drawn_on_its_photo(samples):
    path = samples / "pad.jpg"
    pad = scorecam.pad(path.read_bytes())
    on_the_original = overlay.draw_pad(pad, [Photo(path.read_bytes())])
    assert np.abs(np.subtract(pad.overlay(), on_the_original, dtype=float)).mean() < 2
    assert "<img" in pad._repr_html_()


def test_nothing_read_has_a_reason_and_no_overlay():
    result = scorecam.score("missing.jpg")
    assert "there is no such file" in result._repr_html_()
    with pytest.raises(scorecam.ScorecamError, match="no overlay"):
        result.overlay()


def test_names_stay_text_and_a_check_is_seen(browser, easy, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    many = {f"p{n}": easy for n in range(13)} | {MARKUP: easy}
    result = scorecam.score(many, claimed={MARKUP: 1})
    pad = scorecam.pad([[MARKUP, "ben"], [1, 2], [3, 4], [5, 6]], sums="last")
    page = browser.new_page()
    for shown in (result, result.entries[-1], pad):
        page.set_content(shown._repr_html_())
        assert MARKUP in page.inner_text("body")
        assert not page.locator("[onerror]").count()
        assert page.locator("[data-status]").first.inner_text() == "check"
    page.set_content(result._repr_html_())
    for words in ("Standings (provisional)", "The claim of 1 is", "2 more entries"):
        assert words in page.inner_text("body")
    page.close()


def test_a_typed_result_loads_no_drawing_code():
    program = (
        "import sys, scorecam; repr(scorecam.pad([[1, 2], [3, 4]]));"
        "print(*{'PIL', 'numpy', 'jinja2', 'cv2'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", program]).strip()
