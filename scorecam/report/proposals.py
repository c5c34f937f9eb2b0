"""Where a move's pieces would lie: on a diagram, or on the photo that does not show them yet."""

from dataclasses import replace

import numpy as np

from scorecam.core.results import Hint, Move, Piece
from scorecam.report import advice
from scorecam.report.drawing import Sketch
from scorecam.report.pictures import SHAPES
from scorecam.vision.geometry import Floats

_NEIGHBOURS = 4
"""A new piece's outline is fitted to this many neighbours. With more, a bent row would skew it."""


def diagram(move: Move) -> Sketch:
    outlines = {piece.cell: SHAPES[piece.form] + piece.position for piece in move.pieces}
    return Sketch(advice.as_entry(move), outlines, proposed=move.played)


def on_the_photo(hint: Hint) -> Sketch | None:
    """The best move in the photo's pixels, or None if the table was typed."""
    move, before = hint.moves[0], hint.entry.pieces
    seen = {piece.position: piece for piece in before if piece.outline}
    if not seen:
        return None
    # A piece left of the first column or above the first row shifts all positions.
    old = [p for p in move.pieces if p.cell not in move.played or len(move.pieces) == len(before)]
    shift = np.min([p.position for p in old], 0) - np.min([p.position for p in before], 0)
    outlines = {}
    for piece in move.pieces:
        x, y = np.subtract(piece.position, shift).tolist()
        there = seen.get((x, y))
        shape = SHAPES[piece.form] + (x, y)
        outlines[piece.cell] = (
            np.array(there.outline) if there else _beside(shape, [*seen.values()])
        )
    return replace(diagram(move), outlines=outlines, on_a_photo=True)


def _beside(shape: Floats, seen: list[Piece]) -> Floats:
    """`shape` in the photo's pixels, by the affine map that fits the nearest pieces' corners."""
    near = sorted(seen, key=lambda p: np.hypot(*(shape.mean(0) - p.position)))[:_NEIGHBOURS]
    corners = np.vstack([SHAPES[piece.form] + piece.position for piece in near])
    pixels = np.vstack([piece.outline for piece in near])
    frame, *_ = np.linalg.lstsq(np.insert(corners, 2, 1, axis=1), pixels)
    return np.asarray(np.insert(shape, 2, 1, axis=1) @ frame)
