"""The variants in which a called tile must touch an earlier one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from scorecam.core.options import Options
from scorecam.games.hex.advice.fitting import Goal, Matching
from scorecam.games.hex.advice.proving import Reach
from scorecam.games.hex.tiles import Symbol, Tile
from scorecam.games.take_it_easy import BOARD, variants

_CELLS = BOARD.cells()
_BESIDE = [
    {n for n, c in enumerate(_CELLS) if c.place.distance(cell.place) == 1} for cell in _CELLS
]


def touches(cell: int, filled: Collection[int]) -> bool:
    """The first tile may go anywhere."""
    return not filled or not _BESIDE[cell].isdisjoint(filled)


def bound_calls(
    called: Sequence[Tile], symbols: Mapping[Tile, Symbol], options: Options
) -> list[bool]:
    """For each call, whether its tile must touch."""
    shown = [symbols.get(tile) for tile in called]
    return [
        variants.must_touch(symbol, previous, options)
        for symbol, previous in zip(shown, [None, *shown], strict=False)
    ]


@dataclass(frozen=True)
class Order:
    """Each call's tile, by its index, and whether it must touch."""

    calls: tuple[tuple[int, bool], ...]

    def __call__(self, fit: Matching, reach: Reach) -> Matching | None:
        """Lays the tiles in this order, within the fit."""
        tried = set[frozenset[int]]()

        def laid(fit: Matching, filled: frozenset[int]) -> Matching | None:
            """What can still be done depends on the filled cells, and not on their tiles."""
            if not any(must for _, must in self.calls[len(filled) :]):
                return fit
            tile, must = self.calls[len(filled)]
            for cell, allowed in enumerate(fit.allowed):
                may = allowed >> tile & 1 and (not must or touches(cell, filled))
                if may and (more := filled | {cell}) not in tried:
                    after = reach(fit, Goal((cell,), 1 << tile, 0))
                    tried.update([more] if after else [])
                    if after and (whole := laid(after, more)):
                        return whole
            return None

        return laid(fit, frozenset())
