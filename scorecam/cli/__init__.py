"""The command line. `main` is the one place that turns an error into a message.

Every run imports all the commands' modules, so each imports what is slow only when it is run.
"""

import atexit
import functools
import gc
import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Annotated, Any

import typer

from scorecam import registry
from scorecam.cli import batch, editions, evaluate, hint, pad, scoring, season, serve, tags
from scorecam.cli.output import complain
from scorecam.core.language import spoken
from scorecam.core.results import ScorecamError
from scorecam.core.text import EncodingGuessWarning, PassedOverWarning
from scorecam.core.words import joined, reason, say

_OUR_FAULT = 70
_OBJECTS_BETWEEN_COLLECTIONS = 200_000

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: dict[Callable[..., None], str] = {
    scoring.score: say("Score one round at one table, and explain every point."),
    scoring.read: say("Print what a photo shows, in the text form that `score` takes."),
    hint.hint: say(
        "List the best moves: the turns for a hand, or Take it Easy's cells for a tile."
    ),
    pad.pad: say("Read a handwritten score pad, add it up, and check its sums."),
    pad.list_forms: say("List the games whose score sheets `pad` knows."),
    batch.batch: say(
        "Score a tournament's folder: standings, spreadsheets and a report with the evidence."
    ),
    tags.tags: say("Make name tags to print, which give each photo its player."),
    season.season: say("Add up several events, with personal records and each player's form."),
    serve.serve: say("Score from a phone's browser, and keep a game night's score sheet."),
    editions.teach: say(
        "Learn your own edition from one to three photos, for use with --edition NAME."
    ),
    evaluate.evaluate: say(
        "Measure how well a folder of photos is read. Exits with 3 if a board is wrong but ok."
    ),
}
for _command, _summary in _COMMANDS.items():
    app.command(_command.__name__.removeprefix("list_"), help=spoken(_summary))(_command)
app.add_typer(editions.app, name="editions")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"scorecam {version('scorecam')}")
        raise typer.Exit


_ABOUT = say("Score a finished tabletop game from a photo, with every point explained.")
_STATUSES = say(
    "Exit status: 0 ok, 3 a person should check, 1 refused, 2 a wrong call, 70 a fault of ours."
)


@app.callback(help=spoken(joined("\n\n", [_ABOUT, _STATUSES])))
def _scorecam(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help=spoken(say("Print the version."))),
    ] = False,
) -> None:
    pass


def _show_warnings_as_messages() -> None:
    """Prints each of our warnings once, however often its file is read."""
    once, usual = functools.cache(complain), warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, EncodingGuessWarning | PassedOverWarning):
            once(reason(message) if isinstance(message, Warning) else message)
        else:
            usual(message, category, *where, **more)

    for category in (EncodingGuessWarning, PassedOverWarning):
        warnings.simplefilter("always", category)
    warnings.showwarning = show


def main() -> None:
    # Searching the imported modules for garbage, again and again and at exit, finds none.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    warnings.filterwarnings("ignore", module="PIL")  # a damaged file gets one line, ours
    _show_warnings_as_messages()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        registry.warn_of_failures()
        app(prog_name="scorecam")
    except ScorecamError as error:
        complain(reason(error))
        sys.exit(error.exit_status)
    except Exception as error:
        if os.environ.get("SCORECAM_TRACEBACK"):
            traceback.print_exc()
        complain(
            say(
                "a fault of ours: {cause}; SCORECAM_TRACEBACK=1 shows where, for a bug report",
                cause=repr(error),
            )
        )
        sys.exit(_OUR_FAULT)
