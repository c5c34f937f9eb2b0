"""Cleans MP4 and QuickTime videos, which consist of nested boxes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorecam.location.editing import blank

_VIDEO_CONTAINERS, _VIDEO_PLACES = (b"trak", b"udta"), (b"\xa9xyz", b"loci")
_IN_VIDEO_METADATA = re.compile(rb"\xa9xyz|location")


class _VideoBox(NamedTuple):
    kind: memoryview
    content: memoryview


def boxes(view: memoryview) -> Iterator[_VideoBox]:
    while len(view) >= 8:
        size, header = int.from_bytes(view[:4]) or len(view), 8
        if size == 1:
            size, header = int.from_bytes(view[8:16]), 16
        yield _VideoBox(view[4:8], view[header:size])
        view = view[max(size, header) :]


def clean(movie: memoryview) -> None:
    waiting = list(boxes(movie))
    while waiting:
        kind, content = waiting.pop()
        if (name := bytes(kind)) in _VIDEO_CONTAINERS:
            waiting += boxes(content)
        elif name in _VIDEO_PLACES or (name == b"meta" and _IN_VIDEO_METADATA.search(content)):
            kind[:] = b"free"
            blank(content)
