"""Writes files so that a kill or a full disk leaves an earlier one as it was."""

import contextlib
import os
import threading
from collections.abc import Iterable
from pathlib import Path

from scorecam.results import ScorecamError

PARTIAL = ".scorecam-*.part"


def write(target: Path, data: bytes | Iterable[bytes]) -> None:
    """All or nothing. Raises `ScorecamError`."""
    real = target.resolve()  # a link stays a link
    partial = real.with_name(PARTIAL.replace("*", f"{os.getpid()}-{threading.get_ident()}"))
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        partial.replace(real)
    except OSError as error:
        raise ScorecamError(f"{target} cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
