"""The functions of `vision/decoding/native.py`, over the browser's own image decoders."""

import contextlib
import io
import math
import re
import struct
from collections import Counter
from functools import partial
from typing import Any, TypeAlias

import exifread
import host
import numpy as np
from pyodide.ffi import to_js

from scorecam.browser.buffers import copy_from_js
from scorecam.browser.waiting import Wait
from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision import imaging
from scorecam.vision.decoding import limits
from scorecam.vision.decoding.segments import END, START_OF_SCAN, segments
from scorecam.vision.geometry import Pixels

_WITH_PAGES = ("PDF", "TIFF")
"""These are refused, since a browser would decode only their first page."""
_IN_ANY_BROWSER = ("JPEG", "PNG", "WebP", "GIF", "BMP")
_ANIMATED = {
    "PNG": rb"\x00\x00\x00\x08acTL",
    "WebP": rb"\ARIFF....WEBPVP8X.{14}(ICCP.*?)?ANIM",
    "AVIF": rb"\A....ftyp(....){0,7}avis",
    "GIF": rb"\x21\xf9\x04....\x00\x2c.*\x00\x21\xf9\x04....\x00\x2c",
}
_FRAME_HEADERS = (0xC0, 0xC1, 0xC2)
_STRIP_PIXELS = 1_000_000
"""This many are fetched at a time. An iPhone's canvas holds no more than 16 million."""

_WORTH_HALVING = 6_000_000
"""A photo with this many pixels can nearly always be read at half its size."""

_Wanted: TypeAlias = tuple[bytes, bool]
"""A file, and whether half its size will do."""

_bitmaps: dict[_Wanted, Any] = {}
"""The photos decoded during this call. None means that the browser could not decode it."""
_times_decoded = Counter[int]()


class Bitmap:
    def __init__(self, data: bytes, kind: str) -> None:
        self._data, self._kind, self._stored = data, kind, _stored_size(data, kind)
        self._halves = kind == "JPEG" and math.prod(self._stored or ()) >= _WORTH_HALVING
        first = self._bitmap(halved=self._halves)
        long, short = sorted(self._stored or (first.width, first.height), reverse=True)
        limits.check_size(long, short, limits.MOST_OTHER_PIXELS)
        self.size = (long, short) if first.width >= first.height else (short, long)

    def decode(self, factor: int) -> Pixels:
        bitmap = self._bitmap(halved=self._halves)
        if factor == 1 and bitmap.width < self.size[0]:
            bitmap = self._bitmap(halved=False)
        left = factor if bitmap.width == self.size[0] else factor // 2
        more = max(left // 2, 1)  # a canvas averages properly down to half the size
        width, height = (-(-side // factor) for side in self.size)
        pixels = np.empty((height, width, 3), np.uint8)
        rows = max(1, _STRIP_PIXELS // (width * more**2))
        for top in range(0, height, rows):
            strip = pixels[top : top + rows]
            data = host.pixelsOf(bitmap, *(more * n for n in (width, height, top, len(strip))))
            fine = copy_from_js(data, (more * len(strip), more * width, 3), np.uint8)
            strip[...] = imaging.shrunk(fine, (width, len(strip))) if more > 1 else fine
        return pixels

    def _bitmap(self, *, halved: bool) -> Any:
        if (wanted := (self._data, halved)) not in _bitmaps:
            raise Wait(partial(_decode, wanted, self._stored))
        if (bitmap := _bitmaps[wanted]) is None:
            raise (limits.damaged if self._kind in _IN_ANY_BROWSER else _unknown)(self._kind)
        return bitmap


def count(data: bytes, kind: str) -> int:
    if kind in _WITH_PAGES:
        raise _unknown(kind)
    return 1


def opened(data: bytes, kind: str, index: int) -> Bitmap:
    count(data, kind)
    return Bitmap(data, kind)


def is_animated(data: bytes, kind: str) -> bool:
    return kind in _ANIMATED and bool(re.search(_ANIMATED[kind], data, re.DOTALL))


def taken(data: bytes, kind: str) -> str | None:
    with contextlib.suppress(Exception):  # damaged EXIF data tell no time
        tags = exifread.process_file(io.BytesIO(data), details=False, extract_thumbnail=False)
        return str(tags["EXIF DateTimeOriginal"])
    return None


def release_photos() -> bool:
    """Frees the photos that a call has decoded, and returns whether there were any."""
    had_one = bool(_bitmaps)
    _close(list(_bitmaps))
    _times_decoded.clear()
    return had_one


async def _decode(wanted: _Wanted, size: tuple[int, int] | None) -> None:
    """Frees other photos first, except those decoded twice, or the call might repeat forever."""
    data, halved = wanted
    _close([held for held in _bitmaps if held[0] != data and _times_decoded[hash(held)] < 2])
    _times_decoded[hash(wanted)] += 1
    _bitmaps[wanted] = await host.decode(to_js(data), *(size if size and halved else ())) or None


def _close(held: list[_Wanted]) -> None:
    for bitmap in filter(None, map(_bitmaps.pop, held)):
        bitmap.close()


def _stored_size(data: bytes, kind: str) -> tuple[int, int] | None:
    """Refuses a truncated file, which a browser would fill in, and a huge one, which crashes it."""
    with limits.refusing_damage(kind):
        if kind == "PNG":
            width, height = struct.unpack_from(">II", data, 16)
            is_whole = data.rfind(b"IEND") >= 0
        elif kind == "JPEG":
            walk = segments(data)
            frame = next(segment for segment in walk if segment.marker in _FRAME_HEADERS)
            scan = next(segment for segment in walk if segment.marker == START_OF_SCAN)
            height, width = struct.unpack_from(">HH", frame.content, 1)
            is_whole = data.rfind(END, scan.end) >= 0
        else:
            return None
    limits.check_size(width, height, limits.MOST_OTHER_PIXELS)
    if not is_whole:
        raise limits.damaged(kind)
    return width, height


def _unknown(kind: str) -> RefusalError:
    message = say(
        "this browser cannot open this {kind} file; take the photo here, or save it as a JPEG",
        kind=kind,
    )
    return RefusalError("not-a-photo", message)
