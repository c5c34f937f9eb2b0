"""`scorecam season`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorecam.cli import flags, output, targets
from scorecam.core import files
from scorecam.core.language import spoken
from scorecam.core.results import Status, UsageError
from scorecam.core.words import counted, joined, say
from scorecam.report.breakdown import printable

if TYPE_CHECKING:
    from scorecam.events.reopening import EventLocation
    from scorecam.events.season.evening import Evening
    from scorecam.events.season.spellings import SpellingQuestion
    from scorecam.events.season.totals import Season

COLUMNS = (
    *("game", "rank", "player", "total", "status", "evenings"),
    *("best_evening", "best_total", "record", "record_evening"),
)

_Folders = Annotated[
    list[Path], flags.argument("FOLDER...", say("Each event's folder, or its results."))
]
_Best = Annotated[
    int | None,
    typer.Option("--best", metavar="N", min=1, help=spoken(say("Count the best N evenings."))),
]


def season(folders: _Folders, out: flags.Out, best: _Best = None) -> None:
    from scorecam.events import reopening
    from scorecam.events.folder.listing import PLAYS, STANDINGS, STANDINGS_PAGE
    from scorecam.events.handouts import bgstats, overwriting
    from scorecam.events.season import collecting, spellings, totals
    from scorecam.report import templates
    from scorecam.report.spreadsheets import as_csv

    if out.exists() and not out.is_dir():
        raise UsageError(say("--out {out} is a file; name a folder", out=out))
    results, events = collecting.origins([p for p in folders if p.resolve() != out.resolve()])
    in_use = {path.resolve() for origin in (*results, *events) for path in origin[:2]}
    if not in_use or out.resolve() in in_use or reopening.saved_location(out):
        raise UsageError(say("--out must be a folder of the season's own"))
    if STANDINGS not in overwriting.written_before(out):
        targets.check_replaceable(out / STANDINGS, "--out", partial(targets.has_columns, COLUMNS))
    targets.check_replaceable(out / STANDINGS_PAGE, "--out", templates.is_ours)
    answers = spellings.read(out / spellings.FILE)
    evenings = totals.in_order(collecting.collected(results, events, partial(_as_it_stands, out)))
    known = {frozenset(question[:2]) for question in answers}
    new = [
        q
        for q in spellings.near([e.evening.players for e in evenings])
        if frozenset(q[:2]) not in known
    ]
    questions = [
        _asked(q) if q.same is None and sys.stdin.isatty() else q for q in (*answers, *new)
    ]
    if questions != answers:
        files.write(out / spellings.FILE, spellings.as_file(questions))
    found = totals.season(evenings, questions, best or 0)
    page = "".join(templates.render("season.html", season=found)).encode(errors="replace")
    plays = bgstats.as_file(totals.plays(evenings, questions))
    notices = overwriting.write(
        out, {STANDINGS: as_csv(COLUMNS, _rows(found)), STANDINGS_PAGE: page, PLAYS: plays}
    )
    notices += [
        say("{file} lacks {event}; run `scorecam batch` for it again", file=PLAYS, event=one.name)
        for one in evenings
        if one.evening.plays is None
    ]
    _print(found)
    for notice in notices:
        output.complain(notice)
    if any(question.same is None for question in questions):
        output.complain(say("answer yes or no in {file}, and run again", file=out / spellings.FILE))
    raise typer.Exit((Status.CHECK if found.reasons else Status.OK).exit_status)


def _as_it_stands(out: Path, origin: "EventLocation") -> "Evening":
    from scorecam.events import reopening, workers
    from scorecam.events.cache import STORE, digest
    from scorecam.events.season import evening

    pool = workers.Pool(workers.ALL_CORES, output.progress)
    scratch = out / STORE / digest(str(origin.folder))
    run = reopening.run(origin, scratch, pool, out)
    read = counted("{count} photo read now", "{count} photos read now", run.newly_read)
    for notice in (read, *run.outcome.event.notices):
        output.complain(joined(": ", [origin.folder.name, notice]))
    found = evening.Evening.of(run, origin.out, scratch)
    files.write(scratch / evening.FILE, found.as_file())
    return found


def _asked(question: "SpellingQuestion") -> "SpellingQuestion":
    words = say(
        "are {player} and {other} one player?", player=question.player, other=question.other
    )
    return question._replace(same=typer.confirm(printable(spoken(words)), default=None, err=True))


def _rows(found: "Season") -> Iterator[tuple[str | float | None, ...]]:
    for table in found.games:
        status = "final" if table.final else "provisional"
        for name, (rank, total, worth, (best, *_), *_), record, _ in table.members:
            evenings = (len(worth), best, worth[best])
            yield table.game, rank, name, total, status, *evenings, *(record or (None, None))


def _print(found: "Season") -> None:
    for table in found.games:
        rows = [(m.ranked.rank, m.name, m.ranked.total, "") for m in table.members]
        output.print_standings(table.title, table.final, rows)
    for reason in found.reasons:
        print(printable(spoken(reason)))
