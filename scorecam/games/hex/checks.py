"""What can be wrong with a board, alone or beside the others of its round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecam.core.reading import flaw_problems
from scorecam.core.results import Problem
from scorecam.core.words import listed, say, some
from scorecam.games.hex.board import Board, Cell, names
from scorecam.games.hex.draws import Draw
from scorecam.games.hex.tiles import Tile, TileSet


def board_problems(board: Board, tiles: TileSet) -> Iterator[Problem]:
    yield from flaw_problems({cell.name: reading for cell, reading in board.readings.items()})
    holders: dict[Tile, list[Cell]] = defaultdict(list)
    for cell, reading in board.readings.items():
        if reading.sure:
            holders[reading.sure].append(cell)
    for tile, places in holders.items():
        if len(places) > 1:
            message = say(
                "{tile} lies in {places}, but a set has it once",
                tile=tiles.spell(tile),
                places=listed(names(places)),
            )
            yield Problem("duplicate-piece", message, names(places))


def draw_problems(
    board: Board, draw: Draw, draws: Sequence[Draw], players: Sequence[str], tiles: TileSet
) -> Iterator[Problem]:
    """Tiles that differ from the round's draw, which is the one that the most boards share."""
    others = [other for other in draws if other is not draw]
    if any(len(other.boards) >= len(draw.boards) for other in others):
        rivals = some(players[n] for other in others for n in other.boards)
        message = say(
            "these tiles come from a different draw than those of {rivals}", rivals=rivals
        )
        yield Problem("different-draw", message)
    lacking = sorted((draw.called or set()) - board.sure_tiles())
    for cell, reading in board.readings.items():
        if reading.sure and reading.sure in draw.strays:
            stray = tiles.spell(reading.sure)
            message = say(
                "{cell} holds {stray}, which other boards of this round lack",
                cell=cell.name,
                stray=stray,
            )
            if lacking:
                message = say(
                    "{message}; they have {lacking}",
                    message=message,
                    lacking=listed(map(tiles.spell, lacking)),
                )
            yield Problem("uncalled-piece", message, (cell.name,))
