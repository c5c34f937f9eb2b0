"""What the value net is told about unfinished boards.

Boards are `(n, 19)` arrays in the order of `CELLS`, of indices into `TILES.all`, or `EMPTY`.
A *goal* is a line with one of its three numbers, so there are 45.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from scorecam.core import hexgrid
from scorecam.games.take_it_easy import BOARD
from scorecam.games.take_it_easy.tiles import TILES

Boards = NDArray[np.intp]

CELLS = BOARD.cells()
EMPTY = len(TILES.all)

_LINES = hexgrid.lines(frozenset(cell.place for cell in CELLS))
DIRECTION = np.array([line.direction for line in _LINES])
LENGTH = np.array([len(line.cells) for line in _LINES])
ON_LINE = np.array([[cell.place in line.cells for line in _LINES] for cell in CELLS])
_THROUGH = np.nonzero(ON_LINE)[1].reshape(-1, 3)
"""Each cell's three lines."""
_SHOWS = np.array(
    [[[n in tile for n in numbers] for numbers in TILES.numbers] for tile in (*TILES.all, ())],
    np.float32,
)
"""By tile, direction and number."""
_COUNTING = np.einsum("cl,ld,jk->cdjlk", ON_LINE, np.eye(3)[DIRECTION], np.eye(3))
_COUNTING = _COUNTING.reshape(len(CELLS) * 9, -1).astype(np.float32)
"""Takes what the cells show to each goal's number of tiles."""
_BIT = np.append(1 << np.arange(EMPTY), 0)
_TILES_FOR = (_SHOWS.T @ _BIT).T[DIRECTION].astype(np.int32)
"""For each goal, a bit for each tile that serves it."""
_ANY_TILE = np.int32(_BIT.sum())

POINTS = (np.array(TILES.numbers)[DIRECTION] * LENGTH[:, None]).astype(np.float32)
"""By line and number."""
OF_A_LINE, OF_A_CELL = 17, 10
"""How many features each has."""


def _probability(placed: int, wanted: int, supply: int) -> float:
    """The probability that at least `wanted` of `supply` tiles are still to be called."""
    left, calls = EMPTY - placed, len(CELLS) - placed
    if supply > left:
        return 0
    counts = range(wanted, calls + 1)
    return sum(comb(supply, n) * comb(left - supply, calls - n) for n in counts) / comb(left, calls)


_PROBABILITY = np.vectorize(_probability, [np.float32])(*np.indices((len(CELLS) + 1, 6, EMPTY + 1)))


def describe(boards: Boards) -> NDArray[np.float32]:
    """A row for each board: the features of each line, and then those of each cell.

    A line's begin with four for each of its goals: whether it is reached, its probability if no
    other line mattered, whether it is begun, and the points at stake. Then come the missing tiles.
    """
    count, placed = len(boards), (boards != EMPTY).sum(1)[:, None, None]
    held = (_SHOWS[boards].reshape(count, -1) @ _COUNTING).astype(np.int8).reshape(count, -1, 3)
    filled = held[..., :1] + held[..., 1:2] + held[..., 2:]
    lacking = LENGTH[:, None] - filled
    left = _ANY_TILE - _BIT[boards].sum(1, dtype=np.int32)
    supply = np.bitwise_count(left[:, None, None] & _TILES_FOR)
    unbroken = (held == filled) & (supply >= lacking)
    in_reach = unbroken & (lacking > 0)
    begun, probability = in_reach & (held > 0), _PROBABILITY[placed, lacking, supply] * in_reach
    of_lines = (
        *(unbroken & (lacking == 0), probability, begun, probability * POINTS / 20),
        *(lacking / 3, supply * in_reach / 4, np.broadcast_to(placed / 10, lacking.shape)),
    )
    parts = np.concatenate(of_lines, 2, dtype=np.float32), _of_cells(boards == EMPTY, begun, left)
    return np.hstack([part.reshape(count, -1) for part in parts])


def _of_cells(
    empty: NDArray[np.bool], begun: NDArray[np.bool], left: Boards
) -> NDArray[np.float32]:
    """Whether it is empty, and how many tiles would suit all the lines that are begun through it.

    Then whether none would, and whether only one: for all three, and without each direction.
    """
    wanted = np.einsum("nlk,lk->nl", begun, _TILES_FOR)
    first, second, third = np.where(wanted, wanted, _ANY_TILE).T[_THROUGH.T] & left
    fits = np.bitwise_count([first & second & third, second & third, third & first, first & second])
    features = [empty.T, np.minimum(fits[0], 9) / 4, *(fits == 0), *(fits == 1)]
    return np.asarray((np.stack(features, dtype=np.float32) * empty.T).T)


def placements(boards: Boards, tiles: Boards) -> Boards:
    """`(n, empty cells, 19)`: each board with its tile in each. All have equally many empty."""
    cells = np.nonzero(boards == EMPTY)[1].reshape(len(boards), -1, 1)
    after = np.repeat(boards[:, None], cells.shape[1], 1)
    np.put_along_axis(after, cells, tiles[:, None, None], 2)
    return after
