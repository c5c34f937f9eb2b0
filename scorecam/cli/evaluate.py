"""`scorecam evaluate`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from scorecam import evaluation
from scorecam.cli import flags
from scorecam.evaluation import Evaluation, Outcome
from scorecam.language import spoken
from scorecam.report.breakdown import printable, status
from scorecam.results import Status
from scorecam.words import joined, say

_MOST_CELLS_LISTED = 8


def evaluate(
    folder: Annotated[
        Path, flags.argument("FOLDER", say("Photos beside their true states: x.jpg, x.txt."))
    ],
    as_json: Annotated[bool, flags.switch("--json", say("Print the figures as JSON."))] = False,
    edition: flags.Edition = None,
) -> None:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    cases = evaluation.cases(folder)
    progress = track(cases, console=console, transient=True, disable=not console.is_terminal)
    figures = evaluation.summarise(
        o for case in progress for o in evaluation.try_photo(*case, edition)
    )
    print(json.dumps(dataclasses.asdict(figures)) if as_json else _table(figures))
    raise typer.Exit((Status.CHECK if figures.wrong_but_ok else Status.OK).exit_status)


def _failure(outcome: Outcome) -> str:
    verdict = spoken(
        joined(", ", [say("right") if outcome.right else say("wrong"), status(outcome.status)])
    )
    cells = outcome.wrong_cells[:_MOST_CELLS_LISTED]
    return " ".join([f"{printable(outcome.photo)}: {verdict}", *cells])


def _table(figures: Evaluation) -> str:
    judged = [outcome for outcome in figures.outcomes if outcome.right is not None]
    lines = [_failure(o) for o in judged if not o.right or o.status is not Status.OK]
    shares = (
        (say("boards right"), figures.right, figures.boards),
        (say("right and ok"), figures.right_and_ok, figures.boards),
        (say("wrong but ok"), figures.wrong_but_ok, figures.boards),
        (say("check"), figures.check, figures.boards),
        (say("refused"), figures.refused, figures.boards),
        (say("pieces right"), figures.pieces_right, figures.pieces),
    )
    rows: dict[str, str] = {
        label: say(
            "{count:>6} of {total:<6}{share:>7.1%}", count=n, total=total, share=n / max(total, 1)
        )
        for label, n, total in shares
    }
    rows[say("median time")] = f"{figures.median_seconds * 1000:>6.0f} ms"
    width = max(len(spoken(label)) for label in rows)
    lines += [" ".join([spoken(label).ljust(width), spoken(row)]) for label, row in rows.items()]
    if unlabelled := figures.unlabelled:
        lines.append(
            spoken(
                say(
                    "without a true state: {count}, of which ok: {ok}",
                    count=unlabelled,
                    ok=figures.unlabelled_ok,
                )
            )
        )
    return "\n".join(lines)
