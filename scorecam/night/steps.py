"""One step's changes: to files, to settings, and to what the roster says about the files."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from scorecam import files
from scorecam.night.folder import Night, Round
from scorecam.tournament import roster, settings
from scorecam.tournament.folder import Submission, submissions_of
from scorecam.tournament.settings import Settings


class Draft:
    """Nothing is written until `take`."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self._tournament = night.tournament()
        self._wanted = {s.file: s for s in self._tournament.submissions}
        self._changes: dict[str, bytes | None] = {}

    def put(self, submission: Submission, data: bytes) -> None:
        self._changes[submission.file] = data
        self._wanted[submission.file] = submission

    def drop(self, file: str) -> None:
        self._changes[file] = None
        self._wanted.pop(file, None)

    def move(self, file: str, target: str) -> None:
        data = self._changes.get(file) or (self._night.folder / file).read_bytes()
        self.put(replace(self._wanted[file], file=target), data)
        self.drop(file)

    def list_as(self, file: str, **columns: Any) -> None:
        if file in self._wanted:
            self._wanted[file] = replace(self._wanted[file], **columns)

    def configure(self, below: PurePosixPath, **changes: Any) -> None:
        inherited = self._night.settings_of(below.parent) if below.parts else Settings()
        chosen = replace(self._night.settings_of(below), **changes).checked()
        existing = files.find(self._night.folder / below, settings.FILE)
        name = existing.name if existing else settings.FILE
        self._changes[str(below / name)] = settings.written(chosen, inherited)

    def open(self, round_: Round) -> None:
        """Gives a round's folder its settings, where its files have so far been elsewhere."""
        if not any(home.parts[:1] == (round_.folder,) for home in round_.homes):
            self.configure(PurePosixPath(round_.folder), **vars(round_.settings))

    def take(self, action: str, subject: str) -> None:
        self._night.journal.take(action, subject, {**self._roster(), **self._changes})
        self._night.forget()

    def _roster(self) -> dict[str, bytes]:
        """One that a person has typed may have columns of their own, so a copy is kept."""
        before = {s.file: s for s in self._tournament.submissions}
        if self._wanted == before:
            return {}
        path, data = self._night.roster, self._listing(self._wanted)
        if not path.exists():
            return {} if data == roster.write([]) else {path.name: data}
        typed, copy = path.read_bytes(), path.with_name(f"{path.name}.bak")
        is_ours = typed == roster.write(roster.read(path))
        return {path.name: data} | ({} if is_ours or copy.exists() else {copy.name: typed})

    def _listing(self, wanted: Mapping[str, Submission]) -> bytes:
        """A row for each file whose path does not say it all. A correction follows its photo."""
        by_path = {s.file: s for s in submissions_of([PurePosixPath(file) for file in wanted])}
        photographed = {s.stem for s in wanted.values() if not s.is_text}
        listed = (s for s in wanted.values() if not s.is_text or s.stem not in photographed)
        rows = [s for s in listed if s != by_path[s.file]]
        return roster.write([*rows, *self._tournament.unmatched])
