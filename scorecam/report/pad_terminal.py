"""A pad for the terminal: its numbers in their rows and columns, and what they add up to."""

import shlex
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scorecam.core.language import spoken
from scorecam.core.results import Answer
from scorecam.core.words import say
from scorecam.pads.cells import GridLine, column_name
from scorecam.pads.results import Pad, PadCell, as_rows, called, flagged
from scorecam.report import breakdown, pads
from scorecam.report.breakdown import printable
from scorecam.report.terminal import STATUS_STYLES, STYLES, wrapped

_LONGEST_NAME = 14


def show(pad: Pad, console: Console) -> None:
    text, game = Text(), printable(spoken(pads.game(pad) or ""))
    for sheet in pad.sheets or [pad]:
        text.append(pads.title(sheet), "bold").append(f"  {game}".rstrip() + "\n", "dim")
        text.append(_table(sheet)).append("\n")
    rows = list(pads.totals(pad))
    width = max(cell_len(row.text) for row in rows if row.points)
    for kind, words, points, _ in rows:
        line = f"  {words}{' ' * (width - cell_len(words))} {points:>6}"
        style = STATUS_STYLES[pad.status] if kind == "total" else STYLES[kind]
        text.append(f"{line if points else wrapped(words, console.width)}\n", style)
    for words, style in _remarks(pad):
        text.append(f"{wrapped(printable(spoken(words)), console.width)}\n", style)
    text.append(f"  {spoken(breakdown.status(pad.status))}\n", STATUS_STYLES[pad.status])
    console.print(text, soft_wrap=True, end="")


def _remarks(pad: Pad) -> Iterator[tuple[str, str]]:
    """Questions with the flags that answer them, and notes. Each has its style."""
    answers = {question.problem: question.answers for question in pad.questions}
    for problem in pad.problems:
        yield problem.message, STYLES["warning"]
        worded = (answer for answer in answers.get(problem, ()) if not answer.label.isdigit())
        yield from (
            (say("- {answer}: {flags}", answer=answer.label, flags=_flags(answer)), "dim")
            for answer in worded
        )
    yield from ((pads.question(doubt), STYLES["warning"]) for doubt in pad.doubts)
    if cells := [*(d.cell for d in pad.doubts), *filter(None, (q.typed for q in pad.questions))]:
        yield say("Correct a number with --fix {fix}", fix=shlex.quote(f"{cells[0]}=N")), "dim"
    yield from ((note, STYLES["note"]) for note in pads.notes(pad))
    if len(pad.columns) > 1 and not pad.wins and not pad.game:
        yield say("To name the winner, add --wins highest, --wins lowest or --game NAME"), "dim"


def _flags(answer: Answer) -> str:
    options = [*(("fix", fix) for fix in answer.fixes), *filter(None, [answer.option])]
    return " ".join(f"--{name} {shlex.quote(value)}" for name, value in options)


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

    # A heading such as "Hole 12" is cut to its number, so that many columns still fit.
    heads = [above(pad, column) for column in columns]
    heads = [
        head.split(" ")[-1] if pad.across and head.plain[-1:].isdigit() else head for head in heads
    ]
    lines = [
        [Text(), *(Text(column_name(n), "dim") for n in range(len(columns))), Text()],
        [Text(), *heads, Text()],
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
    if games := pad.columns[0].games:
        lines = {GridLine(1 - pad.across, cell.at[1 - pad.across]).name for cell in line if cell}
        name = next((spoken(game.name) for game in games if game.line in lines), "")
    text = Text(name, "bold")
    text.truncate(_LONGEST_NAME)
    return text


def _role(_: Pad, line: Sequence[PadCell | None]) -> Text:
    if label := next((cell.label for cell in line if cell and cell.label), None):
        return Text(printable(spoken(label)), "dim")
    roles = {cell.role for cell in line if cell and cell.column is not None}
    return Text(spoken(pads.ROLES.get(roles.pop(), "")) if len(roles) == 1 else "", "dim")
