"""Sorts a photo's boards into players, and turns each cell into an observation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorecam.games import TAKE_IT_EASY
from scorecam.games.hex.board import Cell
from scorecam.games.hex.tiles import SYMBOLS
from scorecam.games.options import Options
from scorecam.games.reading import Flaw
from scorecam.games.take_it_to_the_limit.scoring import counts_scrapyard
from scorecam.games.take_it_to_the_limit.tiles import NEXUS, SCRAPYARD
from scorecam.results import Problem, RefusalError
from scorecam.vision.adapter import Adapter
from scorecam.vision.calibration import Calibration, shipped
from scorecam.vision.geometry import HEXAGON, Floats, jacobian, origin, project, unit_length
from scorecam.vision.hex import evidence
from scorecam.vision.hex.boards import FULL, FoundBoard, Search, find_boards
from scorecam.vision.hex.crops import Content
from scorecam.vision.hex.reader import Prediction
from scorecam.vision.observations import RETAKE, Detection, Observation
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

_WHOLE_ENOUGH = 0.78
"""A tile is cut off unless it is in the photo out to this share of its size."""
_THROUGH_A_COVER = 0.3
"""What the numerals of a partly hidden tile still count for."""
_TIDIER = 0.7
"""The Scrapyard must beat a heap that looks like one by nearly a whole tile."""
_SURE_SYMBOL = np.log(0.97)
_FEWEST_OF_A_SYMBOL = 4
"""About half of a set's tiles have each. An unfamiliar moon may pass for a sun, but then all do."""
_UNREAD = Problem("unread-board", "the photo shows another board, which cannot be read; retake it")
_MIRRORED = Problem("mirrored-photo", "the photo is mirrored; the board was read as it really lies")
_UNCLEAR_EDGE = Problem(
    "unclear-board", "other tiles touch the board, so its edge is unclear; move them away"
)
_UNCLEAR_YARD = Problem(
    "unclear-board", "spare tiles could be taken for the Scrapyard; move them away"
)


def detect(
    photo: Photo, adapter: Adapter | None = None, *, thorough: bool = False
) -> list[Detection[Cell]]:
    """One for each player, in reading order. Raises `RefusalError` for tiles without a board."""
    search = find_boards(photo, adapter, thorough=thorough)
    if not search.boards:
        _refuse_loose_tiles(search)
        return []
    found = [detection(photo, boards, shipped()) for boards in by_player(search.boards)]
    if not search.complete:
        found[0] = replace(found[0], problems=(*found[0].problems, _UNREAD))
    return found


def in_play(seen: Detection[Cell], options: Options) -> Detection[Cell]:
    """Where the rules have no Scrapyard, what looked like one beside a Nexus is spare tiles."""
    main = tuple(o for o in seen.observations if o.cell.part != SCRAPYARD.name)
    if not main or counts_scrapyard(options):
        return seen
    problems = tuple(problem for problem in seen.problems if problem != _UNCLEAR_YARD)
    return replace(seen, observations=main, problems=problems)


def _refuse_loose_tiles(search: Search) -> None:
    if search.empty_cells > 10:
        raise RefusalError("no-board", "the board is empty; photograph it with its tiles in place")
    if search.tiles > 2:
        raise RefusalError("no-board", f"the photo shows tiles, but no whole board; {RETAKE}")


def by_player(boards: Sequence[FoundBoard]) -> list[list[FoundBoard]]:
    """Each player's main board, followed by the Scrapyards that could be theirs, best first."""
    yards = [board for board in boards if board.part is SCRAPYARD]
    mains = [b for b in boards if b.part is not SCRAPYARD and not _is_heap(b, boards)]
    if not mains:
        return [[yard] for yard in _in_reading_order(yards)]
    players = [[main] for main in _in_reading_order(mains)]
    owners = [player for player in players if player[0].part is NEXUS]
    for yard in sorted(yards, key=_untidiness) if owners else ():
        min(owners, key=lambda player: _mismatch(yard, player[0])).append(yard)
    return players


def _is_heap(board: FoundBoard, boards: Sequence[FoundBoard]) -> bool:
    """Spare tiles are the ones that a full board lacks. Another player's board shares most."""
    if board.fullness >= FULL:
        return False
    mine, full = (
        board.legible(),
        (b for b in boards if b.part is not SCRAPYARD and b.fullness >= FULL),
    )
    return any(
        _overlap(board, other)
        or (other.game is board.game and len(mine) > 5 and len(mine & other.legible()) <= 1)
        for other in full
    )


def _overlap(first: FoundBoard, second: FoundBoard) -> bool:
    """Whether some cells of both lie in one place, as those of two real boards cannot."""
    mine, theirs = (
        np.array([origin(b.lattice.cell(at)) for at in b.predictions]) for b in (first, second)
    )
    apart = np.linalg.norm(mine[:, None] - theirs, axis=2).min(1)
    return bool((apart < 0.5 * unit_length(second.lattice.frame)).sum() > 1)


def _untidiness(yard: FoundBoard) -> float:
    """In tiles: missing, turned, or touching it from outside, as in a heap of spares."""
    return yard.beside + (1 - yard.fullness) * len(yard.predictions)


def _mismatch(yard: FoundBoard, nexus: FoundBoard) -> tuple[int, float]:
    apart = float(np.hypot(*(origin(yard.lattice.frame) - origin(nexus.lattice.frame))))
    return len(yard.legible() & nexus.legible()), apart


def _in_reading_order(boards: Sequence[FoundBoard]) -> list[FoundBoard]:
    rows: list[list[FoundBoard]] = []
    for board in sorted(boards, key=lambda b: origin(b.lattice.frame)[1]):
        frame = board.lattice.frame
        if rows and (origin(frame) - origin(rows[-1][0].lattice.frame))[1] < 3 * unit_length(frame):
            rows[-1].append(board)
        else:
            rows.append([board])
    return [b for row in rows for b in sorted(row, key=lambda b: origin(b.lattice.frame)[0])]


def detection(
    photo: Photo, boards: Sequence[FoundBoard], calibration: Calibration
) -> Detection[Cell]:
    game = boards[0].game
    cells = [(board, cell) for board in boards[:2] for cell in board.part.cells(board.predictions)]
    predictions = [board.predictions[cell.place] for board, cell in cells]
    likelihoods = evidence.by_tile(predictions, game.tiles, calibration)
    marked = game is TAKE_IT_EASY and _shows_symbols(predictions)
    observations = []
    for (board, cell), prediction, likelihood in zip(cells, predictions, likelihoods, strict=True):
        frame = board.lattice.cell(cell.place)
        flaw = _flaw(photo, frame, prediction)
        empty = not flaw and prediction.chance(Content.EMPTY) > 0.5
        # A tile that reads upright from no side is not the tile that its numerals suggest.
        unsound = flaw or prediction.chance(Content.UPRIGHT) < 0.3
        unseen = prediction.blank or (unsound and cell.place not in board.lattice.members)
        weight = 0 if unseen else _THROUGH_A_COVER if unsound else 1
        observations.append(
            Observation(
                cell=cell,
                name=cell.name,
                outline=project(frame, HEXAGON),
                evidence=log_softmax(weight * likelihood),
                empty=empty,
                turned=prediction.turned and not flaw,
                flaw=flaw,
                symbol=_symbol(prediction) if marked and not (unsound or unseen) else None,
            )
        )
    return Detection(game, tuple(observations), tuple(_problems(boards)))


def _flaw(photo: Photo, frame: Floats, prediction: Prediction) -> Flaw | None:
    if not photo.holds(project(frame, HEXAGON * _WHOLE_ENOUGH)):
        return "cut-off"
    # The reader may take an object for a tile in glare, which the round would then fill in.
    if prediction.blank and not prediction.burnt_out and prediction.chance(Content.EMPTY) <= 0.5:
        return "covered"
    hidden = prediction.chance(Content.COVERED, Content.BARE)
    shown = max(
        prediction.chance(Content.EMPTY), prediction.chance(Content.UPRIGHT, Content.TURNED)
    )
    return "covered" if hidden > shown else None


def _shows_symbols(predictions: Sequence[Prediction]) -> bool:
    """Either every tile of an edition has a symbol, or none has."""
    seen = list(map(_symbol, predictions))
    told_apart = min(map(seen.count, SYMBOLS)) >= _FEWEST_OF_A_SYMBOL
    return told_apart and bool(
        np.median([prediction.symbol[0] for prediction in predictions]) < np.log(0.2)
    )


def _symbol(prediction: Prediction) -> str | None:
    odds = log_softmax(prediction.symbol[1:])
    return SYMBOLS[int(odds.argmax())] if odds.max() > _SURE_SYMBOL else None


def _problems(boards: Sequence[FoundBoard]) -> Iterator[Problem]:
    main, *yards = boards
    if np.linalg.det(jacobian(main.lattice.frame)) < 0:
        yield _MIRRORED
    if main.ambiguous and main.fullness >= FULL:
        yield _UNCLEAR_EDGE
    doubtful = [yard for yard in boards[:2] if yard.part is SCRAPYARD and yard.beside]
    if doubtful or (len(yards) > 1 and _untidiness(yards[1]) < _untidiness(yards[0]) + _TIDIER):
        yield _UNCLEAR_YARD
