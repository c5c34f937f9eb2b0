"""Gives each board in a photo the name tags beside it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scorecam.core import tags
from scorecam.core.tags import Tag
from scorecam.registry import recognisers
from scorecam.vision import imaging, qr
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo
from scorecam.vision.qr import Code

_MARGIN = 0.1
_CLEARLY_NEARER = 1.3
"""A tag belongs to a board if every other board is this many times as far from it."""


def codes(photo: Photo, boards: Sequence[Detection[Any]], *, expected: bool = False) -> list[Code]:
    pieces = [piece for board in boards for piece in _outlines(board)]
    return qr.codes(photo, pieces, expected=expected)


def blanked(photo: Photo, boards: Sequence[Detection[Any]], codes: Sequence[Code]) -> Photo | None:
    """A copy of the photo with each QR code that was taken for a card painted over, or None.

    A code in a cell of a board is left there, because it covers a tile.
    """
    loose = (b for b in boards if codes and not recognisers()[b.game].has_board)
    centres = [outline.mean(0) for board in loose for outline in _outlines(board)]
    if not (mistaken := [code for code in codes if any(map(code.holds, centres))]):
        return None
    pixels = photo.resized(1).pixels.copy()
    for _, corners in mistaken:
        around = corners + _MARGIN * (corners - corners.mean(0))
        (left, top), (right, bottom) = np.clip([corners.min(0), corners.max(0)], 0, None).astype(
            int
        )
        paper = np.quantile(pixels[top : bottom + 1, left : right + 1], 0.85, (0, 1))
        imaging.fill(pixels, around, tuple(paper.tolist()))
    return Photo(pixels, tags=[code.corners for code in mistaken])


def beside(boards: Sequence[Detection[Any]], codes: Sequence[Code]) -> list[tuple[Tag, ...]]:
    """The tags of each board. With one board or none, the one answer has all the tags."""
    read = ((tags.UNCLEAR if c.text is None else tags.parse(c.text), c) for c in codes)
    found = [(tag, code.corners.mean(0)) for tag, code in read if tag is not None]
    if len(boards) < 2:
        return [tuple(sorted({tag for tag, _ in found}))]
    own: list[set[Tag]] = [set() for _ in boards]
    corners = [np.vstack(_outlines(board)) for board in boards]
    for tag, centre in found:
        apart = np.array([np.hypot(*(points - centre).T).min() for points in corners])
        (near,) = np.nonzero(apart <= _CLEARLY_NEARER * apart.min())
        for board in near:
            own[board].add(tag if len(near) == 1 else tags.UNCLEAR)
    return [tuple(sorted(some)) for some in own]


def _outlines(board: Detection[Any]) -> list[Floats]:
    seen = (one.outline for one in board.observations if len(one.outline))
    return [*seen, *(np.array(mark.outline) for mark in board.marks)]
