"""A pad for the terminal: its numbers as they lie, and what they add up to."""

import shlex
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scorecam.language import spoken
from scorecam.pads.cells import column_name
from scorecam.pads.results import Pad, PadCell, as_rows, called, flagged
from scorecam.report import breakdown, pads
from scorecam.report.breakdown import printable
from scorecam.report.terminal import STATUS_STYLES, STYLES, wrapped
from scorecam.words import say

_LONGEST_NAME = 14


def show(pad: Pad, console: Console) -> None:
    text = Text.assemble((pads.title(pad), "bold"), (f"  {pad.game or ''}".rstrip() + "\n", "dim"))
    text.append(_table(pad)).append("\n")
    rows = list(pads.rows(pad))
    width = max(cell_len(row.text) for row in rows if row.points)
    for kind, words, points, _ in rows:
        line = f"  {words}{' ' * (width - cell_len(words))} {points:>6}"
        style = STATUS_STYLES[pad.status] if kind == "total" else STYLES[kind]
        text.append(f"{line if points else wrapped(words, console.width)}\n", style)
    if suspect := [cell.cell for cell in pad.cells if cell.cell in flagged(pad)]:
        advice = say("Correct a number with --fix {fix}", fix=shlex.quote(f"{suspect[0]}=N"))
        text.append(f"  {spoken(advice)}\n", "dim")
    text.append(f"  {spoken(breakdown.status(pad.status))}\n", STATUS_STYLES[pad.status])
    console.print(text, soft_wrap=True, end="")


def _table(pad: Pad) -> Text:
    """A wrong sum has a `!`, so that it shows without colour."""
    rows, suspect = as_rows(pad), flagged(pad)
    wrong = {cell for p in pad.problems if p.code == "wrong-sum" for cell in p.cells}
    columns = list(zip(*rows, strict=True))
    above, beside = (_name, _role)[:: -1 if pad.across else 1]

    def shown(cell: PadCell | None) -> Text:
        if cell is None:
            return Text()
        style = (
            "yellow"
            if cell.cell in suspect
            else {"score": "", "other": "dim"}.get(cell.role, "bold")
        )
        return Text(cell.text + "!" * (cell.cell in wrong), style)

    lines = [
        [Text(), *(Text(column_name(n), "dim") for n in range(len(columns))), Text()],
        [Text(), *(above(pad, column) for column in columns), Text()],
        *(
            [Text(str(n), "dim"), *map(shown, row), beside(pad, row)]
            for n, row in enumerate(rows, 1)
        ),
    ]
    widths = [max(cell.cell_len for cell in column) for column in zip(*lines, strict=True)]
    text = Text()
    for line in (line for line in lines if any(line)):
        for cell, width in zip(line[:-1], widths, strict=False):
            text.append(" " * (2 + width - cell.cell_len)).append(cell)
        text.append("  ").append(line[-1])
        text.rstrip()
        text.append("\n")
    return text


def _name(pad: Pad, line: Sequence[PadCell | None]) -> Text:
    players = [cell.column for cell in line if cell and cell.column is not None]
    name = printable(spoken(called(pad.columns[players[0]].name))) if players else ""
    text = Text(name, "bold")
    text.truncate(_LONGEST_NAME)
    return text


def _role(_: Pad, line: Sequence[PadCell | None]) -> Text:
    roles = {cell.role for cell in line if cell and cell.column is not None}
    return Text(spoken(pads.ROLES.get(roles.pop(), "")) if len(roles) == 1 else "", "dim")
