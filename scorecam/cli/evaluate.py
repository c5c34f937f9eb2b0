"""`scorecam evaluate`."""

import dataclasses
import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from scorecam.cli import flags
from scorecam.core.language import spoken
from scorecam.core.results import Status
from scorecam.core.words import joined, say
from scorecam.evaluation import boards, cases, pads
from scorecam.evaluation.boards import Evaluation, Outcome
from scorecam.report.breakdown import printable, status

_MOST_CELLS_LISTED = 8


def evaluate(
    folder: Annotated[
        Path,
        flags.argument("FOLDER", say("Photos beside their truths: x.jpg, and x.txt or x.csv.")),
    ],
    as_json: Annotated[bool, flags.switch("--json", say("Print the figures as JSON."))] = False,
    edition: flags.Edition = None,
) -> None:
    from rich.console import Console
    from rich.progress import track

    console, found = Console(stderr=True), cases.in_folder(folder)
    tracked = partial(track, console=console, transient=True, disable=not console.is_terminal)
    figures = boards.summarise(
        outcome for case in tracked(found.boards) for outcome in boards.try_photo(*case, edition)
    )
    outcomes = [pads.try_photo(*case) for case in tracked(found.pads)]
    sheets = pads.summarise(outcomes) if outcomes else None
    if as_json:
        more = {"pads": dataclasses.asdict(sheets)} if sheets else {}
        print(json.dumps(dataclasses.asdict(figures) | more))
    else:
        tables = [found.boards and _table(figures), sheets and _pad_table(sheets)]
        print(*filter(None, tables), sep="\n\n")
    is_wrong = figures.wrong_but_ok or (sheets and sheets.wrong_but_ok)
    raise typer.Exit((Status.CHECK if is_wrong else Status.OK).exit_status)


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
    lines += _aligned(
        {label: _share(n, total) for label, n, total in shares}, figures.median_seconds
    )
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


def _pad_table(figures: pads.PadEvaluation) -> str:
    lines = [
        spoken(
            say(
                "{photo}: recall {recall:.0%}, precision {precision:.0%}, {status}",
                photo=printable(sheet.photo),
                recall=sheet.recall,
                precision=sheet.precision,
                status=joined(
                    " ", [status(sheet.status), *sheet.sure_but_wrong[:_MOST_CELLS_LISTED]]
                ),
            )
        )
        for sheet in figures.outcomes
        if min(sheet.recall, sheet.precision) < 1 or not sheet.right
    ]
    rows: dict[str, str] = {
        say("recall"): say("{share:>23.1%}", share=figures.recall),
        say("precision"): say("{share:>23.1%}", share=figures.precision),
        say("sure but wrong"): _share(figures.sure_but_wrong, figures.sure),
        say("pads right"): _share(figures.right, figures.sheets),
        say("right and ok"): _share(figures.right_and_ok, figures.sheets),
        say("wrong but ok"): _share(figures.wrong_but_ok, figures.sheets),
    }
    return "\n".join([*lines, *_aligned(rows, figures.median_seconds)])


def _share(count: int, total: int) -> str:
    share = count / max(total, 1)
    return say("{count:>6} of {total:<6}{share:>7.1%}", count=count, total=total, share=share)


def _aligned(figures: Mapping[str, str], seconds: float) -> list[str]:
    rows = {**figures, say("median time"): f"{seconds * 1000:>6.0f} ms"}
    width = max(len(spoken(label)) for label in rows)
    return [" ".join([spoken(label).ljust(width), spoken(row)]) for label, row in rows.items()]
