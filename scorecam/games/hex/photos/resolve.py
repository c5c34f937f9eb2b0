"""From a round's observations to its boards.

Each tile exists once, an Orchid has one symbol, and all boards of a draw hold the same tiles. These
constraints may settle a doubtful tile. They never overrule a clearly seen one: the rules report the
conflict instead.
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from scorecam.core.options import Options
from scorecam.core.reading import Reading
from scorecam.games.hex.board import Board, Cell
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.tiles import SYMBOLS, Tile
from scorecam.vision.assignment import posteriors
from scorecam.vision.calibration import Calibration, shipped
from scorecam.vision.decisions import decide
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection

_UNCALLED = 1e-5
"""The prior of a tile that the other boards of the draw lack, relative to one that they hold."""
_OF_ANOTHER_SUBSET = 1e-3
"""The prior of a tile that was sorted wrongly, such as a moon among an Orchid's suns."""
_LEAST_KNOWN = 0.6
"""The share of a board that must be sure before it can be matched to a draw."""

_settled: "WeakKeyDictionary[Detection[Cell], Board]" = WeakKeyDictionary()


def resolve(
    game: HexGame, inputs: Sequence[tuple[str, Detection[Cell] | Board]], options: Options
) -> list[Board]:
    """A board for each of the named inputs. Typed ones come back unchanged, but help the others."""
    alone = [i if isinstance(i, Board) else _alone(game, i) for _, i in inputs]
    hands: dict[str, set[Tile]] = {}
    for (player, _), board in zip(inputs, alone, strict=True):
        hands.setdefault(player, set()).update(board.sure_tiles())
    boards = []
    for (player, seen), board in zip(inputs, alone, strict=True):
        unsettled = any(reading.doubtful for reading in board.readings.values())
        known = len(board.sure_tiles()) >= _LEAST_KNOWN * len(board.readings)
        if isinstance(seen, Board) or not unsettled or not known or len(hands) == 1:
            boards.append(board)
        else:
            others = [tiles for other, tiles in hands.items() if other != player]
            priors = _call_priors(game, hands[player], others, game.calls(board, options))
            boards.append(settle(game, seen, shipped("hex"), priors))
    return boards


def _alone(game: HexGame, detection: Detection[Cell]) -> Board:
    """The board as read without the others. Cached, since a table is scored after every edit."""
    if detection not in _settled:
        _settled[detection] = settle(game, detection, shipped("hex"))
    return _settled[detection]


def _call_priors(game: HexGame, mine: set[Tile], others: Sequence[set[Tile]], calls: int) -> Floats:
    """Each tile's log prior of having been called, from the boards that agree with `mine`."""
    votes = [t for t in others if len(t | mine) <= calls and len(t) >= _LEAST_KNOWN * calls]
    called = mine.union(*votes)
    unseen = max(calls - len(called), 0) / max(len(game.tiles.all) - len(called), 1)
    if not votes or len(called) > calls:
        unseen = 1
    # Against the tiles in `mine` this changes nothing, since a second copy is ruled out anyway.
    return np.log([1 if tile in called else max(unseen, _UNCALLED) for tile in game.tiles.all])


def _subset_priors(game: HexGame, part: str, evidence: Floats) -> Floats:
    """Each tile's log prior, on a board that is played with one subset of the tiles."""
    members = [[tile in subset for tile in game.tiles.all] for subset in game.subsets(part)]
    priors = np.where(members or [[True] * len(game.tiles.all)], 1, _OF_ANOTHER_SUBSET)
    likeliest = np.log(np.exp(evidence) @ priors.T).sum(0).argmax()
    return np.asarray(np.log(priors[likeliest]))


def settle(
    game: HexGame,
    detection: Detection[Cell],
    calibration: Calibration,
    priors: Floats | None = None,
) -> Board:
    filled = [seen for seen in detection.observations if not seen.empty]
    readings: dict[Cell, Reading[Tile]] = {seen.cell: Reading() for seen in detection.observations}
    if filled:
        evidence = np.array([seen.evidence for seen in filled])
        own = _subset_priors(game, filled[0].cell.part, evidence)
        probabilities = posteriors(evidence, own if priors is None else own + priors)
        decided = decide(filled, probabilities, game.tiles.all, calibration, detection.risk)
        readings.update(zip((seen.cell for seen in filled), decided, strict=True))
    return Board(readings, {seen.cell: s for seen in filled for s in SYMBOLS if s == seen.symbol})
