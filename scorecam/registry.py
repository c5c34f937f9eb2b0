"""One row a game. Nothing else that games share names any of them."""

import importlib
import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from scorecam.games.game import Game
from scorecam.games.iota import IOTA
from scorecam.games.take_it_easy import TAKE_IT_EASY
from scorecam.games.take_it_to_the_limit import TAKE_IT_TO_THE_LIMIT
from scorecam.games.thirteen import THIRTEEN
from scorecam.results import UsageError
from scorecam.words import joined, quoted, say

if TYPE_CHECKING:
    from scorecam.advice.adviser import Adviser
    from scorecam.vision.recogniser import Recogniser


class Registration(NamedTuple):
    """`vision` names the package whose `recogniser` reads its photos, unless it is only typed.

    That loads NumPy and OpenCV, which takes longer than scoring a typed state, so it is done late.
    So is loading `advice`, the package with its `ADVISER`.
    """

    game: Game[Any]
    vision: str | None = None
    advice: str | None = None


ROWS = [
    Registration(TAKE_IT_EASY, "scorecam.vision.hex", "scorecam.advice.take_it_easy"),
    Registration(
        TAKE_IT_TO_THE_LIMIT, "scorecam.vision.hex", "scorecam.advice.take_it_to_the_limit"
    ),
    Registration(IOTA, "scorecam.vision.grid", "scorecam.advice.iota"),
    Registration(THIRTEEN, "scorecam.vision.cards"),
]


def games() -> list[Game[Any]]:
    return [row.game for row in ROWS]


def find(name: str) -> Game[Any] | None:
    """The game called `name`, however it is spaced, punctuated or capitalised."""
    wanted = letters(name)
    return next((g for g in games() if wanted in map(letters, (g.name, *g.aliases))), None)


def named(name: str) -> Game[Any]:
    if game := find(name):
        return game
    known = joined(", ", (game.name for game in games()))
    raise UsageError(
        say("unknown game {name}; the games are {known}", name=quoted(name), known=known)
    )


@lru_cache
def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def recognisers() -> "dict[Game[Any], Recogniser]":
    """Of the games that are read from photos."""
    return {
        game: importlib.import_module(f"{vision}.recogniser").RECOGNISER
        for game, vision, _ in ROWS
        if vision
    }


def adviser(game: Game[Any]) -> "Adviser | None":
    package = next(row.advice for row in ROWS if row.game is game)
    return importlib.import_module(package).ADVISER if package else None
