"""Finds the form that a person names: a shipped one, one of our games, or a file of their own."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from scorecam import registry
from scorecam.core.game import Game
from scorecam.core.results import UsageError
from scorecam.core.words import joined, name_key, quoted, say
from scorecam.forms import files
from scorecam.forms.form import Form, Rounds
from scorecam.pipeline.inputs import text_file

_OTHER_NAMES = {"minigolf": "golf", "sevenwonders": "7-wonders"}


@cache
def known() -> dict[str, Form]:
    """The shipped forms, and a form for each installed game."""
    own = {
        game.name: Form(
            name=game.name,
            title=game.title,
            wins="lowest" if game.lowest_wins else "highest",
            rounds=Rounds(partial(_can_score, game)),
            empty="ask" if game.lowest_wins else "zero",
        )
        for game in registry.games()
    }
    return files.shipped() | own


def _can_score(game: Game[Any], points: float) -> bool:
    return points == int(points) and game.can_score(int(points))


def find(name: str) -> Form | None:
    game, forms = registry.find(name), known()
    by_letters = {registry.letters(key): key for key in forms} | _OTHER_NAMES
    return forms.get(game.name if game else by_letters.get(registry.letters(name), ""))


def key(name: str) -> str:
    """A key that is equal for all spellings of a game's name, even if the game has no form."""
    return form.name if (form := find(name)) else name_key(name)


def named(name: str) -> Form:
    """The form with this name, or `UsageError`. It opens no file, so a phone may send the name."""
    if form := find(name):
        return form
    names = joined(", ", known())
    raise UsageError(
        say("unknown game {name}; the games are {known}", name=quoted(name), known=names)
    )


def chosen(given: str) -> Form:
    """The form with this name, or from this `.toml` file. Raises `UsageError`."""
    if not given.casefold().endswith(".toml"):
        return named(given)
    path = Path(given)
    return files.parse(text_file(path, say("the form")).string, path.stem, str(path))
