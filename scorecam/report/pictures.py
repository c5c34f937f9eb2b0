"""What pieces are drawn on: the part of a photo that shows them, or else a diagram."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorecam.core.results import Entry, Hint, Move, Piece
from scorecam.report import advice
from scorecam.report.drawing import Sketch
from scorecam.report.pad_drawing import Layout
from scorecam.vision import imaging
from scorecam.vision.geometry import HEXAGON, SQUARE, Floats, pose
from scorecam.vision.imaging import piece_size
from scorecam.vision.photo import Photo

_MARGIN = 0.9
"""In piece sizes. It leaves room for the points at the end of a line."""
_LONGEST_SIDE, _PLAIN_SIDE = 1600, 640
_QUALITY = 72
_NEIGHBOURS = 4
"""A new piece's outline is fitted to this many neighbours. With more, a bent row would skew it."""
_SHAPES = {"tile": HEXAGON, "card": 0.94 * SQUARE}


class Picture(NamedTuple):
    """A JPEG without any metadata, and the box in the photo that it shows: x, y, width, height."""

    jpeg: bytes
    box: tuple[float, float, float, float]


def surroundings(outlines: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The top left and bottom right corner of a box around these pieces."""
    corners, margin = np.vstack(outlines), _MARGIN * piece_size(list(outlines))
    return corners.min(0) - margin, corners.max(0) + margin


def cropped(photo: Photo, outlines: Sequence[Floats], piece_pixels: float) -> Picture:
    """The part of the photo around `outlines`, with each piece about `piece_pixels` wide.

    Without outlines, it is a small copy of the whole photo.
    """
    low, high = np.zeros(2), np.array([photo.width, photo.height])
    scale = _PLAIN_SIDE / high.max()
    if outlines:
        low, high = np.clip(surroundings(outlines), low, high)
        scale = min(piece_pixels / piece_size(list(outlines)), _LONGEST_SIDE / (high - low).max())
    scale = min(scale, 1)
    width, height = np.maximum((high - low) * scale, 1).round().astype(int).tolist()
    pixels, to_view = photo.view(0.8 * scale)
    warp = pose(scale=scale) @ pose(*-low) @ np.linalg.inv(to_view)
    jpeg = imaging.encode_jpeg(imaging.warped(pixels, warp, (width, height)), _QUALITY)
    x, y = low.tolist()
    return Picture(jpeg, (x, y, width / scale, height / scale))


def upright(photo: Photo, where: Layout) -> Picture:
    """A pad's photo, turned upright. Its box is in the turned picture, not in the photo."""
    return Picture(imaging.encode_jpeg(where.pixels(photo), _QUALITY), (0, 0, *where.size))


def diagram(entry: Entry) -> Sketch | None:
    """A sketch of the pieces that no photo shows. Its unit is the height of a piece."""
    typed = [piece for piece in entry.pieces if piece.source is None and piece.form in _SHAPES]
    return Sketch(entry, {p.cell: _SHAPES[p.form] + p.position for p in typed}) if typed else None


def move_diagram(move: Move) -> Sketch:
    outlines = {piece.cell: _SHAPES[piece.form] + piece.position for piece in move.pieces}
    return Sketch(advice.as_entry(move), outlines, proposed=move.played)


def move_on_the_photo(hint: Hint) -> Sketch | None:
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
        shape = _SHAPES[piece.form] + (x, y)
        outlines[piece.cell] = (
            np.array(there.outline) if there else _beside(shape, [*seen.values()])
        )
    return replace(move_diagram(move), outlines=outlines, on_a_photo=True)


def _beside(shape: Floats, seen: list[Piece]) -> Floats:
    """`shape` in the photo's pixels, by the affine map that fits the nearest pieces' corners."""
    near = sorted(seen, key=lambda p: np.hypot(*(shape.mean(0) - p.position)))[:_NEIGHBOURS]
    corners = np.vstack([_SHAPES[piece.form] + piece.position for piece in near])
    pixels = np.vstack([piece.outline for piece in near])
    frame, *_ = np.linalg.lstsq(np.insert(corners, 2, 1, axis=1), pixels)
    return np.asarray(np.insert(shape, 2, 1, axis=1) @ frame)
