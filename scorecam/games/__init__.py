"""The games' pieces, text forms and rules. A new game adds its files and one entry in `GAMES`."""

import re
from typing import Any, TypeAlias

from scorecam.games.game import Game
from scorecam.games.hex.board import Board
from scorecam.games.iota import Iota
from scorecam.games.iota.table import Table
from scorecam.games.take_it_easy import TakeItEasy
from scorecam.games.take_it_to_the_limit import TakeItToTheLimit
from scorecam.games.thirteen import Thirteen
from scorecam.games.thirteen.hands import Hand
from scorecam.results import UsageError

AnyState: TypeAlias = Board | Table | Hand

TAKE_IT_EASY = TakeItEasy()
TAKE_IT_TO_THE_LIMIT = TakeItToTheLimit()
IOTA = Iota()
THIRTEEN = Thirteen()
GAMES: tuple[Game[Any], ...] = (TAKE_IT_EASY, TAKE_IT_TO_THE_LIMIT, IOTA, THIRTEEN)


def named(name: str) -> Game[Any]:
    """The game called `name`, however it is spaced, punctuated or capitalised."""
    for game in GAMES:
        if _letters(name) in map(_letters, (game.name, *game.aliases)):
            return game
    raise UsageError(f"unknown game {name!r}; the games are {', '.join(g.name for g in GAMES)}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
