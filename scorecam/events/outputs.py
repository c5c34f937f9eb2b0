"""What a run leaves in DIR: two spreadsheets and a report."""

from collections.abc import Iterator
from pathlib import Path

from scorecam import files
from scorecam.events import names
from scorecam.events.batch import Run
from scorecam.events.folder.listing import REPORT, RESULTS, STANDINGS
from scorecam.events.outcome import Outcome
from scorecam.events.scoring import round_title
from scorecam.language import spoken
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

_Row = tuple[str | int | None, ...]


def write(run: Run, out: Path) -> None:
    """All three or none, so that a full disk or Excel does not leave them from different runs."""
    for leftover in out.glob(files.PARTIAL):
        leftover.unlink(missing_ok=True)
    page = templates.render(
        "tournament.html",
        outcome=run.outcome,
        name=run.library.folder.resolve().name,
        files=run.files,
        aside=_aside(run.outcome),
        boards=run.boards(),
        round_title=round_title,
    )
    files.write_together(
        {
            out / RESULTS: as_csv(RESULT_COLUMNS, _results(run.outcome)),
            out / STANDINGS: as_csv(STANDING_COLUMNS, _standings(run.outcome)),
            out / REPORT: (part.encode(errors="replace") for part in page),
        }
    )


def _aside(outcome: Outcome) -> list[str]:
    aside = (s for s in outcome.event.submissions if s.aside)
    numbered = ((f.path, p) for s in aside for p in s.parts for f in p.files)
    return sorted(path + f"#{part.index + 1}" * (part.count > 1) for path, part in numbered)


def _results(outcome: Outcome) -> Iterator[_Row]:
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


def _standings(outcome: Outcome) -> Iterator[_Row]:
    for table in outcome.standings:
        status = "final" if table.final else "provisional"
        for p in table.places:
            record = (p.rounds, p.best_round, p.best_total)
            pending = (len(p.open_scores), "; ".join(spoken(score.title) for score in p.decisive))
            yield table.game, p.rank, p.player, p.total, status, *record, *pending
