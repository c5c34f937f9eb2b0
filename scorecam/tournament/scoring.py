"""Scores one table, and keeps its result and its part of the report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from scorecam import files, games
from scorecam.api.exhibits import Exhibit
from scorecam.api.rounds import Request, judge
from scorecam.games.options import Options
from scorecam.report import breakdown
from scorecam.results import Entry, Problem, Result, Status, UsageError
from scorecam.tournament.folder import Submission, natural
from scorecam.tournament.records import Record, Source
from scorecam.tournament.seating import Table
from scorecam.tournament.settings import Settings
from scorecam.tournament.store import Store, digest, engine
from scorecam.tournament.suspicions import OUTDATED

KIND = "tables"

_TURN = re.compile(r"(\d{1,3})(?:[-_ ]+(.+))?")
_PRICED = {"depends-on-doubt", "wrong-claim", "covered-piece", "turned-piece"}
"""Problems that cannot take a total outside its range."""


@dataclass(frozen=True)
class Score:
    """One entry, as the standings and spreadsheets need it. `bounds` is None if nothing is known.

    `player` is None where it is nobody's: a starter, or a photo that has no name yet.
    """

    round: str
    table: str
    game: str | None
    name: str
    player: str | None
    files: Sequence[str]
    status: Status
    total: int | None = None
    bounds: Sequence[int] | None = None
    claimed: int | None = None
    ruling: str | None = None
    reasons: Sequence[str] = ()
    anchor: str = ""

    @property
    def title(self) -> str:
        places = (("round", self.round), ("table", self.table))
        where = (name if name[0].isalpha() else f"{word} {name}" for word, name in places if name)
        return ", ".join([*where, self.name])


class Member(NamedTuple):
    submission: Submission
    source: Source
    record: Record
    problems: Sequence[Problem]


@dataclass(frozen=True)
class Job:
    table: Table
    members: Sequence[Member]
    settings: Settings
    store: Store
    key: str

    @classmethod
    def of(cls, table: Table, members: Sequence[Member], settings: Settings, store: Store) -> "Job":
        inputs = [(m.submission, m.record.sha256, m.record.reader, m.problems) for m in members]
        return cls(table, members, settings, store, digest(engine(), table[:3], settings, inputs))

    @property
    def in_turns(self) -> bool:
        return self.table.game is not None and games.named(self.table.game).in_turns

    def kept(self) -> list[Score] | None:
        values = self.store.load(KIND, self.key)
        if values is None or not self.store.path(KIND, self.key, ".html").is_file():
            return None
        return [Score(**row | {"status": Status(row["status"])}) for row in values["scores"]]

    def result(self) -> Result:
        game = games.named(self.table.game) if self.table.game else None
        ended = self.settings.last or ".last." in self.members[-1].submission.file.lower()
        options = Options(players=self.settings.players, last=ended) if self.in_turns else Options()
        request = Request(game, self.settings.rules_of(self.table.game), options)
        exhibits = list(self._exhibits())
        try:
            return judge(exhibits, request)
        except UsageError as error:  # such as a rule for six at a table of seven
            problem = Problem("rule-not-applied", f"scored without the rules, since {error}")
            flagged = [replace(e, problems=(*e.problems, problem)) for e in exhibits]
            return judge(flagged, replace(request, rules=()))

    def _exhibits(self) -> Iterator[Exhibit]:
        by_stem: dict[str, list[Member]] = {}
        for member in self.members:
            by_stem.setdefault(member.submission.stem, []).append(member)
        stems = list(by_stem)
        if self.in_turns:
            stems.sort(key=lambda stem: natural(PurePosixPath(stem).name))
        for stem in stems:
            photos = [e for m in by_stem[stem] if not m.submission.is_text for e in self._of(m)]
            typed = [e for m in by_stem[stem] if m.submission.is_text for e in self._of(m)]
            yield from _corrected(photos, typed) if photos else typed

    def _of(self, member: Member) -> Iterator[Exhibit]:
        outdated = any(problem.code == OUTDATED for problem in member.problems)
        for exhibit in member.source.exhibits(member.record):
            yield replace(
                exhibit,
                input=replace(exhibit.input, name=self._name(member.submission)),
                problems=tuple(member.problems),
                ruling=None if outdated else exhibit.ruling,
                claimed=member.submission.claimed,
            )

    def _name(self, submission: Submission) -> str | None:
        if not self.in_turns:
            return submission.player or submission.stem
        turn = _TURN.fullmatch(submission.player or "")
        return turn[2] if turn else submission.player

    def run(self) -> list[Score]:
        from scorecam.report import pages

        result = self.result()
        scores = [self._score(n, result) for n in range(len(result.entries))]
        members = {member.submission.file: member for member in self.members}

        def page(entry: Entry, score: Score) -> bytes:
            shown = (members[file] for file in entry.sources)
            photos = {m.source.file: e for m in shown if (e := m.source.evidence(m.record))}
            html = pages.board(entry, result.game, photos, score.anchor, score.title)
            return html.encode(errors="replace")

        files.write(self.store.path(KIND, self.key, ".html"), map(page, result.entries, scores))
        self.store.save(KIND, self.key, {"scores": list(map(asdict, scores))})
        return scores

    def _score(self, number: int, result: Result) -> Score:
        entry = result.entries[number]
        owners = [m.submission for m in self.members if m.submission.file in entry.sources]
        starter = self.in_turns and number == 0 and entry.total is None
        named = any(owner.player for owner in owners) or (self.in_turns and self.settings.players)
        return Score(
            round=self.table.round,
            table=self.table.name,
            game=result.game,
            name=entry.name,
            player=entry.name if named and not starter else None,
            files=list(entry.sources),
            status=entry.status,
            total=entry.total,
            bounds=_bounds(entry),
            claimed=entry.claim.claimed if entry.claim else None,
            ruling=entry.ruling,
            reasons=[row.text for row in breakdown.rows(entry) if row.kind == "warning"],
            anchor=f"b{self.key[:10]}-{number}",
        )

    def failed(self, reason: str) -> list[Score]:
        where = (self.table.round, self.table.name, self.table.game)
        message = [f"a fault of ours: {reason}"]
        return [
            Score(*where, s.player or s.stem, s.player, [s.file], Status.REFUSED, reasons=message)
            for s in self.table.submissions
        ]


def _corrected(photos: Sequence[Exhibit], typed: Sequence[Exhibit]) -> list[Exhibit]:
    """A typed state wins over the photos beside it, which then only serve as pictures."""
    corrections = [replace(exhibit, corrects=True) for exhibit in typed]
    states = {exhibit.number: exhibit for exhibit in typed if exhibit.state}
    if not states:
        return [*photos, *corrections]
    pictures = []
    for photo in photos:
        state = states.get(photo.number) or next(iter(states.values()))
        sighting = photo.sighting if state.number == photo.number else None
        pictures.append(
            replace(photo, number=state.number, name=state.name, sighting=sighting, superseded=True)
        )
    return [*pictures, *corrections]


def _bounds(entry: Entry) -> list[int] | None:
    if entry.status is Status.OK:
        return [entry.total or 0] * 2
    priced = all(problem.code in _PRICED for problem in entry.problems)
    return list(entry.range) if entry.range and priced else None
