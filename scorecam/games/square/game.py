"""The base class of square-grid games: their text form, cells and corrections."""

from collections.abc import Sequence

from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.core.reading import P, Reading, parse_reading
from scorecam.core.results import Form, Piece, Problem
from scorecam.core.round_kinds import TURNS
from scorecam.core.squaregrid import Place, names
from scorecam.core.textform import Line, plain
from scorecam.core.words import listed, say
from scorecam.games.square.notation import GridNotation, tokens, write
from scorecam.games.square.table import SquareTable, unseen_problems

_OUTWARDS = {"<": Place(-1, 0), "^": Place(0, -1)}
"""Before a cell's name: the place to its left or above it, which has no name of its own."""


class SquareGame(Game[SquareTable[P]]):
    """A subclass gives its `notation` and `faces`, and scores its tables with a `History`."""

    notation: GridNotation[P]
    form: Form = "card"
    blank = "?\n"
    has_top = False
    round_kind = TURNS

    def familiarity(self, lines: Sequence[Line]) -> float:
        return self.notation.familiarity(lines)

    def parse(self, lines: Sequence[Line]) -> SquareTable[P]:
        return self.notation.parse(lines)

    def write(self, state: SquareTable[P]) -> str:
        return write(state)

    def unwritten(self, state: SquareTable[P]) -> list[Problem]:
        return list(unseen_problems(state))

    def pieces(self, state: SquareTable[P]) -> list[Piece]:
        by_row = sorted(state.readings, key=lambda place: (place.y, place.x))
        return [
            state.readings[at].shown(at.name, (at.x, at.y), self.form, str, self.faces)
            for at in by_row
        ]

    def vacancies(self, state: SquareTable[P], options: Options) -> list[Piece]:
        beside = {at for place in state.readings for at in place.neighbours()} - set(state.readings)
        empty = Reading[P]()
        return [
            empty.shown(_name(at), (at.x, at.y), self.form, str, self.faces)
            for at in sorted(beside)
        ]

    def cell(self, state: SquareTable[P], typed: str) -> str:
        return _name(self.place(state, typed))

    def holds(self, state: SquareTable[P], typed: str) -> bool:
        return self.notation.piece_named(typed) in state.pieces.values()

    def corrected(self, state: SquareTable[P], cell: str, piece: str) -> SquareTable[P]:
        reading = parse_reading("".join(tokens(plain(piece))), self.notation.parse_piece)
        if not (table := state.but(self.place(state, cell), reading)).readings:
            raise ValueError(say("that would leave no card on the table"))
        return table

    def place(self, table: SquareTable[P], typed: str) -> Place:
        """The cell that a person means, by its name or by its piece. Raises `ValueError`."""
        if card := self.notation.piece_named(typed):
            holders = sorted(place for place in table.pieces if table.pieces[place] == card)
            if len(holders) == 1:
                return holders[0]
            if holders:
                raise ValueError(
                    say(
                        "{card} lies in {holders}; name the cell",
                        card=card,
                        holders=listed(names(holders)),
                    )
                )
            raise ValueError(say("{card} is not there", card=card))
        place = Place.named(typed.lstrip("".join(_OUTWARDS)))
        place = place and place.plus(_OUTWARDS.get(typed[0], Place(0, 0)))
        if place is None or not {place, *place.neighbours()} & set(table.readings):
            raise ValueError(
                say("there is no cell {typed} in or beside the grid", typed=typed.upper())
            )
        return place


def _name(place: Place) -> str:
    for mark, step in _OUTWARDS.items():
        if min(place) < 0 <= min(place.minus(step)):
            return mark + place.minus(step).name
    return place.name
