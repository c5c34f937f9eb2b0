"""Scores one lineup, and summarises each entry as a `Score` for standings and spreadsheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from scorecam.core.results import FORMAT, Entry, Problem, Result, Status, UsageError
from scorecam.core.words import joined, listed, name_key, say, together
from scorecam.events.contents.parts import BoardSource, EventFile
from scorecam.events.model import Submission
from scorecam.events.names import round_title, table_title
from scorecam.events.standings import checks, columns
from scorecam.events.standings.lineups import Lineup
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.rounds import score_entrants
from scorecam.report import breakdown

Parse = Callable[[EventFile], Sequence[ParsedInput]]

_WITHIN_RANGE = {
    "depends-on-doubt",
    "wrong-claim",
    "open-claim",
    "covered-piece",
    "turned-piece",
    "wrong-sum",
    "doubtful-pad",
    "unread-pad",
}
"""The codes of problems with which the true total still lies within the entry's range."""
_NO_PAD = Problem("other-game", say("this shows another game; its round is scored on pads"))
_AWAITED = Problem("missing-player", say("this player has handed in nothing yet"))


@dataclass(frozen=True)
class Score:
    """One entry, or a missing one. `bounds` are its lowest and highest possible total, if known.

    `player` is None for a starter, or a photo that has no name yet. `corrected` says that a typed
    state replaces a photo. `codes` name its problems, and `correction` is the file in which a
    person can answer them. `best` is the best total found for the same pieces, if asked for. In a
    game without points, `won` says whether this turn's player has won. A pad's column may hold
    several `deals`.
    """

    round: str
    table: str
    game: str | None
    name: str
    player: str | None
    files: Sequence[str]
    status: Status
    part: int = 0
    turn: int | None = None
    total: float | None = None
    bounds: Sequence[float] | None = None
    claimed: int | None = None
    ruling: str | None = None
    reasons: Sequence[str] = ()
    codes: Sequence[str] = ()
    correction: str | None = None
    anchor: str = ""
    counted: bool = False
    corrected: bool = False
    unnamed: bool = False
    best: int | None = None
    ends_game: bool = False
    won: bool | None = None
    deals: int = 1

    @property
    def has_played(self) -> bool:
        return self.counted or self.won is not None

    @property
    def title(self) -> str:
        parts = [round_title(self.round), table_title(self.table), self.name]
        return joined(", ", filter(None, parts))


def result(lineup: Lineup, parse: Parse, only: Submission | None = None) -> Result:
    """An entry for each submission, in order. Given `only`, just that one's, which is faster."""
    parse = cache(parse)  # one file may hold all the states
    pairs = list(zip(lineup.submissions, lineup.problems, strict=True))
    entrants = [_entrant(submission, problems, parse) for submission, problems in pairs]
    for submission, entrant in zip(lineup.submissions, entrants, strict=True):
        entrant.rival = only is not None and submission is not only
    if lineup.submissions[0].column:
        found = tuple(map(columns.entry, lineup.submissions, entrants))
        scored = Result(FORMAT, lineup.game, (), Status.OK, found)
    else:
        scored = _by_the_rules(lineup, entrants)
    own = zip(entrants, scored.entries, lineup.problems, strict=False)
    entries = tuple(_kept_open(entry, problems) for e, entry, problems in own if not e.rival)
    return replace(scored, entries=entries, status=Status.worst(e.status for e in entries))


def _by_the_rules(lineup: Lineup, entrants: Sequence[Entrant]) -> Result:
    gaps = [
        Entrant(name.text, [ParsedInput(Input("", name.text), refusal=_AWAITED)])
        for name in lineup.awaited
    ]
    request = replace(lineup.request, finds_copies=False)
    try:
        return score_entrants([*entrants, *gaps], request)
    except UsageError as error:  # such as a rule for six at a table of seven
        problem = Problem(
            "rule-not-applied", say("scored without the rules, since {error}", error=error)
        )
        flagged = [replace(entrant, problems=(*entrant.problems, problem)) for entrant in entrants]
        switches = {name: on for name, on in request.options.given.items() if on is True}
        options = replace(request.options, given=switches)
        return score_entrants(flagged, replace(request, rules=(), options=options))


def _kept_open(entry: Entry, problems: Sequence[Problem]) -> Entry:
    """Sets a ruled entry back to `check` while there is a problem with its seat."""
    unseated = any(problem.code in checks.SEAT_PROBLEMS for problem in problems)
    return replace(entry, status=Status.CHECK) if unseated and entry.status is Status.OK else entry


def _entrant(submission: Submission, problems: Sequence[Problem], parse: Parse) -> Entrant:
    sources = [source for part in submission.parts for source in part.sources]
    if submission.seat.turn is not None:
        sources = _one_table(sources)
    inputs = []
    for source in sorted(sources, key=lambda source: source.file.is_text):
        if source.file.pad:
            inputs += [ParsedInput(Input("", f.path)) for f in submission.files if not f.is_text]
            continue
        parsed = parse(source.file)[source.position]
        if parsed.game and submission.game and not submission.game_rules:
            parsed = ParsedInput(parsed.input, page=parsed.page, refusal=_NO_PAD)
        if source.muted:
            parsed = ParsedInput(parsed.input, page=parsed.page)
        ruling = None if submission.outdated else parsed.ruling
        if source.superseded or ruling != parsed.ruling or parsed.name or parsed.number:
            parsed = replace(
                parsed, superseded=source.superseded, ruling=ruling, name=None, number=None
            )
        inputs.append(parsed)
    named = bool(submission.seat.player)
    return Entrant(
        submission.title, inputs, named=named, claimed=submission.claimed, problems=problems
    )


def _one_table(sources: Sequence[BoardSource]) -> list[BoardSource]:
    """Of several photos of one turn, only the one that shows the most cards counts."""
    photos = [source for source in sources if not source.file.is_text]
    best = max(photos, key=lambda photo: len(photo.shown.cells), default=None)
    return [
        s if s is best or s.file.is_text else s._replace(superseded=True, muted=True)
        for s in sources
    ]


def anchor(lineup: Lineup) -> str:
    """The prefix of the report's HTML ids for this lineup, as in `b0123456789-2`."""
    return f"b{lineup.key[:10]}"


def scores(lineup: Lineup, scored: Result) -> list[Score]:
    taken, found = set(), []
    ranked = (one for one in scored.standings if one.rank and one.total is None)
    has_won = {name_key(one.name): one.rank == 1 for one in ranked}
    pairs = zip(lineup.submissions, scored.entries, strict=True)
    for number, (submission, entry) in enumerate(pairs):
        score = _score(submission, entry, anchor=f"{anchor(lineup)}-{number}")
        player = player_of(lineup, submission, entry)
        is_first = submission.seat.turn is not None or submission.slot not in taken
        if counted := bool(player and is_first and submission.game) and entry.total is not None:
            taken.add(submission.slot)
        won = has_won.get(name_key(player or ""))
        found.append(replace(score, player=player, counted=counted, won=won))
    return found


def player_of(lineup: Lineup, submission: Submission, entry: Entry) -> str | None:
    """The entry's player, if known. An unnamed turn gets its player from the order of play."""
    is_starter = submission is checks.starter(lineup.submissions) and entry.total is None
    by_order = submission.seat.turn is not None and lineup.settings.players
    is_known = (submission.seat.player and not submission.is_nobodys) or by_order
    return entry.name if is_known and not (is_starter and entry.ruling != "absent") else None


def _score(submission: Submission, entry: Entry, anchor: str) -> Score:
    codes = [problem.code for problem in entry.problems] + ["doubt"] * bool(entry.doubts)
    column = columns.of(submission)[1] if submission.column else None
    is_unseated = set(codes) & set(checks.SEAT_PROBLEMS)
    return replace(
        unscored(submission, entry.status),
        name=entry.name,
        total=entry.total,
        claimed=entry.claim.claimed if entry.claim else submission.claimed,
        bounds=_bounds(entry),
        ruling=entry.ruling,
        reasons=_reasons(entry),
        codes=codes,
        correction=None if is_unseated or submission.column else submission.correction,
        anchor=anchor,
        corrected=any(p.photos and any(s.shown.cells for s in p.typed) for p in submission.parts),
        unnamed=checks.UNNAMED.code in codes,
        best=entry.best.total if entry.best else None,
        ends_game=entry.ends_game,
        deals=len(column.scores) if column else 1,
    )


def unscored(submission: Submission, status: Status, *reasons: str) -> Score:
    round_, table, _, turn = submission.seat
    files = [file.path for file in submission.files]
    where = (round_.text, table.text, submission.game, submission.title, None, files, status)
    return Score(*where, submission.address[1], turn, claimed=submission.claimed, reasons=reasons)


def _reasons(entry: Entry) -> list[str]:
    """The entry's questions, and then the slips that would explain a wrong claim."""
    reasons = breakdown.questions(entry)
    if entry.claim and entry.claim.explanations:
        slips = listed(map(together, entry.claim.explanations), "or")
        reasons.append(say("perhaps {slips}", slips=slips))
    return reasons


def _bounds(entry: Entry) -> list[float] | None:
    if entry.status is Status.OK:
        return [entry.total or 0] * 2
    is_within_range = all(problem.code in _WITHIN_RANGE for problem in entry.problems)
    return list(entry.range) if entry.range and is_within_range else None
