"""The boards of one round all hold the same called tiles."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass

from scorecam.games.hex.tiles import Tile

MOST_STRAYS = 2
"""Boards that differ by more tiles come from different draws. Two unrelated Take it Easy
draws come this close once in 450 times."""


@dataclass(frozen=True)
class Draw:
    """Boards, by index, that share their calls.

    `called` is None until they show every call between them.
    `strays` are held by too few of them to have been called.
    """

    boards: list[int]
    called: frozenset[Tile] | None
    strays: frozenset[Tile]


def group(held: Sequence[Set[Tile]], calls: int) -> list[Draw]:
    """Sorts boards into draws of `calls` tiles, by the tiles that each surely holds."""

    def akin(first: int, second: int) -> bool:
        return len(held[first] | held[second]) <= calls + MOST_STRAYS

    groups: list[list[int]] = []
    for board in sorted(range(len(held)), key=lambda n: -len(held[n])):
        if homes := [boards for boards in groups if any(akin(board, n) for n in boards)]:
            homes[0].append(board)
        else:
            groups.append([board])
    return [_draw(sorted(boards), held, calls) for boards in groups]


def _draw(boards: list[int], held: Sequence[Set[Tile]], calls: int) -> Draw:
    holders = Counter(tile for board in boards for tile in held[board])
    too_few = sorted(holders.values(), reverse=True)[calls] if len(holders) > calls else 0
    called = frozenset(tile for tile, count in holders.items() if count > too_few)
    strays = frozenset(holders) - called if len(boards) > 1 else frozenset()
    return Draw(boards, called if len(called) == calls else None, strays)
