"""Reads the directories of a TIFF structure, which EXIF data have too."""

import contextlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

_BIG_TIFF = 43
_BYTES_OF_TYPE = dict(enumerate((1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8), 1))
_SUB_IFDS, _EXIF_IFD = 330, 34665
_PIXELS = ((273, 279), (324, 325))
"""The tags with the offsets and the lengths of strips, and of tiles."""
MOST_DIRECTORIES, _MOST_ENTRIES = 2000, 500
"""Far more than a scan has, or one of its directories. Greater counts are damage."""


class _TiffEntry(NamedTuple):
    """`own` is the entry's span in the file, `value` that of its values, and `size` one's bytes."""

    tag: int
    size: int
    own: slice
    value: slice


class Tiff:
    def __init__(self, view: memoryview) -> None:
        self.view = view
        self._order: Literal["little", "big"] = "little" if bytes(view[:2]) == b"II" else "big"
        is_big = self._number(2, 2) == _BIG_TIFF
        self._offset_bytes, self.count_bytes = (8, 8) if is_big else (4, 2)
        self._entry_bytes = 4 + 2 * self._offset_bytes
        self.directories = self._directories()

    def _number(self, at: int, size: int) -> int:
        return int.from_bytes(self.view[at : at + size], self._order)

    def numbers(self, entry: _TiffEntry) -> list[int]:
        starts = range(len(self.view))[entry.value][:: entry.size]
        return [self._number(start, entry.size) for start in starts]

    def entries(self, directory: int) -> Iterator[_TiffEntry]:
        first, word = directory + self.count_bytes, self._offset_bytes
        count = min(self._number(directory, self.count_bytes), _MOST_ENTRIES)
        for at in range(first, len(self.view), self._entry_bytes)[:count]:
            if size := _BYTES_OF_TYPE.get(self._number(at + 2, 2)):
                length, field = size * self._number(at + 4, word), at + 4 + word
                start = field if length <= word else self._number(field, word)
                own, value = slice(at, at + self._entry_bytes), slice(start, start + length)
                yield _TiffEntry(self._number(at, 2), size, own, value)

    def _directories(self) -> list[dict[int, _TiffEntry]]:
        """Those of all pages and thumbnails, and those below them, except the GPS directories."""
        word = self._offset_bytes
        waiting, found = [self._number(word, word)], dict[int, dict[int, _TiffEntry]]()
        while waiting and len(found) < MOST_DIRECTORIES:
            if (at := waiting.pop()) and at not in found:
                own = found[at] = {entry.tag: entry for entry in self.entries(at)}
                length = self._entry_bytes * self._number(at, self.count_bytes)
                waiting.append(self._number(at + self.count_bytes + length, word))
                for tag in own.keys() & {_SUB_IFDS, _EXIF_IFD}:
                    waiting += self.numbers(own[tag])[:MOST_DIRECTORIES]
        return list(found.values())

    def _structure(self) -> Iterator[slice]:
        yield slice(0, 2 * self._offset_bytes)
        for own in self.directories:
            yield from (entry.own for entry in own.values())
            for starts, lengths in _PIXELS:
                if starts in own and lengths in own:
                    strips = zip(*map(self.numbers, (own[starts], own[lengths])), strict=False)
                    yield from (slice(start, start + length) for start, length in strips)

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Restores the header, directories and pixels, since a damaged entry may point at them."""
        original, spans = memoryview(bytes(self.view)), list(self._structure())
        yield
        for span in spans:
            self.view[span] = original[span]
