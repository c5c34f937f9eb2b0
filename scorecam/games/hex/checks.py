"""What can be wrong with a board, alone or beside the others of its round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecam.games.hex.board import Board, Cell, names
from scorecam.games.hex.draws import Draw
from scorecam.games.hex.tiles import Tile, TileSet
from scorecam.games.words import listed
from scorecam.results import Problem


def board_problems(board: Board, tiles: TileSet) -> Iterator[Problem]:
    readings = board.readings.items()
    faults = (
        ("empty-cell", "no tile in {}: the board is unfinished", lambda r: r.empty),
        (
            "turned-piece",
            "the numerals in {} are not upright; scored as if they were",
            lambda r: r.turned,
        ),
        ("covered-piece", "something hides {}", lambda r: r.flaw == "covered"),
        ("cut-off", "the photo's edge cuts off {}", lambda r: r.flaw == "cut-off"),
    )
    for code, message, applies in faults:
        if cells := names(cell for cell, reading in readings if applies(reading)):
            yield Problem(code, message.format(listed(cells)), cells)
    holders: dict[Tile, list[Cell]] = defaultdict(list)
    for cell, reading in readings:
        if reading.sure:
            holders[reading.sure].append(cell)
    for tile, places in holders.items():
        if len(places) > 1:
            message = f"{tiles.spell(tile)} lies in {listed(names(places))}, but a set has it once"
            yield Problem("duplicate-piece", message, names(places))


def draw_problems(
    board: Board, draw: Draw, draws: Sequence[Draw], players: Sequence[str], tiles: TileSet
) -> Iterator[Problem]:
    others = [other for other in draws if other is not draw]
    if any(len(other.boards) >= len(draw.boards) for other in others):
        rivals = listed(players[n] for other in others for n in other.boards)
        yield Problem(
            "different-draw", f"these tiles come from a different draw than those of {rivals}"
        )
    for cell, reading in board.readings.items():
        if reading.sure and reading.sure in draw.strays:
            message = f"{cell.name} holds {tiles.spell(reading.sure)}, which other boards of this round lack"
            if lacking := sorted((draw.called or set()) - board.sure_tiles()):
                message += f"; they have {listed(map(tiles.spell, lacking))}"
            yield Problem("uncalled-piece", message, (cell.name,))
