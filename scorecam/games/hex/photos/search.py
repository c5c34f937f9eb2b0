"""Finds all the boards in a photo, among spare tiles and patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.games.hex.game import HexGame
from scorecam.games.hex.photos.boards import CLEAR_PEAK, FEWEST_TILES, FULL, FoundBoard, board_on
from scorecam.vision.geometry import origin
from scorecam.vision.heatmaps import Area
from scorecam.vision.hex import finder
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.lattice import largest
from scorecam.vision.hex.reader import TileReader

_MOST_HONEYCOMBS = 24
_MOST_FAILURES = 5
"""The search stops after so many honeycombs that are no boards. A speckled table has many."""
_MISFIT = 0.33
"""The most log ratio between the tiles' size and the router's estimate, before a new search."""
_OTHER_TILE_PIXELS = (40, 24)
"""Tile heights for retries. Fine print needs the larger; a busy pattern fades in the smaller."""


@dataclass(frozen=True)
class BoardSearch:
    """`unread` counts the tiles of the largest honeycomb that made no board."""

    boards: list[FoundBoard]
    unread: int
    tiles: int
    empty_cells: int

    @property
    def mains(self) -> list[FoundBoard]:
        return [board for board in self.boards if not board.part.beside]

    @property
    def complete(self) -> bool:
        """Whether there is a board, and no sign of another that was missed."""
        spares = (board.spares for board in self.mains)
        return bool(self.boards) and self.unread <= max([*spares, FEWEST_TILES + 3])

    @property
    def needs_retry(self) -> bool:
        """Whether a board is missing or far from full, or a main board lacks its side board."""
        parts = [board.part for board in self.boards if board.fullness >= FULL]
        unfilled = not self.mains or any(board.fullness < FULL for board in self.mains)
        sides = filter(None, (board.game.side_part for board in self.boards))
        lacks_a_side = any(sum(p is s.beside for p in parts) > parts.count(s) for s in sides)
        return unfilled or not self.complete or lacks_a_side

    @property
    def quality(self) -> float:
        """The number of cells with an upright tile or none, minus the places that are not cells."""
        return sum(
            seen.probability(TileContent.UPRIGHT, TileContent.EMPTY)
            - seen.probability(TileContent.BARE)
            for board in self.boards
            for seen in board.predictions.values()
            if not seen.turned
        )


def find_boards(games: Sequence[HexGame], reader: TileReader, area: Area) -> BoardSearch:
    """Searches the router's area, and then the whole photo at other sizes if it `needs_retry`."""
    photo = reader.photo
    peaks = finder.find_tiles(photo, area)
    size = float(np.median(peaks.sizes[:FEWEST_TILES])) if len(peaks.sizes) else area.size
    if abs(np.log(size / area.size)) > _MISFIT:
        peaks = finder.find_tiles(photo, area._replace(size=size))
    best = _search(games, reader, peaks)
    for tile_pixels in _OTHER_TILE_PIXELS:
        if not best.needs_retry:
            break
        other = _search(games, reader, finder.find_tiles(photo, Area(photo.box, size), tile_pixels))
        best = other if other.quality > best.quality + 1 else best
    return best


def _search(games: Sequence[HexGame], reader: TileReader, peaks: finder.TilePeaks) -> BoardSearch:
    """Faint peaks are needed in glare, but on busy tiles they can lead a honeycomb astray."""
    found = _search_among(games, reader, peaks, faintest=0)
    if found.boards or found.tiles < FEWEST_TILES:
        return found
    again = _search_among(games, reader, peaks, faintest=CLEAR_PEAK)
    return again if again.boards else found


def _fewest_for_another(boards: Sequence[FoundBoard]) -> int:
    """Spare tiles are often packed like a board. Only a side board may be as small as that heap."""
    return min((0 if board.game.side_part else board.spares + 1 for board in boards), default=0)


def _search_among(
    games: Sequence[HexGame], reader: TileReader, peaks: finder.TilePeaks, faintest: float
) -> BoardSearch:
    boards: list[FoundBoard] = []
    free, unread = peaks.strengths >= faintest, 0
    clear = peaks.strengths > CLEAR_PEAK
    for tried in range(_MOST_HONEYCOMBS):
        fewest = _fewest_for_another(boards)
        if tried - len(boards) >= _MOST_FAILURES or free.sum() < fewest:
            break
        if (lattice := largest(peaks, free)) is None or len(lattice.members) < fewest:
            break
        if board := board_on(games, reader, lattice) if lattice.tiles() else None:
            boards.append(board)
            for place in board.predictions:  # also frees the board of peaks between its tiles
                away = np.hypot(*(peaks.centres - origin(board.lattice.cell(place))).T)
                free &= away > 0.5 * peaks.sizes
        else:
            held = [lattice.members[place] for place in lattice.tiles()]
            unread = max(unread, int(clear[held].sum()))
        free[list((board.lattice if board else lattice).members.values())] = False
    tiles, empty = int((clear & ~peaks.empty).sum()), int((clear & peaks.empty).sum())
    return BoardSearch(boards, unread, tiles, empty)
