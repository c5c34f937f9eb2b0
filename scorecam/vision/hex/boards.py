"""Finds the boards in a photo, and tells their game and kind from the tiles on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorecam.games import TAKE_IT_EASY, TAKE_IT_TO_THE_LIMIT
from scorecam.games.hex import grid
from scorecam.games.hex.board import Part
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.grid import Hex
from scorecam.games.hex.tiles import Tile
from scorecam.games.take_it_easy import BOARD
from scorecam.games.take_it_to_the_limit.tiles import NEXUS, ORCHID, SCRAPYARD, symbol
from scorecam.vision import heatmaps
from scorecam.vision.adapter import Adapter
from scorecam.vision.geometry import origin, pose
from scorecam.vision.hex import evidence, finder, reader
from scorecam.vision.hex.crops import Content
from scorecam.vision.hex.lattice import Lattice, largest
from scorecam.vision.hex.reader import Prediction
from scorecam.vision.photo import Photo

_GAMES = (TAKE_IT_EASY, TAKE_IT_TO_THE_LIMIT)

_COARSEST_SIDE = 120
_LADDER = ((240, 24), (480, 15), (960, 0))
"""Sizes of the photo's shorter side, and the tile height under which the next is searched too."""

FULL = 0.8
"""A board has upright tiles in this share of its cells. A heap of spares has not."""
_SPARES = 8
"""Take it Easy leaves this many tiles over, which are often packed like a board."""
_FEWEST_ON_A_BOARD = 11
_FEWEST_ON_A_SCRAPYARD = 5
_MANY_VOTES = 7
_MOST_HONEYCOMBS = 24
_MOST_FAILURES = 8
"""A speckled table is full of honeycombs that are no boards, and each takes time to rule out."""
_ORCHID_SIZE = 24
_ORCHID_PURITY, _MISREAD_PURITY = 0.85, 0.72
"""The share of tiles with one symbol that makes an Orchid, and that does so at its size.

An Orchid's tiles all have one symbol, bar misreadings. About half of a Nexus's do.
"""

_FAINT_PEAK, _CLEAR_PEAK = 0.3, 0.5
"""The finder's strengths that are worth a finer search, and that are worth telling a person of."""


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
        """The share of cells with an upright tile. A turned tile is predicted turned back."""
        upright = [
            prediction.chance(Content.UPRIGHT)
            for prediction in self.predictions.values()
            if not prediction.turned
        ]
        return sum(upright) / len(self.predictions)


@dataclass(frozen=True)
class Search:
    """`unread` counts the tiles of the largest honeycomb that made no board."""

    boards: list[FoundBoard]
    unread: int
    tiles: int
    empty_cells: int

    @property
    def complete(self) -> bool:
        """Whether there is a board, and no sign of another that was missed."""
        mains = [board for board in self.boards if board.part is not SCRAPYARD]
        spares = max(
            (len(board.game.tiles.all) - len(board.predictions) for board in mains), default=0
        )
        return bool(self.boards) and self.unread <= max(spares, _FEWEST_ON_A_BOARD + 3)

    @property
    def wanting(self) -> bool:
        """Whether a board is far from full, or a Nexus lacks its Scrapyard."""
        parts = [board.part for board in self.boards if board.fullness >= FULL]
        mains = [board for board in self.boards if board.part is not SCRAPYARD]
        return parts.count(NEXUS) > parts.count(SCRAPYARD) or any(b.fullness < FULL for b in mains)

    @property
    def worth(self) -> float:
        """Cells that hold an upright tile or none, less those that are no cells at all."""
        predictions = [
            prediction
            for board in self.boards
            for prediction in board.predictions.values()
            if not prediction.turned
        ]
        return sum(
            prediction.chance(Content.UPRIGHT, Content.EMPTY) - prediction.chance(Content.BARE)
            for prediction in predictions
        )


def find_boards(photo: Photo, adapter: Adapter | None = None, *, thorough: bool = True) -> Search:
    """Searches from coarse to fine, until there is a board and no sign of smaller tiles.

    Unless `thorough`, the finest search is spent only on a photo that shows tiles.
    """
    searches = [finder.search(photo, _COARSEST_SIDE)]
    found = Search([], 0, 0, 0)
    for side, smallest in _LADDER:
        if not smallest and not thorough and not _shows_tiles(finder.merge(searches)):
            break
        searches.append(finder.search(photo, side))
        peaks = finder.merge(searches)
        scale = heatmaps.scale_for(photo, side)
        sizes = peaks.sizes[peaks.strengths > _FAINT_PEAK] * scale
        finest = scale >= 1  # whatever shows only when enlarged is too small to read
        if finest or (sizes < smallest).sum() < _FEWEST_ON_A_SCRAPYARD:
            found = _search(photo, adapter, peaks)
            if finest or (found.complete and any(b.part is not SCRAPYARD for b in found.boards)):
                break
    return _reconsidered(photo, adapter, found) if found.wanting else found


def _reconsidered(photo: Photo, adapter: Adapter | None, first: Search) -> Search:
    """Searches once more at the size that suits these tiles, without other sizes' false peaks."""
    side = heatmaps.TYPICAL_SIZE / _size(first.boards[0]) / heatmaps.scale_for(photo, 1)
    peaks = finder.merge([finder.search(photo, min(round(side), _LADDER[-1][0]))])
    second = _search_among(photo, adapter, peaks, faintest=0)
    return second if second.worth > first.worth + 1 else first


def _shows_tiles(peaks: finder.Peaks) -> bool:
    return bool((peaks.strengths > _FAINT_PEAK).sum() >= _FEWEST_ON_A_BOARD)


def _search(photo: Photo, adapter: Adapter | None, peaks: finder.Peaks) -> Search:
    """Faint peaks are needed in glare, but on busy tiles they can lead a honeycomb astray."""
    found = _search_among(photo, adapter, peaks, faintest=0)
    if found.boards or found.tiles < _FEWEST_ON_A_BOARD:
        return found
    again = _search_among(photo, adapter, peaks, faintest=_CLEAR_PEAK)
    return again if again.boards else found


def _search_among(
    photo: Photo, adapter: Adapter | None, peaks: finder.Peaks, faintest: float
) -> Search:
    boards: list[FoundBoard] = []
    free, unread = peaks.strengths >= faintest, 0
    clear = peaks.strengths > _CLEAR_PEAK
    for tried in range(_MOST_HONEYCOMBS):
        if tried - len(boards) >= _MOST_FAILURES or (lattice := largest(peaks, free)) is None:
            break
        only_easy = boards and all(board.game is TAKE_IT_EASY for board in boards)
        if only_easy and len(lattice.members) <= _SPARES:
            break
        if board := _board(photo, adapter, lattice) if lattice.tiles() else None:
            boards.append(board)
            for place in board.predictions:  # also frees the board of stray peaks between its tiles
                away = np.hypot(*(peaks.centres - origin(board.lattice.cell(place))).T)
                free &= away > 0.5 * np.minimum(peaks.sizes, _size(board))
        else:
            held = [lattice.members[place] for place in lattice.tiles()]
            unread = max(unread, int(clear[held].sum()))
        free[list((board.lattice if board else lattice).members.values())] = False
    tiles, empty = int((clear & ~peaks.empty).sum()), int((clear & peaks.empty).sum())
    return Search(boards, unread, tiles, empty)


def _size(board: FoundBoard) -> float:
    return float(board.lattice.peaks.sizes[list(board.lattice.members.values())].mean())


def _upright(
    photo: Photo, adapter: Adapter | None, lattice: Lattice
) -> tuple[Lattice, dict[Hex, Prediction]]:
    """The first votes may come from spare or turned tiles. Then most others look turned."""
    for votes in (2, _MANY_VOTES):
        lattice = reader.upright(photo, adapter, lattice, votes)
        predictions = reader.glance(photo, adapter, lattice, list(lattice.members))
        turned = sum(prediction.chance(Content.TURNED) for prediction in predictions.values())
        if turned < max(len(predictions) / 2, _FEWEST_ON_A_BOARD):
            break
    return lattice, predictions


def _board(photo: Photo, adapter: Adapter | None, lattice: Lattice) -> FoundBoard | None:
    lattice, predictions = _upright(photo, adapter, lattice)
    seen = list(predictions.values())
    game = max(_GAMES, key=lambda game: evidence.set_likelihood(seen, game.tiles))
    support = {place: _support(prediction) for place, prediction in predictions.items()}
    if not _legible(seen, game, 0.5) or (part := _part(game, seen, sum(support.values()))) is None:
        return None
    ambiguous = False
    if part.radius is None:
        centre, places = grid.ORIGIN, _outline(photo, adapter, lattice, predictions)
    else:
        centre, lead = _best_centre(support, part.radius)
        places, ambiguous = [centre.plus(step) for step in grid.hexagon(part.radius)], lead < 0.5
    fewest = _FEWEST_ON_A_SCRAPYARD if part is SCRAPYARD else _FEWEST_ON_A_BOARD
    if sum(support.get(place, 0) for place in places) < fewest - 0.5:
        return None
    beside = sum(
        _is_tile(lattice, at, predictions[at]) for at in grid.rim(places) & set(lattice.members)
    )
    lattice = lattice.only(places)
    predictions |= reader.glance(
        photo, adapter, lattice, [place for place in places if place not in predictions]
    )
    augmented = {
        p.minus(centre): reader.augmented(photo, adapter, lattice, p, predictions[p])
        for p in places
    }
    return FoundBoard(game, part, lattice.moved(pose(*centre.centre)), augmented, beside, ambiguous)


def _is_tile(lattice: Lattice, place: Hex, prediction: Prediction) -> bool:
    clear = lattice.peaks.strengths[lattice.members[place]] > _CLEAR_PEAK
    return bool(clear and prediction.chance(Content.UPRIGHT, Content.TURNED) > 0.5)


def _support(prediction: Prediction) -> float:
    """How much a place speaks for a board there. Spare tiles beside one are mostly turned."""
    unclear = prediction.chance(Content.TURNED, Content.COVERED)
    return prediction.chance(Content.UPRIGHT, Content.EMPTY) + 0.5 * unclear


def _legible(predictions: Sequence[Prediction], game: HexGame, least: float = 0.9) -> list[Tile]:
    numerals = evidence.by_numeral(predictions, game.tiles)
    return [
        Tile(*(numbers[n] for numbers, n in zip(game.tiles.numbers, row.argmax(1), strict=True)))
        for prediction, row in zip(predictions, numerals, strict=True)
        if prediction.chance(Content.UPRIGHT) * np.exp(row.max(1).sum()) > least
    ]


def _part(game: HexGame, predictions: Sequence[Prediction], cells: float) -> Part | None:
    if cells < _FEWEST_ON_A_BOARD - 0.5:
        return None if game is TAKE_IT_EASY else SCRAPYARD
    if game is TAKE_IT_EASY:
        return BOARD
    symbols = [symbol(tile) for tile in _legible(predictions, game, 0.5)]
    commoner = max(symbols.count("sun"), symbols.count("moon"))
    purity = _ORCHID_PURITY if abs(cells - _ORCHID_SIZE) > 2 else _MISREAD_PURITY
    return ORCHID if commoner >= max(purity * len(symbols), 8) else NEXUS


def _best_centre(support: Mapping[Hex, float], radius: int) -> tuple[Hex, float]:
    """Where a hexagon covers the most, and by how much it beats the next best place."""
    centres = sorted(set(support) | grid.rim(support))
    steps = grid.hexagon(radius)
    covered = {c: sum(support.get(c.plus(step), 0) for step in steps) for c in centres}
    best, second = sorted(centres, key=lambda centre: -covered[centre])[:2]
    return best, covered[best] - covered[second]


def _outline(
    photo: Photo, adapter: Adapter | None, lattice: Lattice, predictions: dict[Hex, Prediction]
) -> list[Hex]:
    """The Orchid's tiles, with those that the finder missed. Adds what it sees to `predictions`."""

    def holds_tile(place: Hex) -> bool:
        """A tile lost in glare looks like the bare table, so it needs the finder's word too."""
        seen = predictions[place]
        vouched = place in lattice.members or seen.uprightness > np.log(0.3)
        return vouched and seen.chance(Content.UPRIGHT, Content.TURNED) > 0.5

    found = set(filter(holds_tile, predictions))
    unseen = (grid.rim(found) | grid.gaps(found)) - set(predictions)
    predictions |= reader.glance(photo, adapter, lattice, sorted(unseen))
    found = set(filter(holds_tile, predictions))
    # A spare tile may lie in line with the others, but it is not among them.
    found = {place for place in found if len(found.intersection(place.neighbours())) >= 2}
    predictions |= reader.glance(
        photo, adapter, lattice, sorted(grid.gaps(found) - set(predictions))
    )
    hidden = {
        p for p in grid.gaps(found) if predictions[p].chance(Content.EMPTY, Content.BARE) < 0.3
    }
    return sorted(found | hidden)
