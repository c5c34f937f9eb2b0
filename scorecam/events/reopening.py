"""Opens an event as `batch` or the page last saw it, without changing any of their files."""

import contextlib
import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from scorecam.core import files
from scorecam.events import batch
from scorecam.events.cache import STORE, Cache
from scorecam.events.contents.library import Library
from scorecam.events.folder import drafts, listing, reading
from scorecam.events.folder.ledger import Ledgers
from scorecam.events.workers import Pool

_NOTE = f"{STORE}/event.json"


class EventLocation(NamedTuple):
    """An event's `folder`, and `out`, which holds its cache and ledgers: its results, or itself."""

    folder: Path
    out: Path
    roster: Path | None = None
    overrides: Mapping[str, Any] = {}


def save_location(origin: EventLocation) -> None:
    """Saves a roster only if `--roster` named it. One that `batch` found may be replaced later."""
    named = (
        origin.roster if origin.roster not in drafts.rosters(origin.folder, origin.out) else None
    )
    values = {"folder": _from(origin.out, origin.folder), "overrides": origin.overrides}
    values["roster"] = _from(origin.out, named) if named else ""
    files.write(origin.out / _NOTE, json.dumps(values).encode())


def _from(out: Path, path: Path) -> str:
    """`path` relative to `out`, so that both can be moved together. Absolute on another drive."""
    with contextlib.suppress(ValueError):
        return Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()
    return str(path.resolve())


def saved_location(out: Path) -> EventLocation | None:
    """The event that the results in `out` were made from. None if `out` holds no results."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        values = json.loads((out / _NOTE).read_bytes())
        overrides = {
            k: tuple(v) if isinstance(v, list) else v for k, v in values["overrides"].items()
        }
        roster = out / values["roster"] if values["roster"] else None
        return EventLocation((out.resolve() / values["folder"]).resolve(), out, roster, overrides)
    return None


def find(given: Path) -> EventLocation:
    """`given` is an event's folder or its results. For a folder, looks for results nearby."""
    if found := saved_location(given):
        return found
    folder = given.resolve()
    near = {folder, *folder.parents[:2], Path.cwd()}
    notes = (
        note for above in near for depth in ("*", "*/*") for note in above.glob(f"{depth}/{_NOTE}")
    )
    # Only this event's notes are dated, since other people's folders may vanish meanwhile.
    own = {
        note: found
        for note in notes
        if (found := saved_location(note.parents[1])) and found.folder == folder
    }
    latest = max(own, key=lambda note: (note.stat().st_mtime_ns, note), default=None)
    return own[latest] if latest else EventLocation(folder, folder)


def copy_cache(source: Path, scratch: Path) -> None:
    """Copies the cache in `source` to `scratch`, unless that has a newer one."""
    (scratch / STORE).mkdir(parents=True, exist_ok=True)
    theirs, ours = Cache(source).path, Cache(scratch).path
    with contextlib.suppress(OSError):
        if not ours.exists() or ours.stat().st_mtime < theirs.stat().st_mtime:
            shutil.copy(theirs, ours)


def _opened(origin: EventLocation, scratch: Path) -> EventLocation:
    """Copies the cache to `scratch`, and fills in the roster that `batch` would find."""
    copy_cache(origin.out, scratch)
    found = origin.roster or next(iter(drafts.rosters(origin.folder, origin.out)), None)
    return origin._replace(roster=found)


def run(
    origin: EventLocation, scratch: Path, pool: Pool, skipped: Path | None = None
) -> batch.BatchRun:
    folder, out, roster, overrides = _opened(origin, scratch)
    others = [path for path in (out, skipped) if path and path.resolve() != folder]
    ledgers = Ledgers(folder, borrowed=[out])
    return batch.run(folder, scratch, roster, overrides, pool, others, pages=False, ledgers=ledgers)


def _listing(origin: EventLocation, cache: Cache) -> listing.Listing:
    folder, out, roster, _ = origin
    skipped = [path for path in (out, roster) if path and path.resolve() != folder]
    return listing.listing(folder, listing.cached(cache), skipped)


def fingerprints(origin: EventLocation) -> list[str]:
    """The fingerprints of the files that the event's folder holds now."""
    return _listing(origin, Cache(origin.out)).fingerprints


def players(given: Path, scratch: Path, pool: Pool) -> list[str]:
    """The names of all the event's players, also before there is any photo."""
    folder, out, roster, overrides = origin = _opened(find(given), scratch)
    library, ledgers = Library(folder, Cache(scratch)), Ledgers(folder, borrowed=[out])
    setup = reading.ReadingSetup(library, ledgers, roster, overrides, pool)
    event = reading.read(setup, _listing(origin, library.cache)).event
    return [
        *map(str, event.plan.players),
        *(row.player for row in event.unmatched_roster_rows if row.player),
    ]
