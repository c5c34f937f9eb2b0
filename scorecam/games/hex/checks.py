"""What can be wrong with a board, alone or beside the others of its round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecam.games.hex.board import Board, Cell, names
from scorecam.games.hex.draws import Draw
from scorecam.games.hex.tiles import Tile, TileSet
from scorecam.games.reading import flaw_problems
from scorecam.games.words import listed, some
from scorecam.results import Problem


def board_problems(board: Board, tiles: TileSet) -> Iterator[Problem]:
    yield from flaw_problems({cell.name: reading for cell, reading in board.readings.items()})
    holders: dict[Tile, list[Cell]] = defaultdict(list)
    for cell, reading in board.readings.items():
        if reading.sure:
            holders[reading.sure].append(cell)
    for tile, places in holders.items():
        if len(places) > 1:
            message = f"{tiles.spell(tile)} lies in {listed(names(places))}, but a set has it once"
            yield Problem("duplicate-piece", message, names(places))


def draw_problems(
    board: Board, draw: Draw, draws: Sequence[Draw], players: Sequence[str], tiles: TileSet
) -> Iterator[Problem]:
    """A draw that more boards share than any other is the round's, and is not questioned."""
    others = [other for other in draws if other is not draw]
    if any(len(other.boards) >= len(draw.boards) for other in others):
        rivals = some(players[n] for other in others for n in other.boards)
        message = f"these tiles come from a different draw than those of {rivals}"
        yield Problem("different-draw", message)
    lacking = sorted((draw.called or set()) - board.sure_tiles())
    instead = f"; they have {listed(map(tiles.spell, lacking))}" if lacking else ""
    for cell, reading in board.readings.items():
        if reading.sure and reading.sure in draw.strays:
            stray = tiles.spell(reading.sure)
            message = f"{cell.name} holds {stray}, which other boards of this round lack{instead}"
            yield Problem("uncalled-piece", message, (cell.name,))
