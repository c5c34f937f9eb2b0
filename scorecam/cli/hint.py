"""`scorecam hint`."""

from pathlib import Path
from typing import Annotated

import typer

from scorecam import registry
from scorecam.cli import flags, output, targets
from scorecam.cli.flags import argument, option
from scorecam.core.options import Options
from scorecam.core.results import Status
from scorecam.core.words import joined, say
from scorecam.pipeline import hinting
from scorecam.pipeline.rounds import Request, parse_sources

_Input = Annotated[Path, argument("INPUT", say("A photo or a typed state."))]
_Hand = Annotated[
    str | None,
    option("--hand", "PIECES", say("A game of turns: your hand, as in Gt2,Ys3,W, or its photo.")),
]
_Tile = Annotated[str | None, option("--tile", "TILE", say("Take it Easy: the called tile."))]
_Last = Annotated[
    bool, flags.switch("--last", say("Nothing is left to draw, so the whole hand ends the game."))
]


def hint(
    source: _Input,
    hand: _Hand = None,
    tile: _Tile = None,
    game: flags.Game = None,
    as_json: flags.Json = False,
    rules: flags.Rules = None,
    fixes: flags.Fixes = None,
    overlay: flags.Overlay = None,
    last: _Last = False,
    edition: flags.Edition = None,
) -> None:
    held = hinting.holding(hand, tile)
    if overlay:
        targets.check_picture(overlay, [source, Path(hand or "")])
    named = None if game is None else registry.named(game)
    request = Request(named, rules or (), Options(given={"last": last}), fixes or ())
    found = hinting.hint(parse_sources([source], named, edition), held, request, edition)
    if as_json:
        print(found.to_json())
    if found.status is Status.REFUSED:
        for problem in found.entry.problems:
            output.complain(joined(": ", [source, problem.message]))
    elif not as_json:
        from rich.console import Console

        from scorecam.report import terminal

        terminal.show_hint(found, Console(highlight=False))
    if overlay and found.moves:
        output.write_hint_overlay(found, overlay)
    raise typer.Exit(found.status.exit_status)
