"""Scores one table, and keeps its result and its part of the report."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from scorecam import files, games
from scorecam.games.options import Options
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.rounds import Request, chosen_rules, score_round
from scorecam.report import breakdown
from scorecam.results import Entry, Problem, Result, Status, UsageError
from scorecam.tournament import precedence
from scorecam.tournament.folder import Submission
from scorecam.tournament.records import Record, Source
from scorecam.tournament.seating import Table
from scorecam.tournament.settings import Settings
from scorecam.tournament.store import Store, checksum, digest, engine
from scorecam.tournament.suspicions import OUTDATED, UNNAMED

KIND = "tables"

_PRICED = {"depends-on-doubt", "wrong-claim", "covered-piece", "turned-piece"}
"""Problems that cannot take a total outside its range."""
_AWAITED = Problem("missing-player", "this player has handed in nothing yet")


@dataclass(frozen=True)
class Score:
    """One entry, as the standings and spreadsheets need it. `bounds` is None if nothing is known.

    `player` is None where it is nobody's: a starter, or a photo that has no name yet.
    `corrected` says that a typed state stands in for a photo. `codes` name what is in question.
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
    corrected: bool = False
    unnamed: bool = False
    codes: Sequence[str] = ()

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
    """`awaited` players belong to this table, but have handed in nothing yet."""

    table: Table
    members: Sequence[Member]
    settings: Settings
    store: Store
    key: str
    awaited: Sequence[str] = ()

    @classmethod
    def of(cls, table: Table, members: Sequence[Member], settings: Settings, store: Store) -> "Job":
        inputs = [(m.submission, m.record.sha256, m.record.reader, m.problems) for m in members]
        return cls(table, members, settings, store, digest(engine(), table[:3], settings, inputs))

    def awaiting(self, players: Sequence[str]) -> "Job | None":
        """The same table with these players missing, or None if that changes no total."""
        request = self._request
        options = replace(request.options, chosen=chosen_rules(request.rules, request.game))
        if players and request.game and request.game.contested(options):
            return replace(self, awaited=players, key=digest(self.key, players))
        return None

    @property
    def in_turns(self) -> bool:
        return self.table.in_turns

    @property
    def page(self) -> Path:
        """Its part of the report."""
        return self.store.path(KIND, self.key, ".html")

    @cached_property
    def _by_file(self) -> dict[str, Member]:
        return {member.submission.file: member for member in self.members}

    def kept(self) -> list[Score] | None:
        values = self.store.load(KIND, self.key)
        if values is None or values["page"] != checksum(self.page):
            return None
        return [Score(**row | {"status": Status(row["status"])}) for row in values["scores"]]

    @property
    def _request(self) -> Request:
        game = games.named(self.table.game) if self.table.game else None
        ended = self.settings.last or any(s.is_last_turn for s in self.table.groups[-1])
        flags: dict[str, Any] = vars(self.settings) | {"last": ended}
        taken = {flag: flags[flag] for flag in (game.flags if game else ()) if flag in flags}
        options = Options(players=self.settings.players if self.in_turns else (), **taken)
        return Request(game, self.settings.rules_of(self.table.game), options)

    def result(self) -> Result:
        gaps = [ParsedInput(Input("", name, name), refusal=_AWAITED) for name in self.awaited]
        request, parsed_inputs = self._request, [*self._parsed_inputs(), *gaps]
        try:
            result = score_round(parsed_inputs, request)
        except UsageError as error:  # such as a rule for six at a table of seven
            problem = Problem("rule-not-applied", f"scored without the rules, since {error}")
            flagged = [replace(e, problems=(*e.problems, problem)) for e in parsed_inputs]
            options = replace(request.options, called="", symbols="")
            result = score_round(flagged, replace(request, rules=(), options=options))
        return replace(result, entries=result.entries[: -len(gaps) or None])

    def _parsed_inputs(self) -> Iterator[ParsedInput]:
        for group in self.table.groups:
            photos = [parsed for s in group if not s.is_text for parsed in self._of(s)]
            typed = [parsed for s in group if s.is_text for parsed in self._of(s)]
            yield from precedence.combined(photos, typed, self.in_turns)

    def _of(self, submission: Submission) -> Iterator[ParsedInput]:
        _, source, record, problems = self._by_file[submission.file]
        name = self.table.player(submission) or (None if self.in_turns else submission.stem)
        outdated = any(problem.code == OUTDATED for problem in problems)
        in_order = self.in_turns and bool(self.settings.players)
        for parsed in source.parsed_inputs(record):
            named = in_order or bool(parsed.name and (parsed.number or not name))
            yield replace(
                parsed,
                input=replace(parsed.input, name=name),
                problems=tuple(p for p in problems if not (named and p == UNNAMED)),
                ruling=None if outdated else parsed.ruling,
                claimed=submission.claimed,
            )

    def run(self) -> list[Score]:
        result = self.result()
        scores = [self._score(n, result) for n in range(len(result.entries))]
        files.write(self.page, map(self._html, result.entries, scores))
        values = {"scores": list(map(asdict, scores)), "page": checksum(self.page)}
        self.store.save(KIND, self.key, values)
        return scores

    def _html(self, entry: Entry, score: Score) -> bytes:
        from scorecam.report import pages

        shown = (self._by_file[file] for file in dict.fromkeys(entry.sources))
        photos = {at: seen for m in shown for at, seen in m.source.evidence(m.record).items()}
        html = pages.board(
            entry, score.game, photos, score.anchor, score.title, corrected=score.corrected
        )
        return html.encode(errors="replace")

    def _score(self, number: int, result: Result) -> Score:
        entry = result.entries[number]
        members = [self._by_file[file] for file in entry.sources]
        unnamed = UNNAMED in entry.problems
        starter = self.in_turns and number == 0 and entry.total is None and entry.ruling != "absent"
        photographed = {m.submission.stem for m in members if not m.submission.is_text}
        typed = {m.submission.stem for m in members if m.submission.is_text and m.record.board}
        return Score(
            round=self.table.round,
            table=self.table.name,
            game=result.game,
            name=entry.name,
            player=None if unnamed or starter else entry.name,
            files=list(dict.fromkeys(entry.sources)),
            status=entry.status,
            total=entry.total,
            bounds=_bounds(entry),
            claimed=entry.claim.claimed if entry.claim else None,
            ruling=entry.ruling,
            reasons=_reasons(entry),
            anchor=f"b{self.key[:10]}-{number}",
            corrected=bool(photographed & typed),
            unnamed=unnamed,
            codes=[*(problem.code for problem in entry.problems), *["doubt"] * bool(entry.doubts)],
        )

    def failed(self, reason: str) -> list[Score]:
        where = (self.table.round, self.table.name, self.table.game)
        message = [f"a fault of ours: {reason}"]
        return [
            Score(*where, s.player or s.stem, s.player, [s.file], Status.REFUSED, reasons=message)
            for s in self.table.submissions
        ]


def _reasons(entry: Entry) -> list[str]:
    """What is in question, and then the slips that would explain a wrong claim."""
    rows = breakdown.rows(replace(entry, claim=None))
    reasons = [row.text for row in rows if row.kind == "warning"]
    if entry.claim and entry.claim.explanations:
        slips = ", or ".join(" and ".join(slips) for slips in entry.claim.explanations)
        reasons.append(breakdown.printable(f"perhaps {slips}"))
    return reasons


def _bounds(entry: Entry) -> list[int] | None:
    if entry.status is Status.OK:
        return [entry.total or 0] * 2
    priced = all(problem.code in _PRICED for problem in entry.problems)
    return list(entry.range) if entry.range and priced else None
