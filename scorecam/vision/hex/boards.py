"""From a honeycomb of tiles to a board: which way is up, which game and kind, and which cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.games.hex import grid
from scorecam.games.hex.board import Part
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.grid import Hex
from scorecam.games.hex.tiles import Tile
from scorecam.games.take_it_easy import BOARD, TAKE_IT_EASY
from scorecam.games.take_it_to_the_limit import TAKE_IT_TO_THE_LIMIT
from scorecam.games.take_it_to_the_limit.tiles import NEXUS, ORCHID, SCRAPYARD, symbol
from scorecam.vision.geometry import pose
from scorecam.vision.hex import bearings, evidence
from scorecam.vision.hex.crops import Content
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.hex.reader import Prediction, TileReader

FULL = 0.8
"""A board has upright tiles in this share of its cells. A heap of spares has not."""
FEWEST_TILES = 11
CLEAR_PEAK = 0.5
"""The finder's strength that is worth telling a person of."""

_GAMES = (TAKE_IT_EASY, TAKE_IT_TO_THE_LIMIT)
_FEWEST_ON_A_SCRAPYARD = 5
_ORCHID_SIZE = 24
_ORCHID_PURITY, _MISREAD_PURITY = 0.85, 0.72
"""The share of tiles with one symbol that makes an Orchid, and that does so at its size.

An Orchid's tiles all have one symbol, bar misreadings. About half of a Nexus's do.
"""


@dataclass(frozen=True)
class FoundBoard:
    """`lattice` is upright and centred. `beside` counts the tiles that continue it outside."""

    game: HexGame
    part: Part
    lattice: Lattice
    predictions: Mapping[Hex, Prediction]
    beside: int
    ambiguous: bool

    def legible(self) -> set[Tile]:
        return set(_legible(list(self.predictions.values()), self.game))

    @property
    def fullness(self) -> float:
        """The share of cells with an upright tile. A turned one is predicted as turned back."""
        upright = (p.chance(Content.UPRIGHT) for p in self.predictions.values() if not p.turned)
        return sum(upright) / len(self.predictions)


def board_on(reader: TileReader, lattice: Lattice) -> FoundBoard | None:
    lattice, seen = bearings.upright(reader, lattice)
    tiles = list(seen.values())
    game = max(_GAMES, key=lambda game: evidence.set_likelihood(tiles, game.tiles))
    support = {place: _support(prediction) for place, prediction in seen.items()}
    part = _part(game, tiles, sum(support.values()))
    if not part or not _legible(tiles, game, 0.5):
        return None
    if part.radius is None:
        centre, places, ambiguous = grid.ORIGIN, _outline(reader, lattice, seen), False
    else:
        centre, lead = _best_centre(support, part.radius)
        places, ambiguous = [centre.plus(step) for step in grid.hexagon(part.radius)], lead < 0.5
    fewest = _FEWEST_ON_A_SCRAPYARD if part is SCRAPYARD else FEWEST_TILES
    if sum(support.get(place, 0) for place in places) < fewest - 0.5:
        return None
    beside = sum(_is_tile(lattice, at, seen[at]) for at in grid.rim(places) & set(lattice.members))
    lattice = lattice.only(places)
    seen |= reader.cells(lattice, [place for place in places if place not in seen])
    studied = {at.minus(centre): reader.augmented(lattice, at, seen[at]) for at in places}
    return FoundBoard(game, part, lattice.moved(pose(*centre.centre)), studied, beside, ambiguous)


def _is_tile(lattice: Lattice, place: Hex, seen: Prediction) -> bool:
    clear = lattice.peaks.strengths[lattice.members[place]] > CLEAR_PEAK
    return bool(clear and seen.chance(Content.UPRIGHT, Content.TURNED) > 0.5)


def _support(seen: Prediction) -> float:
    """How much a place speaks for a board there. Spare tiles beside one are mostly turned."""
    unclear = seen.chance(Content.TURNED, Content.COVERED)
    return seen.chance(Content.UPRIGHT, Content.EMPTY) + 0.5 * unclear


def _legible(tiles: Sequence[Prediction], game: HexGame, least: float = 0.9) -> list[Tile]:
    numerals = evidence.by_numeral(tiles, game.tiles)
    return [
        Tile(*(numbers[n] for numbers, n in zip(game.tiles.numbers, row.argmax(1), strict=True)))
        for seen, row in zip(tiles, numerals, strict=True)
        if seen.chance(Content.UPRIGHT) * np.exp(row.max(1).sum()) > least
    ]


def _part(game: HexGame, tiles: Sequence[Prediction], cells: float) -> Part | None:
    if cells < FEWEST_TILES - 0.5:
        return None if game is TAKE_IT_EASY else SCRAPYARD
    if game is TAKE_IT_EASY:
        return BOARD
    symbols = [symbol(tile) for tile in _legible(tiles, game, 0.5)]
    commoner = max(symbols.count("sun"), symbols.count("moon"))
    purity = _ORCHID_PURITY if abs(cells - _ORCHID_SIZE) > 2 else _MISREAD_PURITY
    return ORCHID if commoner >= max(purity * len(symbols), 8) else NEXUS


def _best_centre(support: Mapping[Hex, float], radius: int) -> tuple[Hex, float]:
    """Where a hexagon covers the most, and by how much it beats the next best place."""
    places, centres = np.array(list(support)), sorted(set(support) | grid.rim(support))
    q, r = (places - np.array(centres)[:, None]).T
    covered = list(support.values()) @ (np.maximum.reduce([abs(q), abs(r), abs(q + r)]) <= radius)
    best, second = np.argsort(-covered, kind="stable")[:2]
    return centres[best], covered[best] - covered[second]


def _outline(reader: TileReader, lattice: Lattice, seen: dict[Hex, Prediction]) -> list[Hex]:
    """The Orchid's tiles, with those that the finder missed. Adds what it reads to `seen`."""

    def holds_tile(place: Hex) -> bool:
        """A tile lost in glare looks like the bare table, so it needs the finder's word too."""
        vouched = place in lattice.members or seen[place].uprightness > np.log(0.3)
        return vouched and seen[place].chance(Content.UPRIGHT, Content.TURNED) > 0.5

    found = set(filter(holds_tile, seen))
    seen |= reader.cells(lattice, sorted((grid.rim(found) | grid.gaps(found)) - set(seen)))
    found = set(filter(holds_tile, seen))
    # A spare tile may lie in line with the others, but it is not among them.
    found = {place for place in found if len(found.intersection(place.neighbours())) >= 2}
    seen |= reader.cells(lattice, sorted(grid.gaps(found) - set(seen)))
    hidden = {p for p in grid.gaps(found) if seen[p].chance(Content.EMPTY, Content.BARE) < 0.3}
    return sorted(found | hidden)
