"""`scorecam batch`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorecam.cli import flags, output, targets
from scorecam.core.formats import PHOTO_SUFFIXES
from scorecam.core.language import spoken
from scorecam.core.results import Status, UsageError
from scorecam.core.words import counted, joined, listed, reason, say
from scorecam.report.breakdown import printable, share

if TYPE_CHECKING:
    from scorecam.events.standings.leaderboards import Standings
    from scorecam.events.standings.outcome import EventOutcome

_LONGEST_QUEUE = 12

_Folder = Annotated[
    Path, flags.argument("FOLDER", say("ROUND/PLAYER.jpg or ROUND/TABLE/PLAYER.jpg."))
]
_Roster = Annotated[
    Path | None, flags.option("--roster", "FILE", "file,round,table,player,claimed")
]
_Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        min=1,
        help=spoken(say("Cores to use. Default: all.")),
        show_default=False,
    ),
]


def batch(
    folder: _Folder,
    out: flags.Out,
    game: flags.Game = None,
    rules: flags.Rules = None,
    roster: _Roster = None,
    jobs: _Jobs = None,
    edition: flags.Edition = None,
    best: flags.Best = False,
) -> None:
    from scorecam.events import reopening, workers
    from scorecam.events.batch import run
    from scorecam.events.folder import drafts
    from scorecam.events.folder.listing import REPORT
    from scorecam.events.handouts import outputs

    _check_out(out, folder, roster)
    given = {"game": game, "rules": tuple(rules or ()), "edition": edition, "best": best}
    overrides = {key: value for key, value in given.items() if value}
    roster = roster or _latest(drafts.rosters(folder, out))
    done = run(
        folder, out, roster, overrides, workers.Pool(jobs or workers.ALL_CORES, output.progress)
    )
    notices = outputs.write(done, out, _foreign(out, roster))
    reopening.save_location(reopening.EventLocation(folder, out, roster, overrides))
    outcome = done.outcome
    for table in outcome.standings:
        _print_standings(table)
    _print_queue(outcome)
    for notice in (*outcome.event.notices, *notices):
        output.complain(notice)
    files = counted("{count} file", "{count} files", done.files)
    read = counted("{count} photo read now", "{count} photos read now", done.newly_read)
    report = out / REPORT
    output.complain(
        say(
            "{files}, {read}, {ignored} passed over (videos, system files); see {report}",
            files=files,
            read=read,
            ignored=done.ignored,
            report=report,
        )
    )
    if any(score.unnamed and score.status is not Status.OK for score in outcome.scores):
        draft = drafts.write(outcome.event, out)
        output.complain(
            say("fill in the players in {draft}, and run again with --roster {draft}", draft=draft)
        )
    raise typer.Exit(_status(outcome).exit_status)


def _check_out(out: Path, folder: Path, roster: Path | None) -> None:
    from scorecam.events.cache import STORE

    if folder.resolve() == out.resolve():
        raise UsageError(
            say("--out must be another folder than the photos', which is never changed")
        )
    if out.exists() and not out.is_dir():
        raise UsageError(say("--out {out} is a file; name a folder", out=out))
    if out.resolve().is_relative_to(folder.resolve()) and not (out / STORE).is_dir():
        suffixes = {path.suffix.lower() for path in out.rglob("*")}
        if suffixes & {*PHOTO_SUFFIXES, ".txt"}:
            raise UsageError(
                say("--out {out} holds inputs, which would be left out; name a new folder", out=out)
            )
    if out.is_dir():
        _check_results(out, roster)


def _check_results(out: Path, roster: Path | None) -> None:
    from scorecam.events.folder import listing
    from scorecam.events.handouts import outputs, overwriting
    from scorecam.report import templates

    for name, is_ours in (
        (listing.RESULTS, partial(targets.has_columns, outputs.RESULT_COLUMNS)),
        (
            listing.STANDINGS,
            partial(targets.has_columns, outputs.STANDING_COLUMNS, more=outputs.BY_REGULATION),
        ),
        (listing.REPORT, templates.is_ours),
    ):
        targets.check(out / name, "--out", filter(None, [roster]))
        if name not in overwriting.written_before(out):
            targets.check_replaceable(out / name, "--out", is_ours)


def _foreign(out: Path, roster: Path | None) -> list[str]:
    """The names of handouts that other files already have. Those files are left alone."""
    from scorecam.events.folder import listing, seating_file
    from scorecam.events.handouts import overwriting
    from scorecam.report import templates, workbooks

    found = [listing.SLIPS] if (out / listing.SLIPS).is_file() else []
    for name, is_ours in (
        (listing.STANDINGS_PAGE, templates.is_ours),
        (listing.WORKBOOK, workbooks.is_ours),
        (listing.SEATING, partial(targets.has_columns, seating_file.COLUMNS)),
    ):
        try:
            targets.check(out / name, "--out", filter(None, [roster]))
            if name not in overwriting.written_before(out):
                targets.check_replaceable(out / name, "--out", is_ours)
        except UsageError as error:
            output.complain(reason(error))
            found.append(name)
    return found


def _latest(rosters: Sequence[Path]) -> Path | None:
    if not rosters:
        return None
    latest, *older = rosters
    message = say("using the roster {latest}", latest=latest)
    output.complain(
        say("{message}, and not the older {older}", message=message, older=listed(older, "or"))
        if older
        else message
    )
    return latest


def _status(outcome: "EventOutcome") -> Status:
    """The run's exit status. One refused file makes it `check`, and not `refused`."""
    if outcome.scores and all(score.status is Status.REFUSED for score in outcome.scores):
        return Status.REFUSED
    return Status.CHECK if outcome.queue else Status.OK


def _print_standings(table: "Standings") -> None:
    rows = []
    for place in table.places:
        is_a_best = place.rounds > 1 and place.best_round is not None
        best = say("best round {total}", total=place.best_total) if is_a_best else ""
        pending = say("{count} open", count=len(place.open_scores)) if place.open_scores else ""
        part = "" if place.share is None else share(place.share)
        remarks = joined(", ", filter(None, [best, part, place.remarks, pending]))
        rows.append((place.rank, place.player, place.total, remarks))
    output.print_standings(table.title, table.final, rows)


def _print_queue(outcome: "EventOutcome") -> None:
    queue = outcome.queue
    print(
        spoken(
            say("Needs a person ({count})", count=len(queue))
            if queue
            else say("Nothing needs a person.")
        )
    )
    for score, decisive in queue[:_LONGEST_QUEUE]:
        title = say("{title} (could change a rank)", title=score.title) if decisive else score.title
        advice = [say("settle it in {file}", file=score.correction)] if score.correction else []
        print(
            "  "
            + printable(spoken(joined(": ", [title, joined("; ", [*score.reasons[:2], *advice])])))
        )
    if (count := len(queue) - _LONGEST_QUEUE) > 0:
        print("  " + spoken(say("and {count} more, in the report", count=count)))
