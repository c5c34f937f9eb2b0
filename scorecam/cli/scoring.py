"""`scorecam score` and `scorecam read`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from scorecam import api, games, text
from scorecam.cli import flags, output, targets
from scorecam.cli.flags import argument, option
from scorecam.cli.symbols import SymbolFile
from scorecam.games.iota.notation import PASS
from scorecam.games.words import split_at_commas
from scorecam.pipeline.corrections import parse_claims
from scorecam.pipeline.inputs import text_file
from scorecam.results import Result, Status

_Input = Annotated[Path, argument("INPUT", "A photo or a typed state.")]
_Inputs = Annotated[list[str], argument("[NAME=]INPUT", "Photos or typed states.")]
_Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
_Fixes = Annotated[
    list[str] | None, option("--fix", "[NAME:]CELL=PIECE", "Correct a cell, as in B2=568.")
]
_Overlay = Annotated[Path | None, option("--overlay", "PATH", "Draw the result into this file.")]
_Report = Annotated[Path | None, option("--report", "FILE.html", "Write a page to show the table.")]
_Players = Annotated[
    str, option("--players", "A,B", "Names for the boards in a photo, or IOTA's order of play.")
]
_Called = Annotated[str, option("--called", "TILES", "The tiles in the order called, or a file.")]
_Symbols = Annotated[
    Path | None, option("--symbols", "FILE", "Suns and moons: `sun: 928 164`, `moon: 123`.")
]
_SaveSymbols = Annotated[
    Path | None, option("--save-symbols", "FILE", "Add this round's suns and moons to this file.")
]
_Played = Annotated[str, option("--played", "CARDS", "Score one IOTA turn, as in Rc3,Yc1.")]
_Last = Annotated[bool, typer.Option("--last", help="IOTA's final turn ended the game.")]
_Claimed = Annotated[
    list[str] | None, option("--claimed", "[NAME=]POINTS", "Check a score, and explain any gap.")
]


def score(
    inputs: _Inputs,
    game: flags.Game = None,
    as_json: _Json = False,
    rules: flags.Rules = None,
    fixes: _Fixes = None,
    overlay: _Overlay = None,
    report: _Report = None,
    players: _Players = "",
    claimed: _Claimed = None,
    played: _Played = "",
    last: _Last = False,
    called: _Called = "",
    symbols: _Symbols = None,
    save_symbols: _SaveSymbols = None,
    edition: flags.Edition = None,
) -> None:
    """Score one round at one table, and explain every point."""
    sources = [_named(given) for given in inputs]
    paths = [*(Path(path) for _, path in sources), Path(called)]
    if overlay:
        targets.check_picture(overlay, [*paths, *filter(None, [symbols, save_symbols])])
    if report:
        targets.check_page(report, [*paths, *filter(None, [symbols, save_symbols, overlay])])
    if save_symbols:
        targets.check(save_symbols, "--save-symbols", paths)
    symbol_file = SymbolFile.open(save_symbols) if save_symbols else None
    result = api.score(
        [(name, path) if name else path for name, path in sources],
        game=game,
        rules=rules or (),
        fixes=fixes or (),
        players=split_at_commas(players),
        called=_calls(called),
        symbols=symbols,
        claimed=parse_claims(claimed or []),
        played=played,
        last=last,
        edition=edition,
    )
    _print(result, as_json)
    if overlay:
        output.write_overlay(result, overlay)
    if report:
        output.write_report(result, report)
    if symbol_file:
        symbol_file.add(result, symbols)
    raise typer.Exit(result.status.exit_status)


def _calls(given: str) -> str:
    return text_file(given, "--called").string if os.path.isfile(given) else given  # noqa: PTH113


def _print(result: Result, as_json: bool) -> None:
    if as_json:
        print(result.to_json())
    else:
        from rich.console import Console

        from scorecam.report import terminal

        in_turns = result.game is not None and games.named(result.game).in_turns
        terminal.show(result, Console(highlight=False), in_turns=in_turns)
    output.report_refusals(result)


def _named(given: str) -> tuple[str | None, Path | str]:
    """`anna=photo.jpg`, unless a file is really called so."""
    name, equals, path = given.partition("=")
    if not equals or not path or os.path.lexists(given):
        name, path = "", given
    return name or None, PASS if path.lower() == PASS else Path(os.path.expanduser(path))  # noqa: PTH111


def read(
    source: _Input,
    game: flags.Game = None,
    rules: flags.Rules = None,
    edition: flags.Edition = None,
) -> None:
    """Print what a photo shows, in the text form that `score` takes."""
    result = api.read(source, game=game, rules=rules or (), edition=edition)
    sys.stdout.buffer.write(result.state.encode(errors="replace"))
    sys.stdout.flush()
    output.report_refusals(result)
    for entry in result.entries:
        text.warn_of_guess(source, entry.notes)
        if entry.status is Status.CHECK:
            doubts = [f"{doubt.cell} is in doubt" for doubt in entry.doubts]
            reasons = [*(problem.message for problem in entry.problems), *doubts]
            output.complain(f"{entry.name}: please check: {'; '.join(reasons)}")
    raise typer.Exit(result.status.exit_status)
