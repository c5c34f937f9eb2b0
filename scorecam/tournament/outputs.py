"""What a run leaves in DIR: two spreadsheets and a report."""

from collections.abc import Iterator
from functools import partial

from scorecam import files
from scorecam.report import templates
from scorecam.report.spreadsheets import as_csv
from scorecam.tournament.folder import REPORT, RESULTS, STANDINGS
from scorecam.tournament.run import Plan, Tournament

RESULT_COLUMNS = (
    *("round", "table", "player", "file", "game", "status", "total"),
    *("lowest", "highest", "counted", "claimed", "corrected", "ruling", "reason"),
)
STANDING_COLUMNS = (
    *("game", "rank", "player", "total", "status"),
    *("rounds", "best_round", "best_total", "open", "could_change_rank"),
)
_CHUNK = 1 << 18

_Row = tuple[str | int | None, ...]


def write(tournament: Tournament, plan: Plan) -> None:
    """All three or none, so that a full disk does not leave them from different runs."""
    for leftover in plan.out.glob(files.PARTIAL):
        leftover.unlink(missing_ok=True)
    name, boards = plan.folder.resolve().name, _boards(tournament)
    page = templates.render("tournament.html", tournament=tournament, name=name, boards=boards)
    files.write_together(
        {
            plan.out / RESULTS: as_csv(RESULT_COLUMNS, _results(tournament)),
            plan.out / STANDINGS: as_csv(STANDING_COLUMNS, _standings(tournament)),
            plan.out / REPORT: (part.encode(errors="replace") for part in page),
        }
    )


def _results(tournament: Tournament) -> Iterator[_Row]:
    """A row for each file. Where several make one score, only the first is `counted`."""
    for s in tournament.scores:
        low, high = s.bounds if s.bounds and s.total is not None else (None, None)
        outcome = (s.game, s.status.value, s.total, low, high)
        remarks = (s.claimed, "by hand" if s.corrected else "", s.ruling, "; ".join(s.reasons))
        for n, file in enumerate(s.files or [""]):
            counted = "yes" if n == 0 and s.player and s.game and s.total is not None else "no"
            yield s.round, s.table, s.player, file, *outcome, counted, *remarks


def _standings(tournament: Tournament) -> Iterator[_Row]:
    for table in tournament.standings:
        status = "final" if table.final else "provisional"
        for p in table.places:
            record = (p.rounds, p.best_round, p.best_total)
            pending = (len(p.open_scores), "; ".join(score.title for score in p.decisive))
            yield table.game, p.rank, p.player, p.total, status, *record, *pending


def _boards(tournament: Tournament) -> Iterator[str]:
    """In pieces, since a large tournament's pictures would fill the memory."""
    for job in (job for job in tournament.jobs if job.page.is_file()):
        with job.page.open(encoding="utf-8") as file:
            yield from iter(partial(file.read, _CHUNK), "")
