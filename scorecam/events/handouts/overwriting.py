"""Overwrites earlier results, and keeps a copy of each that a person may have edited."""

import hashlib
import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path

from scorecam.core import files
from scorecam.core.words import say
from scorecam.events.folder.ledger import Ledger

_LEDGER = "outputs"
_UNSIGNED = (".csv", ".xlsx", ".bgsplay")
"""Only the ledger can tell whether scorecam wrote such a file as it is."""


def written_before(out: Path) -> set[str]:
    """The names of the files in `out` that scorecam wrote, even if they have been edited since."""
    return set(Ledger.open(out, _LEDGER).entries)


def write(
    out: Path, contents: Mapping[str, bytes | Iterable[bytes]], first: Mapping[Path, bytes] = {}
) -> list[str]:
    """Writes all files or none, beginning with `first`. Returns a notice for each copy kept."""
    ledger, copies, notices = Ledger.open(out, _LEDGER), {}, list[str]()
    whole = {name: data for name, data in contents.items() if isinstance(data, bytes)}
    new = {name: hashlib.sha256(data).hexdigest() for name, data in whole.items()}
    old = {name: files.checksum(out / name) for name in whole}
    for name in (name for name in whole if old[name] not in (None, new[name])):
        path = out / name
        if name not in ledger.entries and path.suffix in _UNSIGNED:
            copy = _free(path, "earlier")
            notices.append(
                say("{file} may have been edited, and is kept as {copy}", file=path, copy=copy.name)
            )
        elif name in ledger.entries and old[name] not in ledger.entries[name].get("sha256", ()):
            copy = _free(path, "edited")
            notices.append(
                say("{file} has been edited, and is kept as {copy}", file=path, copy=copy.name)
            )
        else:
            continue
        with files.reporting_errors(path):
            copies[copy] = path.read_bytes()
    # A kill may leave either version of a file, so the ledger knows both until all are written.
    both = ledger.entries | {name: {"sha256": [old[name], new[name]]} for name in whole}
    targets = {out / name: data for name, data in contents.items()}
    files.write_together({**copies, **ledger.holding(both), **first, **targets})
    Ledger.open(out, _LEDGER).update({name: {"sha256": [new[name]]} for name in whole})
    return notices


def _free(path: Path, word: str) -> Path:
    numbers = itertools.chain([""], (f"-{n}" for n in itertools.count(2)))
    copies = (path.with_stem(f"{path.stem}-{word}{number}") for number in numbers)
    return next(copy for copy in copies if not copy.exists())
