"""Which files a folder holds, and their contents' checksums, without reading them every time."""

import os
import re
import sys
import time
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from scorecam.core import files
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events import names
from scorecam.events.folder.cache import STORE, Cache
from scorecam.pipeline.inputs import MOST_PHOTO_BYTES

KEY = "listing"
ROSTER = "roster.csv"
RESULTS, STANDINGS, REPORT = "results.csv", "standings.csv", "report.html"
STANDINGS_PAGE, WORKBOOK, SEATING, SLIPS = "standings.html", "results.xlsx", "seating.csv", "slips"

_LITTER = re.compile(
    r"""[.].* | ~\$.* | thumbs\.db | ehthumbs\.db | desktop\.ini | icon\r | __macosx | @eadir
    | \$recycle\.bin | system\ volume\ information | .*~ | .*zone\.identifier
    | .*\.(aae|xmp|thm|lrv|mov|mp4|m4v|3gp|avi|mkv|webm|mts|mp|tmp|lnk|bak|json)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_OUTPUT = re.compile(
    "|".join(
        [
            RESULTS,
            STANDINGS,
            REPORT,
            STANDINGS_PAGE,
            WORKBOOK,
            SEATING,
            SLIPS,
            r"roster(-new.*)?\.csv",
            r"(results|standings|report|seating)-(edited|earlier)(-\d+)?\.\w+",
        ]
    )
)
_HAS_THREADS = sys.platform != "emscripten"
_DATE_RESOLUTION = 3 * 10**9
"""Nanoseconds. FAT keeps dates to 2 s, so a file may change again unseen within this time."""

Stamp = tuple[int, int, int]
"""A file's size, and when it was modified and changed."""


class ListedFile(NamedTuple):
    """Its `checksum` still holds while a `settled` stamp does."""

    stamp: Stamp
    checksum: str
    settled: bool


@dataclass(frozen=True)
class Listing:
    """By path below the folder. `litter` counts the files that were passed over."""

    files: Mapping[str, ListedFile] = field(default_factory=dict)
    litter: int = 0

    def differs(self, other: "Listing") -> bool:
        theirs = other.files
        return self.files.keys() != theirs.keys() or any(
            mine is not theirs[path] and mine.checksum != theirs[path].checksum
            for path, mine in self.files.items()
        )

    def with_checksums(self, checksums: Mapping[str, str | None]) -> "Listing":
        """After a change of our own. None is for a file that is gone."""
        kept = {path: listed for path, listed in self.files.items() if path not in checksums}
        new = {path: ListedFile((0, 0, 0), sha, False) for path, sha in checksums.items() if sha}
        return Listing(
            kept | {p: v for p, v in new.items() if not _LITTER.fullmatch(p)}, self.litter
        )


def listing(folder: Path, earlier: Listing, skipped: Collection[Path] = ()) -> Listing:
    if not folder.exists():
        return Listing()
    found = list(_walk(folder, "", {path.resolve() for path in skipped}))
    stamps = {path: stamp for path, stamp in found if stamp}
    return Listing(_with_checksums(folder, stamps, earlier), len(found) - len(stamps))


def refreshed(folder: Path, earlier: Listing, top: str) -> Listing:
    """Looks only at the files in the folder itself, and below `top`."""
    with os.scandir(folder) as scan:
        entries = [entry for entry in scan if entry.name != top and not entry.is_dir()]
    beside = [entry.name for entry in entries]
    found = {e.name: _stamp(e) for e in entries if not _is_litter(e.name, beside)}
    if (folder / top).is_dir():
        found |= {path: s for path, s in _walk(folder / top, f"{top}/", {folder.resolve()}) if s}
    seen = {p for p in earlier.files if "/" not in p or p.startswith(f"{top}/")} - found.keys()
    kept = {p: v for p, v in earlier.files.items() if p not in seen} if seen else earlier.files
    return Listing({**kept, **_with_checksums(folder, found, earlier)}, earlier.litter)


def of_files(folder: Path, paths: Collection[str]) -> Listing:
    stamps = {path: _stamp(folder / path) for path in paths if not _is_litter(path, paths)}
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
    """Each path with its stamp, or with None for litter. The results of an earlier run are that."""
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
        # As after unpacking an export on Windows. Its rounds would pass for tables.
        raise UsageError(say("{folder} is a game night of its own; name that one", folder=folder))
    holds_results = entries.pop(STORE, None) is not None
    for name, entry in sorted(entries.items()):
        if _is_litter(name, entries) or (
            holds_results and _OUTPUT.fullmatch(name) and above + name != ROSTER
        ):
            yield above + name, None
        elif not entry.is_dir():
            yield above + name, _stamp(entry)
        elif (folder / name).resolve() not in visited:
            yield from _walk(folder / name, f"{above}{name}/", visited)


def _is_litter(name: str, beside: Collection[str]) -> bool:
    if not _LITTER.fullmatch(name):
        return False
    awaited = names.not_downloaded(name)
    return not awaited or awaited in beside or bool(_LITTER.fullmatch(awaited))


def _stamp(entry: os.DirEntry[str] | Path) -> Stamp:
    try:
        status = entry.stat()
    except OSError:  # such as a link to nothing, which gets its row and its reason
        return 0, 0, 0
    # Windows has the time of creation there, which serves as well.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def cached(cache: Cache) -> Listing:
    """That of an earlier run."""
    rows = cache.load(KEY) or {}
    return Listing(
        {path: ListedFile(tuple(stamp), sha, True) for path, (stamp, sha) in rows.items()}
    )


def save(found: Listing, cache: Cache) -> None:
    cache.save({KEY: {path: list(one[:2]) for path, one in found.files.items() if one.settled}})
