"""Gives each board in a photo the name tags beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from scorecam.core import tags
from scorecam.core.results import Problem
from scorecam.core.tags import Tag
from scorecam.core.words import say
from scorecam.registry import recognisers
from scorecam.vision import imaging, qr
from scorecam.vision.geometry import Floats
from scorecam.vision.observations import Detection
from scorecam.vision.photo import Photo
from scorecam.vision.qr import Code

_MARGIN = 0.1
_CLEARLY_NEARER = 1.3
"""A tag belongs to a board if every other board is this many times as far from it."""
_TAG_OR_CARD = Problem(
    "tag-or-card", say("a name tag may have been taken for a card; check the reading")
)


def codes(photo: Photo, boards: Sequence[Detection[Any]], *, expected: bool = False) -> list[Code]:
    pieces = [piece for board in boards for piece in _outlines(board)]
    return qr.codes(photo, pieces, expected=expected)


def blanked(photo: Photo, boards: Sequence[Detection[Any]], codes: Sequence[Code]) -> Photo | None:
    """A copy with each legible code that was taken for a card painted over, or else None."""
    legible = (code for code in codes if code.text is not None)
    if not (mistaken := [code for code in legible if any(_holds_a_card(code, b) for b in boards)]):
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


def questioned(board: Detection[Any], codes: Sequence[Code]) -> Detection[Any]:
    """Asks about an illegible code in a card's place. Three round numerals can look like one."""
    if any(code.text is None and _holds_a_card(code, board) for code in codes):
        return replace(board, problems=(*board.problems, _TAG_OR_CARD))
    return board


def _holds_a_card(code: Code, board: Detection[Any]) -> bool:
    """A code in a cell of a board does not count, because it covers a tile."""
    is_loose = not recognisers()[board.game].has_board
    return is_loose and any(code.holds(outline.mean(0)) for outline in _outlines(board))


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
