"""Measures scorecam on boards whose true states are known."""

import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from scorecam import api, registry
from scorecam.core import text
from scorecam.core.results import Entry, Result, ScorecamError, Status
from scorecam.core.squaregrid import Place, top_left
from scorecam.core.words import joined


@dataclass(frozen=True)
class Outcome:
    """One board. `pieces` is 0 where the photo has no true state, or the board is not in it."""

    photo: str
    status: Status
    right: bool | None
    pieces: int
    wrong_cells: tuple[str, ...]
    doubts: int
    seconds: float


@dataclass(frozen=True)
class Evaluation:
    """Counts of boards. `unlabelled` ones have no true state and are in no other count."""

    boards: int
    right: int
    right_and_ok: int
    wrong_but_ok: int
    check: int
    check_rate: float
    refused: int
    pieces: int
    pieces_right: int
    unlabelled: int
    unlabelled_ok: int
    median_seconds: float
    outcomes: tuple[Outcome, ...]


def try_photo(photo: Path, truth_file: Path | None, edition: str | None = None) -> list[Outcome]:
    truth = api.read(truth_file) if truth_file else None
    for entry in truth.entries if truth else ():
        if entry.status is Status.REFUSED:
            raise ScorecamError(joined(": ", [truth_file, entry.problems[0].message]))
        text.warn_of_guess(truth_file, entry.notes)
    start = time.perf_counter()
    result = api.read(photo, edition=edition)
    return list(compare(str(photo), result, truth, round(time.perf_counter() - start, 3)))


def compare(photo: str, result: Result, truth: Result | None, seconds: float) -> Iterator[Outcome]:
    if truth is None:
        yield from (Outcome(photo, e.status, None, 0, (), 0, seconds) for e in result.entries)
        return
    entries = result.entries
    blank = [entry for entry in entries if entry.status is Status.REFUSED and any(entry.pages)]
    if len(entries) - len(blank) == len(truth.entries):  # the true states leave those pages out
        yield from compare(photo, replace(result, entries=tuple(blank)), None, seconds)
        entries = tuple(entry for entry in entries if entry not in blank)
    for entry, true in zip_longest(entries, truth.entries):
        wanted = _cells(true)
        views = _views(entry, result.game) if result.game == truth.game else [{}]
        seen = min(views, key=lambda view: len(_wrong(view, wanted)))
        wrong = _wrong(seen, wanted)
        status = entry.status if entry else Status.REFUSED
        # A board that breaks a rule is not read rightly if that goes unnoticed.
        unnoticed = status is Status.OK and not (true and true.status is Status.OK)
        extra = [cell for cell in seen if cell not in wanted and not _same(seen[cell], "0")]
        right = bool(true) and not (wrong or extra or unnoticed)
        doubts = len(entry.doubts) if entry else 0
        yield Outcome(photo, status, right, len(wanted), tuple(wrong), doubts, seconds)


def _cells(entry: Entry | None) -> dict[str, str]:
    return {piece.cell: piece.read for piece in entry.pieces} if entry else {}


def _views(entry: Entry | None, game: str | None) -> list[dict[str, str]]:
    """A grid that has no top is the same grid from each of its four sides."""
    if not entry or not entry.pieces or not game or registry.named(game).has_top:
        return [_cells(entry)]
    views = []
    for quarters in range(4):
        places = [Place(*map(round, piece.position)).turned(quarters) for piece in entry.pieces]
        corner = top_left(places)
        views.append(
            {at.minus(corner).name: p.read for at, p in zip(places, entry.pieces, strict=True)}
        )
    return views


def _wrong(seen: dict[str, str], wanted: dict[str, str]) -> list[str]:
    return [cell for cell in wanted if not _same(seen.get(cell, ""), wanted[cell])]


def _same(seen: str, true: str) -> bool:
    """A symbol counts only where both give one."""
    return true in (seen, seen.rstrip("sm")) or seen == true.rstrip("sm")


def summarise(outcomes: Iterable[Outcome]) -> Evaluation:
    everything = tuple(outcomes)
    judged = [o for o in everything if o.right is not None]
    ok = [o for o in judged if o.status is Status.OK]
    check = sum(o.status is Status.CHECK for o in judged)
    return Evaluation(
        boards=len(judged),
        right=sum(bool(o.right) for o in judged),
        right_and_ok=sum(bool(o.right) for o in ok),
        wrong_but_ok=sum(not o.right for o in ok),
        check=check,
        check_rate=round(check / max(len(judged), 1), 4),
        refused=sum(o.status is Status.REFUSED for o in judged),
        pieces=sum(o.pieces for o in judged),
        pieces_right=sum(o.pieces - len(o.wrong_cells) for o in judged),
        unlabelled=len(everything) - len(judged),
        unlabelled_ok=sum(o.right is None and o.status is Status.OK for o in everything),
        median_seconds=statistics.median([o.seconds for o in everything] or [0]),
        outcomes=everything,
    )
