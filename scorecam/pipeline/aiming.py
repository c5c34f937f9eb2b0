"""Tells whoever aims the camera where the board is, and what would make a better photo."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from scorecam.core.results import RefusalError
from scorecam.pipeline import recognising
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, project
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo

Advice: TypeAlias = Literal["search", "cut-off", "closer", "glare", "still", "good"]

_LEAST_SPAN, _LEAST_PIECE = 0.45, 0.12
"""How large the board and a piece should be, as shares of the frame's shorter side. It is enough if
either is, because a whole hand may be a single card.
"""
_WHITE, _GLARE = 240, 0.2
"""A pixel is white from `_WHITE` up. A piece has glare if its share of white pixels exceeds the
median piece's by `_GLARE`.
"""
_GLARE_PIECE_PIXELS = 16
_LEGIBLE, _MOST_ILLEGIBLE = math.log(0.9), 0.25
"""With a larger share of unclear pieces, the camera is shaking or has not focused yet."""


class Aim(NamedTuple):
    """Advice for the viewfinder. `outline` surrounds all pieces, in shares of the frame's size."""

    advice: Advice
    outline: tuple[tuple[float, float], ...] = ()


def aim(frame: Photo, edition: str | None) -> Aim:
    try:
        found = recognising.pieces(frame, None, edition)
    except RefusalError:
        return Aim("search")
    pieces = [piece for board in found for piece in _pieces(board)]
    if not pieces:
        return Aim("search")
    outlines, legible = [outline for outline, _ in pieces], [is_it for _, is_it in pieces]
    around = imaging.hull(np.vstack(outlines)) / (frame.width, frame.height)
    advice = _advice(frame, found, outlines, 1 - float(np.mean(legible)))
    return Aim(advice, tuple((x, y) for x, y in around.tolist()))


def _pieces(board: Detection[Any]) -> list[tuple[Floats, bool]]:
    """Each piece's outline, and whether it is legible."""
    cells = (seen for seen in board.observations if len(seen.outline))
    return [(seen.outline, seen.empty or seen.evidence.max() > _LEGIBLE) for seen in cells] or [
        (np.array(mark.outline), not mark.doubtful) for mark in board.marks
    ]


def _advice(
    frame: Photo, found: Sequence[Detection[Any]], outlines: list[Floats], illegible: float
) -> Advice:
    shorter, piece = min(frame.width, frame.height), imaging.piece_size(outlines)
    span = np.ptp(np.vstack(outlines), axis=0).max()
    if any(map(_is_cut_off, found)):
        return "cut-off"
    if span < _LEAST_SPAN * shorter and piece < _LEAST_PIECE * shorter:
        return "closer"
    if _has_glare(frame, outlines, piece):
        return "glare"
    return "still" if illegible > _MOST_ILLEGIBLE else "good"


def _is_cut_off(board: Detection[Any]) -> bool:
    return "cut-off" in (*(o.flaw for o in board.observations), *(p.code for p in board.problems))


def _has_glare(frame: Photo, outlines: list[Floats], piece: float) -> bool:
    pixels, to_view = frame.resized(min(_GLARE_PIECE_PIXELS / piece, 1))
    is_white, shares = pixels.min(2) >= _WHITE, []
    for outline in outlines:
        inside = imaging.fill(np.zeros(is_white.shape, np.uint8), project(to_view, outline), (1,))
        shares.append((is_white * inside).sum() / max(inside.sum(), 1))
    return bool(max(shares) - np.median(shares) > _GLARE)
