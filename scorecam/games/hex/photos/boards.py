"""From a honeycomb of tiles to a board: which way is up, which game and kind, and which cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.core import hexgrid
from scorecam.core.hexgrid import Hex
from scorecam.core.touching import islands
from scorecam.games.hex.board import Part
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.tiles import Tile
from scorecam.vision.geometry import pose
from scorecam.vision.hex import evidence, orientation
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.lattice import Lattice
from scorecam.vision.hex.reader import TilePrediction, TileReader

FULL = 0.8
"""The least share of cells with upright tiles in a full board. A heap of spares has fewer."""
FEWEST_TILES = 11
CLEAR_PEAK = 0.5
"""The least strength of a finder's peak that counts as a tile in messages and checks."""

_FEWEST_ON_A_SIDE_BOARD = 5
_LARGEST_HEAP = 4


@dataclass(frozen=True)
class FoundBoard:
    """`lattice` is upright and centred. `touching` counts the tiles just outside the board."""

    game: HexGame
    part: Part
    lattice: Lattice
    predictions: Mapping[Hex, TilePrediction]
    touching: int
    ambiguous: bool

    def legible(self) -> set[Tile]:
        return set(_legible(list(self.predictions.values()), self.game))

    @property
    def spares(self) -> int:
        """How many tiles of the set this board leaves over."""
        return len(self.game.tiles.all) - len(self.predictions)

    @property
    def fullness(self) -> float:
        """The share of cells with an upright tile. A turned one is predicted as turned back."""
        upright = (
            p.probability(TileContent.UPRIGHT) for p in self.predictions.values() if not p.turned
        )
        return sum(upright) / len(self.predictions)


def board_on(games: Sequence[HexGame], reader: TileReader, lattice: Lattice) -> FoundBoard | None:
    lattice, seen = orientation.upright(reader, lattice)
    tiles = list(seen.values())
    game = max(games, key=lambda game: evidence.set_likelihood(tiles, game.tiles.numbers))
    support = {place: _support(prediction) for place, prediction in seen.items()}
    legible, cells = _legible(tiles, game, 0.5), sum(support.values())
    part = game.side_part if cells < FEWEST_TILES - 0.5 else game.main_part(legible, cells)
    if not part or not legible:
        return None
    if part.radius is None:
        centre, places, ambiguous = hexgrid.ORIGIN, _outline(reader, lattice, seen), False
    else:
        centre, lead = _best_centre(support, part.radius)
        places, ambiguous = [centre.plus(step) for step in hexgrid.hexagon(part.radius)], lead < 0.5
    fewest = _FEWEST_ON_A_SIDE_BOARD if part.beside else FEWEST_TILES
    if sum(support.get(place, 0) for place in places) < fewest - 0.5:
        return None
    touching = sum(
        _is_tile(lattice, at, seen[at]) for at in hexgrid.rim(places) & set(lattice.members)
    )
    lattice = lattice.only(places)
    seen |= reader.cells(lattice, [place for place in places if place not in seen])
    studied = {at.minus(centre): reader.augmented(lattice, at, seen[at]) for at in places}
    return FoundBoard(game, part, lattice.moved(pose(*centre.centre)), studied, touching, ambiguous)


def _is_tile(lattice: Lattice, place: Hex, seen: TilePrediction) -> bool:
    clear = lattice.peaks.strengths[lattice.members[place]] > CLEAR_PEAK
    return bool(clear and seen.probability(TileContent.UPRIGHT, TileContent.TURNED) > 0.5)


def _support(seen: TilePrediction) -> float:
    """The evidence that a place is part of a board. Spare tiles beside one are mostly turned."""
    unclear = seen.probability(TileContent.TURNED, TileContent.COVERED)
    return seen.probability(TileContent.UPRIGHT, TileContent.EMPTY) + 0.5 * unclear


def _legible(tiles: Sequence[TilePrediction], game: HexGame, least: float = 0.9) -> list[Tile]:
    numerals = evidence.by_numeral(tiles, game.tiles.numbers)
    return [
        Tile(*(numbers[n] for numbers, n in zip(game.tiles.numbers, row.argmax(1), strict=True)))
        for seen, row in zip(tiles, numerals, strict=True)
        if seen.probability(TileContent.UPRIGHT) * np.exp(row.max(1).sum()) > least
    ]


def _best_centre(support: Mapping[Hex, float], radius: int) -> tuple[Hex, float]:
    """Where a hexagon covers the most, and by how much it beats the next best place."""
    places, centres = np.array(list(support)), sorted(set(support) | hexgrid.rim(support))
    q, r = (places - np.array(centres)[:, None]).T
    covered = list(support.values()) @ (np.maximum.reduce([abs(q), abs(r), abs(q + r)]) <= radius)
    best, second = np.argsort(-covered, kind="stable")[:2]
    return centres[best], covered[best] - covered[second]


def _without_heaps(places: set[Hex]) -> set[Hex]:
    """A few spare tiles that touch only each other may be in line with the board by chance."""
    return {place for island in islands(places) if len(island) > _LARGEST_HEAP for place in island}


def _outline(reader: TileReader, lattice: Lattice, seen: dict[Hex, TilePrediction]) -> list[Hex]:
    """The cells of a free outline, even those that the finder missed. Adds to `seen`."""

    def holds_tile(place: Hex) -> bool:
        """A tile in glare looks like the bare table, so the finder must have seen it too."""
        confirmed = place in lattice.members or seen[place].uprightness > np.log(0.3)
        return confirmed and seen[place].probability(TileContent.UPRIGHT, TileContent.TURNED) > 0.5

    found = set(filter(holds_tile, seen))
    seen |= reader.cells(lattice, sorted((hexgrid.rim(found) | hexgrid.gaps(found)) - set(seen)))
    found = set(filter(holds_tile, seen))
    # A spare tile may lie in line with the others, but it is not among them.
    found = {place for place in found if len(found.intersection(place.neighbours())) >= 2}
    found = _without_heaps(found)
    seen |= reader.cells(lattice, sorted(hexgrid.gaps(found) - set(seen)))
    peaks = set(lattice.tiles())
    return sorted(found | {p for p in hexgrid.gaps(found) if not _is_a_gap(seen[p], p in peaks)})


def _is_a_gap(seen: TilePrediction, has_a_peak: bool) -> bool:
    """A tile in glare can look empty. So the reader must be surer where the finder saw a tile, and
    surer still where a numeral seems to show.
    """
    least = 0.95 if not seen.blank else 0.7 if has_a_peak else 0.3
    return seen.probability(TileContent.EMPTY, TileContent.BARE) >= least
