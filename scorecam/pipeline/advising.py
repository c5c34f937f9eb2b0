"""Adds to an entry the best board or turn that was possible with its pieces."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from scorecam.core.game import Game, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Entry
from scorecam.core.words import say

_UNFINISHED = say("there is no best board until every cell has its tile")


def with_best(
    seat: int, entry: Entry, sheets: Sequence[Sheet], game: Game[Any], options: Options
) -> Entry:
    """Call this before claims are checked, so that a wrong claim does not make it provisional."""
    adviser, sheet = game.adviser(), sheets[seat]
    if adviser is None or sheet.total is None or entry.total is None:
        return entry
    if (best := adviser.best(seat, sheets, options)) is None:
        unfinished = any(problem.code == "empty-cell" for problem in entry.problems)
        return replace(entry, notes=(*entry.notes, *[_UNFINISHED] * unfinished))
    is_accepted = entry.ruling is not None and entry.total == sheet.total
    provisional = bool(entry.doubts or entry.problems) and not is_accepted
    best = replace(best, provisional=provisional, share=share([(entry.total, best.total)]))
    return replace(entry, best=best)


def share(totals: Iterable[tuple[int, int]]) -> float | None:
    """The share of the possible points that was scored. Each pair is a total and its best."""
    pairs = list(totals)
    possible = sum(best for _, best in pairs)
    return round(max(sum(own for own, _ in pairs), 0) / possible, 3) if possible > 0 else None
