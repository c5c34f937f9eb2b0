"""Reads an evening from the spreadsheets of results that have no `evening.json`."""

from collections import defaultdict
from fractions import Fraction
from pathlib import Path

from scorecam import registry
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events.folder import roster
from scorecam.events.folder.listing import RESULTS, STANDINGS
from scorecam.events.model import Name
from scorecam.events.season.evening import Evening, GameResult, Played


def evening(out: Path, *, by_place: bool) -> Evening:
    """They do not say whether they were ranked `by_place`. Raises `UsageError`."""
    try:
        rounds: dict[tuple[str, Name], dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for row in (row for row in _rows(out / RESULTS) if row["counted"] == "yes"):
            rounds[row["game"], Name(row["player"])][row["round"]] += int(row["total"])
        players: dict[str, dict[str, Played]] = defaultdict(dict)
        places = _rows(out / STANDINGS)
        for row in (row for row in places if row["total"]):
            total, own = (
                Fraction(row["total"].replace(",", ".")),
                rounds[row["game"], Name(row["player"])],
            )
            players[row["game"]][row["player"]] = Played(str(total), list(own.values()))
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
