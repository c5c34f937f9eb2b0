"""Writes files so that a kill or a full disk leaves an earlier one as it was."""

import contextlib
import os
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path

from scorecam.results import ScorecamError

PARTIAL = ".scorecam-*.part"


def write(target: Path, data: bytes | Iterable[bytes]) -> None:
    """All or nothing. Raises `ScorecamError`."""
    write_together({target: data})


def write_together(contents: Mapping[Path, bytes | Iterable[bytes]]) -> None:
    """No file is replaced until all are on the disk. Raises `ScorecamError`."""
    partials: dict[Path, Path] = {}
    try:
        for number, (target, data) in enumerate(contents.items()):
            name = PARTIAL.replace("*", f"{os.getpid()}-{threading.get_ident()}-{number}")
            partials[target] = partial = target.resolve().with_name(name)
            partial.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
        for target, partial in partials.items():
            partial.replace(target.resolve())  # a link stays a link
    except OSError as error:
        raise ScorecamError(f"{target} cannot be written: {error.strerror}") from None
    finally:
        for partial in partials.values():
            with contextlib.suppress(OSError):
                partial.unlink()


def find(folder: Path, name: str) -> Path | None:
    """The file of this lower-case name, in whatever letter case it was saved."""
    if (folder / name).is_file():
        return folder / name
    pattern = "".join(f"[{letter}{letter.upper()}]" for letter in name)
    return min((path for path in folder.glob(pattern) if path.is_file()), default=None)
