"""What the value net is told about unfinished boards.

Boards are `(n, 19)` arrays in the order of `CELLS`, of indices into `TILES.all`, or `EMPTY`.
A *goal* is a line with one of its three numbers, so there are 45.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from scorecam.games.hex import grid
from scorecam.games.take_it_easy import BOARD
from scorecam.games.take_it_easy.tiles import TILES

Boards = NDArray[np.intp]

CELLS = BOARD.cells()
EMPTY = len(TILES.all)

_LINES = grid.lines(frozenset(cell.place for cell in CELLS))
_DIRECTION = np.array([line.direction for line in _LINES])
_LENGTH = np.array([len(line.cells) for line in _LINES])
_ON_LINE = np.array([[cell.place in line.cells for line in _LINES] for cell in CELLS])
_THROUGH = np.nonzero(_ON_LINE)[1].reshape(-1, 3)
"""Each cell's three lines."""
_SHOWS = np.array(
    [[[n in tile for n in numbers] for numbers in TILES.numbers] for tile in (*TILES.all, ())],
    np.float32,
)
"""By tile, direction and number."""
_COUNTING = np.einsum("cl,ld,jk->cdjlk", _ON_LINE, np.eye(3)[_DIRECTION], np.eye(3))
_COUNTING = _COUNTING.reshape(len(CELLS) * 9, -1).astype(np.float32)
"""Takes what the cells show to each goal's number of tiles."""
_BIT = np.append(1 << np.arange(EMPTY), 0)
_TILES_FOR = (_SHOWS.T @ _BIT).T[_DIRECTION].astype(np.int32)
"""For each goal, a bit for each tile that serves it."""
_ANY_TILE = np.int32(_BIT.sum())

POINTS = (np.array(TILES.numbers)[_DIRECTION] * _LENGTH[:, None]).ravel().astype(np.float32)
"""Of each goal."""


def _chance(placed: int, wanted: int, supply: int) -> float:
    """That at least `wanted` of `supply` tiles are yet called."""
    left, calls = EMPTY - placed, len(CELLS) - placed
    if supply > left:
        return 0
    counts = range(wanted, calls + 1)
    return sum(comb(supply, n) * comb(left - supply, calls - n) for n in counts) / comb(left, calls)


_CHANCE = np.vectorize(_chance, [np.float32])(*np.indices((len(CELLS) + 1, 6, EMPTY + 1)))


def describe(boards: Boards) -> NDArray[np.float32]:
    """A row for each board. It begins with the goals that are reached, then each other's chance."""
    count, empty = len(boards), boards == EMPTY
    placed = len(CELLS) - empty.sum(1)
    shown = _SHOWS[boards]
    held = (shown.reshape(count, -1) @ _COUNTING).astype(np.intp).reshape(count, -1, 3)
    filled = held[..., 0] + held[..., 1] + held[..., 2]
    lacking = (_LENGTH - filled)[..., None]
    left = _ANY_TILE - _BIT[boards].sum(1, dtype=np.int32)
    supply = np.bitwise_count(left[:, None, None] & _TILES_FOR)
    unbroken = (held == filled[..., None]) & (supply >= lacking)
    in_reach = unbroken & (lacking > 0)
    begun = in_reach & (held > 0)
    chance = _CHANCE[placed[:, None, None], lacking, supply] * in_reach
    wanted = np.einsum("nlk,lk->nl", begun, _TILES_FOR)
    first, second, third = np.where(wanted, wanted, _ANY_TILE)[:, _THROUGH.T].swapaxes(0, 1)
    crossings = np.hstack([first & second, second & third, third & first, first & second & third])
    fitting = np.bitwise_count(crossings & left[:, None]) * np.tile(empty, 4)
    parts = (
        unbroken & (lacking == 0),
        chance,
        begun * held / 2,
        (fitting == 0) * np.tile(empty, 4) + (fitting == 1) * np.float32(0.4),
        np.minimum(fitting[:, -len(CELLS) :], 9) / np.float32(4),
        empty,
        supply[:, ::5] / np.float32(4),
        (left[:, None] & _BIT[:EMPTY]) > 0,
        placed / np.float32(10),
    )
    return np.concatenate([part.reshape(count, -1) for part in parts], 1, dtype=np.float32)


def placements(boards: Boards, tiles: Boards) -> Boards:
    """`(n, empty cells, 19)`: each board with its tile in each. All have equally many empty."""
    cells = np.nonzero(boards == EMPTY)[1].reshape(len(boards), -1, 1)
    after = np.repeat(boards[:, None], cells.shape[1], 1)
    np.put_along_axis(after, cells, tiles[:, None, None], 2)
    return after
