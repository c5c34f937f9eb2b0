"""A player's tiles, on one board or two."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from scorecam.core.hexgrid import Hex, gaps, hexagon
from scorecam.core.reading import Reading
from scorecam.games.hex.tiles import Symbol, Tile


class Cell(NamedTuple):
    """`part` names the board that the cell is on."""

    name: str
    part: str
    place: Hex


@dataclass(frozen=True)
class Part:
    """A kind of board: a hexagon of `radius` cells around one, or any outline if that is None.

    A side board, such as the Scrapyard, names the main board that it is played `beside`.
    """

    name: str
    radius: int | None
    first_column: str = "A"
    beside: "Part | None" = None

    def cells(self, places: Iterable[Hex] = ()) -> list[Cell]:
        """Named column by column. `places` give a free outline, whose gaps use up a name too."""
        held = set(places if self.radius is None else hexagon(self.radius))
        columns: dict[int, list[Hex]] = defaultdict(list)
        for place in sorted(held | gaps(held)):
            columns[place.q].append(place)
        start = ascii_uppercase.index(self.first_column) - min(columns)
        return [
            Cell(f"{ascii_uppercase[start + q]}{row}", self.name, place)
            for q, column in columns.items()
            for row, place in enumerate(column, 1)
            if place in held
        ]


@dataclass(frozen=True)
class Board:
    """A player's tiles, by cell.

    In some sets a tile's numbers do not determine its symbol. Then `symbols` has those seen or
    typed on this board, and `legend` those known from elsewhere.
    """

    readings: Mapping[Cell, Reading[Tile]]
    symbols: Mapping[Cell, Symbol] = field(default_factory=dict)
    legend: Mapping[Tile, Symbol] = field(default_factory=dict)

    def symbol(self, cell: Cell, tile: Tile) -> Symbol | None:
        """The symbol in `cell`, supposing that it holds `tile`."""
        return self.symbols.get(cell) or self.legend.get(tile)

    def has(self, part: Part) -> bool:
        return any(cell.part == part.name for cell in self.readings)

    def sure_tiles(self) -> frozenset[Tile]:
        return self._sure_tiles

    @cached_property
    def _sure_tiles(self) -> frozenset[Tile]:
        return frozenset(reading.sure for reading in self.readings.values() if reading.sure)

    @cached_property
    def totals(self) -> dict[Hashable, int]:
        """A cache of its total without rivals, by options, so that it is scored only once."""
        return {}


def names(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(cell.name for cell in cells)
