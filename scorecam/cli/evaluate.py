"""`scorecam evaluate`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from scorecam import evaluation
from scorecam.cli import flags
from scorecam.evaluation import Evaluation, Outcome
from scorecam.report.breakdown import printable
from scorecam.results import Status

_MOST_CELLS_LISTED = 8


def evaluate(
    folder: Annotated[Path, typer.Argument(help="Photos beside their true states: x.jpg, x.txt.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    edition: flags.Edition = None,
) -> None:
    """Measure how well a folder of photos is read. Exits with 3 if a board is wrong but ok."""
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
    verdict = f"{'right' if outcome.right else 'wrong'}, {outcome.status}"
    cells = outcome.wrong_cells[:_MOST_CELLS_LISTED]
    return " ".join([f"{printable(outcome.photo)}: {verdict}", *cells])


def _table(figures: Evaluation) -> str:
    judged = [outcome for outcome in figures.outcomes if outcome.right is not None]
    lines = [_failure(o) for o in judged if not o.right or o.status is not Status.OK]
    shares = (
        ("boards right", figures.right, figures.boards),
        ("right and ok", figures.right_and_ok, figures.boards),
        ("wrong but ok", figures.wrong_but_ok, figures.boards),
        ("check", figures.check, figures.boards),
        ("refused", figures.refused, figures.boards),
        ("pieces right", figures.pieces_right, figures.pieces),
    )
    lines += [f"{label:<13}{n:>6} of {of:<6}{n / max(of, 1):>7.1%}" for label, n, of in shares]
    lines.append(f"{'median time':<13}{figures.median_seconds * 1000:>6.0f} ms")
    if unlabelled := figures.unlabelled:
        lines.append(f"without a true state: {unlabelled}, of which ok: {figures.unlabelled_ok}")
    return "\n".join(lines)
