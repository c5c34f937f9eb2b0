"""Lets the library's results draw themselves, by remembering where their photos are.

A result never holds a whole photo. It has the path of a file, or a small copy of a photo that
was given in memory. The drawing code is slow to import, and is loaded when it is first used.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from scorecam.core.results import Drawable, Entry, Hint, RefusalError, Result, ScorecamError
from scorecam.core.text import Text
from scorecam.core.words import map_messages, say
from scorecam.pads.results import Pad
from scorecam.pipeline.inputs import Input
from scorecam.report.origins import Origin, origins

if TYPE_CHECKING:
    from PIL.Image import Image

    from scorecam.vision.photo import Photo
    from scorecam.vision.preview import Preview

_Answer = TypeVar("_Answer", Result, Hint, Pad)
_Kept: TypeAlias = "_File | Preview"


class _File(NamedTuple):
    """A photo's file as it was when it was scored. `modified` is in nanoseconds."""

    path: Path
    size: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> "_File | None":
        """None if it is gone, or is a pipe, which cannot be read again."""
        with contextlib.suppress(OSError):
            status = path.stat()
            return (
                cls(path.resolve(), status.st_size, status.st_mtime_ns) if path.is_file() else None
            )
        return None


class Photos(NamedTuple):
    """The photos of one result. This is the `Artist` that `Drawable` asks for."""

    kept: Mapping[Origin, _Kept]

    def overlay(self, result: Drawable) -> "Image":
        from scorecam.report import notebook

        return notebook.overlay(result, self._open)

    def html(self, result: Drawable) -> str:
        from scorecam.report import notebook

        return notebook.html(result, self._open)

    def _open(self, origin: Origin) -> "Photo":
        """Raises `ScorecamError` rather than draw a result on another photo than its own."""
        from scorecam.vision.photo import Photo
        from scorecam.vision.preview import Preview, PreviewPhoto

        if isinstance(kept := self.kept.get(origin), Preview):
            return PreviewPhoto(kept)
        with contextlib.suppress(OSError):
            if kept and _File.of(kept.path) == kept:
                return Photo(kept.path.read_bytes(), origin.page)
        message = say("{file} was changed, moved or deleted after it was scored", file=origin.words)
        raise ScorecamError(str(message))


def for_the_caller(answer: _Answer, inputs: Sequence[Input]) -> _Answer:
    """A copy that can draw itself, with plain strings, which any serialiser takes."""
    answer, by_label = map_messages(answer, str), {given.label: given for given in inputs}
    photos = dict.fromkeys(_photos_of(answer))
    kept = {origin: one for origin in photos if (one := _keep(by_label[origin.source], origin))}
    for part in (answer, *_parts(answer)):
        part.draw_with(Photos({own: kept[own] for own in _photos_of(part) if own in kept}))
    return answer


def _parts(result: Drawable) -> Sequence[Drawable]:
    if isinstance(result, Result):
        return result.entries
    if isinstance(result, Hint):
        return [result.entry]
    return result.sheets if isinstance(result, Pad) else ()


def _photos_of(result: Drawable) -> Iterator[Origin]:
    """The photos in which something was seen."""
    if isinstance(result, Entry):
        seen = {piece.source for piece in result.pieces} | {mark.source for mark in result.marks}
        yield from (origin for number, origin in enumerate(origins(result)) if number in seen)
    elif isinstance(result, Pad) and any(cell.outline for cell in result.cells):
        yield Origin(result.source)
    for part in _parts(result):
        yield from _photos_of(part)


def _keep(given: Input, origin: Origin) -> "_Kept | None":
    if given.path and given.is_on_disk:
        return _File.of(given.path)
    from scorecam.vision.photo import Photo
    from scorecam.vision.preview import Preview

    with contextlib.suppress(RefusalError):  # another thread has closed the image
        if not isinstance(content := given.content(), Text):
            return Preview.of(Photo(content, origin.page))
    return None
