"""Sorts a photo's boards into players, and leaves out the heaps of spare tiles."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.hex.photos.boards import FULL, FoundBoard
from scorecam.vision.geometry import origin, unit_length


def by_player(boards: Sequence[FoundBoard]) -> list[list[FoundBoard]]:
    """Each player's main board, followed by the side boards that could be theirs, best first."""
    sides = [board for board in boards if board.part.beside]
    mains = [b for b in boards if not b.part.beside and not _is_heap(b, boards)]
    if not mains:
        return [[side] for side in _in_reading_order(sides)]
    players = [[main] for main in _in_reading_order(mains)]
    for side in sorted(sides, key=untidiness):
        if owners := [player for player in players if player[0].part is side.part.beside]:
            min(owners, key=lambda player: _mismatch(side, player[0])).append(side)
    return players


def _is_heap(board: FoundBoard, boards: Sequence[FoundBoard]) -> bool:
    """A heap of spares has the tiles that a full board lacks. A player's board shares most."""
    if board.fullness >= FULL:
        return False
    mine, full = (
        board.legible(),
        (b for b in boards if not b.part.beside and b.fullness >= FULL),
    )
    return any(
        _overlap(board, other)
        or (other.game is board.game and len(mine) > 5 and len(mine & other.legible()) <= 1)
        for other in full
    )


def _overlap(first: FoundBoard, second: FoundBoard) -> bool:
    """Whether some cells of both lie in one place, as those of two real boards cannot."""
    mine, theirs = (
        np.array([origin(b.lattice.cell(at)) for at in b.predictions]) for b in (first, second)
    )
    apart = np.linalg.norm(mine[:, None] - theirs, axis=2).min(1)
    return bool((apart < 0.5 * unit_length(second.lattice.frame)).sum() > 1)


def untidiness(side: FoundBoard) -> float:
    """How many tiles are missing, turned, or touching it from outside, as in a heap of spares."""
    return side.touching + (1 - side.fullness) * len(side.predictions)


def _mismatch(side: FoundBoard, main: FoundBoard) -> tuple[int, float]:
    apart = float(np.hypot(*(origin(side.lattice.frame) - origin(main.lattice.frame))))
    return len(side.legible() & main.legible()), apart


def _in_reading_order(boards: Sequence[FoundBoard]) -> list[FoundBoard]:
    rows: list[list[FoundBoard]] = []
    for board in sorted(boards, key=lambda b: origin(b.lattice.frame)[1]):
        frame = board.lattice.frame
        if rows and (origin(frame) - origin(rows[-1][0].lattice.frame))[1] < 3 * unit_length(frame):
            rows[-1].append(board)
        else:
            rows.append([board])
    return [b for row in rows for b in sorted(row, key=lambda b: origin(b.lattice.frame)[0])]
