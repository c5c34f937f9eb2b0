"""The flags that several commands share."""

from typing import Annotated, Any

import typer

from scorecam.games import GAMES

_GAME_HELP = f"{', '.join(game.name for game in GAMES)}. Recognised if not given."
_RULE_HELP = " ".join(f"{game.title} has {', '.join(map(str, game.rules))}." for game in GAMES)


def option(name: str, metavar: str, purpose: str) -> Any:
    return typer.Option(name, metavar=metavar, help=purpose, show_default=False)


def argument(metavar: str, purpose: str) -> Any:
    # An input that cannot be read is refused like any other bad file, not as a wrong call.
    return typer.Argument(metavar=metavar, help=purpose, show_default=False, readable=False)


Game = Annotated[str | None, option("--game", "G", _GAME_HELP)]
Rules = Annotated[list[str] | None, option("--rule", "NAME[=VALUE]", _RULE_HELP)]
Edition = Annotated[str | None, option("--edition", "NAME", "Read with what `teach` has learnt.")]
