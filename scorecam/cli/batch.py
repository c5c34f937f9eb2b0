"""`scorecam batch`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorecam.cli import flags, output, targets
from scorecam.formats import PHOTO_SUFFIXES
from scorecam.games.words import counted, listed
from scorecam.report.breakdown import printable
from scorecam.results import ScorecamError, Status, UsageError

if TYPE_CHECKING:
    from scorecam.tournament.run import Tournament
    from scorecam.tournament.standings import Standings

_LONGEST_QUEUE = 12

_Folder = Annotated[Path, flags.argument("FOLDER", "ROUND/PLAYER.jpg or ROUND/TABLE/PLAYER.jpg.")]
_Out = Annotated[Path, flags.option("--out", "DIR", "Where the results go.")]
_Roster = Annotated[Path | None, flags.option("--roster", "CSV", "file,round,table,player,claimed")]
_Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, help="Cores to use.", show_default="all")
]


def batch(
    folder: _Folder,
    out: _Out,
    game: flags.Game = None,
    rules: flags.Rules = None,
    roster: _Roster = None,
    jobs: _Jobs = None,
    edition: flags.Edition = None,
) -> None:
    """Score a tournament's folder: standings, spreadsheets and a report with the evidence."""
    from scorecam.tournament import drafts, outputs
    from scorecam.tournament.folder import REPORT
    from scorecam.tournament.run import ALL_CORES, Plan, run

    _check_out(out, folder, roster)
    given = {"game": game, "rules": tuple(rules or ()), "edition": edition}
    overrides = {key: value for key, value in given.items() if value}
    roster = roster or _latest(drafts.rosters(folder, out))
    plan = Plan(folder, out, roster, overrides, jobs or ALL_CORES, output.progress)
    tournament = run(plan)
    if not tournament.submissions:
        raise ScorecamError(f"{folder} holds no photos and no typed states")
    outputs.write(tournament, plan)
    draft = drafts.write(tournament, out)
    for table in tournament.standings:
        _print_standings(table)
    _print_queue(tournament)
    files, litter = counted(len(tournament.submissions), "file"), tournament.litter
    read = f"{counted(tournament.newly_read, 'photo')} read now"
    output.complain(f"{files}, {read}, {litter} passed over as litter; see {out / REPORT}")
    if draft:
        output.complain(f"fill in the players in {draft}, and run again with --roster {draft}")
    raise typer.Exit(_status(tournament).exit_status)


def _check_out(out: Path, folder: Path, roster: Path | None) -> None:
    from scorecam.tournament.folder import STORE

    if folder.resolve() == out.resolve():
        raise UsageError("--out must be another folder than the photos', which is never changed")
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out {out} is a file; name a folder")
    if out.resolve().is_relative_to(folder.resolve()) and not (out / STORE).is_dir():
        suffixes = {path.suffix.lower() for path in out.rglob("*")}
        if suffixes & {*PHOTO_SUFFIXES, ".txt"}:
            raise UsageError(
                f"--out {out} holds inputs, which would be left out; name a new folder"
            )
    if out.is_dir():
        _check_results(out, roster)


def _check_results(out: Path, roster: Path | None) -> None:
    from scorecam.tournament import folder, outputs

    for name, is_ours in (
        (folder.RESULTS, partial(targets.has_columns, outputs.RESULT_COLUMNS)),
        (folder.STANDINGS, partial(targets.has_columns, outputs.STANDING_COLUMNS)),
        (folder.REPORT, targets.is_report),
    ):
        targets.check(out / name, "--out", filter(None, [roster]))
        targets.check_replaceable(out / name, "--out", is_ours)


def _latest(rosters: Sequence[Path]) -> Path | None:
    if not rosters:
        return None
    latest, *older = rosters
    unused = f", and not the older {listed(older, 'or')}" if older else ""
    output.complain(f"using the roster {latest}{unused}")
    return latest


def _status(tournament: "Tournament") -> Status:
    """One bad file is something for a person to look at, and no refusal of the whole run."""
    if all(score.status is Status.REFUSED for score in tournament.scores):
        return Status.REFUSED
    return Status.CHECK if tournament.queue else Status.OK


def _print_standings(table: "Standings") -> None:
    from rich.cells import cell_len, set_cell_size

    print(f"{table.title} standings ({'final' if table.final else 'provisional'})")
    width = max((cell_len(printable(place.player)) for place in table.places), default=0)
    for place in table.places:
        name = set_cell_size(printable(place.player), width)
        total = "-" if place.total is None else place.total
        best = f"best round {place.best_total}" if place.rounds > 1 else ""
        pending = f"{len(place.open_scores)} open" if place.open_scores else ""
        remarks = ", ".join(filter(None, [best, pending]))
        print(f"  {place.rank or '-':>3}  {name} {total:>5}  {remarks}".rstrip())
    print()


def _print_queue(tournament: "Tournament") -> None:
    queue = tournament.queue
    print(f"Needs a person ({len(queue)})" if queue else "Nothing needs a person.")
    for score, decisive in queue[:_LONGEST_QUEUE]:
        weight = " (could change a rank)" if decisive else ""
        print(printable(f"  {score.title}{weight}: {'; '.join(score.reasons[:2])}"))
    if len(queue) > _LONGEST_QUEUE:
        print(f"  and {len(queue) - _LONGEST_QUEUE} more, in the report")
