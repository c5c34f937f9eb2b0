"""Lists a folder's files with their checksums, and reads only those whose dates have changed."""

import os
import re
import sys
import time
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from scorecam.core import files
from scorecam.core.results import UsageError
from scorecam.core.words import name_key, say
from scorecam.events import names
from scorecam.events.cache import STORE, Cache, digest
from scorecam.pipeline.inputs import MOST_PHOTO_BYTES

KEY = "listing"
ROSTER = "roster.csv"
RESULTS, STANDINGS, REPORT = "results.csv", "standings.csv", "report.html"
STANDINGS_PAGE, WORKBOOK, SEATING, SLIPS = "standings.html", "results.xlsx", "seating.csv", "slips"
PLAYS = "plays.bgsplay"

_IGNORED = re.compile(
    r"""[.].* | ~\$.* | thumbs\.db | ehthumbs\.db | desktop\.ini | icon\r | __macosx | @eadir
    | \$recycle\.bin | system\ volume\ information | .*~ | .*zone\.identifier
    | .*\.(aae|xmp|thm|lrv|mov|mp4|m4v|3gp|avi|mkv|webm|mts|mp|tmp|lnk|bak|json|bgsplay)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
"""The names of system files, videos and backups, which are nobody's score."""
_OUTPUT = re.compile(
    rf"{RESULTS}|{STANDINGS}|{REPORT}|{STANDINGS_PAGE}|{WORKBOOK}|{SEATING}|{SLIPS}"
    r"|roster(-new.*)?\.csv|(results|standings|report|seating)-(edited|earlier)(-\d+)?\.\w+"
)
_FINGERPRINT = 12
"""Hexadecimal digits."""
_HAS_THREADS = sys.platform != "emscripten"
_DATE_RESOLUTION = 3 * 10**9
"""Nanoseconds. FAT rounds dates to 2 s, so a file may change twice with one date."""

Stamp = tuple[int, int, int]
"""A file's size, its mtime and its ctime."""


class ListedFile(NamedTuple):
    """If it is `settled`, its dates were old enough that an equal stamp means equal contents."""

    stamp: Stamp
    checksum: str
    settled: bool


@dataclass(frozen=True)
class Listing:
    """`files` are by path in the folder. `ignored` counts the others, such as `Thumbs.db`."""

    files: Mapping[str, ListedFile] = field(default_factory=dict)
    ignored: int = 0

    @cached_property
    def fingerprints(self) -> list[str]:
        """A short digest of each file. They tell whether a folder still holds the same evening.

        A typed file's path counts too, since equal totals are common.
        """
        return sorted(
            digest(path * path.lower().endswith((".txt", ".csv")), one.checksum)[:_FINGERPRINT]
            for path, one in self.files.items()
            if not path.lower().endswith((ROSTER, ".toml"))
            and name_key(path.split("/")[0]) != names.ASIDE
        )

    def differs(self, other: "Listing") -> bool:
        theirs = other.files
        return self.files.keys() != theirs.keys() or any(
            mine is not theirs[path] and mine.checksum != theirs[path].checksum
            for path, mine in self.files.items()
        )

    def with_checksums(self, checksums: Mapping[str, str | None]) -> "Listing":
        """The listing after scorecam's own edit. A checksum of None removes the file."""
        kept = {path: listed for path, listed in self.files.items() if path not in checksums}
        new = {path: ListedFile((0, 0, 0), sha, False) for path, sha in checksums.items() if sha}
        kept |= {path: listed for path, listed in new.items() if not _IGNORED.fullmatch(path)}
        return Listing(kept, self.ignored)


def is_the_same_evening(earlier: Collection[str], now: Collection[str]) -> bool:
    """Whether at least half of the `earlier` fingerprints, or players, are still there."""
    return 2 * len({*earlier} & {*now}) >= len({*earlier})


def listing(folder: Path, earlier: Listing, skipped: Collection[Path] = ()) -> Listing:
    if not folder.exists():
        return Listing()
    found = list(_walk(folder, "", {path.resolve() for path in skipped}))
    stamps = {path: stamp for path, stamp in found if stamp}
    return Listing(_with_checksums(folder, stamps, earlier), len(found) - len(stamps))


def refreshed(folder: Path, earlier: Listing, top: str) -> Listing:
    """Updates only the files directly in `folder`, and those in its subfolder `top`."""
    with os.scandir(folder) as scan:
        entries = [entry for entry in scan if entry.name != top and not entry.is_dir()]
    beside = [entry.name for entry in entries]
    found = {e.name: _stamp(e) for e in entries if not _is_ignored(e.name, beside)}
    if (folder / top).is_dir():
        found |= {path: s for path, s in _walk(folder / top, f"{top}/", {folder.resolve()}) if s}
    seen = {p for p in earlier.files if "/" not in p or p.startswith(f"{top}/")} - found.keys()
    kept = {p: v for p, v in earlier.files.items() if p not in seen} if seen else earlier.files
    return Listing({**kept, **_with_checksums(folder, found, earlier)}, earlier.ignored)


def of_files(folder: Path, paths: Collection[str]) -> Listing:
    stamps = {path: _stamp(folder / path) for path in paths if not _is_ignored(path, paths)}
    return Listing(_with_checksums(folder, stamps, Listing()))


def _with_checksums(
    folder: Path, stamps: Mapping[str, Stamp], earlier: Listing
) -> dict[str, ListedFile]:
    now = time.time_ns()
    known = {
        path: was
        for path, stamp in stamps.items()
        if (was := earlier.files.get(path)) and was.settled and was.stamp == stamp
    }

    def listed(path: str) -> ListedFile:
        size, *dates = stamp = stamps[path]
        checksum = files.checksum(folder / path) if size <= MOST_PHOTO_BYTES else None
        settled = checksum is not None and all(abs(now - date) > _DATE_RESOLUTION for date in dates)
        return ListedFile(stamp, checksum or str(stamp), settled)

    fresh = [path for path in stamps if path not in known]
    with ThreadPoolExecutor() as pool:
        large = sum(stamps[path][0] for path in fresh) > MOST_PHOTO_BYTES / 10
        known.update(
            zip(fresh, (pool.map if large and _HAS_THREADS else map)(listed, fresh), strict=True)
        )
    return known


def _walk(folder: Path, above: str, visited: set[Path]) -> Iterator[tuple[str, Stamp | None]]:
    """Yields each path with its stamp, or with None for ignored files and earlier runs' results."""
    here = folder.resolve()
    visited.add(here)
    skipped = {path.name for path in visited if path.parent == here}
    try:
        with os.scandir(folder) as scan:
            entries = {entry.name: entry for entry in scan if entry.name not in skipped}
    except OSError as error:
        raise UsageError(
            say("{file} cannot be read: {cause}", file=folder, cause=error.strerror)
        ) from None
    if above and STORE in entries and (folder / STORE / "undo").is_dir():
        # Unpacking an export on Windows nests it so. Its rounds would be taken for tables.
        raise UsageError(
            say("{folder} is a game night of its own; open that folder instead", folder=folder)
        )
    holds_results = entries.pop(STORE, None) is not None
    for name, entry in sorted(entries.items()):
        if _is_ignored(name, entries) or (
            holds_results and _OUTPUT.fullmatch(name) and above + name != ROSTER
        ):
            yield above + name, None
        elif not entry.is_dir():
            yield above + name, _stamp(entry)
        elif (folder / name).resolve() not in visited:
            yield from _walk(folder / name, f"{above}{name}/", visited)


def _is_ignored(name: str, beside: Collection[str]) -> bool:
    if not _IGNORED.fullmatch(name):
        return False
    awaited = names.not_downloaded(name)
    return not awaited or awaited in beside or bool(_IGNORED.fullmatch(awaited))


def _stamp(entry: os.DirEntry[str] | Path) -> Stamp:
    try:
        status = entry.stat()
    except OSError:  # such as a link to nothing, which gets its row and its reason
        return 0, 0, 0
    # On Windows `st_ctime` is the time of creation, which serves as well.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def cached(cache: Cache) -> Listing:
    """The listing that an earlier run saved."""
    rows = cache.load(KEY) or {}
    return Listing(
        {path: ListedFile(tuple(stamp), sha, True) for path, (stamp, sha) in rows.items()}
    )


def save(found: Listing, cache: Cache) -> None:
    cache.save({KEY: {path: list(one[:2]) for path, one in found.files.items() if one.settled}})
