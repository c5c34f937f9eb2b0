"""An event's folder, kept open by the server or the browser so that it can be edited."""

import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from scorecam.core import files
from scorecam.core.results import Result, ScorecamError
from scorecam.core.words import say
from scorecam.events.cache import STORE, Cache
from scorecam.events.contents.library import Library
from scorecam.events.edits.edit import Edit
from scorecam.events.event import Event
from scorecam.events.folder import listing, reading, seating_history, storage
from scorecam.events.folder.journal import Journal, JournalStep, sha256
from scorecam.events.folder.ledger import Ledger, Ledgers, shared_home
from scorecam.events.folder.listing import ROSTER
from scorecam.events.folder.reading import ReadingSetup
from scorecam.events.model import Name, Submission
from scorecam.events.standings import lineups, outcome, scoring
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.outcome import EventOutcome
from scorecam.events.standings.scoring import Score
from scorecam.events.workers import ALL_CORES, Pool

_REMEMBERED_FILES = 4096


class Night:
    """An open folder, for one thread at a time. It notices when other programs change files."""

    def __init__(self, folder: Path, edition: str | None = None, pool: Pool | None = None) -> None:
        self.folder, self.edition = folder, edition
        self.journal, self.library = Journal(folder), Library(folder, Cache(folder))
        overrides = {"edition": edition} if edition else {}
        ledgers = Ledgers(folder, [folder])
        self._setup = ReadingSetup(self.library, ledgers, None, overrides, pool or Pool(ALL_CORES))
        self._listing = listing.cached(self.library.cache)
        seatings = Ledger.path_in(shared_home(folder), seating_history.LEDGER)
        self._outside: dict[Path, str | None] = {seatings: None}
        """The checksums of the files outside the folder that say who sits where."""
        self._event: Event | None = None
        self._outcome: EventOutcome | None = None
        self._scored: dict[str, list[Score]] = {}
        self._parsed = lru_cache(_REMEMBERED_FILES)(self.library.parsed)

    def event(self, round_: str | None = None) -> Event:
        """The folder as it is now. Given a `round_`, other rounds' files are not checked."""
        self.journal.recover()
        if (outside := {path: files.checksum(path) for path in self._outside}) != self._outside:
            self._event, self._outside = None, outside
        known = self._event.plan.find(Name(round_)) if self._event and round_ else None
        if self._event and known and self.folder.is_dir():
            near = listing.refreshed(self.folder, self._listing, known.folder)
            if not near.differs(self._listing):
                self._listing = near
                return self._event
        earlier, self._listing = self._listing, listing.listing(self.folder, self._listing)
        if self._event is None or self._listing.differs(earlier):
            self._event = None  # so that a failed read leaves no stale event
            self._event, _, history = reading.read(self._setup, self._listing)
            if history.file:
                self._outside.setdefault(history.file, "")  # so that the next call reads it again
            if self._event.submissions:
                listing.save(self._listing, self.library.cache)
        return self._event

    def tidy(self) -> None:
        """Drops from the cache whatever belongs to no file of the folder."""
        self.library.cache.keep_only({listing.KEY, *(f.record.key for f in self.event().files)})

    def forget(self) -> None:
        """Has the folder read again, after a change that no file shows, such as teaching."""
        self._event = None

    def apply(self, before: Event, edit: Edit, by: str, device: str) -> Event:
        """Stores an `edit` of the current event, `before`, and returns the new event."""
        roster = self.folder / next(iter(reading.rosters(self._listing)), ROSTER)
        changes, after = storage.changes(before, edit.event, roster)
        self.journal.take(JournalStep(edit.action, edit.subject, by, device), changes)
        if not storage.reads_back(before, after):
            return self.event()
        checksums = {path: sha256(data) for path, data in changes.items()}
        self._event, self._listing = after, self._listing.with_checksums(checksums)
        return after

    def outcome(self) -> EventOutcome:
        event = self.event()
        if self._outcome is None or self._outcome.event is not event:
            found = lineups.lineups(event)
            self._outcome = outcome.outcome(event, found, list(map(self._scores, found)))
            self._scored = {lineup.key: self._scored[lineup.key] for lineup in found}
        return self._outcome

    def scored(
        self, event: Event, submission: Submission, *, best: bool = False
    ) -> tuple[Lineup, Result]:
        """Scores this submission's table only. The result holds only its entry."""
        lineup = lineups.lineup_of(event, submission, alone=True)
        lineup = replace(lineup, settings=replace(lineup.settings, best=best))
        return lineup, scoring.result(lineup, self._parsed, only=submission)

    def _scores(self, lineup: Lineup) -> list[Score]:
        if lineup.key not in self._scored:
            self._scored[lineup.key] = scoring.scores(lineup, scoring.result(lineup, self._parsed))
        return self._scored[lineup.key]


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[Callable[[str], None]]:
    """Keeps other servers from the folder. Yields a function that stores our address for them."""
    import filelock

    note = folder / STORE / "server.txt"
    with files.reporting_errors(note):
        note.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(note.with_name("lock"), timeout=0)
        with contextlib.suppress(filelock.Timeout):
            lock.acquire()
    if not lock.is_locked:
        other = note.read_text("utf-8", "replace") if note.exists() else "?"
        raise ScorecamError(
            say(
                "{folder} is being served already, at {address}; use that, or stop it",
                folder=folder,
                address=other,
            )
        )
    try:
        yield lambda address: files.write(note, f"{address} (PID {os.getpid()})".encode())
    finally:
        lock.release()
