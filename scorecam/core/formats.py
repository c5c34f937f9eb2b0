"""Recognises a photo's format by its first bytes, since a file's suffix may be wrong."""

import re

_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WebP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(....){0,7}avi[fs]",
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\x00\x00\x00\x00",
    "PDF": rb"%PDF-\d",
}
FORMATS = tuple(_SIGNATURES)
SIGNATURE_BYTES = 64
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".avif", ".tif", ".tiff"}


def photo_format(data: bytes) -> str | None:
    """One of `FORMATS`, or None if these bytes are no photo."""
    head = data[:SIGNATURE_BYTES]
    return next((name for name, s in _SIGNATURES.items() if re.match(s, head, re.DOTALL)), None)
