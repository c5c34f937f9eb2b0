"""Has a game score a round, and takes none of its sheets as `ok` that cannot be right."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scorecam import registry
from scorecam.core.game import DEPENDS_ON_DOUBT, Game, Player, Sheet, needs_a_total
from scorecam.core.options import Options
from scorecam.core.results import Problem, ScorecamError
from scorecam.core.words import say
from scorecam.pipeline.entrants import Entrant


def checked_sheets(game: Game[Any], table: Sequence[Entrant], options: Options) -> list[Sheet]:
    """Anyone can write a game, so its sheets are checked like any other input."""
    players = [entrant.player for entrant in table]
    sheets = _scored(game, players, options)
    unsettled = {
        n
        for n, entrant in enumerate(table if game.contested(options) else ())
        if not entrant.ruling
        and game.unsettles_others(players[n], sheets[n], any(entrant.questions))
    }
    for n, player in enumerate(players):
        if fault := _fault(game, player, sheets[n]):
            sheets[n] = sheets[n].also(Problem("faulty-game", fault))
        if player.state and len(unsettled) > (n in unsettled):
            sheets[n] = sheets[n].also(DEPENDS_ON_DOUBT)
    return sheets


def _scored(game: Game[Any], players: Sequence[Player[Any]], options: Options) -> list[Sheet]:
    try:
        sheets = game.score(players, options)
    except Exception as error:
        if isinstance(error, ScorecamError) or registry.is_ours(type(game).__module__):
            raise
        where = traceback.extract_tb(error.__traceback__)[-1]
        message = say(
            "the game {game} failed in {file}, line {line}: {cause}",
            game=game.title,
            file=Path(where.filename).name,
            line=where.lineno,
            cause=repr(error),
        )
        raise ScorecamError(message) from error
    are_sheets = isinstance(sheets, list | tuple) and all(isinstance(s, Sheet) for s in sheets)
    if not are_sheets or len(sheets) != len(players):
        raise ScorecamError(
            say("the game {game} did not return one sheet for each player", game=game.title)
        )
    return list(sheets)


def _fault(game: Game[Any], player: Player[Any], sheet: Sheet) -> str | None:
    if not player.state or player.rival:
        return None
    if sheet.total is not None:
        if not all(isinstance(n, int) for n in (sheet.total, *(i.points for i in sheet.items))):
            return say("{game} gives points that are not whole numbers", game=game.title)
        if sheet.items and sum(item.points for item in sheet.items) != sheet.total:
            return say("the items that {game} gives do not add up to its total", game=game.title)
        return None
    has_a_reason = sheet.problems or sheet.obstacles or sheet.doubts
    if has_a_reason or not needs_a_total(game, player.name):
        return None
    return say("{game} gives no total, and no reason why", game=game.title)
