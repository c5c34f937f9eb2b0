"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from scorecam import registry
from scorecam.core.language import spoken
from scorecam.core.words import joined, say

_GAME_HELP = say(
    "{games}. Recognised if not given.",
    games=joined(", ", (game.name for game in registry.games())),
)
_RULE_HELP = joined(
    " ",
    (
        say("{game} has {rules}.", game=game.title, rules=joined(", ", game.rules))
        for game in registry.games()
    ),
)


def option(name: str, metavar: str, purpose: str) -> Any:
    return typer.Option(name, metavar=metavar, help=spoken(purpose), show_default=False)


def switch(name: str, purpose: str) -> Any:
    return typer.Option(name, help=spoken(purpose))


def argument(metavar: str, purpose: str) -> Any:
    # An input that cannot be read is refused like any other bad file, not as a wrong call.
    return typer.Argument(metavar=metavar, help=spoken(purpose), show_default=False, readable=False)


Game = Annotated[str | None, option("--game", "G", _GAME_HELP)]
Rules = Annotated[list[str] | None, option("--rule", "NAME[=VALUE]", _RULE_HELP)]
Edition = Annotated[
    str | None, option("--edition", "NAME", say("Read with what `teach` has learnt."))
]
Fixes = Annotated[
    list[str] | None, option("--fix", "[NAME:]CELL=PIECE", say("Correct a cell, as in B2=568."))
]
Best = Annotated[bool, switch("--best", say("Add the best that the same tiles or cards allowed."))]
Out = Annotated[Path, option("--out", "DIR", say("Where the results go."))]
Json = Annotated[bool, switch("--json", say("Print the result as JSON."))]
Overlay = Annotated[
    Path | None, option("--overlay", "PATH", say("Draw the result into this file."))
]
Report = Annotated[
    Path | None, option("--report", "FILE.html", say("Write a page to show the table."))
]
