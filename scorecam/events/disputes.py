"""One board of an event's folder, scored as the event scores it."""

import contextlib
import os
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from scorecam.core import files
from scorecam.core.results import Result, Standing
from scorecam.events import batch, names, reopening
from scorecam.events.cache import STORE, Cache
from scorecam.events.contents.library import Library
from scorecam.events.event import Event
from scorecam.events.folder import listing, reading, roster, sidecars
from scorecam.events.folder.ledger import Ledgers
from scorecam.events.folder.listing import ROSTER, Listing
from scorecam.events.folder.reading import ReadingSetup
from scorecam.events.model import Submission
from scorecam.events.plan import settings
from scorecam.events.standings import checks, lineups, scoring
from scorecam.events.workers import Pool

_DEEPEST = 3
"""How far below the event's folder a photo can lie: ROUND/TABLE/PLAYER.jpg."""


def result(
    file: Path, claimed: int | None, overrides: Mapping[str, Any], pool: Pool
) -> Result | None:
    """None unless `file` is one board of an event, or has a correction beside it."""
    if not file.is_file() or (found := _enclosing_event(file)) is None:
        return None
    folder, path, listed = found
    batch.check_whole(folder)
    with tempfile.TemporaryDirectory() as scratch:
        library = Library(folder, Cache(Path(scratch)))
        reopening.copy_cache(folder, Path(scratch))
        event = reading.read(
            ReadingSetup(library, Ledgers(folder), None, overrides, pool), listed
        ).event
        own = [s for s in event.submissions if any(f.path == path for f in s.files)]
        if len(own) != 1 or own[0].aside or own[0].stray or own[0].column:
            return None
        board = replace(own[0], claimed=own[0].claimed if claimed is None else claimed)
        scored = _alone(event.replacing(own, [board]), board, library)
    (entry,) = scored.entries
    sources = tuple(str(file) if name == path else str(folder / name) for name in entry.sources)
    name = entry.name if board.seat.player or board.seat.turn is not None else file.stem
    standing = Standing(
        name, entry.status, entry.total, entry.rank, entry.best.share if entry.best else None
    )
    return replace(
        scored, entries=(replace(entry, name=name, sources=sources),), standings=(standing,)
    )


def _alone(event: Event, board: Submission, library: Library) -> Result:
    """Scores the board without the problems about its seat, which a dispute does not concern."""
    lineup = lineups.lineup_of(event, board)
    problems = [[p for p in own if p.code not in checks.SEAT_PROBLEMS] for own in lineup.problems]
    return scoring.result(replace(lineup, problems=problems), library.parsed, only=board)


def _enclosing_event(file: Path) -> tuple[Path, str, Listing] | None:
    """The event's folder, the file's path in it, and the files that surely belong to the event."""
    file = Path(os.path.abspath(file))  # noqa: PTH100, since a link is scored where it lies
    above = [_shortest(folder) for folder in file.parents[:_DEEPEST]]
    marked = [folder for folder in above if _is_an_event(folder)]
    rounds = [f for f in above[:-1] if names.is_round(f.absolute().name)]
    if not (marked or rounds or sidecars.correction(file)):
        return None
    whole = [folder for folder in marked if _has_records(folder)]
    folder = whole[0] if whole else marked[-1] if marked else above[0]
    if rounds and not whole and len(rounds[-1].absolute().parts) <= len(folder.absolute().parts):
        folder = _shortest(rounds[-1].absolute().parent)
    path = file.absolute().relative_to(folder.absolute()).as_posix()
    if folder in marked:
        return folder, path, listing.listing(folder, listing.cached(Cache(folder)))
    if rounds:
        top = path.split("/")[0]
        found = listing.listing(folder / top, Listing()).files
        return folder, path, Listing({f"{top}/{below}": one for below, one in found.items()})
    return folder, path, listing.of_files(folder, [p.name for p in sidecars.namesakes(file)])


def _shortest(folder: Path) -> Path:
    with contextlib.suppress(ValueError):
        return folder.relative_to(Path.cwd())
    return folder


def _is_an_event(folder: Path) -> bool:
    return bool(files.find(folder, settings.FILE)) or _has_records(folder)


def _has_records(folder: Path) -> bool:
    """Whether it has undo steps or a roster. Settings prove nothing: a round has them too."""
    listed = files.find(folder, ROSTER)
    return (folder / STORE / "undo").is_dir() or (listed is not None and roster.is_one(listed))
