"""Removes from a photo's file where it was taken, and leaves its pixels and other metadata alone.

Bytes are overwritten where they lie, so that every offset in the file stays valid. Only a PNG,
which has no offsets, may change its length. Metadata are found by their signatures where possible,
which reaches embedded pictures, and those behind a damaged part.
"""

import re

from scorecam.core.formats import photo_format
from scorecam.location import embedded, exif, heif, pdf, png
from scorecam.location.editing import changed

_VIDEO_OR_XMP = re.compile(rb"(?s)....(ftyp|moov|mdat|wide)|\W*<(\?xpacket|\?xml|x:xmpmeta)")
_JSON_POSITION = re.compile(rb'"(?:latitude|longitude|altitude)"\s*:\s*(-?[0.]*[1-9][\d.eE+-]*)')


def without_location(data: bytes) -> bytes:
    """Cleans a photo, a video, or an XMP or JSON sidecar. Any other file is returned as it is."""
    match photo_format(data):
        case "PNG":
            return png.cleaned(data)
        case "PDF":
            return changed(data, pdf.clean)
        case "TIFF":
            return changed(data, exif.clean_tiff, embedded.clean)
        case "HEIC" | "AVIF":
            return changed(data, heif.clean, embedded.clean)
        case "WebP":
            return changed(data, exif.clean_webp, embedded.clean)
        case "JPEG" | "GIF":
            return changed(data, embedded.clean)
    if _VIDEO_OR_XMP.match(data):
        return changed(data, embedded.clean)
    return changed(data, _clean_takeout) if data.startswith(b"{") else data


def without_embedded_locations(data: bytes) -> bytes:
    """For the remains of a file that held JPEGs. Any checksums in it will no longer hold."""
    return changed(data, embedded.clean)


def _clean_takeout(view: memoryview) -> None:
    """Google Takeout puts such a JSON file beside each photo."""
    for number in _JSON_POSITION.finditer(view):
        view[number.start(1) : number.end(1)] = b"0".ljust(len(number[1]))
