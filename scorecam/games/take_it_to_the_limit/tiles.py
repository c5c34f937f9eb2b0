"""The Limit's 64 tiles and its three boards. A tile's numbers give its symbol and its bonus."""

from collections.abc import Sequence
from functools import cache

from scorecam.core.words import say
from scorecam.games.hex.board import Part
from scorecam.games.hex.lines import Face
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile, TileSet

TILES = TileSet(((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10)), joiner="-")

NEXUS = Part("Nexus", radius=3)
ORCHID = Part("Orchid", radius=None)
SCRAPYARD = Part("Scrapyard", radius=1, first_column="X", beside=NEXUS)

ORCHID_CELLS = 22
SMALL_ORCHIDS = 3

GOLD, SILVER = 80, 40

TERMS = (say("Nexus"), say("Orchid"), say("Scrapyard"), say("gold"), say("silver"))
"""Lists for translation the words that are looked up by `words.term`."""

_SEEN_ORCHID_CELLS, _CELLS_SLACK = 24, 2
"""About how many cells a photo of an Orchid shows."""
_ORCHID_PURITY, _PURITY_AT_ORCHID_SIZE = 0.85, 0.72
"""The least share of tiles with one symbol in an Orchid. Less will do if its size fits too."""
_FEWEST_ALIKE = 8
"""Fewer legible tiles than this may have the same symbol by chance."""


def _ranks(tile: Tile) -> list[int]:
    return [numbers.index(number) for numbers, number in zip(TILES.numbers, tile, strict=True)]


def symbol(tile: Tile) -> Symbol:
    return SYMBOLS[sum(_ranks(tile)) % 2]


BY_SYMBOL = [frozenset(tile for tile in TILES.all if symbol(tile) == one) for one in SYMBOLS]


def main_part(legible: Sequence[Tile], cells: float) -> Part:
    """An Orchid's tiles all have one symbol, unless misread. About half of a Nexus's do."""
    symbols = list(map(symbol, legible))
    commoner = max(map(symbols.count, SYMBOLS))
    has_its_size = abs(cells - _SEEN_ORCHID_CELLS) <= _CELLS_SLACK
    purity = _PURITY_AT_ORCHID_SIZE if has_its_size else _ORCHID_PURITY
    return ORCHID if commoner >= max(purity * len(symbols), _FEWEST_ALIKE) else NEXUS


def bonus(tile: Tile) -> int:
    if tile in (Tile(1, 2, 3), Tile(4, 6, 5)):
        return GOLD
    return SILVER if max(_ranks(tile)) < 2 else 0


@cache
def face(tile: Tile) -> Face:
    numbers = tuple(frozenset([number]) for number in tile)
    return Face(numbers, frozenset([symbol(tile)]), bonus(tile))
