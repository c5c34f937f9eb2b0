"""Whether some tiles can be laid so that chosen lines score: a matching of cells to tiles.

Cells and tiles are indices here. A set of tiles is an integer with a bit for each.
"""

from collections.abc import Iterable
from typing import NamedTuple


def bits(flags: Iterable[bool]) -> int:
    return sum(flag << n for n, flag in enumerate(flags))


class Goal(NamedTuple):
    """It brings `points` if each of its `cells` holds one of its `tiles`."""

    cells: tuple[int, ...]
    tiles: int
    points: int


class Matching(NamedTuple):
    """A bit set of `allowed` tiles for each cell, and one layout within those.

    `held` gives each cell's tile, and `place` each tile's cell.
    """

    allowed: list[int]
    held: list[int]
    place: list[int]

    @classmethod
    def free(cls, count: int) -> "Matching":
        return cls([(1 << count) - 1] * count, list(range(count)), list(range(count)))

    def reaching(self, goal: Goal) -> "Matching | None":
        """A matching that also reaches this goal, or None if the tiles cannot reach them all."""
        cells, tiles, _ = goal
        allowed, held, place = self
        allowed, emptied, loose = allowed.copy(), [], 0
        for cell in cells:
            allowed[cell] &= tiles
            if not allowed[cell]:
                return None
            if not tiles >> held[cell] & 1:
                emptied.append(cell)
                loose |= 1 << held[cell]
        if not emptied:
            return Matching(allowed, held, place)
        fit = Matching(allowed, held.copy(), place.copy())
        for cell in emptied:
            if not (taken := fit._fill(cell, loose, [0])):
                return None
            loose ^= taken
        return fit

    def _fill(self, cell: int, loose: int, tried: list[int]) -> int:
        """Kuhn's augmenting path. Gives the loose tile that it ends on, or 0."""
        options = self.allowed[cell]
        if direct := options & loose:
            tile = taken = direct & -direct
        else:
            options &= ~tried[0]
            tried[0] |= options
            while options:
                tile = options & -options
                if taken := self._fill(self.place[tile.bit_length() - 1], loose, tried):
                    break
                options ^= tile
            else:
                return 0
        self.held[cell] = number = tile.bit_length() - 1
        self.place[number] = cell
        return taken
