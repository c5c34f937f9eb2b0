"""What a run leaves in DIR: two spreadsheets, a report, and a roster to fill in."""

import hashlib
import itertools
from collections.abc import Iterator
from pathlib import Path

from scorecam import files
from scorecam.report import templates
from scorecam.report.spreadsheets import as_csv
from scorecam.tournament import roster, scoring
from scorecam.tournament.folder import ROSTER, natural
from scorecam.tournament.run import Plan, Tournament
from scorecam.tournament.store import Store

RESULTS, STANDINGS, REPORT, NEW_ROSTER = (
    "results.csv",
    "standings.csv",
    "report.html",
    "roster-new.csv",
)

_DRAFTS = ("ledger", "drafts")
_Row = tuple[str | int | None, ...]


def write(tournament: Tournament, plan: Plan) -> None:
    for leftover in plan.out.glob(files.PARTIAL):
        leftover.unlink(missing_ok=True)
    files.write(plan.out / RESULTS, as_csv(_RESULT_COLUMNS, _results(tournament)))
    files.write(plan.out / STANDINGS, as_csv(_STANDING_COLUMNS, _standings(tournament)))
    page = templates.render(
        "tournament.html",
        tournament=tournament,
        name=plan.folder.resolve().name,
        boards=_boards(tournament),
    )
    files.write(plan.out / REPORT, (part.encode(errors="replace") for part in page))


_RESULT_COLUMNS = (
    *("round", "table", "player", "file", "game", "status", "total"),
    *("lowest", "highest", "counted", "claimed", "ruling", "reason"),
)


def _results(tournament: Tournament) -> Iterator[_Row]:
    """A row for each file. Where several make one score, only the first is `counted`."""
    for s in tournament.scores:
        low, high = s.bounds if s.bounds and s.total is not None else (None, None)
        for n, file in enumerate(s.files or [""]):
            counted = "yes" if n == 0 and s.player and s.total is not None else "no"
            outcome = (s.status.value, s.total, low, high, counted, s.claimed, s.ruling)
            yield s.round, s.table, s.player, file, s.game, *outcome, "; ".join(s.reasons)


_STANDING_COLUMNS = (
    *("game", "rank", "player", "total", "status"),
    *("rounds", "best_round", "best_total", "open", "could_change_rank"),
)


def _standings(tournament: Tournament) -> Iterator[_Row]:
    for table in tournament.standings:
        status = "final" if table.final else "provisional"
        for p in table.places:
            record = (p.rounds, p.best_round, p.best_total)
            decisive = "; ".join(score.title for score in p.decisive)
            yield (
                table.game,
                p.rank,
                p.player,
                p.total,
                status,
                *record,
                len(p.open_scores),
                decisive,
            )


def _boards(tournament: Tournament) -> Iterator[str]:
    """In pieces, since a large tournament's pictures would fill the memory."""
    for job in tournament.jobs:
        if (path := job.store.path(scoring.KIND, job.key, ".html")).is_file():
            with path.open(encoding="utf-8") as file:
                yield from iter(lambda: file.read(1 << 18), "")  # noqa: B023


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_untouched_draft(path: Path) -> bool:
    drafts = (Store(path.parent).load(*_DRAFTS) or {}).get("drafts", [])
    return _sha256(path.read_bytes()) in drafts


def usual_roster(folder: Path, out: Path) -> Path | None:
    """The draft in DIR once somebody has filled it in, or else the folder's own."""
    if (out / ROSTER).is_file() and not _is_untouched_draft(out / ROSTER):
        return out / ROSTER
    return folder / ROSTER if (folder / ROSTER).is_file() else None


def draft_roster(tournament: Tournament, out: Path) -> Path | None:
    """If photos lack players. A file that somebody has typed in is never overwritten."""
    unnamed = {
        file
        for score in tournament.scores
        if score.status != "ok" and not score.player
        for file in score.files
    }
    if not any(s.file in unnamed and not s.player for s in tournament.submissions):
        return None
    photographed = {s.stem for s in tournament.submissions if not s.is_text}
    rows = [s for s in tournament.submissions if not s.is_text or s.stem not in photographed]
    data = roster.write(sorted(rows, key=lambda s: (s.round is None, natural(s.round or ""))))
    names = itertools.chain(
        [ROSTER, NEW_ROSTER], (f"roster-new-{n}.csv" for n in itertools.count(2))
    )
    target = next(p for name in names if not (p := out / name).exists() or _is_untouched_draft(p))
    store = Store(out)
    drafts = (store.load(*_DRAFTS) or {}).get("drafts", [])
    store.save(*_DRAFTS, {"drafts": sorted({*drafts, _sha256(data)})})
    files.write(target, data)
    return target
