"""The command line. `main` is the one place that turns an error into a message."""

import atexit
import functools
import gc
import io
import os
import sys
import traceback
import warnings
from typing import Annotated, Any

import typer

from scorecam.cli import batch, editions, evaluate, scoring, serve
from scorecam.cli.output import complain
from scorecam.results import ScorecamError
from scorecam.text import EncodingGuessWarning

_OUR_FAULT = 70
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(scoring.score)
app.command()(scoring.read)
app.command()(batch.batch)
app.command()(serve.serve)
app.command()(editions.teach)
app.add_typer(editions.app, name="editions")
app.command()(evaluate.evaluate)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"scorecam {version('scorecam')}")
        raise typer.Exit


@app.callback()
def _scorecam(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Score a finished tabletop game from a photo, with every point explained.

    Exit status: 0 ok, 3 a person should check, 1 refused, 2 a wrong call, 70 a fault of ours.
    """


def _show_guesses_as_messages() -> None:
    """Each once, however often its file is read."""
    once, usual = functools.cache(complain), warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, EncodingGuessWarning):
            once(str(message))
        else:
            usual(message, category, *where, **more)

    warnings.simplefilter("always", EncodingGuessWarning)
    warnings.showwarning = show


def main() -> None:
    # Searching the imported modules for garbage, again and again and at exit, finds none.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    warnings.filterwarnings("ignore", module="PIL")  # a damaged file gets one line, ours
    _show_guesses_as_messages()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="scorecam")
    except ScorecamError as error:
        complain(str(error))
        sys.exit(error.exit_status)
    except Exception as error:
        if os.environ.get("SCORECAM_TRACEBACK"):
            traceback.print_exc()
        complain(f"a fault of ours: {error!r}; SCORECAM_TRACEBACK=1 shows where, for a bug report")
        sys.exit(_OUR_FAULT)
