"""Opens an event again as `batch` or the page last saw it, and changes nothing of theirs."""

import contextlib
import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from scorecam import files
from scorecam.events import batch
from scorecam.events.cache import STORE, Cache
from scorecam.events.folder import drafts, listing, reading
from scorecam.events.library import Library
from scorecam.events.outcome import Outcome
from scorecam.events.workers import Pool

_NOTE = f"{STORE}/event.json"


class Origin(NamedTuple):
    """An event's `folder`, and where its cache and ledger are: in its results, or in itself."""

    folder: Path
    out: Path
    roster: Path | None = None
    overrides: Mapping[str, Any] = {}


def note(origin: Origin) -> None:
    """A roster that is found by itself is not noted, since a later one may take its place."""
    named = (
        origin.roster if origin.roster not in drafts.rosters(origin.folder, origin.out) else None
    )
    values = {"folder": _from(origin.out, origin.folder), "overrides": origin.overrides}
    values["roster"] = _from(origin.out, named) if named else ""
    files.write(origin.out / _NOTE, json.dumps(values).encode())


def _from(out: Path, path: Path) -> str:
    """So that both can be moved together. On Windows, another drive has no relative path."""
    with contextlib.suppress(ValueError):
        return Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()
    return str(path.resolve())


def _noted(out: Path) -> Origin | None:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        values = json.loads((out / _NOTE).read_bytes())
        overrides = {
            k: tuple(v) if isinstance(v, list) else v for k, v in values["overrides"].items()
        }
        roster = out / values["roster"] if values["roster"] else None
        return Origin((out.resolve() / values["folder"]).resolve(), out, roster, overrides)
    return None


def find(given: Path) -> Origin:
    """`given` is an event's folder or its results. The latest results near a folder are its own."""
    if found := _noted(given):
        return found
    folder = given.resolve()
    near = {folder, *folder.parents[:2], Path.cwd()}
    notes = [
        note for above in near for depth in ("*", "*/*") for note in above.glob(f"{depth}/{_NOTE}")
    ]
    for path in sorted(notes, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True):
        if (found := _noted(path.parents[1])) and found.folder == folder:
            return found
    return Origin(folder, folder)


def borrow(source: Path, scratch: Path) -> None:
    """What is known there already. A cache of `scratch`'s own stays, unless it is older."""
    (scratch / STORE).mkdir(parents=True, exist_ok=True)
    theirs, ours = Cache(source).path, Cache(scratch).path
    with contextlib.suppress(OSError):
        shutil.copytree(source / STORE / "ledger", scratch / STORE / "ledger", dirs_exist_ok=True)
    with contextlib.suppress(OSError):
        if not ours.exists() or ours.stat().st_mtime < theirs.stat().st_mtime:
            shutil.copy(theirs, ours)


def _opened(origin: Origin, scratch: Path) -> Origin:
    """With the roster that `batch` would find, and its cache in `scratch`."""
    borrow(origin.out, scratch)
    found = origin.roster or next(iter(drafts.rosters(origin.folder, origin.out)), None)
    return origin._replace(roster=found)


def run(
    origin: Origin, scratch: Path, pool: Pool, skipped: Path | None = None
) -> tuple[Outcome, int]:
    """Also how many photos had to be read."""
    folder, out, roster, overrides = _opened(origin, scratch)
    others = [path for path in (out, skipped) if path and path.resolve() != folder]
    done = batch.run(folder, scratch, roster, overrides, pool, others, pages=False)
    return done.outcome, done.newly_read


def players(given: Path, scratch: Path, pool: Pool) -> list[str]:
    """Everyone whom the event knows of, also before it has any photo."""
    folder, out, roster, overrides = _opened(find(given), scratch)
    plan = reading.Plan(Library(folder, Cache(scratch)), scratch, roster, overrides, pool)
    skipped = [path for path in (out, roster) if path and path.resolve() != folder]
    event = reading.read(plan, listing.listing(folder, listing.kept(Cache(scratch)), skipped)).event
    late = (decision.player for decision in event.settings.regulations.late)
    return [*map(str, event.players), *(row.player for row in event.promises if row.player), *late]
