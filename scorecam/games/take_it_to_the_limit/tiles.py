"""The Limit's 64 tiles and its three boards. A tile's numbers give its symbol and its bonus."""

from functools import cache

from scorecam.games.hex.board import Part
from scorecam.games.hex.lines import Face
from scorecam.games.hex.tiles import SYMBOLS, Symbol, Tile, TileSet

TILES = TileSet(((1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10)), joiner="-")

NEXUS = Part("Nexus", radius=3)
ORCHID = Part("Orchid", radius=None)
SCRAPYARD = Part("Scrapyard", radius=1, first_column="X")

ORCHID_CELLS = 22
SMALL_ORCHIDS = 3

GOLD, SILVER = 80, 40


def _ranks(tile: Tile) -> list[int]:
    return [numbers.index(number) for numbers, number in zip(TILES.numbers, tile, strict=True)]


def symbol(tile: Tile) -> Symbol:
    return SYMBOLS[sum(_ranks(tile)) % 2]


def bonus(tile: Tile) -> int:
    if tile in (Tile(1, 2, 3), Tile(4, 6, 5)):
        return GOLD
    return SILVER if max(_ranks(tile)) < 2 else 0


@cache
def face(tile: Tile) -> Face:
    numbers = tuple(frozenset([number]) for number in tile)
    return Face(numbers, frozenset([symbol(tile)]), bonus(tile))
