"""Finds the players of one round whose photos show one and the same board."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from scorecam.core.game import Game, Sheet
from scorecam.core.options import Options
from scorecam.core.results import Problem
from scorecam.core.words import say, some
from scorecam.pipeline.entrants import Entrant


def asked_about(game: Game[Any], table: Sequence[Entrant], sheets: Sequence[Sheet]) -> list[Sheet]:
    """Two players all but never lay every called tile alike, so a board was photographed twice."""
    seats: dict[Hashable, list[int]] = defaultdict(list)
    for seat, entrant in enumerate(table):
        player = entrant.player
        if player.state and player.has_a_photo and game.calls(player.state, Options()):
            seats[frozenset((p.cell, p.piece) for p in game.pieces(player.state))].append(seat)
    found = list(sheets)
    for alike in seats.values():
        for seat in alike:
            if others := [table[other].name for other in alike if other != seat]:
                message = say("this is the same board as {files}", files=some(others))
                found[seat] = found[seat].also(Problem("same-board", message))
    return found
