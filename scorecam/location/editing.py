"""Helpers that change bytes in place. A `view` is a writable part of the file."""

import contextlib
import io
import zlib
from collections.abc import Callable, Sequence

_MOST_INFLATED = 200 * 10**6
"""Bytes. No photo is larger, so neither is anything that was compressed inside one."""


def changed(data: bytes, *changes: Callable[[memoryview], None]) -> bytes:
    """A copy of `data`, after each of the changes."""
    view = memoryview(bytearray(data))
    for change in changes:
        change(view)
    return bytes(view)


def blank(view: memoryview, filler: bytes = b"\0") -> None:
    view[:] = filler * len(view)


def change_joined(pieces: Sequence[memoryview], change: Callable[[memoryview], None]) -> None:
    """Changes metadata that are stored in several pieces, as if they were one."""
    whole = io.BytesIO(changed(b"".join(pieces), change))
    for piece in pieces:
        whole.readinto(piece)


def inflated(data: bytes | memoryview, most: int = _MOST_INFLATED) -> bytes:
    """Decompresses zlib data. Of damaged data, it returns all that comes before the damage."""
    with contextlib.suppress(zlib.error):
        return zlib.decompressobj().decompress(data, most)
    inflater, found = zlib.decompressobj(), bytearray()
    with contextlib.suppress(zlib.error):
        for at in range(len(data)):
            found += inflater.decompress(data[at : at + 1])
    return bytes(found)
