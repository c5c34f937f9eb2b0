"""Puts a round's seats and score sheets together as results."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorecam.api.players import Seat
from scorecam.games import textform
from scorecam.games.game import Game, Sheet
from scorecam.games.textform import Ruling
from scorecam.results import Entry, Item, Piece, Problem, Status

_NOTHING_TO_ACCEPT = Problem("bad-state", "`ruling: accept` needs a board or a photo to accept")


def entry(seat: Seat, sheet: Sheet, game: Game[Any] | None, *, with_name: bool) -> Entry:
    sources = tuple(dict.fromkeys(exhibit.input.label for exhibit in seat.exhibits))
    seen = [p for e in seat.exhibits if e.sighting for p in e.sighting.problems]
    problems = tuple(dict.fromkeys([*seat.refusals, *seen, *sheet.problems, *sheet.obstacles]))
    body = game.write(seat.state) if game and seat.state else ""
    state = textform.compose(
        game and game.name, seat.name if with_name else None, body, seat.ruling
    )
    result = Entry(
        name=seat.name,
        sources=sources,
        status=Status.REFUSED
        if not body
        else Status.CHECK
        if problems or sheet.doubts
        else Status.OK,
        total=sheet.total,
        range=sheet.range,
        state=state if body or seat.ruling else None,
        items=sheet.items,
        doubts=sheet.doubts,
        problems=problems,
        misses=sheet.misses,
        notes=sheet.notes,
        pieces=_pieces(seat, game, sources) if game and seat.state else (),
    )
    return _ruled(result, seat.ruling) if seat.ruling else result


def _pieces(seat: Seat, game: Game[Any], sources: Sequence[str]) -> tuple[Piece, ...]:
    pieces = {
        p.cell: replace(p, corrected=p.cell in seat.corrected) for p in game.pieces(seat.state)
    }
    for exhibit in reversed(seat.exhibits):
        for seen in exhibit.sighting.observations if exhibit.sighting else ():
            outline = tuple((x, y) for x, y in seen.outline.round(1).tolist())
            source = sources.index(exhibit.input.label)
            pieces[seen.name] = replace(pieces[seen.name], source=source, outline=outline)
    return tuple(pieces.values())


def _ruled(result: Entry, ruling: Ruling) -> Entry:
    """A ruling closes the entry. What was in question stays listed, for the record."""
    closed = replace(result, status=Status.OK, ruling=str(ruling), notes=())
    if ruling.kind == "absent":
        return replace(closed, total=None, range=None, items=(), misses=())
    if ruling.kind == "total":
        change = Item("ruling", f"ruled to be {ruling.total}", ruling.total - (result.total or 0))
        return replace(
            closed, total=ruling.total, range=(ruling.total,) * 2, items=(*result.items, change)
        )
    if result.total is None:
        return replace(result, problems=result.problems or (_NOTHING_TO_ACCEPT,))
    return replace(closed, range=(result.total, result.total))


def ranked(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """Equal totals share a rank."""
    totals = [entry.total for entry in entries if entry.total is not None]
    return tuple(
        e if e.total is None else replace(e, rank=1 + sum(other > e.total for other in totals))
        for e in entries
    )
