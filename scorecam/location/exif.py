"""Cleans EXIF and IPTC data, TIFF files and Photoshop's resources, which hold one another."""

import itertools
import re

from scorecam.location.editing import blank
from scorecam.location.tiff import MOST_DIRECTORIES, Tiff

HEADER = re.compile(rb"II[*+]\0|MM\0[*+]")
_PAGE_HEADER = re.compile(rb"II\*\0\x08\0\0\0|MM\0\*\0\0\0\x08")
_IPTC, _PHOTOSHOP, _GPS_IFD, _MAKER_NOTE = 33723, 34377, 34853, 37500
_GPS_PLACES = {2, 4, 6, 20, 22, 28}
"""Latitude, longitude and altitude, those of the subject, and the area's name."""
_LAST_GPS_TAG = 31
_LONGEST_GPS = 512
"""Bytes of one value. A greater length is damage."""
_RESOURCE = re.compile(rb"8BIM(..)(.)", re.DOTALL)
_IPTC_RESOURCE, _EXIF_RESOURCE = b"\x04\x04", b"\x04\x22"
IPTC_DATASET = re.compile(rb"\x1c(..)(..)", re.DOTALL)
_IPTC_PLACES = {bytes([2, number]) for number in (26, 27, 90, 92, 95, 100, 101)}
"""The location's code and name, the city, its quarter, the state, the country's code and name."""
_WEBP_CHUNK = re.compile(rb"EXIF(....)(?=(?:Exif\0\0)?(?:II\*\0|MM\0\*))", re.DOTALL)


def clean_tiff(view: memoryview) -> None:
    """Pillow gives each further page a header, and counts the offset of its position from there."""
    clean(view)
    with Tiff(view).guarded():
        for header in itertools.islice(_PAGE_HEADER.finditer(view, 1), MOST_DIRECTORIES):
            clean(view[header.start() :])


def clean_webp(view: memoryview) -> None:
    for chunk in _WEBP_CHUNK.finditer(view):
        clean(view[chunk.end() :][: int.from_bytes(chunk[1], "little")])


def clean(view: memoryview, *, nested: bool = False) -> None:
    """A few bytes may come before the TIFF header. `nested` is one within Photoshop's data."""
    if not (header := HEADER.search(view)):
        return
    tiff = Tiff(view := view[header.start() :])
    entries = [entry for own in tiff.directories for entry in own.values()]
    pointers = (tiff.numbers(entry)[:1] for entry in entries if entry.tag == _GPS_IFD)
    positions = [span for pointer in pointers for at in pointer for span in _gps_spans(tiff, at)]
    if not (positions or any(entry.tag in (_IPTC, _PHOTOSHOP) for entry in entries)):
        return
    with tiff.guarded():
        for span in positions:
            blank(view[span])
        for entry in entries:
            if entry.tag == _IPTC:
                clean_iptc(view[entry.value])
            elif entry.tag == _PHOTOSHOP and not nested:
                clean_photoshop(view[entry.value])
            elif entry.tag == _MAKER_NOTE and positions and entry.value.stop <= len(view):
                _clean_maker_note(view[entry.value])


def _clean_maker_note(view: memoryview) -> None:
    """Cameras repeat the position there, or name the town. Apple's has only settings, as of HDR."""
    if bytes(view[:5]) != b"Apple":
        blank(view)


def _gps_spans(tiff: Tiff, directory: int) -> list[slice]:
    """The spans of a GPS directory, or none if it is the empty one that some cameras write."""
    entries = [entry for entry in tiff.entries(directory) if entry.tag <= _LAST_GPS_TAG]
    values = [(e.tag, e.value) for e in entries if e.value.stop - e.value.start <= _LONGEST_GPS]
    if not any(tag in _GPS_PLACES and any(tiff.view[value]) for tag, value in values):
        return []
    count = slice(directory, directory + tiff.count_bytes)
    return [count, *(entry.own for entry in entries), *(value for _, value in values)]


def clean_photoshop(view: memoryview) -> None:
    end = 0
    while resource := _RESOURCE.search(view, end):
        start = resource.end() + (resource[2][0] | 1) + 4  # after a padded name and the length
        end = start + int.from_bytes(view[start - 4 : start])
        if resource[1] == _IPTC_RESOURCE:
            clean_iptc(view[start:end])
        elif resource[1] == _EXIF_RESOURCE:
            clean(view[start:end], nested=True)


def clean_iptc(view: memoryview) -> None:
    """In IPTC data, photo software records the names of places."""
    end = 0
    while dataset := IPTC_DATASET.search(view, end):
        end = dataset.end() + int.from_bytes(dataset[2])
        if dataset[1] in _IPTC_PLACES:
            blank(view[dataset.end() : end], b" ")
