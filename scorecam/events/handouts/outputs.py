"""Writes the results of `batch` into its `--out` folder."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorecam.core import files
from scorecam.core.language import spoken
from scorecam.core.words import say
from scorecam.events import names
from scorecam.events.batch import BatchRun
from scorecam.events.folder import seating_file
from scorecam.events.folder.ledger import Ledger
from scorecam.events.folder.listing import (
    PLAYS,
    REPORT,
    RESULTS,
    SEATING,
    SLIPS,
    STANDINGS,
    STANDINGS_PAGE,
    WORKBOOK,
)
from scorecam.events.folder.seating_history import LEDGER, as_entries
from scorecam.events.handouts import bgstats, documents, next_seating, overwriting
from scorecam.events.handouts.next_seating import SeatingHandout
from scorecam.events.model import NONE
from scorecam.events.names import round_title
from scorecam.events.plan.regulations import Regulations
from scorecam.events.season import evening
from scorecam.events.season.evening import Evening
from scorecam.events.standings.outcome import EventOutcome
from scorecam.report import templates
from scorecam.report.breakdown import printable
from scorecam.report.spreadsheets import as_csv

RESULT_COLUMNS = (
    *("round", "table", "player", "file", "game", "status", "total"),
    *("lowest", "highest", "counted", "claimed", "corrected", "ruling", "reason"),
)
STANDING_COLUMNS = (
    *("game", "rank", "player", "total", "status"),
    *("rounds", "best_round", "best_total", "open", "could_change_rank"),
)

BY_REGULATION = ("tiebreak", "remarks")
"""Further columns of the standings, for an event that has regulations."""

_Row = tuple[str | float | None, ...]


def write(run: BatchRun, out: Path, foreign: Collection[str] = ()) -> list[str]:
    """Writes all files or none, so that a full disk or Excel never leaves a mix of two runs.

    The names in `foreign` are somebody else's files, and are left alone. The slips are written
    afterwards, one by one. Returns notices for the organiser.
    """
    for leftover in out.glob(files.PARTIAL):
        leftover.unlink(missing_ok=True)
    outcome, name = run.outcome, run.outcome.event.name_in(run.library.folder)
    handout, history, notices = next_seating.handout(outcome, run.history)
    played = Evening.of(run, out)
    every = _contents(run, name, handout, out) | {PLAYS: bgstats.as_file(played.plays or ())}
    contents = {file: data for file, data in every.items() if file not in foreign}
    seating = contents.get(SEATING)
    new = [hashlib.sha256(seating).hexdigest()] if isinstance(seating, bytes) else []
    history = replace(history, shown=history.shown if new else None, checksums=new)
    # A kill may leave either version of seating.csv, and neither must then pass for an edit.
    either = replace(history, checksums=[*new, *filter(None, [files.checksum(out / SEATING)])])
    remembered = partial(as_entries, out=out.resolve(), fingerprints=run.fingerprints)
    first = Ledger.open(out, LEDGER).holding(remembered(either))
    first[out / evening.FILE] = played.as_file()
    notices += overwriting.write(out, contents, first)
    notices += run.ledgers.write(LEDGER, lambda _: remembered(history))
    if SLIPS not in foreign:
        documents.write_slips(run, name, out / SLIPS)
    if handout and new:
        title = round_title(handout.round.text)
        notices.append(say("the seating for {round} is in {file}", round=title, file=out / SEATING))
    return notices


def _contents(
    run: BatchRun, name: str, handout: SeatingHandout | None, out: Path
) -> dict[str, bytes | Iterable[bytes]]:
    outcome = run.outcome
    page = templates.render(
        "tournament.html",
        outcome=outcome,
        name=name,
        files=run.files,
        aside=_aside(outcome),
        boards=run.boards(),
        round_title=round_title,
    )
    has_rules = replace(outcome.plan.regulations, renamed={}) != Regulations()
    columns = STANDING_COLUMNS + BY_REGULATION * has_rules
    seating = seating_file.as_file(*(handout or SeatingHandout(NONE, {})))
    return {
        RESULTS: as_csv(RESULT_COLUMNS, _results(outcome)),
        STANDINGS: as_csv(columns, (row[: len(columns)] for row in _standings(outcome))),
        STANDINGS_PAGE: documents.standings_page(outcome, name, handout),
        WORKBOOK: documents.workbook(outcome),
        **({SEATING: seating} if handout or (out / SEATING).exists() else {}),
        REPORT: (part.encode(errors="replace") for part in page),
    }


def _aside(outcome: EventOutcome) -> list[str]:
    aside = (s for s in outcome.event.submissions if s.aside)
    numbered = ((f.path, p) for s in aside for p in s.parts for f in p.files)
    return sorted(path + f"#{part.index + 1}" * (part.count > 1) for path, part in numbered)


def _results(outcome: EventOutcome) -> Iterator[_Row]:
    """A row for each file. Where several make one score, only the first is `counted`."""
    for s in outcome.scores:
        low, high = s.bounds if s.bounds and s.total is not None else (None, None)
        figures = (s.game, s.status.value, s.total, low, high)
        reasons = "; ".join(printable(spoken(reason)) for reason in s.reasons)
        remarks = (s.claimed, "by hand" if s.corrected else "", s.ruling, reasons)
        for n, file in enumerate(s.files or [""]):
            counted = "yes" if n == 0 and s.counted else "no"
            yield s.round, s.table, s.player, file, *figures, counted, *remarks
    for file in _aside(outcome):
        yield names.ASIDE, "", None, file, None, "ok", None, None, None, "no", None, "", None, ""


def _standings(outcome: EventOutcome) -> Iterator[_Row]:
    for table in outcome.standings:
        status = "final" if table.final else "provisional"
        for p in table.places:
            record = (p.rounds, p.best_round, p.best_total)
            pending = (len(p.open_scores), "; ".join(spoken(score.title) for score in p.decisive))
            remarks = (p.tiebreak, "; ".join(map(spoken, p.decisions)))
            yield table.game, p.rank, p.player, p.total, status, *record, *pending, *remarks
