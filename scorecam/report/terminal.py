"""A result for the terminal: in colour, and as clear without."""

import shlex
import textwrap

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scorecam.report import breakdown
from scorecam.report.breakdown import printable
from scorecam.report.honeycomb import honeycomb
from scorecam.results import Entry, Result, Status

_STYLES = {"heading": "bold", "miss": "dim", "warning": "yellow", "note": "italic", "item": ""}
_STATUS_STYLES = {Status.OK: "bold green", Status.CHECK: "bold yellow", Status.REFUSED: "bold red"}
_POINTS_WIDTH = 5


def show(result: Result, console: Console) -> None:
    shown = [entry for entry in result.entries if entry.status is not Status.REFUSED]
    pages = [_entry(entry, result, console.width) for entry in shown]
    if shown and len(result.entries) > 1:
        pages.append(_standings(result))
    console.print(Text("\n").join(pages), soft_wrap=True, end="")


def _entry(entry: Entry, result: Result, columns: int) -> Text:
    setting = ", ".join(filter(None, [result.game, *result.rules]))
    text = Text.assemble((printable(entry.name), "bold"), (f"  {setting}\n", "dim"))
    if entry.pieces:
        text.append(honeycomb(entry))
    text.append("\n")
    text.append(_breakdown(entry, columns))
    if entry.doubts and not entry.ruling:
        whose = f"{printable(entry.name)}:" if len(result.entries) > 1 else ""
        fix = shlex.quote(f"{whose}{entry.doubts[0].cell}=TILE")
        text.append(f"  Settle a cell with --fix {fix}\n", "dim")
    return text


def _breakdown(entry: Entry, columns: int) -> Text:
    text = Text()
    rows = list(breakdown.rows(entry))
    width = max(len(row.text) for row in rows if row.points)
    for kind, words, points in rows:
        if kind == "total" and entry.items:
            text.append(f"  {'-' * (width + 1 + _POINTS_WIDTH)}\n", "dim")
        if kind == "heading":
            line = f"\n{words}"
        elif points:
            line = f"  {words:<{width}} {points:>{_POINTS_WIDTH}}"
        else:
            line = _wrapped(words, columns)
        style = _STATUS_STYLES[entry.status] if kind == "total" else _STYLES[kind]
        text.append(f"{line}\n", style)
    return text


def _wrapped(words: str, columns: int) -> str:
    """Flags and tiles stay whole, so that they can be copied."""
    wrapper = textwrap.TextWrapper(columns, initial_indent="  ", subsequent_indent="    ")
    wrapper.break_on_hyphens = wrapper.break_long_words = False
    return wrapper.fill(words)


def _standings(result: Result) -> Text:
    heading = "Standings" if result.status is Status.OK else "Standings (provisional)"
    text = Text.assemble((f"{heading}\n", "bold"))
    width = max(cell_len(printable(entry.name)) for entry in result.entries)
    for entry in sorted(result.entries, key=lambda entry: (entry.rank is None, entry.rank)):
        name = printable(entry.name)
        name += " " * (width - cell_len(name))
        total = "-" if entry.total is None else entry.total
        text.append(f"  {entry.rank or '-':>2}  {name} {total:>{_POINTS_WIDTH}}  ")
        text.append(breakdown.verdict(entry) + "\n", _STATUS_STYLES[entry.status])
    return text
