"""Cleans the metadata segments of a JPEG."""

import hashlib
import itertools
import re
from collections.abc import Sequence

from scorecam.location import exif, xmp
from scorecam.location.editing import change_joined

_SEGMENT = re.compile(
    rb"\xff[\xe1\xed](..)(?:(?P<exif>Exif\0.)|(?P<photoshop>Photoshop 3\.0\0)"
    rb"|http://ns\.adobe\.com/xmp/extension/\0(?P<digest>[0-9A-F]{32})....(?P<offset>....))",
    re.DOTALL,
)
_MOST_SEGMENTS = 2000
"""This many can hold over 100 MB. The limit bounds the memory for segments that overlap."""


def clean(view: memoryview) -> None:
    """Metadata that are too long for one segment continue in the next ones."""
    exifs, resources = list[list[memoryview]](), list[memoryview]()
    extensions: dict[bytes, list[tuple[bytes, memoryview]]] = {}
    for segment in itertools.islice(_SEGMENT.finditer(view), _MOST_SEGMENTS):
        content = view[segment.end() : segment.start(1) + int.from_bytes(segment[1])]
        if segment["digest"]:
            extensions.setdefault(segment["digest"], []).append((segment["offset"], content))
        elif segment["photoshop"]:
            resources.append(content)
        elif exifs and not exif.HEADER.match(content):
            exifs[-1].append(content)
        else:
            exifs.append([content])
    for pieces in exifs:  # a thumbnail's lie within those of its photo, and so come later
        change_joined(pieces, exif.clean)
    change_joined(resources, exif.clean_photoshop)
    for digest, parts in extensions.items():
        in_order = [part for _, part in sorted(parts, key=lambda one: one[0])]
        _clean_extended_xmp(view, digest, in_order)


def _clean_extended_xmp(view: memoryview, digest: bytes, pieces: Sequence[memoryview]) -> None:
    """Its segments and the main packet refer to it by its MD5, so that is updated too."""
    before = b"".join(pieces)
    change_joined(pieces, lambda whole: xmp.clean(whole, clean))
    if (after := b"".join(pieces)) != before:
        new = hashlib.md5(after, usedforsecurity=False).hexdigest().upper().encode()
        view[:] = bytes(view).replace(digest, new)
