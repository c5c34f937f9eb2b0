"""Renders the standings page, the workbook, and each player's slip."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from scorecam.core import files
from scorecam.core.words import joined, say
from scorecam.events import names
from scorecam.events.batch import BatchRun
from scorecam.events.handouts.next_seating import SeatingHandout
from scorecam.events.model import Name
from scorecam.events.names import round_title
from scorecam.events.standings.leaderboards import Standings
from scorecam.events.standings.outcome import EventOutcome
from scorecam.events.standings.scoring import Score
from scorecam.report import breakdown, templates, workbooks
from scorecam.report.workbooks import Cell, Worksheet


def standings_page(
    outcome: EventOutcome, name: str, seated: SeatingHandout | None, **more: object
) -> bytes:
    """Given a `nonce` for its script, the page keeps itself up to date."""
    values = {"name": name, "seating": seated, "round_title": round_title, "nonce": None}
    rules = outcome.plan.regulations
    page = templates.render("standings.html", outcome=outcome, rules=rules, **values | more)
    return "".join(page).encode(errors="replace")


def workbook(outcome: EventOutcome) -> bytes:
    rounds = list(dict.fromkeys(name for table in outcome.standings for name in table.rounds))
    standings = Worksheet(
        say("Standings"),
        [
            say("Game"),
            say("Rank"),
            say("Player"),
            say("Total"),
            say("Status"),
            *map(round_title, rounds),
            say("Remarks"),
        ],
        (row for table in outcome.standings for row in _standings(table, rounds)),
    )
    where = [say("Round"), say("Table"), say("Player"), say("File")]
    scores = Worksheet(
        say("Rounds"),
        [*where, say("Game"), say("Total"), say("Status"), say("Ruling")],
        (
            [*_where(s), s.game, s.total, breakdown.status(s.status), s.ruling]
            for s in outcome.scores
        ),
    )
    open_items = Worksheet(
        say("Open items"),
        [*where, say("Remarks")],
        ([*_where(s), joined("; ", s.reasons)] for s, _ in outcome.queue),
    )
    return workbooks.write([standings, scores, open_items])


def _standings(table: Standings, rounds: Sequence[str]) -> Iterator[list[Cell]]:
    status = say("final") if table.final else say("provisional")
    for p in table.places:
        yield [table.title, p.rank, p.player, p.total, status, *map(p.worth.get, rounds), p.remarks]


def _where(score: Score) -> list[Cell]:
    places = (int(name) if name.isdecimal() else name for name in (score.round, score.table))
    return [*places, score.name, ", ".join(score.files)]


def write_slips(run: BatchRun, name: str, folder: Path) -> None:
    """Writes a page for each player, and removes the pages of players who have gone."""
    own, written = defaultdict(list), set()
    for table in run.outcome.standings:
        for place in table.places:
            own[Name(place.player)].append((table, place))
    scores = defaultdict(list)
    for score in (score for score in run.outcome.scores if score.player):
        scores[Name(score.name)].append(score)
    for player, places in own.items():
        target = folder / f"{names.stem(player.text)}.html"
        if not target.exists() or templates.is_ours(target):
            values = {"name": name, "player": player.text, "places": places}
            page = templates.render(
                "slip.html", boards=run.boards_of(scores[player]), round_title=round_title, **values
            )
            files.write(target, (part.encode(errors="replace") for part in page))
            written.add(Name(target.name))
    for stale in (path for path in folder.glob("*.html") if Name(path.name) not in written):
        with contextlib.suppress(OSError):
            if templates.is_ours(stale):
                stale.unlink()
