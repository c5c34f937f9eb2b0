"""Opens what the user gave: a path, bytes, an array or a typed state."""

import os
import stat
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from scorecam.core import text
from scorecam.core.formats import FORMATS, photo_format
from scorecam.core.results import RefusalError, UsageError
from scorecam.core.text import Text
from scorecam.core.textform import PASS
from scorecam.core.words import joined, listed, say

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from scorecam.vision.photo import PhotoFile

Source: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | NDArray[Any]"
Sources: TypeAlias = "Source | Mapping[str, Source] | Iterable[Source | tuple[str, Source]]"

MOST_PHOTO_BYTES = 200_000_000
MOST_TEXT_BYTES = 1_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How the files of Excel, LibreOffice and Numbers begin."""


@dataclass(frozen=True)
class Input:
    """`name` is the player's, if the caller gave one. `label` stands for the source in results."""

    source: Source
    label: str
    name: str | None = None
    path: Path | None = None
    opened: "PhotoFile | None" = None
    """The source, where the caller has opened it already."""

    def content(self) -> "Text | bytes | NDArray[Any]":
        """A typed state's text, a photo's bytes, or an array. Raises `RefusalError`."""
        if self.path or isinstance(self.source, str | bytes | bytearray | memoryview):
            return identified(self.data())
        assert not isinstance(self.source, os.PathLike)
        return self.source

    def data(self) -> bytes:
        """Of anything but an array. Raises `RefusalError`."""
        if self.path:
            return _read(self.path)
        if isinstance(self.source, str):
            return self.source.encode(errors="replace")
        assert isinstance(self.source, bytes | bytearray | memoryview)
        return bytes(self.source)

    def photo_bytes(self) -> bytes:
        """Raises `RefusalError` for anything but a photo's file."""
        if not isinstance(content := self.content(), bytes):
            raise RefusalError("not-a-photo", say("this is text, and no photo"))
        return content


def as_inputs(sources: Sources) -> list[Input]:
    given: list[Any]
    if isinstance(sources, Mapping):
        given = list(sources.items())
    elif isinstance(sources, Iterable) and not is_source(sources):
        given = list(sources)
    else:
        given = [sources]
    if not given:
        raise UsageError(say("there is nothing to score: give a photo or a typed state"))
    return [_input(number, item) for number, item in enumerate(given, 1)]


def as_input(source: Source) -> Input:
    return _input(1, source)


def is_source(thing: object) -> bool:
    numpy = sys.modules.get("numpy")  # whoever has an array has imported it
    plain = isinstance(thing, str | os.PathLike | bytes | bytearray | memoryview)
    return plain or bool(numpy and isinstance(thing, numpy.ndarray))


def _input(number: int, item: Any) -> Input:
    name, source = item if isinstance(item, tuple) and len(item) == 2 else (None, item)
    if not is_source(source) or not isinstance(name, str | None):
        raise UsageError(
            say("a source is a path, bytes or an array, not {name}", name=type(source).__name__)
        )
    if isinstance(source, str) and source.strip().lower() == PASS:
        return Input(f"{PASS}\n", PASS, name)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        return Input(source, os.fspath(source), name, Path(source))
    return Input(source, f"input {number}", name)


def _read(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise RefusalError("unreadable-file", say("this is a folder; name the photos in it"))
        _check_length(status.st_size, MOST_PHOTO_BYTES, say("a photo"))
        with path.open("rb") as file:
            head = file.read(MOST_TEXT_BYTES + 1)
            if len(head) <= MOST_TEXT_BYTES or not photo_format(head):
                return head
            return head + file.read((status.st_size or MOST_PHOTO_BYTES + 1) - len(head))
    except FileNotFoundError:
        raise RefusalError("unreadable-file", say("there is no such file")) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise RefusalError(
            "unreadable-file", say("the file cannot be read: {cause}", cause=cause)
        ) from None


def _check_length(length: int, limit: int, kind: str) -> None:
    if length > limit:
        message = say(
            "the file is over the limit of {most} MB for {kind}", most=limit // 10**6, kind=kind
        )
        raise RefusalError("too-large", message)


def identified(data: bytes) -> Text | bytes:
    if not data:
        raise RefusalError("empty-file", say("the file is empty"))
    if photo_format(data):
        _check_length(len(data), MOST_PHOTO_BYTES, say("a photo"))
        return data
    if data.startswith(_WORKBOOKS):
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
    """A file that an option names. Warns if its encoding is a guess."""
    which = joined(" ", [purpose, os.fspath(path)])
    try:
        content = identified(_read(Path(path)))
    except RefusalError as error:
        raise UsageError(joined(": ", [which, error])) from None
    if not isinstance(content, Text):
        raise UsageError(joined(": ", [which, say("this is a photo, not a text file")]))
    text.warn_of_guess(os.fspath(path), content.notes)
    return content
