"""One run over a folder: read what is new, score what has changed, and add it all up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from scorecam.formats import PHOTO_SUFFIXES
from scorecam.games.words import name_key
from scorecam.results import Problem, Status
from scorecam.tournament import folder as folders
from scorecam.tournament import (
    records,
    roster,
    scoring,
    seating,
    settings,
    standings,
    suspicions,
    workers,
)
from scorecam.tournament.folder import Submission, natural
from scorecam.tournament.records import Record, Source
from scorecam.tournament.scoring import Job, Member, Score
from scorecam.tournament.settings import Settings
from scorecam.tournament.standings import Standings
from scorecam.tournament.store import Store, digest

Progress = Callable[[Iterator[Any], int, str], Iterator[Any]]
"""Passes on a known number of steps, which it may show under a caption."""


@dataclass(frozen=True)
class Plan:
    """`overrides` come from the command line, and beat the folder's own settings."""

    folder: Path
    out: Path
    roster: Path | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    cores: int = 1
    progress: Progress = lambda steps, *_: steps


@dataclass(frozen=True)
class Tournament:
    submissions: Sequence[Submission]
    jobs: Sequence[Job]
    scores: Sequence[Score]
    standings: Sequence[Standings]
    litter: int
    newly_read: int

    @property
    def queue(self) -> list[tuple[Score, bool]]:
        """What needs a person, and whether it could change a rank. Those that could come first."""
        decisive = {id(s) for table in self.standings for p in table.places for s in p.decisive}
        unsettled = [(s, id(s) in decisive) for s in self.scores if s.status is not Status.OK]
        return sorted(unsettled, key=lambda pair: not pair[1])


def run(plan: Plan) -> Tournament:
    store = Store(plan.out)

    @cache
    def inherited(below: PurePosixPath) -> Settings:
        return settings.load(
            plan.folder / below, inherited(below.parent) if below.parts else Settings()
        )

    @cache
    def chosen(below: PurePosixPath) -> Settings:
        return replace(inherited(below), **plan.overrides).checked()

    contents = folders.scan(plan.folder, filter(None, [plan.out, plan.roster]))
    listed, absent = roster.apply(
        roster.read(plan.roster) if plan.roster else [], contents.submissions
    )
    sources = {
        s.file: Source(plan.folder, s.file, chosen(PurePosixPath(s.file).parent), store)
        for s in listed
    }
    known, newly_read = _records(plan, sources)
    submissions = seating.with_rounds(listed, known)
    tables = seating.tables(submissions, known)
    problems = suspicions.problems(tables, known, store)
    jobs = []
    for table in tables:
        members = [
            Member(s, sources[s.file], known[s.file], problems.get(s.file, ()))
            for s in table.submissions
        ]
        jobs.append(Job.of(table, members, members[0].source.settings, store))
    scores = _without_strays([score for part in _scores(plan, jobs) for score in part], known)
    scores += _absent(absent, scores)
    scores += list(standings.missing(scores, chosen(PurePosixPath()).players))
    scores.sort(key=lambda score: natural(score.round))
    store.keep_only(records.KIND, (source.key for source in sources.values()))
    store.keep_only(scoring.KIND, (job.key for job in jobs))
    return Tournament(
        submissions, jobs, scores, standings.standings(scores), contents.litter, newly_read
    )


def _records(plan: Plan, sources: Mapping[str, Source]) -> tuple[dict[str, Record], int]:
    """Also how many photos had to be read."""
    known = {file: record for file, source in sources.items() if (record := source.current())}
    stale = [source for file, source in sources.items() if file not in known]
    earlier = {source.file: kept.sha256 for source in stale if (kept := source.kept())}
    steps = workers.run(Source.read, _unreadable, stale, plan.cores)
    fresh = {stale[n].file: record for n, record in plan.progress(steps, len(stale), "Reading")}
    return known | fresh, sum(r.is_photo and r.sha256 != earlier.get(f) for f, r in fresh.items())


def _unreadable(source: Source, reason: str) -> Record:
    source.refused(Problem("our-fault", f"a fault of ours: {reason}"))
    return Record("", source.reader(), digest(source.file, reason), 0, is_photo=True)


def _scores(plan: Plan, jobs: Sequence[Job]) -> list[list[Score]]:
    kept = [job.kept() for job in jobs]
    stale = [n for n, scores in enumerate(kept) if scores is None]
    steps = workers.run(Job.run, Job.failed, [jobs[n] for n in stale], plan.cores)
    for n, scores in plan.progress(steps, len(stale), "Scoring"):
        kept[stale[n]] = scores
    return [scores or [] for scores in kept]


def _without_strays(scores: Sequence[Score], known: Mapping[str, Record]) -> list[Score]:
    """`notes.txt` or `rules.pdf` gets a row, but is no player."""
    players = {name_key(score.name) for score in scores if score.status is not Status.REFUSED}

    def is_stray(score: Score) -> bool:
        meant = (
            PurePosixPath(f).suffix.lower() in PHOTO_SUFFIXES or known[f].game or known[f].is_photo
            for f in score.files
        )
        return name_key(score.name) not in players and not any(meant)

    return [
        replace(score, player=None, game=None) if is_stray(score) else score for score in scores
    ]


def _absent(rows: Sequence[roster.Row], scores: Sequence[Score]) -> list[Score]:
    """Roster rows without a file, unless the player has something else in that round."""
    games = {score.game for score in scores if score.game}
    game = games.pop() if len(games) == 1 else None
    present = {(name_key(score.round), name_key(score.name)) for score in scores}
    found = []
    for row in rows:
        if (name_key(row.round), name_key(row.player)) not in present:
            name, player = row.player or row.file, row.player or None
            reasons = [
                f"{row.where}: there is no file {row.file}"
                if row.file
                else f"{row.where}: no file is named"
            ]
            files = [row.file] * bool(row.file)
            found.append(
                Score(
                    row.round, row.table, game, name, player, files, Status.REFUSED, reasons=reasons
                )
            )
    return found
