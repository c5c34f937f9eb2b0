"""Prints a result in the terminal. It uses colour, but reads as well without."""

import shlex
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scorecam import registry
from scorecam.core.language import spoken
from scorecam.core.results import Claim, Entry, Hint, Move, Result, Status
from scorecam.core.round_kinds import TURNS, RoundKind
from scorecam.core.words import joined, say
from scorecam.report import advice, breakdown, diagrams
from scorecam.report.breakdown import Row, printable
from scorecam.report.style import Style

STYLES = {"heading": "bold", "miss": "dim", "warning": "yellow", "note": "italic", "item": ""}
STATUS_STYLES = {Status.OK: "bold green", Status.CHECK: "bold yellow", Status.REFUSED: "bold red"}
_POINTS_WIDTH = 5


def show(result: Result, console: Console, kind: RoundKind) -> None:
    pages = _PAGES.get(kind, _pages_of_players)(result, console.width)
    pages += [_claim(p.name, p.claim, console.width) for p in result.standings if p.claim]
    console.print(Text("\n").join(pages), soft_wrap=True, end="")


def _pages_of_players(result: Result, columns: int) -> list[Text]:
    style = Style.of(result.game)
    shown = [entry for entry in result.entries if entry.status is not Status.REFUSED]
    pages = [_entry(entry, result, columns, entry.name, entry.name) for entry in shown]
    pages += [_move(best, best.label, style, columns) for best in advice.best_ones(result.entries)]
    if _needs_a_summary(result) and result.standings:
        pages.append(_standings(result, {e.name: breakdown.verdict(e) for e in result.entries}))
    return pages


def _pages_of_turns(result: Result, columns: int) -> list[Text]:
    """A long game's tables would bury its turns, so only the last and doubtful ones are drawn."""
    style, pages = Style.of(result.game), []
    for number, entry in _numbered(result):
        if entry.status is not Status.REFUSED:
            title = f"{number}: {entry.name}" if len(result.entries) > 1 else entry.name
            is_drawn = entry.status is not Status.OK or entry is result.entries[-1]
            pages.append(_entry(entry, result, columns, title, str(number), is_drawn=is_drawn))
            pages += [_move(best, best.label, style, columns) for best in advice.best_ones([entry])]
    if _needs_a_summary(result):
        pages += [_score_sheet(result), *([_standings(result, {})] if result.standings else [])]
    return pages


def _numbered(result: Result) -> Iterable[tuple[int, Entry]]:
    return enumerate(result.entries, registry.named(result.game or "").first_turn)


_PAGES = {TURNS: _pages_of_turns}


def _needs_a_summary(result: Result) -> bool:
    has_scores = any(entry.status is not Status.REFUSED for entry in result.entries)
    return has_scores and (len(result.entries) > 1 or any(p.claim for p in result.standings))


def show_hint(hint: Hint, console: Console) -> None:
    """The best move is drawn. So is any other that has points to explain."""
    drawn = [move for n, move in enumerate(hint.moves) if move.items or not n]
    pages = [
        _move(move, joined(". ", [n, move.label]), Style.of(hint.game), console.width)
        for n, move in enumerate(drawn, 1)
    ]
    text = Text.assemble((f"{spoken(advice.title(hint))}\n", "bold"))
    pages.append(text.append(_rows(advice.ranking(hint), hint.status, console.width)))
    console.print(Text("\n").join(pages), soft_wrap=True, end="")


def _move(move: Move, title: str, style: Style, columns: int) -> Text:
    text = Text.assemble((f"{spoken(title)}\n", "bold"))
    text.append(diagrams.as_text(advice.as_entry(move), style.looks))
    if move.items:
        text.append("\n").append(_rows(advice.rows(move, style.wording), Status.OK, columns))
    return text


def _claim(name: str, claim: Claim, columns: int) -> Text:
    head, *slips = breakdown.claim_rows(claim)
    text = Text.assemble((f"{printable(name)}: {head.text}\n", "bold"))
    return text.append(_rows(slips, Status.CHECK, columns))


def _entry(
    entry: Entry, result: Result, columns: int, title: str, handle: str, *, is_drawn: bool = True
) -> Text:
    """`handle` is what `--fix` calls this entry."""
    style = Style.of(result.game)
    setting = ", ".join(filter(None, [result.game, *result.rules]))
    text = Text.assemble((printable(title), "bold"), (f"  {setting}\n", "dim"))
    if entry.pieces and is_drawn:
        text.append(diagrams.as_text(entry, style.looks)).append("\n")
    text.append(_rows(breakdown.rows(entry, style.wording), entry.status, columns))
    whose = f"{printable(handle)}:" if len(result.entries) > 1 else ""
    for answer in (a for problem in entry.problems for a in problem.answers if not entry.ruling):
        flags = " ".join(f"--fix {shlex.quote(whose + fix)}" for fix in answer.fixes)
        remedy = say("- {answer}: {flags}", answer=answer.label, flags=flags)
        text.append(f"  {spoken(remedy)}\n", "dim")
    if entry.doubts and not entry.ruling:
        fix = shlex.quote(f"{whose}{entry.doubts[0].cell}={entry.pieces[0].form.upper()}")
        remedy = say("Settle a doubt with --fix {fix}", fix=fix)
        text.append(f"  {spoken(remedy)}\n", "dim")
    return text


def _rows(given: Iterable[Row], status: Status, columns: int) -> Text:
    text, rows = Text(), list(given)
    width = max((len(row.text) for row in rows if row.points), default=0)
    for kind, words, points, _ in rows:
        if kind == "total" and rows[0].kind == "item":
            text.append(f"  {'-' * (width + 1 + _POINTS_WIDTH)}\n", "dim")
        if kind == "heading":
            line = f"\n{words}"
        elif points:
            line = f"  {words:<{width}} {points:>{_POINTS_WIDTH}}"
        else:
            line = wrapped(words, columns)
        style = STATUS_STYLES[status] if kind == "total" else STYLES[kind]
        text.append(f"{line}\n", style)
    return text


def wrapped(words: str, columns: int) -> str:
    """Never breaks within a word, so that flags and pieces can be copied."""
    wrapper = textwrap.TextWrapper(columns, initial_indent="  ", subsequent_indent="    ")
    wrapper.break_on_hyphens = wrapper.break_long_words = False
    return wrapper.fill(words)


def _padded(names: Iterable[str]) -> list[str]:
    shown = list(map(printable, names))
    width = max(map(cell_len, shown))
    return [name + " " * (width - cell_len(name)) for name in shown]


def _score_sheet(result: Result) -> Text:
    """Who got each turn, and their total so far. A starter is no turn."""
    text, so_far = Text.assemble((spoken(say("Score sheet")) + "\n", "bold")), Counter[str]()
    players = {player.name.casefold() for player in result.standings}
    scored = any(entry.total is not None for entry in result.entries)
    first = next((entry for entry in result.entries if entry.pieces or not entry.state), None)
    turns = [(n, e) for n, e in _numbered(result) if e is not first or e.played]
    for (number, entry), name in zip(turns, _padded(e.name for _, e in turns), strict=True):
        key = entry.name.casefold()
        so_far[key] += entry.total or 0
        points = "?" if entry.total is None else f"{entry.total:+}"
        figures = f" {points:>5} {so_far[key] if key in players else '':>5}" if scored else ""
        text.append(f"  {number:>2}  {name}{figures}  ")
        text.append(spoken(breakdown.verdict(entry)) + "\n", STATUS_STYLES[entry.status])
    return text


def _standings(result: Result, verdicts: Mapping[str, str]) -> Text:
    """A player without a verdict of their own gets that of their status."""
    heading = say("Standings") if result.status is Status.OK else say("Standings (provisional)")
    text = Text.assemble((f"{spoken(heading)}\n", "bold"))
    names = _padded(player.name for player in result.standings)
    for player, name in zip(result.standings, names, strict=True):
        total = "-" if player.total is None else player.total
        text.append(f"  {player.rank or '-':>2}  {name} {total:>{_POINTS_WIDTH}}  ")
        verdict = verdicts.get(player.name, breakdown.status(player.status))
        text.append(spoken(verdict), STATUS_STYLES[player.status])
        text.append(
            "\n" if player.share is None else f"  {spoken(breakdown.share(player.share))}\n"
        )
    return text
