"""The Orchid, whose outline is not known and is taken from the tiles as they lie."""

from collections.abc import Iterator

from scorecam.games.hex.board import Board, names
from scorecam.games.hex.grid import gaps
from scorecam.games.hex.tiles import SYMBOLS
from scorecam.games.take_it_to_the_limit.tiles import ORCHID, ORCHID_CELLS, SMALL_ORCHIDS, symbol
from scorecam.games.words import counted, listed
from scorecam.results import Problem


def orchid_problems(board: Board) -> Iterator[Problem]:
    """Checks the little that is known: 22 cells, 3 gaps at the edge, and one symbol."""
    cells = {cell: r for cell, r in board.readings.items() if cell.part == ORCHID.name}
    places = {cell.place for cell in cells}
    outline = places | gaps(places)
    inner = [gap for gap in outline - places if outline.issuperset(gap.neighbours())]
    if len(outline) != ORCHID_CELLS + SMALL_ORCHIDS or len(places) < ORCHID_CELLS or inner:
        found = f"{counted(len(places), 'cell')} and {counted(len(outline - places), 'gap')}"
        wanted = f"{ORCHID_CELLS} cells, and {SMALL_ORCHIDS} small orchids in its edge"
        yield Problem("orchid-outline", f"{found} do not make an Orchid, which has {wanted}")
    showing = {s: [c for c, r in cells.items() if r.sure and symbol(r.sure) == s] for s in SYMBOLS}
    fewer, more = sorted(SYMBOLS, key=lambda s: len(showing[s]))
    if odd := names(showing[fewer]):
        message = f"a {fewer} lies in {listed(odd)}, but this Orchid is played with the {more}s"
        yield Problem("orchid-symbol", message, odd)
