"""Finds the installed games. Our own are registered as anyone's are, by an entry point."""

import copyreg
import re
import warnings
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any, NamedTuple

from scorecam.core.game import Game
from scorecam.core.options import Setting
from scorecam.core.results import UsageError
from scorecam.core.text import PassedOverWarning
from scorecam.core.words import joined, listed, quoted, reason, say

if TYPE_CHECKING:
    from scorecam.vision.recogniser import Recogniser

GROUP = "scorecam.games"

_SETTING_NAME = re.compile("(?!save-)[a-z][a-z0-9-]*")
_COMMON_OPTIONS = frozenset(
    """adjustments best best-rounds byes claimed claimed-total combined edition fix game help hints
    input json late name overlay pad players points ranking renamed report round rounds rule rules
    seating table-size tiebreaks wins withdrawn""".split()  # noqa: SIM905
)
"""The flags, form fields and keys of `scorecam.toml` that all games share."""


class Installed(NamedTuple):
    """`failures` has a message for each entry point that gave no game."""

    games: Sequence[Game[Any]]
    failures: Sequence[str]


@cache
def installed() -> Installed:
    return load(entry_points(group=GROUP))


def load(points: Iterable[EntryPoint]) -> Installed:
    found: list[Game[Any]] = []
    failures = []
    # Ours come first, so that no plug-in can take one of their names.
    for point in sorted(points, key=lambda p: (not is_ours(p.module), p.name)):
        try:
            found.append(_loaded(point, found))
        except (Exception, SystemExit) as error:  # a plug-in can fail in any way
            message = say(
                "the game {name} cannot be loaded from {source}: {cause}",
                name=quoted(point.name),
                source=point.value,
                cause=reason(error) if isinstance(error, UsageError) else repr(error),
            )
            failures.append(message)
    if not found:
        raise UsageError(say("no game is installed; install scorecam with pip"))
    return Installed(sorted(found, key=lambda game: game.position), failures)


def warn_of_failures() -> None:
    for message in installed().failures:
        warnings.warn(message, PassedOverWarning, stacklevel=3)


def is_ours(module: str) -> bool:
    return module.partition(".")[0] == "scorecam"


def _loaded(point: EntryPoint, earlier: Sequence[Game[Any]]) -> Game[Any]:
    game = point.load()
    if not isinstance(game, Game):
        raise UsageError(say("it is not an instance of scorecam.Game"))
    if missing := list(game.lacks()):
        raise UsageError(say("it lacks {names}", names=listed(missing)))
    if any(_spellings(game) & _spellings(other) for other in earlier):
        raise UsageError(say("another game has its name"))
    taken = {setting.name: setting for other in earlier for setting in other.settings}
    for setting in game.settings:
        is_usable = _SETTING_NAME.fullmatch(setting.name) and setting.name not in _COMMON_OPTIONS
        other = taken.get(setting.name, setting)
        # Games can share a flag if it is the very same setting, or only a switch in both.
        if not is_usable or not (other == setting or other.default is setting.default is False):
            raise UsageError(
                say("its setting {name} needs another name", name=quoted(setting.name))
            )
    # Games are compared by identity, so another process must get its own instance, and no copy.
    copyreg.pickle(type(game), lambda own: (named, (own.name,)))
    return game


def games() -> Sequence[Game[Any]]:
    return installed().games


def settings() -> dict[str, Setting]:
    """Those of all games, by their names."""
    found: dict[str, Setting] = {}
    for setting in (setting for game in games() for setting in game.settings):
        found.setdefault(setting.name, setting)
    return found


def find(name: str) -> Game[Any] | None:
    """The game called `name`, however it is spaced, punctuated or capitalised."""
    wanted = letters(name)
    return next((game for game in games() if wanted in _spellings(game)), None)


def named(name: str) -> Game[Any]:
    if game := find(name):
        return game
    known = joined(", ", (game.name for game in games()))
    unknown = say("unknown game {name}; the games are {known}", name=quoted(name), known=known)
    raise UsageError(joined("; ", [unknown, *installed().failures]))


@cache
def _spellings(game: Game[Any]) -> set[str]:
    return {letters(name) for name in (game.name, *game.aliases)}


@lru_cache
def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def recognisers() -> "dict[Game[Any], Recogniser]":
    """Of the games that are read from photos."""
    return {game: recogniser for game in games() if (recogniser := game.recogniser())}
