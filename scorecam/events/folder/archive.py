"""Packs an event's folder into a ZIP file and back: with undo steps, without cache or locations."""

import io
import os
import posixpath
import time
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from scorecam.core import files
from scorecam.core.formats import PHOTO_SUFFIXES
from scorecam.core.results import RefusalError
from scorecam.core.words import say, some
from scorecam.events.cache import STORE
from scorecam.events.folder import locations
from scorecam.events.folder.listing import ROSTER
from scorecam.events.plan.settings import FILE as SETTINGS

MOST_BYTES = 500 * 10**6
MOST_FILES = 5000
NO_NIGHT = say("the ZIP file holds no game night")

_TOP = "game-night"
_LOCAL_FILES = {
    f"{STORE}/{name}" for name in ("cache.sqlite", "lock", "server.txt", "players-link.txt")
}
_STEPS = ("undo", "redo", "undone")
_SUBMISSION_SUFFIXES = {*PHOTO_SUFFIXES, ".txt", ".pdf"}


class _Pipe(io.RawIOBase):
    """A buffer that a ZIP file is written into, and that is emptied after each member."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._written += data
        return len(data)

    def taken(self) -> bytes:
        written, self._written = self._written, bytearray()
        return bytes(written)


def packed(folder: Path) -> Iterator[bytes]:
    """Yields the ZIP file in chunks, so that no more than one photo is in memory."""
    found = ((path.relative_to(folder).as_posix(), path) for path in sorted(folder.rglob("*")))
    paths = {name: path for name, path in found if path.is_file() and name not in _LOCAL_FILES}
    checksums = locations.new_checksums((name, path.read_bytes()) for name, path in paths.items())
    with zipfile.ZipFile(pipe := _Pipe(), "w") as archive:
        for name, path in paths.items():
            member = zipfile.ZipInfo.from_file(path, f"{_TOP}/{name}", strict_timestamps=False)
            archive.writestr(member, locations.cleaned(name, path.read_bytes(), checksums))
            yield pipe.taken()
    yield pipe.taken()


def unpack(file: IO[bytes], folder: Path) -> None:
    """Raises `RefusalError`, and may have written some files by then."""
    try:
        with _opened(file) as archive:
            members = _members(archive)
            checksums = locations.new_checksums(_contents(archive, members))
            for path, member in members.items():
                data = locations.cleaned(path.name, archive.read(member), checksums)
                files.write(folder / path, data)
                # A correction that is much older than its photo must still count as outdated.
                os.utime(folder / path, (time.mktime((*member.date_time, 0, 0, -1)),) * 2)
    except locations.DAMAGE:
        message = say("this is not a ZIP file, or it is damaged or has a password")
        raise RefusalError("damaged-file", message) from None


def _contents(
    archive: zipfile.ZipFile, members: dict[PurePosixPath, zipfile.ZipInfo]
) -> Iterator[tuple[str, bytes]]:
    """Each member's name and data. A ZIP file inside counts to the limit with its unpacked size."""
    total = 0
    for path, member in members.items():
        data = archive.read(member)
        total += locations.unpacked_size(path.name, data, MOST_BYTES)
        if total > MOST_BYTES:
            raise _too_large()
        yield path.name, data


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    """Names that are not marked as UTF-8 are still UTF-8 from macOS, but CP850 from Windows."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file, metadata_encoding="cp850")


def _members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The members by their paths in the event's folder, with or without that folder on top."""
    names = ((m.filename.replace("\\", "/"), m) for m in archive.infolist())
    members = {
        PurePosixPath(unicodedata.normalize("NFC", name)): member
        for name, member in names
        if not (name.endswith(("/", ".DS_Store")) or name.startswith("__MACOSX/"))
    }
    _check(members)
    top = _top(members.keys())
    inside = {p.relative_to(top): member for p, member in members.items() if top in p.parents}
    return {path: member for path, member in inside.items() if str(path) not in _LOCAL_FILES}


def _top(paths: Collection[PurePosixPath]) -> PurePosixPath:
    """The event's folder within the ZIP file. With one too high, rounds would pass for tables."""
    stores = [path for path in paths if path.parent.parent.name == STORE]
    nights = {path.parents[2] for path in stores if path.parent.name in _STEPS}
    if len(nights) > 1:
        message = say("the ZIP file holds several game nights: {names}", names=some(sorted(nights)))
        raise RefusalError("damaged-file", message)
    if nights:
        return nights.pop()
    results = {path.parents[1] for path in paths if path.match(f"{STORE}/event.json")}
    marks = [p for p in paths if p.name.lower() in (SETTINGS, ROSTER) and p.parent not in results]
    own = [*marks, *(path for path in paths if path.suffix.lower() in _SUBMISSION_SUFFIXES)]
    common = PurePosixPath(posixpath.commonpath([path.parent for path in own or paths]))
    is_marked = any(mark.parent == common for mark in marks) and not common.name.isdecimal()
    return common if is_marked else PurePosixPath(*common.parts[:1])


def _check(members: dict[PurePosixPath, zipfile.ZipInfo]) -> None:
    if len(members) > MOST_FILES or sum(m.file_size for m in members.values()) > MOST_BYTES:
        raise _too_large()
    if any(path.is_absolute() or ".." in path.parts or ":" in path.parts[0] for path in members):
        raise RefusalError("damaged-file", say("the ZIP file names a place outside its folder"))
    if not any(
        p.suffix.lower() in _SUBMISSION_SUFFIXES or p.name.lower() == SETTINGS for p in members
    ):
        raise RefusalError("empty-file", NO_NIGHT)


def _too_large() -> RefusalError:
    message = say(
        "the ZIP file is over the limit of {most} MB or {files} files",
        most=MOST_BYTES // 10**6,
        files=MOST_FILES,
    )
    return RefusalError("too-large", message)
