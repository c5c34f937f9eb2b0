"""`scorecam pad`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scorecam import registry, text
from scorecam.cli import flags, output, targets
from scorecam.cli.flags import argument, option, switch
from scorecam.pads.results import Pad
from scorecam.pads.tally import Request
from scorecam.pipeline import pads
from scorecam.pipeline.inputs import as_input
from scorecam.report.pads import questions
from scorecam.results import Status, UsageError
from scorecam.words import joined, say

_Input = Annotated[Path, argument("INPUT", say("A photo of a score pad, or its numbers as CSV."))]
_Players = Annotated[str, option("--players", "A,B", say("The names, in the order on the pad."))]
_Game = Annotated[
    str | None, option("--game", "G", say("Adds who wins, and which scores are possible."))
]
_Fixes = Annotated[
    list[str] | None, option("--fix", "CELL=N", say("Correct a number, as in B2=17."))
]
_Sums = Annotated[
    str | None,
    option("--sums", "last|none|running", say("Say which rows are sums, where that is unclear.")),
]
_Csv = Annotated[bool, switch("--csv", say("Print the numbers as CSV, which `pad` reads back."))]


def pad(
    source: _Input,
    players: _Players = "",
    game: _Game = None,
    fixes: _Fixes = None,
    sums: _Sums = None,
    as_csv: _Csv = False,
    as_json: flags.Json = False,
    overlay: flags.Overlay = None,
    report: flags.Report = None,
) -> None:
    if as_csv and as_json:
        raise UsageError(say("choose one of --csv and --json"))
    if overlay:
        targets.check_picture(overlay, [source])
    if report:
        targets.check_page(report, [source, *filter(None, [overlay])])
    named = None if game is None else registry.named(game)
    request = Request(pads.names(players), named, pads.sums_named(sums))
    result = pads.read(as_input(source), request, fixes or ())
    if as_json:
        print(result.to_json())
    elif as_csv:
        sys.stdout.write(result.to_csv())
        text.warn_of_guess(source, result.notes)
    elif result.status is not Status.REFUSED:
        _show(result)
    for question in questions(result) if as_csv or result.status is Status.REFUSED else ():
        output.complain(joined(": ", [source, question]))
    if overlay:
        output.write_pad_overlay(result, overlay)
    if report:
        output.write_pad_report(result, report)
    raise typer.Exit(result.status.exit_status)


def _show(result: Pad) -> None:
    from rich.console import Console

    from scorecam.report import pad_terminal

    pad_terminal.show(result, Console(highlight=False))
