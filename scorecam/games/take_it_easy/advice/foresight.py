"""What a tile in each empty cell is worth: the final score to expect from good play afterwards."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scorecam.games.hex.board import Cell
from scorecam.games.hex.tiles import Tile
from scorecam.games.take_it_easy.advice.features import CELLS, EMPTY, Boards, describe, placements
from scorecam.games.take_it_easy.tiles import TILES
from scorecam.vision import inference

MODEL = "tile-values.onnx"

_BATCH = 256
_MOST_BOARDS = 10_000
"""Further calls are expanded exhaustively, while the net has at most this many boards to rate."""


def values(layout: Sequence[Tile | None], tile: Tile) -> dict[Cell, float]:
    """`layout` has what lies in each of `CELLS`. No tile occurs twice."""
    board = np.array([[TILES.all.index(held) if held else EMPTY for held in layout]])
    (after,) = placements(board, np.array([TILES.all.index(tile)]))
    empty = (cell for cell, held in zip(CELLS, layout, strict=True) if not held)
    return dict(zip(empty, _expected(after).tolist(), strict=True))


def _expected(boards: Boards) -> NDArray[np.float64]:
    empty = int((boards[0] == EMPTY).sum())
    left = EMPTY - len(CELLS) + empty
    if not 0 < len(boards) * left * empty <= _MOST_BOARDS:
        batches = np.array_split(boards, len(boards) // _BATCH + 1)
        points = [inference.run(MODEL, describe(some), ["points"])[0] for some in batches]
        return np.asarray(np.concatenate(points).sum((1, 2), dtype=np.float64))
    _, calls = np.nonzero((boards[..., None] != np.arange(EMPTY)).all(1))
    after = placements(np.repeat(boards, left, 0), calls)
    outcomes = _expected(after.reshape(-1, len(CELLS))).reshape(len(boards), left, empty)
    return np.asarray(outcomes.max(2).mean(1))
