"""Tells a TIFF's pages from its thumbnails and masks."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import ExifTags
from PIL.TiffImagePlugin import ImageFileDirectory_v2 as Directory

from scorecam.vision.decoding import limits

_TAGS = ExifTags.Base
_BIG_TIFF = 43
_REDUCED_OR_MASK = 0b101
"""Bits of NewSubfileType."""
_REDUCED = 2
"""A value of the older SubfileType."""
_MOST_DIRECTORIES = 20 * limits.MOST_PAGES
"""A page may come with a whole pyramid of smaller copies."""


def frames(data: bytes) -> list[int]:
    """The index of each page among all the file's pictures. A lone preview counts as one."""
    return [n for n, tags in enumerate(_directories(data)) if _is_page(tags)] or [0]


def is_cut_short(tags: Directory, length: int) -> bool:
    """Told without decoding, in which libtiff prints its own complaints."""
    starts = tags.get(_TAGS.StripOffsets) or tags.get(_TAGS.TileOffsets, 0)
    lengths = tags.get(_TAGS.StripByteCounts) or tags.get(_TAGS.TileByteCounts, 0)
    return int(np.max(np.add(starts, lengths))) > length


def _directories(data: bytes) -> Iterator[Directory]:
    """Pillow's own walk stops at a page that it cannot decode, and would hide those behind it."""
    header = data[: 16 if _BIG_TIFF in data[2:4] else 8]
    stream, offset, visited = io.BytesIO(data), Directory(header).next, set()
    while offset and offset not in visited:
        visited.add(offset)
        if len(visited) > _MOST_DIRECTORIES:
            limits.check_pages(len(visited))
        tags = Directory(header)
        tags.next = None  # and so it stays if the directory breaks off
        stream.seek(offset)
        tags.load(stream)
        if tags.next is None:
            raise limits.damaged("TIFF")  # nobody can tell how many pages are lost
        yield tags
        offset = tags.next


def _is_page(tags: Directory) -> bool:
    minor = tags.get(_TAGS.NewSubfileType, 0) & _REDUCED_OR_MASK
    return not minor and tags.get(_TAGS.SubfileType) != _REDUCED
