"""Removes photos' locations from a copy of an event's files, and updates their checksums.

A correction names its photo by a SHA-256, and the ledger and the undo steps name both files so.
Removing a location changes the photo's SHA-256, so the correction must change, and then the ledger
and the steps.
"""

import contextlib
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping

from scorecam.core import text
from scorecam.core.formats import photo_format
from scorecam.location import without_embedded_locations, without_location

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
"""What `zipfile` raises. `RuntimeError` is for a password or an unknown compression."""

_CHECKSUM = re.compile(rb"[0-9a-f](?:\0{0,3}[0-9a-f]){63}")
"""In UTF-16 and UTF-32, zeros stand between the digits."""
_LONGEST_TEXT = 20 * 10**6
"""Bytes. The ledger of the largest event is far shorter."""
_DEPTH = 2
"""How many nested ZIP files are opened: an earlier export in the folder, and its undo steps."""


def new_checksums(files: Iterable[tuple[str, bytes]]) -> dict[bytes, bytes]:
    """Maps old checksums to new ones, for each of these files that `cleaned` will change."""
    of_photos, of_texts, texts = {}, dict[bytes, bytes](), []
    for data in (data for name, whole in files for data in _unpacked(name, whole, _DEPTH)):
        if (new := without_location(data)) != data:
            of_photos[_sha256(data)] = _sha256(new)
        elif _may_name_files(data):
            texts.append(data)
    for data in texts:
        if (new := _with_new_checksums(data, of_photos)) != data:
            of_texts.update(zip(_checksums_of_text(data), _checksums_of_text(new), strict=True))
    return of_photos | of_texts


def cleaned(name: str, data: bytes, checksums: Mapping[bytes, bytes], depth: int = _DEPTH) -> bytes:
    """A ZIP file, such as an undo step, is packed again if anything in it changes."""
    if not _is_archive(name, depth):
        return _with_new_checksums(without_location(data), checksums)
    if (members := _members(data)) is None:
        return without_embedded_locations(data)
    new = {m: cleaned(m.filename, own, checksums, depth - 1) for m, own in members.items()}
    if new == members:
        return data
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for member, own in new.items():
            archive.writestr(member, own)
    return file.getvalue()


def unpacked_size(name: str, data: bytes, most: int, depth: int = _DEPTH) -> int:
    """Stops unpacking once it is known to be more than `most`."""
    size = len(data)
    if _is_archive(name, depth):
        with contextlib.suppress(*DAMAGE, OSError), zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            for member in archive.infolist():
                if size <= most and _is_archive(member.filename, depth - 1):
                    own = unpacked_size(member.filename, archive.read(member), most, depth - 1)
                    size += own - member.file_size
    return size


def _is_archive(name: str, depth: int) -> bool:
    return depth > 0 and name.lower().endswith(".zip")


def _members(data: bytes) -> dict[zipfile.ZipInfo, bytes] | None:
    """The members' contents, or None if the ZIP file is damaged."""
    with contextlib.suppress(*DAMAGE, OSError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {member: archive.read(member) for member in archive.infolist()}
    return None


def _unpacked(name: str, data: bytes, depth: int) -> Iterator[bytes]:
    if _is_archive(name, depth):
        for member, own in (_members(data) or {}).items():
            yield from _unpacked(member.filename, own, depth - 1)
    else:
        yield data


def _may_name_files(data: bytes) -> bool:
    return len(data) <= _LONGEST_TEXT and not photo_format(data) and bool(_CHECKSUM.search(data))


def _with_new_checksums(data: bytes, checksums: Mapping[bytes, bytes]) -> bytes:
    """Replaces the checksums in a text, and keeps its encoding and line endings."""

    def replaced(match: re.Match[bytes]) -> bytes:
        old = match[0].replace(b"\0", b"")
        digits = iter(checksums.get(old, old))
        return bytes(byte and next(digits) for byte in match[0])

    new = _CHECKSUM.sub(replaced, data) if checksums and _may_name_files(data) else data
    return new if new == data or (text.decode(data) and text.decode(new)) else data


def _checksums_of_text(data: bytes) -> tuple[bytes, bytes]:
    """Its two checksums: of its bytes for undo steps, and of its text in UTF-8 for the ledger."""
    decoded = text.decode(data)
    as_noted = decoded.string.encode(errors="replace") if decoded else data
    mark = "\ufeff".encode() if data.startswith("\ufeff".encode()) else b""
    return _sha256(data), _sha256(mark + as_noted)


def _sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()
