"""The square-grid family serves a game with other pieces, a larger hand and no wild."""

import re
from dataclasses import dataclass

from scorecam.core.game import Sheet
from scorecam.core.options import Options
from scorecam.core.squaregrid import names
from scorecam.core.textform import meaningful_lines
from scorecam.games.square.history import History
from scorecam.games.square.notation import GridNotation

LETTERS = GridNotation(
    lambda text: text if text.isalpha() else None, str, re.compile("$^"), "no rows"
)


@dataclass(frozen=True)
class PointAPiece:
    table: object
    options: object
    played: object
    swapped: object
    faults = ()

    @property
    def total(self):
        return None if self.played is None else len(self.played)

    def sheet(self):
        return Sheet(self.total, played=names(self.played or ()), state=self.table)


def sheets(*tables):
    history = History(PointAPiece, 6, None, Options())
    for table in tables:
        history.add(LETTERS.parse(list(meaningful_lines(table))))
    return history.sheets


def test_a_turn_is_found_on_a_table_that_is_seen_from_another_side():
    _, turn = sheets("a b c d", "d e f g h i\nc . . . . .\nb . . . . .\na . . . . .")
    assert (turn.played, turn.problems) == (("B1", "C1", "D1", "E1", "F1"), ())


def test_without_a_wild_no_piece_may_be_swapped():
    _, turn = sheets("a b ? d e", "a b c d f")
    assert [(p.code, p.cells) for p in turn.problems] == [("changed-piece", ("E1",))]
