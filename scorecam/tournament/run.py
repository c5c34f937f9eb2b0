"""One run over a folder: read what is new, score what has changed, and add it all up."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from scorecam import text
from scorecam.results import Problem, Status
from scorecam.tournament import (
    absences,
    corrections,
    records,
    roster,
    rounds,
    scoring,
    seating,
    settings,
    standings,
    suspicions,
    workers,
)
from scorecam.tournament import folder as folders
from scorecam.tournament.folder import Submission, natural
from scorecam.tournament.ledger import Ledger
from scorecam.tournament.records import Record, Source
from scorecam.tournament.scoring import Job, Member, Score
from scorecam.tournament.settings import Settings
from scorecam.tournament.standings import Standings
from scorecam.tournament.store import Store, digest

ALL_CORES = -1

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
    unmatched: Sequence[roster.Row] = ()
    """The roster's rows that fit no file."""

    @property
    def queue(self) -> list[tuple[Score, bool]]:
        """What needs a person, and whether it could change a rank. Those that could come first."""
        decisive = {id(s) for table in self.standings for p in table.places for s in p.decisive}
        decisive |= {id(s) for s in self.scores if s.unnamed and s.game}
        unsettled = [(s, id(s) in decisive) for s in self.scores if s.status is not Status.OK]
        return sorted(unsettled, key=lambda pair: not pair[1])


def run(plan: Plan) -> Tournament:
    contents = folders.scan(plan.folder, filter(None, [plan.out, plan.roster]))
    store, ledger = Store(plan.out), Ledger.open(plan.out, corrections.LEDGER)
    settings_of = _settings(plan)
    expected = settings_of(PurePosixPath()).checked().players
    rows = roster.read(plan.roster) if plan.roster else []
    listed, unmatched = roster.apply(rows, contents.submissions)
    sources = {
        s.file: Source(plan.folder, s.file, settings_of(PurePosixPath(s.file).parent), store)
        for s in listed
    }
    known, newly_read = _records(plan, sources)
    for file, record in known.items():
        text.warn_of_guess(file, record.notes)

    submissions = rounds.with_rounds(listed, known)
    strays = seating.strays(submissions, known)
    tables = seating.tables(submissions, known, strays)
    problems = suspicions.problems(tables, known, corrections.outdated(submissions, known, ledger))
    members = {
        s.file: Member(s, sources[s.file], known[s.file], problems.get(s.file, ()))
        for s in submissions
    }
    jobs = [_job(table, members, store) for table in tables]

    parts, keys = _scores(plan, jobs), [job.key for job in jobs]
    scores = [_reviewed(score, strays) for part in parts for score in part]
    missing = list(absences.from_roster(unmatched, scores))
    missing += list(absences.from_rounds([*scores, *missing], expected))
    again = absences.awaiting(jobs, [score for score in missing if score.player])
    for (n, job), part in zip(again.items(), _scores(plan, list(again.values())), strict=True):
        jobs[n], parts[n] = job, part
    scores = [*(_reviewed(score, strays) for part in parts for score in part), *missing]
    scores.sort(key=lambda score: natural(score.round))
    if submissions:  # a mistyped folder must not cost all that has been read
        store.keep_only(records.KIND, (source.key for source in sources.values()))
        store.keep_only(scoring.KIND, [*keys, *(job.key for job in again.values())])
    ranking = standings.standings(scores)
    return Tournament(submissions, jobs, scores, ranking, contents.litter, newly_read, unmatched)


def _settings(plan: Plan) -> Callable[[PurePosixPath], Settings]:
    """Those of each folder, by its path below the tournament's."""
    return cache(lambda below: settings.in_force(plan.folder, below).overridden(plan.overrides))


def _job(table: seating.Table, members: Mapping[str, Member], store: Store) -> Job:
    own = [members[submission.file] for submission in table.submissions]
    return Job.of(table, own, own[0].source.settings, store)


def _records(plan: Plan, sources: Mapping[str, Source]) -> tuple[dict[str, Record], int]:
    """Also how many photos had to be read."""
    known = {file: record for file, source in sources.items() if (record := source.current())}
    stale = [source for file, source in sources.items() if file not in known]
    earlier = {source.file: kept.sha256 for source in stale if (kept := source.kept())}
    steps = workers.run(Source.read, _unreadable, stale, plan.cores)
    fresh = {stale[n].file: record for n, record in plan.progress(steps, len(stale), "Reading")}
    newly_read = sum(r.is_photo and r.sha256 != earlier.get(file) for file, r in fresh.items())
    return known | fresh, newly_read


def _unreadable(source: Source, reason: str) -> Record:
    source.refuse(Problem("our-fault", f"a fault of ours: {reason}"))
    return Record("", source.reader(), digest(source.file, reason), 0, is_photo=True)


def _scores(plan: Plan, jobs: Sequence[Job]) -> list[list[Score]]:
    kept = [job.kept() for job in jobs]
    stale = [n for n, scores in enumerate(kept) if scores is None]
    steps = workers.run(Job.run, Job.failed, [jobs[n] for n in stale], plan.cores)
    for n, scores in plan.progress(steps, len(stale), "Scoring"):
        kept[stale[n]] = scores
    return [scores or [] for scores in kept]


def _reviewed(score: Score, strays: Set[str]) -> Score:
    """A stray file is no player, and a total must belong to a game to be counted."""
    if score.files[0] in strays:
        reasons = [*score.reasons, "if it is nobody's score, move it out of the folder"]
        return replace(score, game=None, player=None, unnamed=False, reasons=reasons)
    if score.game is None and score.total is not None:
        reasons = ["nothing says which game this total is for; add a line such as `game: iota`"]
        return replace(score, status=Status.CHECK, bounds=None, reasons=reasons)
    return score
