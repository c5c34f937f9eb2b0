"""Turns what earlier releases stored into today's formats, so that no other module knows them.

`tests/stored` holds folders that those releases wrote.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from scorecam import registry
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events.folder import roster
from scorecam.events.folder.listing import RESULTS, STANDINGS
from scorecam.events.folder.parts import EventFile
from scorecam.events.model import Name
from scorecam.events.season.evening import Evening, EveningResult, GameResult


def correction_note(
    note: Mapping[str, Any],
    typed: EventFile,
    photos: Sequence[EventFile],
    is_older: Callable[[EventFile], bool],
) -> Mapping[str, Any]:
    """A ledger's note about the correction `typed`, in today's format.

    The first release, whose notes have no `earlier`, did not connect `Anna.jpg` with `anna.txt`.
    The correction counts as made for each photo of another spelling that `is_older` than it.
    """
    if "earlier" in note:
        return note
    missed = (p.record.sha256 for p in photos if p.stem != typed.stem and is_older(p))
    return {**note, "photos": [*note.get("photos", ()), *missed], "earlier": {}}


def evening(out: Path, current: Evening | None) -> Evening:
    """The evening of results in `out` that have no `evening.json`. Raises `UsageError`.

    `current` is the event's folder as it stands, which is preferred if it gives the same totals.
    """
    by_place = current is not None and any(game.by_place for game in current.games.values())
    made = _from_spreadsheets(out, by_place=by_place)
    return current if current and current.totals == made.totals else made


def _from_spreadsheets(out: Path, *, by_place: bool) -> Evening:
    try:
        rounds: dict[tuple[str, Name], dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for row in (row for row in _rows(out / RESULTS) if row["counted"] == "yes"):
            rounds[row["game"], Name(row["player"])][row["round"]] += int(row["total"])
        players: dict[str, dict[str, EveningResult]] = defaultdict(dict)
        places = _rows(out / STANDINGS)
        for row in (row for row in places if row["total"]):
            total, own = (
                Fraction(row["total"].replace(",", ".")),
                rounds[row["game"], Name(row["player"])],
            )
            players[row["game"]][row["player"]] = EveningResult(str(total), list(own.values()))
        is_final = all(row["status"] == "final" for row in places)
    except (KeyError, ValueError):
        raise UsageError(say("the results in {folder} cannot be read", folder=out)) from None
    games = {
        game.name: GameResult(game.title, game.lowest_wins, by_place, players[game.name])
        for game in registry.games()
        if game.name in players
    }
    return Evening(games, is_final)


def _rows(path: Path) -> list[dict[str, str]]:
    if (rows := roster.headed(path, "total", say("the results"))) is None:
        raise KeyError(path)
    return [row for _, row in rows if any(row.values())]
