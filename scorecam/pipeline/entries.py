"""Turns an entrant and its score sheet into an entry of the result."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from scorecam.core import tags, textform
from scorecam.core.game import Game, Sheet, needs_a_total, round_kind_of
from scorecam.core.results import Entry, Item, Mark, Piece, Problem, Status
from scorecam.core.textform import Ruling
from scorecam.core.words import say
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.parsing import ParsedInput

_Origin: TypeAlias = tuple[str, int | None]

_NOTHING_TO_ACCEPT = Problem(
    "bad-state", say("`ruling: accept` needs a board or a photo to accept")
)


def entry(entrant: Entrant, sheet: Sheet, game: Game[Any] | None) -> Entry:
    origins = list(dict.fromkeys(map(_origin, entrant.parsed_inputs)))
    remarks = tuple(
        dict.fromkeys(note for parsed in entrant.parsed_inputs for note in parsed.notes)
    )
    detections = [parsed.detection for parsed in entrant.evidence if parsed.detection]
    seen = [*entrant.questions, *entrant.problems]
    problems = tuple(dict.fromkeys([*entrant.refusals, *seen, *sheet.problems, *sheet.obstacles]))
    status = Status.CHECK if problems or sheet.doubts else Status.OK
    result = Entry(
        name=sheet.player or entrant.name,
        sources=tuple(label for label, _ in origins),
        pages=tuple(page for _, page in origins),
        status=status if entrant.state else Status.REFUSED,
        total=sheet.total,
        range=sheet.range,
        state=None if entrant.rival else _text_form(entrant, sheet, game),
        items=sheet.items,
        doubts=sheet.doubts,
        problems=problems,
        misses=sheet.misses,
        notes=(*sheet.notes, *(note for seen in detections for note in seen.notes)),
        pieces=_pieces(entrant, game, origins)
        if game and entrant.state and not entrant.rival
        else (),
        marks=_marks(entrant, origins),
        played=sheet.played,
        ends_game=sheet.ends_game,
        game=game.name if game else None,
    )
    if entrant.ruling:
        result = _ruled(result, entrant.ruling, game)
    return replace(result, notes=(*result.notes, *remarks)) if remarks else result


def _origin(parsed: ParsedInput) -> _Origin:
    return parsed.input.label, parsed.page


def _text_form(entrant: Entrant, sheet: Sheet, game: Game[Any] | None) -> str | None:
    body = entrant.written(game, sheet) if game else ""
    if not body and not entrant.ruling:
        return None
    # A name that only came from the file's own would stick when the state is saved under another.
    is_one_of_several = any(e.number for e in entrant.parsed_inputs)
    numbered = is_one_of_several and not round_kind_of(game).numbers_inputs
    name = (
        entrant.name
        if numbered or any(e.name or tags.only(e.tags) for e in entrant.parsed_inputs)
        else None
    )
    return textform.compose(game.name if game else None, name, body, entrant.ruling)


def _pieces(entrant: Entrant, game: Game[Any], origins: Sequence[_Origin]) -> tuple[Piece, ...]:
    pieces = {piece.cell: piece for piece in game.pieces(entrant.state)}
    for cell in entrant.corrected & pieces.keys():
        pieces[cell] = replace(pieces[cell], corrected=True)
    for parsed in reversed(entrant.parsed_inputs):
        for seen in parsed.detection.observations if parsed.detection else ():
            if seen.name in pieces and len(seen.outline):
                outline = tuple((x, y) for x, y in seen.outline.round(1).tolist())
                source = origins.index(_origin(parsed))
                pieces[seen.name] = replace(pieces[seen.name], source=source, outline=outline)
    return tuple(pieces.values())


def _marks(entrant: Entrant, origins: Sequence[_Origin]) -> tuple[Mark, ...]:
    return tuple(
        replace(mark, source=origins.index(_origin(parsed)))
        for parsed in entrant.parsed_inputs
        if parsed.detection
        for mark in parsed.detection.marks
    )


def _ruled(result: Entry, ruling: Ruling, game: Game[Any] | None) -> Entry:
    """Applies a ruling, which makes the entry `ok`. Its questions stay listed for the record."""
    closed = replace(result, status=Status.OK, ruling=ruling.words, notes=())
    if ruling.kind == "absent":
        return replace(closed, total=None, range=None, items=(), misses=())
    if ruling.kind == "total":
        label = say("ruled to be {total}", total=ruling.total)
        if result.total is not None:
            label = say("{label}, in place of {total}", label=label, total=result.total)
        change = Item("ruling", label, ruling.total - (result.total or 0))
        closed = replace(closed, total=ruling.total, range=(ruling.total, ruling.total))
        return replace(closed, items=(*result.items, change))
    if result.total is None and (needs_a_total(game, result.name) or not result.pieces):
        return replace(result, problems=result.problems or (_NOTHING_TO_ACCEPT,))
    if result.total is None:
        return closed
    return replace(closed, range=(result.total, result.total))
