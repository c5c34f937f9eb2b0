"""Tells whoever aims the camera where the board or pad is, and what would make a better photo."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from scorecam.core.options import Options
from scorecam.core.results import RefusalError
from scorecam.pipeline import recognising
from scorecam.registry import recognisers
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, project
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo

Advice: TypeAlias = Literal["search", "cut-off", "closer", "glare", "hidden", "still", "good"]

_LEAST_SPAN, _LEAST_PIECE = 0.45, 0.12
"""How large the board and a piece should be, as shares of the frame's shorter side. It is enough if
either is, because a whole hand may be a single card.
"""
_WHITE, _GLARE = 240, 0.2
"""A pixel is white from `_WHITE` up. A piece has glare if its share of white pixels exceeds the
median piece's by `_GLARE`.
"""
_PALER = 25
"""An unclear piece also has glare if it is paler than the median piece by so many grey levels."""
_GLARE_PIECE_PIXELS = 16
_LEGIBLE, _MOST_ILLEGIBLE = math.log(0.9), 0.25
"""With a larger share of unclear pieces, the camera is shaking or has not focused yet."""
_HIDING = {"hidden-place", "covered-piece"}
_LEAST_DIGIT, _PAD_MARGIN = 0.012, 1.0
"""A digit's least height as a share of the frame's shorter side, and the least distance of the
writing from the frame's edge, in digits' heights."""


class Aim(NamedTuple):
    """Advice for the viewfinder. `outline` surrounds all pieces, in shares of the frame's size.

    A good frame of one board has each cell's piece in `pieces`, so that it can be known again.
    """

    advice: Advice
    outline: tuple[tuple[float, float], ...] = ()
    pieces: Mapping[str, str] = {}


class _SeenPiece(NamedTuple):
    outline: Floats
    is_legible: bool


def aim(frame: Photo, edition: str | None) -> Aim:
    try:
        found = recognising.pieces(frame, None, edition)
    except RefusalError:
        return _at_a_pad(frame)
    if not (pieces := [piece for board in found for piece in _pieces(board)]):
        return Aim("search")
    advice = _advice(frame, found, pieces)
    outline = _around(np.vstack([piece.outline for piece in pieces]), frame)
    return Aim(advice, outline, _read(found[0]) if advice == "good" and len(found) == 1 else {})


def _around(points: Floats, frame: Photo) -> tuple[tuple[float, float], ...]:
    return tuple((x, y) for x, y in (imaging.hull(points) / (frame.width, frame.height)).tolist())


def _at_a_pad(frame: Photo) -> Aim:
    from scorecam.vision.pad import scanning  # slow to import

    if not (writing := scanning.writing_on_a_pad(frame)):
        return Aim("search")
    points, outline = writing.points, _around(writing.points, frame)
    margin = min(points.min(), ((frame.width, frame.height) - points).min())
    if margin < _PAD_MARGIN * writing.height:
        return Aim("cut-off", outline)
    is_small = writing.height < _LEAST_DIGIT * min(frame.width, frame.height)
    return Aim("closer" if is_small else "good", outline)


def _pieces(board: Detection[Any]) -> list[_SeenPiece]:
    cells = (seen for seen in board.observations if len(seen.outline))
    return [
        _SeenPiece(seen.outline, not seen.flaw and (seen.empty or seen.evidence.max() > _LEGIBLE))
        for seen in cells
    ] or [_SeenPiece(np.array(mark.outline), not mark.doubtful) for mark in board.marks]


def _read(board: Detection[Any]) -> dict[str, str]:
    (state,) = recognisers()[board.game].resolve(board.game, [("", board)], Options())
    return {piece.cell: piece.read for piece in board.game.pieces(state)}


def _advice(frame: Photo, found: Sequence[Detection[Any]], pieces: list[_SeenPiece]) -> Advice:
    outlines = [piece.outline for piece in pieces]
    shorter, size = min(frame.width, frame.height), imaging.piece_size(outlines)
    flaws = {seen.flaw for board in found for seen in board.observations} - {None}
    codes = {problem.code for board in found for problem in board.problems}
    if "cut-off" in flaws | codes:
        return "cut-off"
    if np.ptp(np.vstack(outlines), axis=0).max() < _LEAST_SPAN * shorter and (
        size < _LEAST_PIECE * shorter
    ):
        return "closer"
    if _has_glare(frame, pieces, size):
        return "glare"
    if np.mean([not piece.is_legible for piece in pieces]) > _MOST_ILLEGIBLE:
        return "still"
    return "hidden" if flaws or codes & _HIDING else "good"


def _has_glare(frame: Photo, pieces: list[_SeenPiece], size: float) -> bool:
    pixels, to_view = frame.resized(min(_GLARE_PIECE_PIXELS / size, 1))
    paleness, white, pale = pixels.min(2), [], []
    for piece in pieces:
        mask = imaging.fill(np.zeros_like(paleness), project(to_view, piece.outline), (1,))
        inside = paleness[mask > 0] if mask.any() else np.zeros(1)
        white.append(np.mean(inside >= _WHITE))
        pale.append(inside.mean())
    unclear = [own for own, piece in zip(pale, pieces, strict=True) if not piece.is_legible]
    is_washed_out = max(unclear, default=0) - np.median(pale) > _PALER
    return bool(is_washed_out or max(white) - np.median(white) > _GLARE)
