"""`scorecam score` and `scorecam read`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from scorecam import api
from scorecam.api.sources import text_file
from scorecam.cli import output
from scorecam.games import GAMES
from scorecam.results import Status

_Game = Annotated[
    str | None,
    typer.Option(
        metavar="G",
        help=f"{' or '.join(game.name for game in GAMES)}. Recognised if not given.",
        show_default=False,
    ),
]
_Rules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME[=VALUE]",
        help=" ".join(f"{g.title} has {', '.join(map(str, g.rules))}." for g in GAMES),
        show_default=False,
    ),
]


def score(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="[NAME=]INPUT...", help="Photos or typed states.", show_default=False
        ),
    ],
    game: _Game = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    rules: _Rules = None,
    fixes: Annotated[
        list[str] | None,
        typer.Option("--fix", metavar="[NAME:]CELL=PIECE", help="Correct a cell, as in B2=568."),
    ] = None,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Draw the result on the photo, into this file."),
    ] = None,
    players: Annotated[
        str, typer.Option(metavar="A,B", help="Names for the boards in one photo, in their order.")
    ] = "",
    called: Annotated[
        str, typer.Option(metavar="TILES", help="The tiles in the order called, or a file of them.")
    ] = "",
    symbols: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Which tiles are suns and moons: `sun: 928 164`, `moon: 123`."
        ),
    ] = None,
) -> None:
    """Score one round at one table, and explain every point."""
    sources = [_named(text) for text in inputs]
    if overlay:
        output.check_picture_target(
            overlay, [*(path for _, path in sources), called, symbols or ""]
        )
    result = api.score(
        [(name, path) if name else path for name, path in sources],
        game=game,
        rules=rules or (),
        fixes=fixes or (),
        players=[name.strip() for name in players.split(",") if name.strip()],
        called=text_file(called, "--called") if os.path.isfile(called) else called,  # noqa: PTH113
        symbols=symbols,
    )
    if as_json:
        print(result.to_json())
    else:
        from rich.console import Console

        from scorecam.report import terminal

        terminal.show(result, Console(highlight=False))
    output.report_refusals(result)
    if overlay:
        output.write_overlay(result, overlay)
    raise typer.Exit(result.status.exit_status)


def _named(text: str) -> tuple[str | None, Path]:
    """`anna=photo.jpg`, unless a file is really called so."""
    name, equals, path = text.partition("=")
    if not equals or not path or os.path.lexists(text):
        return None, Path(text)
    return name, Path(os.path.expanduser(path))  # noqa: PTH111


def read(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT", help="A photo or a typed state.", show_default=False, readable=False
        ),
    ],
    game: _Game = None,
    rules: _Rules = None,
) -> None:
    """Print what a photo shows, in the text form that `score` takes."""
    result = api.read(source, game=game, rules=rules or ())
    sys.stdout.buffer.write(result.state.encode(errors="replace"))
    sys.stdout.flush()
    output.report_refusals(result)
    for entry in result.entries:
        if entry.status is Status.CHECK:
            doubts = [f"{doubt.cell} is in doubt" for doubt in entry.doubts]
            reasons = [*(problem.message for problem in entry.problems), *doubts]
            output.complain(f"{entry.name}: please check: {'; '.join(reasons)}")
    raise typer.Exit(result.status.exit_status)
