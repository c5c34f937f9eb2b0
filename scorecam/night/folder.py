"""What a game night's folder holds right now."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from scorecam import files
from scorecam.games.words import name_key, quoted
from scorecam.night import names
from scorecam.night.errors import NotFoundError
from scorecam.night.journal import Journal
from scorecam.results import Entry, Result
from scorecam.tournament import run, settings
from scorecam.tournament.folder import ROSTER, STORE, natural, tidy
from scorecam.tournament.run import ALL_CORES, Plan, Progress, Tournament
from scorecam.tournament.scoring import Job, Member, Score
from scorecam.tournament.settings import Settings
from scorecam.tournament.store import digest

_NOTHING = Tournament((), (), (), (), litter=0, newly_read=0)


@dataclass(frozen=True)
class Round:
    """`folder` takes its new files. `homes` are the folders whose settings are its own."""

    name: str
    game: str | None
    settings: Settings
    folder: str
    homes: Sequence[PurePosixPath]


@dataclass(frozen=True)
class Board:
    """One board, hand or turn. It is number `part` among the `siblings` that its files show."""

    job: Job
    result: Result
    score: Score
    siblings: Sequence[Entry]
    part: int

    @property
    def entry(self) -> Entry:
        return self.siblings[self.part]

    @property
    def members(self) -> list[Member]:
        return [m for m in self.job.members if m.submission.file in self.score.files]

    @property
    def photos(self) -> list[Member]:
        return [member for member in self.members if not member.submission.is_text]


class Night:
    """For one thread at a time. It notices files that are changed from outside."""

    def __init__(self, folder: Path, edition: str | None = None) -> None:
        self.folder = folder
        self.journal = Journal(folder)
        self.edition = edition
        self._stamp = ""
        self._tournament = _NOTHING
        self._results: dict[str, Result] = {}

    @property
    def roster(self) -> Path:
        return files.find(self.folder, ROSTER) or self.folder / ROSTER

    def tournament(self, progress: Progress = lambda steps, *_: steps) -> Tournament:
        if (stamp := self._contents()) != self._stamp:
            roster = self.roster if self.roster.exists() else None
            overrides = {"edition": self.edition} if self.edition else {}
            plan = Plan(self.folder, self.folder, roster, overrides, ALL_CORES, progress)
            self._tournament = run.run(plan) if self.folder.exists() else _NOTHING
            self._stamp = stamp
            keys = (job.key for job in self._tournament.jobs)
            self._results = {key: self._results[key] for key in keys if key in self._results}
        return self._tournament

    def forget(self) -> None:
        """After a change that the files' dates may not show."""
        self._stamp = ""

    def _contents(self) -> str:
        found = []
        for top, folders, file_names in os.walk(self.folder):
            folders[:] = [name for name in folders if name != STORE]
            for path in (Path(top, name) for name in file_names):
                status = path.lstat()
                found.append((str(path), status.st_size, status.st_mtime_ns))
        return digest(sorted(found))

    def settings_of(self, below: str | PurePosixPath = "") -> Settings:
        return settings.in_force(self.folder, PurePosixPath(below))

    def players(self) -> list[str]:
        """Those who were announced, in their order, and then whoever else has a score."""
        scored = (score.player for score in self.tournament().scores if score.player)
        known: dict[str, str] = {}
        for name in (*self.settings_of().players, *scored):
            known.setdefault(name_key(name), name)
        return list(known.values())

    def rounds(self) -> list[Round]:
        jobs = self.tournament().jobs
        below = (path for path in self.folder.glob("[!.]*") if path.is_dir())
        folders = {name_key(path.name): path for path in below}
        begun = (p for p in folders.values() if [f.name for f in p.iterdir()] == [settings.FILE])
        known = {name_key(name): name for name in (tidy(path.name) for path in begun)}
        known |= {name_key(job.table.round): job.table.round for job in jobs if job.table.round}
        found = []
        for key, name in sorted(known.items(), key=lambda pair: natural(pair[1])):
            own = [job for job in jobs if name_key(job.table.round) == key]
            folder = folders[key].name if key in folders else names.stem(name)
            homes = [PurePosixPath(m.submission.file).parent for job in own for m in job.members]
            homes = list(dict.fromkeys(homes)) or [PurePosixPath(folder)]
            chosen = self.settings_of(homes[0])
            game = chosen.game or next((job.table.game for job in own if job.table.game), None)
            found.append(Round(name, game, chosen, folder, homes))
        return found

    def round(self, name: str) -> Round:
        for known in self.rounds():
            if name_key(known.name) == name_key(name):
                return known
        raise NotFoundError("no-such-round", f"there is no round {quoted(name)}")

    def board(self, file: str, part: int = 0) -> Board:
        tournament = self.tournament()
        for job in (j for j in tournament.jobs if any(m.source.file == file for m in j.members)):
            if job.key not in self._results:
                self._results[job.key] = job.result()
            result = self._results[job.key]
            siblings = [entry for entry in result.entries if file in entry.sources]
            scores = [score for score in tournament.scores if file in score.files]
            if 0 <= part < min(len(siblings), len(scores)):
                return Board(job, result, scores[part], siblings, part)
        raise NotFoundError("no-such-board", f"the game night has no board {quoted(file)}")
