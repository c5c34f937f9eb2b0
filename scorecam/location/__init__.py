"""Removes from a photo's file where it was taken, and leaves its pixels and other metadata alone.

Bytes are overwritten where they lie, so that every offset in the file stays valid. Only a PNG,
which has no offsets, may change its length. Metadata are found by their signatures where possible,
which reaches embedded pictures, and those behind a damaged part.
"""

import re

from scorecam.core.formats import photo_format
from scorecam.location import embedded, exif, heif, pdf, png, takeout, webp
from scorecam.location.editing import changed

_VIDEO_OR_XMP = re.compile(rb"(?s)....(ftyp|moov|mdat|wide)|\W*<(\?xpacket|\?xml|x:xmpmeta)")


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
            return changed(data, webp.clean, embedded.clean)
        case "JPEG" | "GIF":
            return changed(data, embedded.clean)
    if _VIDEO_OR_XMP.match(data):
        return changed(data, embedded.clean)
    return changed(data, takeout.clean) if data.startswith(b"{") else data


def without_embedded_locations(data: bytes) -> bytes:
    """For the remains of a file that held JPEGs. Any checksums in it will no longer hold."""
    return changed(data, embedded.clean)
