"""Writes files so that a kill or a full disk leaves an earlier one as it was."""

import contextlib
import hashlib
import itertools
import os
import shutil
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from scorecam.core.results import ScorecamError
from scorecam.core.words import say

PARTIAL = ".scorecam-*.part"


def write(target: Path, data: bytes | Iterable[bytes], *, durable: bool = False) -> None:
    """All or nothing, and if `durable` even after a power cut. Raises `ScorecamError`."""
    write_together({target: data}, durable=durable)


def write_together(
    contents: Mapping[Path, bytes | Iterable[bytes]], *, durable: bool = False
) -> None:
    """All are replaced, or none. The largest should come last, since the others are copied.

    Raises `ScorecamError`.
    """
    numbers, temporary = itertools.count(), list[Path]()

    def beside(target: Path) -> Path:
        name = PARTIAL.replace("*", f"{os.getpid()}-{threading.get_ident()}-{next(numbers)}")
        temporary.append(target.resolve().with_name(name))  # a link stays a link
        return temporary[-1]

    try:
        staged = {
            target: _staged(target, beside(target), data, durable)
            for target, data in contents.items()
        }
        with contextlib.ExitStack() as way_back:
            for n, (target, partial) in enumerate(staged.items(), 1):
                with naming(target):
                    exists = target.exists()
                    copy = (
                        shutil.copy(target, beside(target)) if exists and n < len(staged) else None
                    )
                    partial.replace(target.resolve())
                way_back.callback(_put_back, target.resolve(), copy)
            way_back.pop_all()
    finally:
        for path in temporary:
            with contextlib.suppress(OSError):
                path.unlink()


def _staged(target: Path, partial: Path, data: bytes | Iterable[bytes], durable: bool) -> Path:
    with naming(target):
        partial.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    return partial


def _put_back(target: Path, copy: str | Path | None) -> None:
    with naming(target):
        Path(copy).replace(target) if copy else target.unlink()


@contextlib.contextmanager
def naming(target: Path) -> Iterator[None]:
    """Turns a failure to change this file into a `ScorecamError` that names it."""
    try:
        yield
    except OSError as error:
        message = say("{file} cannot be written: {cause}", file=target, cause=error.strerror)
        if isinstance(error, PermissionError):  # as Windows says of a file that Excel has open
            message = say(
                "{message}; if another program has it open, close it there", message=message
            )
        raise ScorecamError(message) from None


def checksum(path: Path) -> str | None:
    """None if the file cannot be read."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def find(folder: Path, name: str) -> Path | None:
    """The file of this lower-case name, in whatever letter case it was saved."""
    if (folder / name).is_file():
        return folder / name
    pattern = "".join(f"[{letter}{letter.upper()}]" for letter in name)
    return min((path for path in folder.glob(pattern) if path.is_file()), default=None)


def home() -> Path:
    """Where scorecam keeps what belongs to the user, and to no folder of theirs."""
    import platformdirs

    return Path(os.environ.get("SCORECAM_HOME") or platformdirs.user_data_dir("scorecam"))
