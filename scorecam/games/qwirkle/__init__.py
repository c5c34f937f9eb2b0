"""Qwirkle: a point for each tile in a turn's lines. It uses only scorecam's public names."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from scorecam import Item, Options, Problem, Run, Slip, SquareGame, SquareTable, Wording, say
from scorecam.games.qwirkle.tiles import COPIES, FACES, LOOKS, SHAPES, TILES, QwirkleTile

if TYPE_CHECKING:
    from scorecam.games.square.photos import Recogniser

FULL_LINE = len(SHAPES)
BONUS = 6
"""For a full line, and for ending the game."""


class Qwirkle(SquareGame[QwirkleTile]):
    name = "qwirkle"
    title = "Qwirkle"
    position = 5
    box = dict.fromkeys(TILES, COPIES)
    faces = FACES
    hand = 6
    longest_line = FULL_LINE
    example = "Rc,Ys,Bx"
    spelling = say("a tile is a colour (ROYGBPW) and a shape (csdpxe), as in Rc")
    looks = LOOKS
    wording = Wording(
        items={"line": say("a point for each tile"), "qwirkle": say("a line of six")},
    )

    def recogniser(self) -> "Recogniser":
        from scorecam.games.qwirkle.photos import PHOTOS

        return PHOTOS.recogniser

    def box_size(self, options: Options) -> int:
        """`box` has the tiles of both editions."""
        return COPIES * FULL_LINE**2

    def fits(self, pieces: Sequence[QwirkleTile]) -> bool:
        colours, shapes = {tile.colour for tile in pieces}, {tile.shape for tile in pieces}
        return len(set(pieces)) == len(pieces) and min(len(colours), len(shapes)) <= 1

    def clash(self, pieces: Sequence[QwirkleTile]) -> str:
        if twice := next((tile for tile in pieces if pieces.count(tile) > 1), None):
            return say("{tile} is in the line twice", tile=twice)
        return say("the tiles share neither one colour nor one shape")

    def table_faults(self, table: SquareTable[QwirkleTile], options: Options) -> Iterator[Problem]:
        sure = {at.name: r.sure.colour for at, r in sorted(table.readings.items()) if r.sure}
        if {"P", "W"} <= set(sure.values()):
            message = say("there are both purple and white tiles, but a box has only one of them")
            yield Problem("two-editions", message, tuple(c for c in sure if sure[c] in "PW"))

    def items(self, lines: Sequence[Run[QwirkleTile]], played: Run[QwirkleTile]) -> list[Item]:
        if not lines:
            return [Item("single", say("a first turn of one tile"), 1, played.cells)]
        items = []
        for line in lines:
            label = say("{line}: {count} tiles", line=line.name, count=len(line.pieces))
            items.append(Item("line", label, len(line.pieces), line.cells))
            if len(line.pieces) == FULL_LINE:
                label = say("a Qwirkle in {line}", line=line.name)
                items.append(Item("qwirkle", label, BONUS, line.cells))
        return items

    def last_item(self, points: int) -> Item:
        return Item("last-turn", say("the game's last turn"), BONUS)

    def slips(
        self, lines: Sequence[Run[QwirkleTile]], played: Run[QwirkleTile], items: Sequence[Item]
    ) -> Iterator[Slip]:
        yield from super().slips(lines, played, items)
        cells = [cell for line in lines for cell in line.cells]
        if crossings := len(cells) - len(set(cells)):
            yield Slip("crossings", "tiles", say("tiles in two lines counted once"), -crossings)
        if (older := len(cells) - len(played.cells)) > crossings:
            yield Slip("new-tiles", "tiles", say("only the new tiles counted"), -older)


QWIRKLE = Qwirkle()
