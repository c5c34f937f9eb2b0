"""Sorts a photo's boards into players, and leaves out the heaps of spare tiles."""

from collections.abc import Sequence

import numpy as np

from scorecam.games.take_it_to_the_limit.tiles import NEXUS, SCRAPYARD
from scorecam.vision.geometry import origin, unit_length
from scorecam.vision.hex.boards import FULL, FoundBoard


def by_player(boards: Sequence[FoundBoard]) -> list[list[FoundBoard]]:
    """Each player's main board, followed by the Scrapyards that could be theirs, best first."""
    yards = [board for board in boards if board.part is SCRAPYARD]
    mains = [b for b in boards if b.part is not SCRAPYARD and not _is_heap(b, boards)]
    if not mains:
        return [[yard] for yard in _in_reading_order(yards)]
    players = [[main] for main in _in_reading_order(mains)]
    owners = [player for player in players if player[0].part is NEXUS]
    for yard in sorted(yards, key=untidiness) if owners else ():
        min(owners, key=lambda player: _mismatch(yard, player[0])).append(yard)
    return players


def _is_heap(board: FoundBoard, boards: Sequence[FoundBoard]) -> bool:
    """Spare tiles are the ones that a full board lacks. Another player's board shares most."""
    if board.fullness >= FULL:
        return False
    mine, full = (
        board.legible(),
        (b for b in boards if b.part is not SCRAPYARD and b.fullness >= FULL),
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


def untidiness(yard: FoundBoard) -> float:
    """In tiles: missing, turned, or touching it from outside, as in a heap of spares."""
    return yard.beside + (1 - yard.fullness) * len(yard.predictions)


def _mismatch(yard: FoundBoard, nexus: FoundBoard) -> tuple[int, float]:
    apart = float(np.hypot(*(origin(yard.lattice.frame) - origin(nexus.lattice.frame))))
    return len(yard.legible() & nexus.legible()), apart


def _in_reading_order(boards: Sequence[FoundBoard]) -> list[FoundBoard]:
    rows: list[list[FoundBoard]] = []
    for board in sorted(boards, key=lambda b: origin(b.lattice.frame)[1]):
        frame = board.lattice.frame
        if rows and (origin(frame) - origin(rows[-1][0].lattice.frame))[1] < 3 * unit_length(frame):
            rows[-1].append(board)
        else:
            rows.append([board])
    return [b for row in rows for b in sorted(row, key=lambda b: origin(b.lattice.frame)[0])]
