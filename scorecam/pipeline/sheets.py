"""Has a game score a round, and takes none of its sheets as `ok` that cannot be right."""

from collections.abc import Sequence
from typing import Any

from scorecam.core.game import Game, Player, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Problem, ScorecamError
from scorecam.core.words import say


def checked_sheets(
    game: Game[Any], players: Sequence[Player[Any]], options: Options
) -> list[Sheet]:
    """Anyone can write a game, so its sheets are checked like any other input."""
    sheets = game.score(players, options)
    if len(sheets) != len(players):
        raise ScorecamError(
            say("the game {game} did not return one sheet for each player", game=game.title)
        )
    return [
        sheet.also(Problem("faulty-game", fault))
        if (fault := _fault(game, player, sheet))
        else sheet
        for player, sheet in zip(players, sheets, strict=True)
    ]


def _fault(game: Game[Any], player: Player[Any], sheet: Sheet) -> str | None:
    if not player.state or player.rival:
        return None
    if sheet.total is not None:
        adds_up = not sheet.items or sum(item.points for item in sheet.items) == sheet.total
        message = say("the items that {game} gives do not add up to its total", game=game.title)
        return None if adds_up else message
    has_a_reason = sheet.problems or sheet.obstacles or sheet.doubts
    if has_a_reason or game.round_kind.can_accept_without_total(has_pieces=True):
        return None
    return say("{game} gives no total, and no reason why", game=game.title)
