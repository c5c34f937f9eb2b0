"""`scorecam pad` and `scorecam forms`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scorecam.cli import flags, output, targets
from scorecam.cli.flags import argument, option, switch
from scorecam.core import text
from scorecam.core.language import spoken
from scorecam.core.results import Status, UsageError
from scorecam.core.words import joined, say
from scorecam.pads.results import Pad
from scorecam.pipeline.inputs import as_inputs

_Inputs = Annotated[
    list[Path],
    argument(
        "INPUT...", say("A photo of a score pad, or its numbers as CSV. Several make one play.")
    ),
]
_Players = Annotated[str, option("--players", "A,B", say("The names, in the order on the pad."))]
_Game = Annotated[
    str | None,
    option("--game", "G", say("A name that `scorecam forms` lists, a form's TOML file, or none.")),
]
_Wins = Annotated[str | None, option("--wins", "highest|lowest", say("Which total wins."))]
_Fixes = Annotated[
    list[str] | None, option("--fix", "CELL=N", say("Correct a number, as in B2=17."))
]
_Sums = Annotated[
    str | None,
    option("--sums", "last|none|running", say("Say which rows are sums, where that is unclear.")),
]
_Columns = Annotated[
    str | None, option("--columns", "players|rounds|games", say("Say what the columns are."))
]
_Csv = Annotated[bool, switch("--csv", say("Print the numbers as CSV, which `pad` reads back."))]
_Name = Annotated[
    str | None, argument("[NAME]", say("Print this form's file, to start your own from."))
]


def pad(
    sources: _Inputs,
    players: _Players = "",
    game: _Game = None,
    wins: _Wins = None,
    fixes: _Fixes = None,
    sums: _Sums = None,
    columns: _Columns = None,
    as_csv: _Csv = False,
    as_json: flags.Json = False,
    overlay: flags.Overlay = None,
    report: flags.Report = None,
) -> None:
    from scorecam.pipeline import pads
    from scorecam.report.pads import questions

    if as_csv and as_json:
        raise UsageError(say("choose one of --csv and --json"))
    if overlay:
        targets.check_picture(overlay, sources)
    if report:
        targets.check_page(report, [*sources, *filter(None, [overlay])])
    request = pads.request(pads.names(players), game, sums, wins, columns)
    result = pads.read(as_inputs(sources), request, fixes or ())
    is_refused = result.status is Status.REFUSED
    if as_json:
        print(result.to_json())
    elif as_csv:
        sys.stdout.write(result.to_csv())
        text.warn_of_guess(result.source, result.notes)
    elif not is_refused:
        _show(result)
    for question in questions(result) if as_csv or is_refused else ():
        output.complain(joined(": ", [result.source, question]))
    if overlay:
        output.write_pad_overlay(result, overlay)
    if report:
        output.write_pad_report(result, report)
    raise typer.Exit(result.status.exit_status)


def list_forms(name: _Name = None) -> None:
    from scorecam.forms import files
    from scorecam.pads.interpreting import RECOGNISED
    from scorecam.pipeline import forms
    from scorecam.report.pads import WHO_WINS

    if name is not None:
        if (key := forms.named(name).name) not in files.shipped():
            raise UsageError(
                say("{name} has no form file; its rules are part of scorecam", name=key)
            )
        sys.stdout.write(files.texts()[key])
        return
    known = forms.known().values()
    widths = [max(len(getattr(form, key)) for form in known) for key in ("name", "title")]
    for form in known:
        facts = [WHO_WINS[form.wins], *[say("recognised")] * (form.name in RECOGNISED)]
        print(f"{form.name:{widths[0]}}  {form.title:{widths[1]}}  {spoken(joined(', ', facts))}")


def _show(result: Pad) -> None:
    from rich.console import Console

    from scorecam.report import pad_terminal

    pad_terminal.show(result, Console(highlight=False))
