"""Cleans XMP, the metadata in XML."""

import base64
import contextlib
import re
from collections.abc import Callable, Iterator

from scorecam.location.editing import blank, changed

PLACE = (
    rb"(?i:(?!GPSVersionID|GPSTimeStamp)GPS\w*|Latitude|Longitude|AbsoluteAltitude|City|State"
    rb"|ProvinceState|Country(?:Code|Name)?|(?:Sub|Shot)?Location(?:Created|Shown|Name)?)"
)
_PACKET = re.compile(rb"<\w+:RDF\b[^\0\xff]*")
_ATTRIBUTE = re.compile(rb"""\s[\w.-]+:%b\s*=\s*(?:"[^"<]+"?|'[^'<]+'?)""" % PLACE)
_TAG = re.compile(rb"<(/?)([\w.-]+:%b)(?=[\s/>])[^<>]*>" % PLACE)
_PLAIN_VALUE = re.compile(rb"[\w ,.+-]{0,40}")
_BASE64_JPEG = re.compile(rb"""(?<=["'>])/9j/[\w+/=\s&#;]+""")


def clean(view: memoryview, clean_jpeg: Callable[[memoryview], None]) -> None:
    """Overwrites the properties that name a place with spaces, whatever their namespace.

    A picture within the XMP is overwritten too, if `clean_jpeg` finds a location in it.
    """
    for found in _PACKET.finditer(view):
        packet = view[found.start() : found.end()]
        for span in [*_elements(packet), *(match.span() for match in _ATTRIBUTE.finditer(packet))]:
            blank(packet[slice(*span)], b" ")
        for picture in _BASE64_JPEG.finditer(packet):  # such as the original of a portrait
            with contextlib.suppress(ValueError):
                data = base64.b64decode(picture[0].replace(b"&#xA;", b"") + b"==")
                if changed(data, clean_jpeg) != data:
                    blank(packet[picture.start() : picture.end()], b" ")


def _elements(packet: memoryview) -> Iterator[tuple[int, int]]:
    """The span of each element that names a place. If it is never closed, only its first words."""
    opened: dict[bytes, int] = {}
    for tag in _TAG.finditer(packet):
        if tag[1] or tag[0].endswith(b"/>"):
            yield opened.pop(tag[2], tag.start()), tag.end()
        elif value := _PLAIN_VALUE.match(packet, tag.end()):
            opened.setdefault(tag[2], tag.start())
            yield tag.start(), value.end()
