"""What is drawn over a pad, and the upright part of its photo that it is drawn on."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorecam.core.language import spoken
from scorecam.pads.results import Pad, PadCell, called, flagged
from scorecam.report.breakdown import printable
from scorecam.report.drawing import INK, PAPER, WARNING, Label, Stroke
from scorecam.vision import imaging
from scorecam.vision.geometry import SQUARE, Floats, Pixels, pose, project
from scorecam.vision.photo import Photo

_SCORE, _SUM, _CORRECTED, _LEFT_OUT = "#1a56b0", "#137a3a", "#7b3fc4", "#70747c"
_MARGIN, _TALLEST_NUMBER = 1.6, 90
"""The margin is in heights of a number, and the tallest number in pixels."""
_TYPED_CELL = np.array([3.2, 1.9])


class Layout(NamedTuple):
    """`frame` maps the photo into an upright picture of `size`, whose numbers are `unit` high.

    `outlines` are in that picture, by cell.
    """

    frame: Floats
    size: imaging.Size
    unit: float
    outlines: dict[str, Floats]

    def pixels(self, photo: Photo) -> Pixels:
        pixels, to_view = photo.view(0.8 * float(np.hypot(*self.frame[:2, 0])))
        canvas = np.full((self.size[1], self.size[0], 3), 60, np.uint8)
        imaging.paste(canvas, pixels, self.frame @ np.linalg.inv(to_view))
        return canvas


def layout(pad: Pad, most: imaging.Size) -> Layout:
    cells = outlines(pad)
    own = np.array(list(cells.values()))
    along, height = (own[:, 1] - own[:, 0]).sum(0), np.median(np.hypot(*(own[:, 3] - own[:, 0]).T))
    turn = pose(degrees=-np.degrees(np.arctan2(along[1], along[0])))
    headings = [np.array(column.heading) for column in pad.columns if column.heading]
    corners = project(turn, np.vstack([*own, *headings]))
    low, high = corners.min(0) - _MARGIN * height, corners.max(0) + _MARGIN * height
    scale = min(*(most / (high - low)), _TALLEST_NUMBER / height)
    frame = pose(scale=scale) @ pose(*-low) @ turn
    width, depth = ((high - low) * scale).astype(int).clip(1).tolist()
    moved = {cell: project(frame, outline) for cell, outline in cells.items()}
    return Layout(frame, (width, depth), float(height * scale), moved)


def outlines(pad: Pad) -> dict[str, Floats]:
    """Each cell's outline. It is estimated for a cell that no photo shows."""
    seen = [cell for cell in pad.cells if cell.outline]

    def guessed(cell: PadCell) -> Floats:
        if not seen:
            return np.asarray((SQUARE * (0.85, 0.55) + cell.at[::-1]) * _TYPED_CELL)
        return _between(cell.at, seen)

    return {c.cell: np.array(c.outline) if c.outline else guessed(c) for c in pad.cells}


def _between(at: tuple[int, int], seen: list[PadCell]) -> Floats:
    """The outline of a number added by hand, fitted from the positions of its neighbours."""
    corners = np.array([cell.outline for cell in seen])
    places = np.array([(*cell.at, 1) for cell in seen])
    weights = 1 / (1 + np.abs(places[:, :2] - at).sum(1, keepdims=True))
    fit = np.linalg.lstsq(places * weights, corners.mean(1) * weights, rcond=None)[0]
    return np.asarray((corners - corners.mean(1, keepdims=True)).mean(0) + (*at, 1) @ fit)


def draw(pad: Pad, where: Layout) -> Iterator[Stroke | Label]:
    suspect, size, labels = flagged(pad), max(0.36 * where.unit, 12), []
    for cell in pad.cells:
        outline, colour = where.outlines[cell.cell], _colour(cell)
        text, colours, width = cell.text, (PAPER, colour), 0.03
        if cell.cell in suspect:
            text, colours, width = f"{cell.cell}: {text}", (INK, WARNING), 0.08
        yield Stroke(outline, colours[1], max(width * where.unit, 1), True)
        if cell.outline:
            labels.append(Label(text, outline[1] + (0, 0.1 * size), size, *colours))
        else:
            labels.append(Label(text, outline.mean(0), 1.5 * size, *colours))
    for column in (column for column in pad.columns if column.heading):
        top = project(where.frame, column.heading)[:2].mean(0) - (0, 0.8 * size)
        labels.append(Label(printable(spoken(called(column.name))), top, size, PAPER, INK))
    yield from labels


def _colour(cell: PadCell) -> str:
    if cell.corrected:
        return _CORRECTED
    return {"score": _SCORE, "other": _LEFT_OUT}.get(cell.role, _SUM)
