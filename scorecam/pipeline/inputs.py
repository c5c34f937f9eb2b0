"""Turns what the caller gave into inputs: paths, bytes, open files, images and typed states."""

import io
import os
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, cast

from scorecam.core import text
from scorecam.core.formats import FORMATS, photo_format
from scorecam.core.results import Problem, RefusalError, UsageError
from scorecam.core.text import Text
from scorecam.core.textform import PASS
from scorecam.core.words import joined, listed, say

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from scorecam.vision.photo import PhotoFile

_Bytes: TypeAlias = bytes | bytearray | memoryview
Source: TypeAlias = "str | os.PathLike[str] | _Bytes | IO[Any] | Image | NDArray[Any] | Input"
Sources: TypeAlias = "Source | Mapping[str, Source] | Iterable[Source | tuple[str, Source]]"

MOST_PHOTO_BYTES = 200_000_000
MOST_TEXT_BYTES = 1_000_000

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""The first bytes of the files of Excel, LibreOffice and Numbers."""


@dataclass(frozen=True)
class Input:
    """One source, with the names that it goes by.

    `label` stands for it in results. `name` is the player's name, if the caller gave one.
    Otherwise the player is named after `path`.
    """

    source: Source
    label: str
    name: str | None = None
    path: Path | None = None
    opened: "PhotoFile | None" = None
    """The source as a photo, if the caller has decoded it already."""
    loaded: bytes | Problem | None = None
    """The contents of an open file, which can be read only once, or why reading it failed."""

    @property
    def is_on_disk(self) -> bool:
        """Whether it is read from `path`. An open file or a PIL image is only named after it."""
        return bool(self.path) and self.loaded is None and not _is_image(self.source)

    def content(self) -> "Text | bytes | NDArray[Any]":
        """The text of a typed file, the bytes of a photo, or its pixels. Raises `RefusalError`."""
        if self.is_on_disk or self.loaded is not None or isinstance(self.source, str | _Bytes):
            return identified(self.data())
        if _is_image(self.source):
            from scorecam.vision.decoding import images

            return images.content(cast("Image", self.source), _read_open)
        return cast("NDArray[Any]", self.source)

    def data(self) -> bytes:
        """The bytes of any source but an array or a PIL image. Raises `RefusalError`."""
        if isinstance(self.loaded, Problem):
            raise RefusalError(self.loaded.code, self.loaded.message)
        if self.loaded is not None:
            return self.loaded
        if self.path:
            return _read_path(self.path)
        if isinstance(self.source, str):
            return self.source.encode(errors="replace")
        assert isinstance(self.source, _Bytes)
        return bytes(self.source)

    def photo_bytes(self) -> bytes:
        """The bytes of a photo's file. Raises `RefusalError` for anything else."""
        if not isinstance(content := self.content(), bytes):
            raise RefusalError("not-a-photo", say("this is text, and no photo"))
        return content


def as_inputs(sources: Sources) -> list[Input]:
    """Takes one source, several, `(name, source)` pairs, or a mapping. Raises `UsageError`."""
    given: list[Any]
    if isinstance(sources, Mapping):
        given = list(sources.items())
    elif isinstance(sources, Iterable) and not is_source(sources):
        given = list(sources)
    else:
        given = [sources]
    if not given:
        raise UsageError(say("there is nothing to score: give a photo or a typed state"))
    inputs = [_input(number, item) for number, item in enumerate(given, 1)]
    # Uploads are often all called image.jpg. They must not be taken for one photo or one player.
    uses = Counter(one.label for one in inputs)
    return [
        replace(one, label=f"input {number}", path=None)
        if one.path and not one.is_on_disk and uses[one.label] > 1
        else one
        for number, one in enumerate(inputs, 1)
    ]


def as_input(source: Source) -> Input:
    return _input(1, source)


def is_source(thing: object) -> bool:
    is_plain = isinstance(thing, str | os.PathLike | _Bytes | Input)
    return is_plain or is_array(thing) or _is_image(thing) or _is_open_file(thing)


def is_array(thing: object) -> bool:
    numpy = sys.modules.get("numpy")  # slow to import, and whoever has an array has imported it
    return bool(numpy and isinstance(thing, numpy.ndarray))


def _is_image(thing: object) -> bool:
    pillow = sys.modules.get("PIL.Image")
    return bool(pillow and isinstance(thing, pillow.Image))


def _is_open_file(thing: object) -> bool:
    return callable(getattr(thing, "read", None))


def _input(number: int, item: Any) -> Input:
    name, source = item if isinstance(item, tuple) and len(item) == 2 else (None, item)
    if not is_source(source) or not isinstance(name, str | None):
        message = say(
            "a source is a path, bytes, an open file, a PIL image or an array, not {name}",
            name=type(source if isinstance(name, str | None) else item).__name__,
        )
        raise UsageError(message)
    if isinstance(source, Input):
        return source
    if isinstance(source, str) and source.strip().lower() == PASS:
        return Input(f"{PASS}\n", PASS, name)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        return Input(source, os.fspath(source), name, Path(source))
    file = _file_name(source)
    given = Input(source, file or f"input {number}", name, Path(file) if file else None)
    return replace(given, loaded=_contents(source)) if _is_open_file(source) else given


def _file_name(source: object) -> str | None:
    """The name of an open file or a PIL image's file. A number, or `<stdin>`, is no name."""
    name = getattr(source, "filename" if _is_image(source) else "name", None)
    if not isinstance(name, str | bytes | os.PathLike):
        return None
    name = os.fsdecode(name)
    return None if name.startswith("<") and name.endswith(">") else name


def _contents(file: IO[Any]) -> bytes | Problem:
    try:
        data = _read_open(file)
    except RefusalError as error:
        return error.problem
    advice = say("nothing is left to read in the open file; if it was read before, call seek(0)")
    return data or Problem("empty-file", advice)


def _read_path(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise RefusalError("unreadable-file", say("this is a folder; name the photos in it"))
        _check_length(status.st_size, MOST_PHOTO_BYTES, say("a photo"))
        with path.open("rb") as file:
            return _read_open(file)
    except FileNotFoundError:
        raise RefusalError("unreadable-file", say("there is no such file")) from None
    except (OSError, ValueError) as error:
        raise _unreadable(error) from None


def _read_open(file: IO[Any]) -> bytes:
    """Reads from the current position. Stops soon after the limit, so an endless stream ends."""
    parts, length, limit = list[bytes](), 0, MOST_TEXT_BYTES
    try:
        while length <= limit and (part := file.read(MOST_TEXT_BYTES + 1)):
            parts.append(part.encode(errors="replace") if isinstance(part, str) else part)
            length += len(parts[-1])
            if length > limit == MOST_TEXT_BYTES and photo_format(b"".join(parts)):
                limit = MOST_PHOTO_BYTES
    except UnicodeError:
        message = say(
            'the file is open as text, but is a photo or has another encoding; open it with "rb"'
        )
        raise RefusalError("unreadable-file", message) from None
    except io.UnsupportedOperation:
        raise RefusalError("unreadable-file", say("the file is not open for reading")) from None
    except (OSError, ValueError, EOFError) as error:
        raise _unreadable(error) from None
    _check_length(length, MOST_PHOTO_BYTES, say("a photo"))
    return b"".join(parts)


def _unreadable(error: Exception) -> RefusalError:
    cause = getattr(error, "strerror", None) or str(error)
    return RefusalError("unreadable-file", say("the file cannot be read: {cause}", cause=cause))


def _check_length(length: int, limit: int, kind: str) -> None:
    if length > limit:
        message = say(
            "the file is over the limit of {most} MB for {kind}", most=limit // 10**6, kind=kind
        )
        raise RefusalError("too-large", message)


def identified(data: bytes) -> Text | bytes:
    """Returns a photo's bytes as they are, and decodes text. Raises `RefusalError` otherwise."""
    if not data:
        raise RefusalError("empty-file", say("the file is empty"))
    if photo_format(data):
        _check_length(len(data), MOST_PHOTO_BYTES, say("a photo"))
        return data
    if data.startswith(_WORKBOOK_SIGNATURES):
        message = say("this is a workbook or an archive, and no photo or text; save a table as CSV")
        raise RefusalError("not-a-photo", message)
    if (decoded := text.decode(data[:MOST_TEXT_BYTES])) is None:
        message = say(
            "this is neither a photo ({formats}) nor a typed state", formats=listed(FORMATS, "or")
        )
        raise RefusalError("not-a-photo", message)
    _check_length(len(data), MOST_TEXT_BYTES, say("text"))
    return decoded


def text_file(path: str | os.PathLike[str], purpose: str) -> Text:
    """Reads the text file that an option names, and warns if its encoding is a guess.

    `purpose` is the option, for the message of the `UsageError` that a bad file raises.
    """
    which = joined(" ", [purpose, os.fspath(path)])
    try:
        content = identified(_read_path(Path(path)))
    except RefusalError as error:
        raise UsageError(joined(": ", [which, error])) from None
    if not isinstance(content, Text):
        raise UsageError(joined(": ", [which, say("this is a photo, not a text file")]))
    text.warn_of_guess(os.fspath(path), content.notes)
    return content
