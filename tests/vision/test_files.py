"""Ordinary files all give the same result, and bad ones one clear line."""

import io
import struct
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageOps

import scorecam
from scorecam import cli
from scorecam.vision.decoding.jpeg import Jpeg
from scorecam.vision.photo import Photo
from tests.vision.scenes import problems_of, sample, scored, tiles_of

MP4 = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom\0\0\x04\x08mdat" + bytes(range(256)) * 4


@pytest.fixture(scope="module")
def image():
    return Image.fromarray(sample("take-it-easy").pixels).reduce(2)


@pytest.fixture(scope="module")
def stamp(image):
    """Too small to read, and quick to encode."""
    return image.resize((96, 128))


def saved(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIC":
        quick = {"preset": "ultrafast"}
        pillow_heif.from_pillow(image).save(file, quality=70, enc_params=quick, **options)
    else:
        image.save(file, kind, **{"speed": 10, "compress_level": 1, **options})
    return file.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    return tags.tobytes()


def sixteen_bits(image):
    return np.asarray(image).astype(np.uint16) * 257


def with_thumbnail(image):
    """A JPEG that holds a whole smaller one in its EXIF block, as a camera's does."""
    return saved(image, "JPEG", exif=exif(1) + saved(image.reduce(4), "JPEG"))


FORMS = {
    "progressive": lambda image: saved(image, "JPEG", progressive=True),
    "CMYK": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "motion photo": lambda image: with_thumbnail(image) + MP4,
    "MPO": lambda image: saved(image, "MPO", save_all=True, append_images=[image.reduce(8)]),
    "damaged EXIF": lambda image: saved(image, "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\xff\xff\1"),
    "messenger copy": lambda image: saved(image.resize((960, 1280)), "JPEG", quality=50),
    "HEIC": lambda image: saved(image, "HEIC"),
    "PNG with alpha": lambda image: saved(image.convert("RGBA"), "PNG"),
    "PNG with a palette": lambda image: saved(image.quantize(method=2), "PNG"),
    "PNG of 16 bits": lambda image: cv2.imencode(".png", sixteen_bits(image)[..., ::-1])[1].data,
    "WebP": lambda image: saved(image, "WEBP"),
    "AVIF": lambda image: saved(image, "AVIF"),
    "TIFF": lambda image: saved(image, "TIFF", compression="tiff_lzw"),
    "array": np.asarray,
    "array with alpha": lambda image: np.asarray(image.convert("RGBA")),
    "array of floats": lambda image: np.asarray(image) / 255,
    "array of 16 bits": sixteen_bits,
}


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_photo_gives_the_same_board(board, image, form):
    entry = scored(FORMS[form](image))
    assert (tiles_of(entry), entry.status) == (board.tiles, "ok")


@pytest.mark.parametrize("name", ["IMG.JPG", "photo.png", "photo.txt", "photo", "Jörg Süß 1.jpeg"])
def test_the_name_of_a_file_does_not_matter(board, image, tmp_path, name):
    image.save(tmp_path / name, "JPEG")
    assert tiles_of(scored(str(tmp_path / name))) == board.tiles


def assert_shows(data, image):
    photo = Photo(data)
    assert (photo.width, photo.height) == image.size
    assert np.abs(photo.view(1).pixels - np.asarray(image.convert("RGB"), float)).mean() < 10


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "HEIC", "AVIF", "PNG", "WEBP", "TIFF"])
def test_a_photo_is_turned_once_as_its_orientation_says(stamp, kind, orientation):
    tagged = stamp.copy()
    tagged.getexif()[ExifTags.Base.Orientation] = orientation
    assert_shows(saved(stamp, kind, exif=exif(orientation)), ImageOps.exif_transpose(tagged))


def test_grey_of_sixteen_bits_keeps_its_shades(stamp):
    grey = stamp.convert("L")
    assert_shows(saved(Image.fromarray(sixteen_bits(grey)), "PNG"), grey)


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Scores these bytes as photo.jpg. `capfd` also catches what a decoder's C code prints."""
    monkeypatch.chdir(tmp_path)

    def command(data, *options):
        (tmp_path / "photo.jpg").write_bytes(data)
        monkeypatch.setattr(sys, "argv", ["scorecam", "score", "photo.jpg", *options])
        capfd.readouterr()
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code, capfd.readouterr().err

    return command


def assert_refused(outcome, reason):
    status, complaint = outcome
    (line,) = complaint.splitlines()
    assert status == 1
    assert line.startswith("scorecam: photo.jpg: ")
    assert reason in line


@pytest.mark.parametrize("share", [0.02, 0.5, 0.95])
@pytest.mark.parametrize("kind", ["JPEG", "HEIC", "AVIF", "PNG", "WEBP", "TIFF", "GIF", "BMP"])
def test_a_truncated_file_is_refused(run, stamp, kind, share):
    data = saved(stamp, kind)
    assert_refused(run(data[: round(share * len(data))]), "truncated or damaged")


@pytest.mark.parametrize("form", ["motion photo", "progressive", "TIFF"])
def test_a_truncated_file_is_refused_whatever_it_still_holds(run, image, form):
    data = FORMS[form](image)
    assert_refused(run(data[: len(data) // 2]), "truncated or damaged")


JPEGS = {
    "plain": {},
    "progressive": {"progressive": True},
    "with restart markers": {"restart_marker_blocks": 2},
    "with a thumbnail": {"exif": exif(1) + saved(Image.new("RGB", (8, 8)), "JPEG")},
}


@pytest.mark.parametrize("rest", [b"", b"\xff", bytes(500)])
@pytest.mark.parametrize("form", JPEGS)
def test_a_whole_jpeg_needs_no_end_marker(stamp, form, rest):
    data = saved(stamp, "JPEG", **JPEGS[form])
    assert np.array_equal(Photo(data[:-2] + rest).view(1).pixels, Photo(data).view(1).pixels)


@pytest.mark.parametrize("form", JPEGS)
def test_a_jpeg_that_lacks_more_than_its_end_marker_is_refused(stamp, form):
    data = saved(stamp, "JPEG", **JPEGS[form])
    between_scans = [at for at in range(len(data)) if data[at : at + 2] == b"\xff\xda"]
    for length in (*range(20, len(data) - 40, 37), *between_scans):
        for padding in (0, len(data) - length):
            with pytest.raises(scorecam.ScorecamError, match="truncated or damaged"):
                Photo(data[:length] + bytes(padding)).view(1)


def test_a_jpeg_is_decoded_once_unless_a_finer_view_is_needed(monkeypatch):
    factors, decode = [], Jpeg.decode
    monkeypatch.setattr(Jpeg, "decode", lambda jpeg, n: factors.append(n) or decode(jpeg, n))
    photo = Photo(saved(Image.new("L", (4000, 3000)), "JPEG"))
    widths = [photo.view(scale).pixels.shape[1] for scale in (0.05, 0.25, 0.1, 0.5, 0.3)]
    assert (widths, factors) == ([250, 1000, 500, 2000, 2000], [4, 2])


def test_a_truncated_tiff_that_starts_with_its_tags_is_refused(run, stamp):
    plain, packed = (struct.pack("<HHII", ExifTags.Base.Compression, 3, 1, n) for n in (1, 32773))
    data = saved(stamp, "TIFF")
    assert plain in data
    assert_refused(run(data.replace(plain, packed)[:5000]), "truncated or damaged")


def test_files_that_are_no_photos_are_refused(run):
    assert_refused(run(b""), "the file is empty")
    assert_refused(run(MP4), "neither a photo")
    assert_refused(run(np.random.default_rng(0).bytes(5000)), "neither a photo")


def test_a_photo_over_the_limit_is_refused_by_its_header(run, stamp):
    jpeg, png = bytearray(saved(stamp, "JPEG")), bytearray(saved(stamp, "PNG"))
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, 15_000, 20_000)
    struct.pack_into(">II", png, 16, 10_000, 7_000)
    struct.pack_into(">I", png, 29, zlib.crc32(png[12:29]))
    assert_refused(run(jpeg), "300 MP is over the limit of 250 MP")
    assert_refused(run(png), "70 MP is over the limit of 64 MP")


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (20_000, 1), (3, 20_000), (64, 48)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_noise_of_any_shape_is_refused(run, kind, size):
    noise = np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), np.uint8)
    assert_refused(run(saved(Image.fromarray(noise), kind)), "take it again")


@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_picture_is_refused(shade):
    assert problems_of(scored(np.full((120, 160, 3), shade, np.uint8))) == {"no-board": ()}


@pytest.mark.parametrize("shape", [(0, 0, 3), (5,), (8, 8, 2), (2, 8, 8, 3)])
def test_an_array_that_is_no_picture_is_refused(shape):
    assert problems_of(scored(np.zeros(shape, np.uint8))) == {"not-a-photo": ()}


@pytest.mark.parametrize("name", ["out.jpg", "out.png", "out.webp"])
def test_an_overlay_does_not_tell_where_the_photo_was_taken(run, image, tmp_path, name):
    tags = Image.Exif()
    tags.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "a secret place"
    photo = saved(image, "JPEG", exif=tags, xmp=b"a secret place", comment="a secret place")
    assert run(photo, "--overlay", name) == (0, "")
    assert photo.count(b"a secret place") == 3
    assert b"a secret place" not in (tmp_path / name).read_bytes()
    with Image.open(tmp_path / name) as overlay:
        assert not overlay.getexif()


def test_an_overlay_never_overwrites_an_input(run, stamp, tmp_path):
    photo = saved(stamp, "JPEG")
    status, complaint = run(photo, "--overlay", str(tmp_path / "photo.jpg"))
    assert (status, (tmp_path / "photo.jpg").read_bytes()) == (2, photo)
    assert "would overwrite an input" in complaint


def test_threads_get_the_same_results(image):
    photos = [saved(image, "JPEG"), sample("sun-and-moon").pixels]
    expected = [scorecam.score(photo) for photo in photos]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scorecam.score, photos * 3)) == expected * 3
