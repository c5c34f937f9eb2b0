"""Writes files atomically: after a crash or on a full disk, the old file is still whole."""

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
    """Replaces a file, or leaves it as it was. Raises `ScorecamError`.

    With `durable`, the data are flushed to the disk first, so this also holds after a power cut.
    """
    write_together({target: data}, durable=durable)


def write_together(
    contents: Mapping[Path, bytes | Iterable[bytes]], *, durable: bool = False
) -> None:
    """Replaces all of these files, or none. Raises `ScorecamError`.

    Put the largest last: every other file is first copied, so that it can be restored.
    """
    numbers, temporary = itertools.count(), list[Path]()

    def temporary_beside(target: Path) -> Path:
        name = PARTIAL.replace("*", f"{os.getpid()}-{threading.get_ident()}-{next(numbers)}")
        temporary.append(target.resolve().with_name(name))  # replace a link's target
        return temporary[-1]

    try:
        staged = {
            target: _staged(target, temporary_beside(target), data, durable)
            for target, data in contents.items()
        }
        with contextlib.ExitStack() as rollback:
            for n, (target, partial) in enumerate(staged.items(), 1):
                with reporting_errors(target):
                    exists = target.exists()
                    copy = (
                        shutil.copy(target, temporary_beside(target))
                        if exists and n < len(staged)
                        else None
                    )
                    partial.replace(target.resolve())
                rollback.callback(_restore, target.resolve(), copy)
            rollback.pop_all()
    finally:
        for path in temporary:
            with contextlib.suppress(OSError):
                path.unlink()


def _staged(target: Path, partial: Path, data: bytes | Iterable[bytes], durable: bool) -> Path:
    with reporting_errors(target):
        partial.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    return partial


def _restore(target: Path, copy: str | Path | None) -> None:
    with reporting_errors(target):
        Path(copy).replace(target) if copy else target.unlink()


@contextlib.contextmanager
def reporting_errors(target: Path) -> Iterator[None]:
    """Turns an `OSError` into a `ScorecamError` that says that this file cannot be written."""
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
    """The file's SHA-256 in hexadecimal, or None if it cannot be read."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def find(folder: Path, name: str) -> Path | None:
    """Finds a file whatever its letter case. Give `name` in lower case."""
    if (folder / name).is_file():
        return folder / name
    pattern = "".join(f"[{letter}{letter.upper()}]" for letter in name)
    return min((path for path in folder.glob(pattern) if path.is_file()), default=None)


def home() -> Path:
    """The folder for the user's own data, such as taught editions. `SCORECAM_HOME` overrides it."""
    import platformdirs

    return Path(os.environ.get("SCORECAM_HOME") or platformdirs.user_data_dir("scorecam"))
