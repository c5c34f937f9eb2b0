"""Cleans the EXIF chunk of a WebP file."""

import re

from scorecam.location import exif

_WEBP_EXIF = re.compile(rb"EXIF(....)(?=(?:Exif\0\0)?(?:II\*\0|MM\0\*))", re.DOTALL)


def clean(view: memoryview) -> None:
    for chunk in _WEBP_EXIF.finditer(view):
        exif.clean(view[chunk.end() :][: int.from_bytes(chunk[1], "little")])
