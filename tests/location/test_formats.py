"""A location leaves every kind of file, and nothing else does."""

import base64
import contextlib
import hashlib
import io
import json
import random
import re
import struct
import zlib
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageSequence, IptcImagePlugin

from scorecam.location import without_location
from tests.location import photos
from tests.location.photos import CAMERAS, PLACED, TOWN, TRACES, UNPLACED, WITH_XMP

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL")


def opened(data):
    return Image.open(io.BytesIO(data))


def pixels(data):
    if data.startswith(b"%PDF"):
        with pypdfium2.PdfDocument(data) as document:
            return [page.render().to_pil().tobytes() for page in document]
    return [(frame.size, frame.tobytes()) for frame in ImageSequence.Iterator(opened(data))]


def layers(data):
    """Its bytes, and whatever other readers unpack from them."""
    yield data
    if data.startswith(b"%PDF"):
        with pypdfium2.PdfDocument(data) as document:
            yield from (bytes(own.get_data(True)) for own in document[0].get_objects())
    if data.startswith(b"\x89PNG"):
        for keyword, text in opened(data).text.items():
            is_raw = keyword.startswith("Raw")
            yield bytes.fromhex(text.split("\n", 3)[3]) if is_raw else text.encode()
    for letters in re.findall(rb"/9j/[\w+/]{1000}", data):
        yield base64.b64decode(letters)


def traces(data):
    return [trace for layer in layers(data) for trace in TRACES if trace in layer]


@pytest.mark.parametrize("name", PLACED)
def test_the_location_goes_and_the_pixels_stay(name):
    cleaned = without_location(data := PLACED[name])
    assert traces(data)
    assert not traces(cleaned)
    assert pixels(cleaned) == pixels(data)
    assert len(cleaned) == len(data) or name.startswith("PNG")
    assert without_location(cleaned) == cleaned


@pytest.mark.parametrize("name", UNPLACED)
def test_a_file_without_a_location_keeps_every_byte(name):
    assert without_location(UNPLACED[name]) == UNPLACED[name]


@pytest.mark.parametrize("name", CAMERAS)
def test_orientation_time_and_colour_profile_stay(name):
    before, after = opened(CAMERAS[name]), opened(without_location(CAMERAS[name]))
    assert before.getexif().get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] == "N"
    assert after.getexif().get_ifd(ExifTags.IFD.GPSInfo) == {}
    assert after.getexif().get_ifd(ExifTags.IFD.Exif)[0x9003] == photos.TAKEN
    assert 6 in (after.getexif()[ExifTags.Base.Orientation], after.info.get("original_orientation"))
    assert after.info["icc_profile"] == photos.PROFILE


def test_raw_exif_in_a_png_keeps_its_orientation():
    tags = opened(without_location(PLACED["PNG with raw EXIF"])).getexif()
    assert (tags[ExifTags.Base.Orientation], tags.get_ifd(ExifTags.IFD.GPSInfo)) == (6, {})


def test_apples_maker_note_stays():
    note = b"Apple iOS\0\0\1MM headroom"
    assert note in without_location(photos.saved("JPEG", exif=photos.exif(maker_note=note)))


@pytest.mark.parametrize("name", WITH_XMP)
def test_the_rest_of_the_xmp_stays_well_formed(name):
    ((description,),) = ElementTree.fromstring(opened(without_location(WITH_XMP[name])).info["xmp"])
    assert (list(description.attrib.values()), list(description)) == (["kept"], [])


def test_extended_xmp_is_named_by_its_new_digest():
    main, second, first = sorted(
        (
            c
            for name, c in opened(without_location(PLACED["extended XMP"])).applist
            if name == "APP1"
        ),
        key=lambda content: b"/extension/" in content,
    )
    packet = first[75:] + second[75:]
    digest = hashlib.md5(packet).hexdigest().upper().encode()
    assert all(digest in segment for segment in (main, first, second))
    assert b"GPS" not in ElementTree.tostring(ElementTree.fromstring(packet))


def test_other_iptc_fields_stay():
    fields = IptcImagePlugin.getiptcinfo(opened(without_location(PLACED["IPTC"])))
    assert (fields[2, 5], fields[2, 90].strip()) == (b"kept", b"")


@pytest.mark.parametrize("metadata", [photos.ANDROID, photos.APPLE, photos.THREE_GPP])
def test_a_video_keeps_its_frames(metadata):
    cleaned = without_location(data := photos.video(metadata))
    assert (bool(traces(data)), traces(cleaned)) == (True, [])
    assert cleaned[: -len(metadata)] == data[: -len(metadata)]


def test_sidecars():
    assert not traces(without_location(photos.XMP))
    takeout = {"title": "a.jpg", "geoData": {"latitude": 48.8582, "longitude": -0.05}}
    assert json.loads(without_location(json.dumps(takeout).encode())) == {
        "title": "a.jpg",
        "geoData": {"latitude": 0, "longitude": 0},
    }


def test_a_large_deflated_photo_fits_its_place_in_a_pdf(samples):
    jpeg = photos.with_segments((samples / "nexus.jpg").read_bytes(), 0xE1, photos.exif())
    for level in (1, 6, 9):
        assert not traces(without_location(photos.pdf(zlib.compress(jpeg, level), "/FlateDecode")))


@pytest.mark.parametrize("name", PLACED)
def test_damage_raises_nothing_and_costs_no_pixels(name):
    data, rng = PLACED[name], random.Random(name)
    changed = [
        n for n, (a, b) in enumerate(zip(data, without_location(data), strict=False)) if a != b
    ]
    for _ in range(40):
        without_location(data[: rng.randrange(len(data))])
        damaged = bytearray(data)
        for _ in range(3):
            near = rng.choice([0, *rng.choices(changed, k=3)])
            damaged[(near + rng.randrange(-100, 100)) % len(data)] = rng.choice(b"\0\1\x02\x7f\xff")
        cleaned, before = without_location(bytes(damaged)), None
        with contextlib.suppress(Exception):
            before = pixels(bytes(damaged))
        if before == pixels(data):
            assert pixels(cleaned) == before


@pytest.mark.parametrize("name", [name for name in CAMERAS if "TIFF" not in name] + ["IPTC"])
def test_a_file_that_breaks_off_loses_its_location_too(name):
    data = PLACED[name]
    cut = data[: data.rindex(TOWN) + len(TOWN) - 2]
    assert not any(trace[:10] in without_location(cut) for trace in TRACES)


def test_a_heic_with_a_damaged_index_loses_its_location_too():
    data = CAMERAS["HEIF, big end first"].replace(b"iloc", b"\0\0\0\0")
    assert not traces(without_location(data))


def test_a_position_that_points_into_the_pixels_leaves_them():
    data = CAMERAS["TIFF, little end first"]
    at = data.index(struct.pack("<HHI", ExifTags.GPS.GPSLatitude, 5, 3)) + 8
    (strip,) = opened(data).tag_v2[ExifTags.Base.StripOffsets]
    damaged = data[:at] + struct.pack("<I", strip) + data[at + 4 :]
    assert pixels(without_location(damaged)) == pixels(data)
