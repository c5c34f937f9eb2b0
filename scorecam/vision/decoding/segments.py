"""Walks through a JPEG file without decoding it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

END = b"\xff\xd9"
START_OF_SCAN = 0xDA

_MARKER = re.compile(rb"\xff([^\x00\xd0-\xd7\xff])")


class Segment(NamedTuple):
    """`end` is where it ends in the file."""

    marker: int
    content: bytes
    end: int


def segments(data: bytes) -> Iterator[Segment]:
    end = 2
    while (marker := _MARKER.search(data, end)) is not None:
        start = marker.end()
        end = start + int.from_bytes(data[start : start + 2])
        yield Segment(marker[1][0], data[start + 2 : end], end)
