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


def entry(seat: Seat, sheet: Sheet, game: Game[Any] | None) -> Entry:
    sources = tuple(dict.fromkeys(exhibit.input.label for exhibit in seat.exhibits))
    seen = [p for e in seat.exhibits if e.sighting for p in e.sighting.problems]
    problems = tuple(dict.fromkeys([*seat.refusals, *seen, *sheet.problems, *sheet.obstacles]))
    status = Status.CHECK if problems or sheet.doubts else Status.OK
    result = Entry(
        name=seat.name,
        sources=sources,
        status=status if seat.state else Status.REFUSED,
        total=sheet.total,
        range=sheet.range,
        state=_text_form(seat, game),
        items=sheet.items,
        doubts=sheet.doubts,
        problems=problems,
        misses=sheet.misses,
        notes=sheet.notes,
        pieces=_pieces(seat, game, sources) if game and seat.state else (),
    )
    return _ruled(result, seat.ruling) if seat.ruling else result


def _text_form(seat: Seat, game: Game[Any] | None) -> str | None:
    body = game.write(seat.state) if game and seat.state else ""
    if not body and not seat.ruling:
        return None
    # A name that only came from the file's own would stick when the state is saved under another.
    name = seat.name if any(e.number or e.name for e in seat.exhibits) else None
    return textform.compose(game.name if game else None, name, body, seat.ruling)


def _pieces(seat: Seat, game: Game[Any], sources: Sequence[str]) -> tuple[Piece, ...]:
    pieces = {piece.cell: piece for piece in game.pieces(seat.state)}
    for cell in seat.corrected:
        pieces[cell] = replace(pieces[cell], corrected=True)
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
        closed = replace(closed, total=ruling.total, range=(ruling.total, ruling.total))
        return replace(closed, items=(*result.items, change))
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
