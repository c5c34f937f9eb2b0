"""A result for the terminal: in colour, and as clear without."""

from rich.console import Console
from rich.text import Text

from scorecam.report import breakdown
from scorecam.report.breakdown import printable
from scorecam.report.honeycomb import honeycomb
from scorecam.results import Entry, Result, Status

_STYLES = {"heading": "bold", "miss": "dim", "warning": "yellow", "note": "italic", "item": ""}
_STATUS_STYLES = {Status.OK: "bold green", Status.CHECK: "bold yellow", Status.REFUSED: "bold red"}
_WIDEST_LABEL = 64


def show(result: Result, console: Console) -> None:
    shown = [entry for entry in result.entries if entry.status is not Status.REFUSED]
    pages = [_entry(entry, result, several=len(result.entries) > 1) for entry in shown]
    if shown and len(result.entries) > 1:
        pages.append(_standings(result))
    console.print(Text("\n").join(pages), soft_wrap=True, end="")


def _entry(entry: Entry, result: Result, several: bool) -> Text:
    setting = ", ".join(filter(None, [result.game, *result.rules]))
    text = Text.assemble((printable(entry.name), "bold"), (f"  {setting}\n", "dim"))
    if entry.pieces:
        text.append(honeycomb(entry))
    text.append("\n")
    rows = list(breakdown.rows(entry))
    width = max(len(row.text) for row in rows if row.points and len(row.text) <= _WIDEST_LABEL)
    for kind, words, points in rows:
        line = f"  {words:<{width}} {points:>5}" if points else f"  {words}"
        style = _STATUS_STYLES[entry.status] if kind == "total" else _STYLES[kind]
        text.append(f"\n{words}\n" if kind == "heading" else f"{line}\n", style)
    if entry.doubts and not entry.ruling:
        whose = f"{printable(entry.name)}:" if several else ""
        text.append(f"  Settle a cell with --fix {whose}{entry.doubts[0].cell}=TILE\n", "dim")
    return text


def _standings(result: Result) -> Text:
    text = Text.assemble(
        ("Standings" + ("\n" if result.status is Status.OK else " (provisional)\n"), "bold")
    )
    width = max(len(entry.name) for entry in result.entries)
    for entry in sorted(result.entries, key=lambda entry: entry.rank or len(result.entries) + 1):
        total = "-" if entry.total is None else entry.total
        text.append(f"  {entry.rank or '-':>2}  {printable(entry.name):<{width}} {total:>5}  ")
        text.append(breakdown.verdict(entry) + "\n", _STATUS_STYLES[entry.status])
    return text
