"""A result for the terminal: in colour, and as clear without."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scorecam.language import spoken
from scorecam.report import breakdown, diagrams
from scorecam.report.breakdown import printable
from scorecam.results import Entry, Result, Status
from scorecam.words import say

STYLES = {"heading": "bold", "miss": "dim", "warning": "yellow", "note": "italic", "item": ""}
STATUS_STYLES = {Status.OK: "bold green", Status.CHECK: "bold yellow", Status.REFUSED: "bold red"}
_POINTS_WIDTH = 5


def show(result: Result, console: Console, *, in_turns: bool = False) -> None:
    shown = [(n, e) for n, e in enumerate(result.entries) if e.status is not Status.REFUSED]
    pages = [_entry(n, result, console.width, in_turns) for n, _ in shown]
    if shown and len(result.entries) > 1:
        pages += [_score_sheet(result)] if in_turns else []
        pages += [_standings(result, in_turns)] if result.standings else []
    console.print(Text("\n").join(pages), soft_wrap=True, end="")


def _entry(number: int, result: Result, columns: int, in_turns: bool) -> Text:
    entry, several = result.entries[number], len(result.entries) > 1
    title = f"{number}: {entry.name}" if in_turns and several else entry.name
    setting = ", ".join(filter(None, [result.game, *result.rules]))
    text = Text.assemble((printable(title), "bold"), (f"  {setting}\n", "dim"))
    # A long game's tables would bury its turns, so only the last and the doubtful ones are drawn.
    routine = in_turns and entry.status is Status.OK and entry is not result.entries[-1]
    if entry.pieces and not routine:
        text.append(diagrams.as_text(entry)).append("\n")
    text.append(_breakdown(entry, columns))
    if entry.doubts and not entry.ruling:
        whose = f"{number if in_turns else printable(entry.name)}:" if several else ""
        fix = shlex.quote(f"{whose}{entry.doubts[0].cell}={entry.pieces[0].form.upper()}")
        advice = say("Settle a doubt with --fix {fix}", fix=fix)
        text.append(f"  {spoken(advice)}\n", "dim")
    return text


def _breakdown(entry: Entry, columns: int) -> Text:
    text = Text()
    rows = list(breakdown.rows(entry))
    width = max(len(row.text) for row in rows if row.points)
    for kind, words, points, _ in rows:
        if kind == "total" and entry.items:
            text.append(f"  {'-' * (width + 1 + _POINTS_WIDTH)}\n", "dim")
        if kind == "heading":
            line = f"\n{words}"
        elif points:
            line = f"  {words:<{width}} {points:>{_POINTS_WIDTH}}"
        else:
            line = wrapped(words, columns)
        style = STATUS_STYLES[entry.status] if kind == "total" else STYLES[kind]
        text.append(f"{line}\n", style)
    return text


def wrapped(words: str, columns: int) -> str:
    """Flags and tiles stay whole, so that they can be copied."""
    wrapper = textwrap.TextWrapper(columns, initial_indent="  ", subsequent_indent="    ")
    wrapper.break_on_hyphens = wrapper.break_long_words = False
    return wrapper.fill(words)


def _padded(names: Iterable[str]) -> list[str]:
    shown = list(map(printable, names))
    width = max(map(cell_len, shown))
    return [name + " " * (width - cell_len(name)) for name in shown]


def _score_sheet(result: Result) -> Text:
    """Who got each turn, and their total so far."""
    text, so_far = Text.assemble((spoken(say("Score sheet")) + "\n", "bold")), Counter[str]()
    players = {player.name.casefold() for player in result.standings}
    scored = any(entry.total is not None for entry in result.entries)
    starter = next((entry for entry in result.entries if entry.pieces or not entry.state), None)
    turns = [(n, e) for n, e in enumerate(result.entries) if e is not starter]
    for (number, entry), name in zip(turns, _padded(e.name for _, e in turns), strict=True):
        key = entry.name.casefold()
        so_far[key] += entry.total or 0
        points = "?" if entry.total is None else f"{entry.total:+}"
        figures = f" {points:>5} {so_far[key] if key in players else '':>5}" if scored else ""
        text.append(f"  {number:>2}  {name}{figures}  ")
        text.append(spoken(breakdown.verdict(entry)) + "\n", STATUS_STYLES[entry.status])
    return text


def _standings(result: Result, in_turns: bool) -> Text:
    heading = say("Standings") if result.status is Status.OK else say("Standings (provisional)")
    text = Text.assemble((f"{spoken(heading)}\n", "bold"))
    verdicts = {} if in_turns else {e.name: breakdown.verdict(e) for e in result.entries}
    names = _padded(player.name for player in result.standings)
    for player, name in zip(result.standings, names, strict=True):
        total = "-" if player.total is None else player.total
        text.append(f"  {player.rank or '-':>2}  {name} {total:>{_POINTS_WIDTH}}  ")
        verdict = verdicts.get(player.name, breakdown.status(player.status))
        text.append(spoken(verdict) + "\n", STATUS_STYLES[player.status])
    return text
