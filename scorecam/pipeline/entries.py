"""Puts a round's seats and score sheets together as results."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from scorecam.games import claims, textform
from scorecam.games.game import Game, Sheet
from scorecam.games.textform import Ruling
from scorecam.pipeline.parsing import ParsedInput
from scorecam.pipeline.players import Seat
from scorecam.results import Entry, Item, Mark, Piece, Problem, Status

_Origin: TypeAlias = tuple[str, int | None]

_NOTHING_TO_ACCEPT = Problem("bad-state", "`ruling: accept` needs a board or a photo to accept")


def entry(seat: Seat, sheet: Sheet, game: Game[Any] | None) -> Entry:
    origins = list(dict.fromkeys(map(_origin, seat.parsed_inputs)))
    remarks = tuple(dict.fromkeys(note for parsed in seat.parsed_inputs for note in parsed.notes))
    detections = [parsed.detection for parsed in seat.evidence if parsed.detection]
    seen = [problem for detection in detections for problem in detection.problems]
    seen += [problem for parsed in seat.parsed_inputs for problem in parsed.problems]
    problems = tuple(dict.fromkeys([*seat.refusals, *seen, *sheet.problems, *sheet.obstacles]))
    status = Status.CHECK if problems or sheet.doubts else Status.OK
    result = Entry(
        name=sheet.player or seat.name,
        sources=tuple(label for label, _ in origins),
        pages=tuple(page for _, page in origins),
        status=status if seat.state else Status.REFUSED,
        total=sheet.total,
        range=sheet.range,
        state=_text_form(seat, game),
        items=sheet.items,
        doubts=sheet.doubts,
        problems=problems,
        misses=sheet.misses,
        notes=(*sheet.notes, *(note for seen in detections for note in seen.notes)),
        pieces=_pieces(seat, game, origins) if game and seat.state else (),
        marks=_marks(seat, origins),
        played=sheet.played,
    )
    if seat.ruling:
        result = _ruled(result, seat.ruling, in_turns=bool(game and game.in_turns))
    result = replace(result, notes=(*result.notes, *remarks))
    return result if seat.claimed is None else _audited(result, seat.claimed, sheet)


def _origin(parsed: ParsedInput) -> _Origin:
    return parsed.input.label, parsed.page


def _text_form(seat: Seat, game: Game[Any] | None) -> str | None:
    body = game.write(seat.state) if game and seat.state else ""
    if not body and not seat.ruling:
        return None
    # A name that only came from the file's own would stick when the state is saved under another.
    numbered = any(e.number for e in seat.parsed_inputs) and not (game and game.in_turns)
    name = seat.name if numbered or any(e.name for e in seat.parsed_inputs) else None
    return textform.compose(game.name if game else None, name, body, seat.ruling)


def _pieces(seat: Seat, game: Game[Any], origins: Sequence[_Origin]) -> tuple[Piece, ...]:
    pieces = {piece.cell: piece for piece in game.pieces(seat.state)}
    for cell in seat.corrected & pieces.keys():
        pieces[cell] = replace(pieces[cell], corrected=True)
    for parsed in reversed(seat.parsed_inputs):
        for seen in parsed.detection.observations if parsed.detection else ():
            if seen.name in pieces and len(seen.outline):
                outline = tuple((x, y) for x, y in seen.outline.round(1).tolist())
                source = origins.index(_origin(parsed))
                pieces[seen.name] = replace(pieces[seen.name], source=source, outline=outline)
    return tuple(pieces.values())


def _marks(seat: Seat, origins: Sequence[_Origin]) -> tuple[Mark, ...]:
    return tuple(
        replace(mark, source=origins.index(_origin(parsed)))
        for parsed in seat.parsed_inputs
        if parsed.detection
        for mark in parsed.detection.marks
    )


def _audited(result: Entry, claimed: int, sheet: Sheet) -> Entry:
    """A claim that does not hold is for a person to settle, unless one has."""
    result = replace(result, claim=(claim := claims.audited(claimed, result.total, sheet.slips)))
    if claim.holds or result.ruling or result.status is Status.REFUSED:
        return result
    found = "there is no total" if result.total is None else f"the total is {result.total}"
    problem = Problem("wrong-claim", f"{claimed} is claimed, but {found}")
    return replace(result, status=Status.CHECK, problems=(*result.problems, problem))


def _ruled(result: Entry, ruling: Ruling, in_turns: bool) -> Entry:
    """A ruling closes the entry. What was in question stays listed, for the record."""
    closed = replace(result, status=Status.OK, ruling=str(ruling), notes=())
    if ruling.kind == "absent":
        return replace(closed, total=None, range=None, items=(), misses=())
    if ruling.kind == "total":
        instead = "" if result.total is None else f", in place of {result.total}"
        label = f"ruled to be {ruling.total}{instead}"
        change = Item("ruling", label, ruling.total - (result.total or 0))
        closed = replace(closed, total=ruling.total, range=(ruling.total, ruling.total))
        return replace(closed, items=(*result.items, change))
    if result.total is None and not (in_turns and result.pieces):
        return replace(result, problems=result.problems or (_NOTHING_TO_ACCEPT,))
    if result.total is None:
        return closed
    return replace(closed, range=(result.total, result.total))
