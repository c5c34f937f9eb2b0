"""The Orchid, whose outline is not known and is taken from the tiles as they lie."""

from collections.abc import Iterator

from scorecam.core.hexgrid import gaps
from scorecam.core.results import Problem
from scorecam.core.words import counted, listed, say, term
from scorecam.games.hex.board import Board, names
from scorecam.games.hex.tiles import SYMBOLS
from scorecam.games.take_it_to_the_limit.tiles import ORCHID, ORCHID_CELLS, SMALL_ORCHIDS, symbol


def orchid_problems(board: Board) -> Iterator[Problem]:
    """Checks the little that is known: 22 cells, 3 gaps at the edge, and one symbol."""
    cells = {cell: r for cell, r in board.readings.items() if cell.part == ORCHID.name}
    places = {cell.place for cell in cells}
    outline = places | gaps(places)
    inner = [gap for gap in outline - places if outline.issuperset(gap.neighbours())]
    if len(outline) != ORCHID_CELLS + SMALL_ORCHIDS or len(places) < ORCHID_CELLS or inner:
        held = counted("{count} cell", "{count} cells", len(places))
        found = listed([held, counted("{count} gap", "{count} gaps", len(outline - places))])
        wanted = say(
            "{orchid_cells} cells, and {small_orchids} small orchids in its edge",
            orchid_cells=ORCHID_CELLS,
            small_orchids=SMALL_ORCHIDS,
        )
        yield Problem(
            "orchid-outline",
            say("{found} do not make an Orchid, which has {wanted}", found=found, wanted=wanted),
        )
    showing = {s: [c for c, r in cells.items() if r.sure and symbol(r.sure) == s] for s in SYMBOLS}
    fewer, more = sorted(SYMBOLS, key=lambda s: len(showing[s]))
    if odd := names(showing[fewer]):
        message = say(
            "a {symbol} lies in {cells}, but this Orchid is played with the {symbols}",
            symbol=term(fewer),
            cells=listed(odd),
            symbols=term(f"{more}s"),
        )
        yield Problem("orchid-symbol", message, odd)
