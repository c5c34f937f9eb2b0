"""Scores one table, and sums each entry up for the standings and spreadsheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from scorecam.events import checks
from scorecam.events.model import Submission
from scorecam.events.parts import File, Source
from scorecam.events.tables import Table
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.rounds import score_entrants
from scorecam.report import breakdown
from scorecam.results import Entry, Problem, Result, Status, UsageError
from scorecam.words import joined, listed, say, together

Parse = Callable[[File], Sequence[ParsedInput]]

_PRICED = {
    "depends-on-doubt",
    "wrong-claim",
    "open-claim",
    "covered-piece",
    "turned-piece",
    "wrong-sum",
    "doubtful-pad",
    "unread-pad",
}
"""Problems that cannot take a total outside its range."""
_AWAITED = Problem("missing-player", say("this player has handed in nothing yet"))


@dataclass(frozen=True)
class Score:
    """One entry, or the lack of one. `bounds` is None if nothing is known.

    `player` is None where it is nobody's: a starter, or a photo that has no name yet. `corrected`
    says that a typed state stands in for a photo. `codes` name what is in question, and
    `correction` is the file in which a person can settle it. `best` is the most that was found
    for the same pieces, where the event asks for that.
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
    total: int | None = None
    bounds: Sequence[int] | None = None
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

    @property
    def title(self) -> str:
        table = say("table {name}", name=self.table) if self.table[:1].isdigit() else self.table
        return joined(", ", filter(None, [round_title(self.round), table, self.name]))


def round_title(name: str) -> str:
    return say("round {name}", name=name) if name[:1].isdigit() else name


def result(table: Table, parse: Parse, only: Submission | None = None) -> Result:
    """An entry for each submission, in order, or `only` for one, which is less work."""
    pairs = list(zip(table.submissions, table.problems, strict=True))
    entrants = [_entrant(submission, problems, parse) for submission, problems in pairs]
    for submission, entrant in zip(table.submissions, entrants, strict=True):
        entrant.rival = only is not None and submission is not only
    gaps = [
        Entrant(name.text, [ParsedInput(Input("", name.text), refusal=_AWAITED)])
        for name in table.awaited
    ]
    request = table.request
    try:
        scored = score_entrants([*entrants, *gaps], request)
    except UsageError as error:  # such as a rule for six at a table of seven
        problem = Problem(
            "rule-not-applied", say("scored without the rules, since {error}", error=error)
        )
        flagged = [replace(entrant, problems=(*entrant.problems, problem)) for entrant in entrants]
        switches = {name: on for name, on in request.options.given.items() if on is True}
        options = replace(request.options, given=switches)
        scored = score_entrants(flagged, replace(request, rules=(), options=options))
    own = zip(entrants, scored.entries, table.problems, strict=False)
    entries = tuple(_reopened(entry, problems) for e, entry, problems in own if not e.rival)
    status = Status.worst(entry.status for entry in entries)
    return replace(scored, entries=entries, status=status, standings=())


def _reopened(entry: Entry, problems: Sequence[Problem]) -> Entry:
    unseated = any(problem.code in checks.OF_THE_SEAT for problem in problems)
    return replace(entry, status=Status.CHECK) if unseated and entry.status is Status.OK else entry


def _entrant(submission: Submission, problems: Sequence[Problem], parse: Parse) -> Entrant:
    sources = [source for part in submission.parts for source in part.sources]
    if submission.seat.turn is not None:
        sources = _one_table(sources)
    inputs = []
    for source in sorted(sources, key=lambda source: source.file.is_text):
        parsed = parse(source.file)[source.position]
        if source.muted:
            parsed = ParsedInput(parsed.input, page=parsed.page)
        ruling = None if submission.outdated else parsed.ruling
        inputs.append(
            replace(parsed, superseded=source.superseded, ruling=ruling, name=None, number=None)
        )
    named = bool(submission.seat.player)
    return Entrant(
        submission.title, inputs, named=named, claimed=submission.claimed, problems=problems
    )


def _one_table(sources: Sequence[Source]) -> list[Source]:
    """A retake is no further turn. The photo that shows the most cards counts."""
    photos = [source for source in sources if not source.file.is_text]
    best = max(photos, key=lambda photo: len(photo.shown.cells), default=None)
    return [
        s if s is best or s.file.is_text else s._replace(superseded=True, muted=True)
        for s in sources
    ]


def anchor(table: Table) -> str:
    """With a dash and a board's number, it names that board in the report."""
    return f"b{table.key[:10]}"


def scores(table: Table, scored: Result) -> list[Score]:
    taken, found = set(), []
    pairs = zip(table.submissions, scored.entries, strict=True)
    for number, (submission, entry) in enumerate(pairs):
        score = _score(submission, entry, anchor=f"{anchor(table)}-{number}")
        player = player_of(table, submission, entry)
        is_first = submission.seat.turn is not None or submission.place not in taken
        if counted := bool(player and is_first and submission.game) and entry.total is not None:
            taken.add(submission.place)
        found.append(replace(score, player=player, counted=counted))
    return found


def player_of(table: Table, submission: Submission, entry: Entry) -> str | None:
    """A turn without a name goes by the order of play."""
    is_starter = submission is checks.starter(table.submissions) and entry.total is None
    by_order = submission.seat.turn is not None and table.settings.players
    is_known = submission.seat.player or by_order
    return entry.name if is_known and not (is_starter and entry.ruling != "absent") else None


def _score(submission: Submission, entry: Entry, anchor: str) -> Score:
    codes = [problem.code for problem in entry.problems] + ["doubt"] * bool(entry.doubts)
    is_unseated = set(codes) & set(checks.OF_THE_SEAT)
    return replace(
        unscored(submission, entry.status),
        name=entry.name,
        total=entry.total,
        claimed=entry.claim.claimed if entry.claim else submission.claimed,
        bounds=_bounds(entry),
        ruling=entry.ruling,
        reasons=_reasons(entry),
        codes=codes,
        correction=None if is_unseated else submission.correction,
        anchor=anchor,
        corrected=any(p.photos and any(s.shown.cells for s in p.typed) for p in submission.parts),
        unnamed=checks.UNNAMED.code in codes,
        best=entry.best.total if entry.best else None,
    )


def unscored(submission: Submission, status: Status, *reasons: str) -> Score:
    round_, table, _, turn = submission.seat
    files = [file.path for file in submission.files]
    where = (round_.text, table.text, submission.game, submission.title, None, files, status)
    return Score(*where, submission.address[1], turn, claimed=submission.claimed, reasons=reasons)


def _reasons(entry: Entry) -> list[str]:
    """What is in question, and then the slips that would explain a wrong claim."""
    reasons = breakdown.questions(entry)
    if entry.claim and entry.claim.explanations:
        slips = listed(map(together, entry.claim.explanations), "or")
        reasons.append(say("perhaps {slips}", slips=slips))
    return reasons


def _bounds(entry: Entry) -> list[int] | None:
    if entry.status is Status.OK:
        return [entry.total or 0] * 2
    priced = all(problem.code in _PRICED for problem in entry.problems)
    return list(entry.range) if entry.range and priced else None
