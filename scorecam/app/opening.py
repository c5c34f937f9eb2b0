"""The first table of a game of turns on the start page: whether it is a turn, and which."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorecam.core import textform
from scorecam.core.options import Options
from scorecam.core.results import Problem
from scorecam.events.edits import rulings
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.rounds import Request, score_entrants

_EMPTY = "."


class Opening(NamedTuple):
    """`number` is 0 for a table that is nobody's turn, and otherwise 1. It `is_whole` unless
    the game had turns before.

    If a person has marked the pieces of a turn, `marks` has them as the game's setting. `before` is
    then the table without them, if any piece is left, and `faults` say why they are no legal turn.
    """

    number: int = 1
    is_whole: bool = True
    marks: Mapping[str, str] = {}
    before: str | None = None
    faults: Sequence[Problem] = ()


def opening(request: Request, first: Entrant, marked: Sequence[tuple[float, float]]) -> Opening:
    """`marked` are positions. Those of emptied cells are ignored."""
    if not ((game := request.game) and game.round_kind.numbers_inputs):
        return Opening()
    alone = Request(game, request.rules)
    (entry,) = score_entrants([first], replace(alone, scoring=False)).entries
    cells = [piece.cell for piece in entry.pieces]
    played = [piece.cell for piece in entry.pieces if piece.position in marked]
    marks = {s.name: ",".join(played) for s in game.settings if s.of_cells and played}
    if played == cells or not marks:
        is_whole = not cells or game.can_begin_with(cells)
        return Opening(int(not game.has_starter and (is_whole or bool(marks))), is_whole, marks)
    table = rulings.checked(entry.state or "", game.name).state
    for cell in played:
        table = game.corrected(table, cell, _EMPTY)
    (turn,) = score_entrants([first], replace(alone, options=Options(given=marks))).entries
    faults = [problem for problem in turn.problems if problem.code == "illegal-move"]
    is_whole = game.has_starter and game.can_begin_with({*cells} - {*played})
    before = textform.compose(game.name, None, game.write(table), None)
    return Opening(1, is_whole, marks, before, faults)
