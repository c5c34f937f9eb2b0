"""From a photo to each player's tiles, with an observation for each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from scorecam.core.hexgrid import Hex
from scorecam.core.options import Options
from scorecam.core.reading import Flaw
from scorecam.core.results import Problem, RefusalError
from scorecam.core.words import say
from scorecam.games.hex.board import Cell
from scorecam.games.hex.game import HexGame
from scorecam.games.hex.photos import accidents, symbols
from scorecam.games.hex.photos.boards import FULL, FoundBoard
from scorecam.games.hex.photos.players import by_player, untidiness
from scorecam.games.hex.photos.search import BoardSearch, find_boards
from scorecam.vision import verdict
from scorecam.vision.adapter import Adapter
from scorecam.vision.calibration import shipped
from scorecam.vision.geometry import HEXAGON, Floats, jacobian, project
from scorecam.vision.heatmaps import Area
from scorecam.vision.hex import evidence
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.reader import TileReader
from scorecam.vision.observations import RETAKE, Detection, Observation, stray_piece
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax
from scorecam.vision.verdict import Accident

_WHOLE_ENOUGH = 0.78
"""A tile is cut off unless it is in the photo out to this share of its size."""
_HIDDEN_WEIGHT = 0.3
"""The weight of the evidence from a partly hidden tile."""
_TIDIER = 0.7
"""A side board must be this much tidier than any heap that looks like one: nearly one tile."""
_MOSTLY = 0.6
"""A cell is reported as covered if more than this share of it is."""
_UNREAD = Problem(
    "unread-board", say("the photo shows another board, which cannot be read; retake it")
)
_MIRRORED = Problem(
    "mirrored-photo", say("the photo is mirrored; the board was read as it really lies")
)
_UNCLEAR_EDGE = Problem(
    "unclear-board", say("other tiles touch the board, so its edge is unclear; move them away")
)
_UNCLEAR_SIDE_BOARD = Problem(
    "unclear-board", say("spare tiles could be taken for the Scrapyard; move them away")
)
_NO_WHOLE_BOARD = say("the photo shows tiles, but no whole board; {retake}", retake=RETAKE)


def detect(
    games: Sequence[HexGame], photo: Photo, area: Area, adapter: Adapter | None
) -> list[Detection[Cell]]:
    """A detection for each player, in reading order. Raises `RefusalError` for loose tiles."""
    search = find_boards(games, TileReader(photo, adapter), area)
    if not search.boards:
        _refuse_loose_tiles(search)
        return []
    found = [_detection(photo, boards) for boards in by_player(search.boards)]
    if all(map(_is_mostly_cut_off, found)):
        raise RefusalError("no-board", _NO_WHOLE_BOARD)
    if not search.complete:
        found[0] = replace(found[0], problems=(*found[0].problems, _UNREAD))
    return found


def in_play(seen: Detection[Cell], options: Options) -> Detection[Cell]:
    """If the chosen rules have no side board, what looked like one is spare tiles."""
    assert isinstance(seen.game, HexGame)
    sides = {part.name for part in seen.game.parts if part.beside}
    main = tuple(o for o in seen.observations if o.cell.part not in sides)
    if len(main) in (0, len(seen.observations)) or seen.game.counts_side_board(options):
        return seen
    problems = tuple(problem for problem in seen.problems if problem != _UNCLEAR_SIDE_BOARD)
    return replace(seen, observations=main, problems=problems)


def _refuse_loose_tiles(search: BoardSearch) -> None:
    if search.empty_cells > 10:
        raise RefusalError(
            "no-board", say("the board is empty; photograph it with its tiles in place")
        )
    if search.tiles > 2:
        raise RefusalError("no-board", _NO_WHOLE_BOARD)


def _is_mostly_cut_off(board: Detection[Cell]) -> bool:
    """In a close-up of a few tiles, it is only a guess which cells of the board they are."""
    return 2 * sum(seen.flaw == "cut-off" for seen in board.observations) > len(board.observations)


def _detection(photo: Photo, boards: Sequence[FoundBoard]) -> Detection[Cell]:
    game, played = boards[0].game, boards[:2]
    cells = [(board, cell) for board in played for cell in board.part.cells(board.predictions)]
    spares = {board.part: accidents.signs_of_spares(photo, board) for board in played}
    signs = {Accident.TILE_ON_A_TILE: np.array([spares[b.part][cell.place] for b, cell in cells])}
    asked, risk = verdict.weigh(signs)
    buried = asked[Accident.TILE_ON_A_TILE]
    tiles = [board.predictions[cell.place] for board, cell in cells]
    likelihoods = evidence.by_tile(tiles, game.tiles.numbers, shipped("hex"))
    observations = [
        _observation(photo, *cell, likelihood, buried=under)
        for cell, likelihood, under in zip(cells, likelihoods, buried, strict=True)
    ]
    if game.usual_symbols:
        usual = [game.usual_symbols[tile] for tile in game.tiles.all]
        read = symbols.read(tiles, np.array([seen.evidence for seen in observations]), usual)
        observations = [
            seen if seen.flaw or seen.empty else replace(seen, symbol=symbol)
            for seen, symbol in zip(observations, read, strict=True)
        ]
    # Only the rules know whether a side board counts, so its buried tiles are just covered ones.
    # So are those on which no numeral shows, since what lies on them is no tile.
    under = tuple(
        cell.name
        for board, cell in compress(cells, buried)
        if not board.part.beside and not board.predictions[cell.place].blank
    )
    strays = [stray_piece(under)] if under else []
    problems = (*_problems(boards), *strays)
    return Detection(game, tuple(observations), problems, risk=risk, signs=signs)


def _observation(
    photo: Photo, board: FoundBoard, cell: Cell, likelihood: Floats, *, buried: bool
) -> Observation[Cell]:
    seen, frame = board.predictions[cell.place], board.lattice.cell(cell.place)
    flaw = "covered" if buried else _flaw(photo, board, cell.place)
    # A tile that reads upright from no side is not the tile that its numerals suggest.
    unsound = flaw or seen.probability(TileContent.UPRIGHT) < 0.3
    unseen = seen.blank or (unsound and cell.place not in board.lattice.members)
    return Observation(
        cell=cell,
        name=cell.name,
        outline=project(frame, HEXAGON),
        evidence=log_softmax((0 if unseen else _HIDDEN_WEIGHT if unsound else 1) * likelihood),
        empty=not flaw and seen.probability(TileContent.EMPTY) > 0.5,
        turned=seen.turned and not flaw,
        flaw=flaw,
    )


def _flaw(photo: Photo, board: FoundBoard, place: Hex) -> Flaw | None:
    seen = board.predictions[place]
    if not photo.holds(project(board.lattice.cell(place), HEXAGON * _WHOLE_ENOUGH)):
        return "cut-off"
    # The reader may take an object for a tile in glare, which the round would then fill in.
    doubted = seen.blank and seen.probability(TileContent.EMPTY) <= 0.5
    if (doubted or accidents.covered_share(board, place) > _MOSTLY) and not seen.burnt_out:
        return "covered"
    hidden = seen.probability(TileContent.COVERED, TileContent.BARE)
    shown = max(
        seen.probability(TileContent.EMPTY),
        seen.probability(TileContent.UPRIGHT, TileContent.TURNED),
    )
    return "covered" if hidden > shown else None


def _problems(boards: Sequence[FoundBoard]) -> Iterator[Problem]:
    main, *sides = boards
    if np.linalg.det(jacobian(main.lattice.frame)) < 0:
        yield _MIRRORED
    if main.ambiguous and main.fullness >= FULL:
        yield _UNCLEAR_EDGE
    doubtful = [side for side in boards[:2] if side.part.beside and side.touching]
    if doubtful or (len(sides) > 1 and untidiness(sides[1]) < untidiness(sides[0]) + _TIDIER):
        yield _UNCLEAR_SIDE_BOARD
