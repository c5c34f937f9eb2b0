"""The result drawn on the photo, with the breakdown beside it."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence

import cv2
import numpy as np
from PIL import Image

from scorecam.report import breakdown
from scorecam.report.breakdown import NUMBER_COLOURS, printable
from scorecam.report.canvas import Canvas
from scorecam.results import Entry, Item, Result, Status
from scorecam.vision.geometry import HEXAGON, Floats, Pixels, pose, project
from scorecam.vision.photo import Photo

_PICTURE_WIDTH, _TALLEST_PICTURE, _PANEL_WIDTH = 1200, 1500, 480
_MARGIN_TILES = 1.2
_INK, _PAPER, _FADED, _WARNING = "#16181d", "#fafaf7", "#70747c", "#ffb300"
_ROW_COLOURS = {"miss": _FADED, "note": _FADED, "warning": "#a85400"}
_STATUS_COLOURS = {Status.OK: "#137a3a", Status.CHECK: "#a85400", Status.REFUSED: "#b3261e"}

Outlines = Mapping[str, Floats]


def draw(result: Result, open_photo: Callable[[str], Photo]) -> Image.Image | None:
    """A strip for each photo or typed state, or None if there is no board.

    The picture is made from pixels alone, so it carries none of a photo's metadata.
    """
    strips = [
        _strip(open_photo(source) if source else None, boards)
        for source, boards in _by_source(result)
    ]
    return Image.fromarray(np.vstack(strips)) if strips else None


def _by_source(result: Result) -> Iterator[tuple[str | None, list[tuple[Entry, Outlines]]]]:
    photos: dict[str, list[tuple[Entry, Outlines]]] = {}
    for entry in result.entries:
        for number, source in enumerate(entry.sources):
            if seen := {p.cell: np.array(p.outline) for p in entry.pieces if p.source == number}:
                photos.setdefault(source, []).append((entry, seen))
    yield from photos.items()
    for entry in result.entries:
        if typed := {p.cell: HEXAGON + p.position for p in entry.pieces if p.source is None}:
            yield None, [(entry, typed)]


def _tile_height(outlines: Outlines) -> float:
    areas = [cv2.contourArea(outline.astype(np.float32)) for outline in outlines.values()]
    return math.sqrt(np.median(areas) / math.sqrt(0.75))


def _strip(photo: Photo | None, boards: Sequence[tuple[Entry, Outlines]]) -> Pixels:
    corners = np.vstack([outline for _, outlines in boards for outline in outlines.values()])
    margin = _MARGIN_TILES * _tile_height(boards[0][1])
    width, height = np.ptp(corners, axis=0) + 2 * margin
    scale = min(_PICTURE_WIDTH / width, _TALLEST_PICTURE / height)
    panel = _panel([entry for entry, _ in boards], round(height * scale))
    centre = (corners.min(0) + corners.max(0)) / 2
    frame = pose(_PICTURE_WIDTH / 2, len(panel) / 2, scale=scale) @ pose(*-centre)
    canvas = Canvas.blank(_PICTURE_WIDTH, len(panel), "#2b2e35")
    if photo:
        pixels, to_view = photo.view(scale)
        warp, size = (frame @ np.linalg.inv(to_view))[:2], (_PICTURE_WIDTH, len(panel))
        cv2.warpAffine(pixels, warp, size, canvas.pixels, borderMode=cv2.BORDER_TRANSPARENT)
    for entry, outlines in boards:
        drawn = {cell: project(frame, outline) for cell, outline in outlines.items()}
        _board(canvas, entry, drawn, named=len(boards) > 1)
    return np.hstack([canvas.pixels, panel])


def _board(canvas: Canvas, entry: Entry, outlines: Outlines, named: bool) -> None:
    unit = _tile_height(outlines)
    centres = {cell: outline.mean(0) for cell, outline in outlines.items()}
    flagged = {d.cell for d in entry.doubts} | {c for p in entry.problems for c in p.cells}
    breakers = {miss.broken_by for miss in entry.misses}
    for outline in outlines.values():
        canvas.stroke(outline, _PAPER, 0.008 * unit, closed=True)
    lines = [i for i in entry.items if i.kind == "line" and centres.keys() >= set(i.cells)]
    for item in entry.items:
        if item.kind in ("ray", "best-ray", "bonus") and centres.keys() >= set(item.cells):
            for cell in item.cells:
                inset = centres[cell] + 0.88 * (outlines[cell] - centres[cell])
                canvas.stroke(
                    inset,
                    "#ffe97a" if item.kind == "bonus" else "#8fe3ff",
                    0.03 * unit,
                    closed=True,
                )
    for item in lines:
        _line(canvas, item, np.array([centres[cell] for cell in item.cells]), unit)
    for piece in entry.pieces:
        if piece.cell in centres:
            colour, ground = (_INK, _WARNING) if piece.cell in flagged else (_PAPER, _INK)
            if piece.cell in flagged:
                canvas.stroke(outlines[piece.cell], _WARNING, 0.05 * unit, closed=True)
            elif piece.cell in breakers:
                ground = "#9c1c24"
            text = piece.piece.split("|")[0] + "?" * ("|" in piece.piece)
            size = max(0.105 * unit, 10)
            canvas.tag(piece.cell, centres[piece.cell] - (0, 0.6 * size), size, colour, ground)
            canvas.tag(text, centres[piece.cell] + (0, 0.6 * size), size, colour, ground)
    if named:
        points = np.vstack(list(outlines.values()))
        below = (points[:, 0].mean(), points[:, 1].max() + 0.6 * unit)
        canvas.tag(printable(entry.name), below, max(0.3 * unit, 16), _INK, _PAPER)


def _line(canvas: Canvas, item: Item, centres: Floats, unit: float) -> None:
    step = (centres[-1] - centres[0]) / max(np.hypot(*(centres[-1] - centres[0])), 1) * unit
    path = np.vstack([centres[0] - 0.5 * step, centres, centres[-1] + 0.72 * step])
    colour = NUMBER_COLOURS[item.points // len(item.cells)]
    under = canvas.pixels.copy()
    canvas.stroke(path, _PAPER, 0.06 * unit)
    canvas.stroke(path, colour, 0.035 * unit)
    cv2.addWeighted(canvas.pixels, 0.75, under, 0.25, 0, canvas.pixels)
    canvas.tag(str(item.points), path[-1], max(0.2 * unit, 13), _INK, colour)


def _panel(entries: Sequence[Entry], least_height: int) -> Pixels:
    rows = []
    for entry in entries:
        rows.append((printable(entry.name), "", 30, _INK, 700, 58))
        for kind, text, points in breakdown.rows(entry):
            colour = (
                _STATUS_COLOURS[entry.status] if kind == "total" else _ROW_COLOURS.get(kind, _INK)
            )
            strong = kind in ("total", "heading")
            for n, part in enumerate(
                textwrap.wrap(text, 32 if points else 40, subsequent_indent="  ")
            ):
                step = 46 if strong and not n else 30
                rows.append((part, "" if n else points, 21, colour, 700 if strong else 400, step))
    canvas = Canvas.blank(
        _PANEL_WIDTH, max(least_height, sum(row[-1] for row in rows) + 30), _PAPER
    )
    y = 0
    for text, points, size, colour, weight, step in rows:
        y += step
        canvas.write(text, 24, y, size, colour, weight)
        if points:
            canvas.write(
                points,
                _PANEL_WIDTH - 24 - canvas.width_of(points, size, weight),
                y,
                size,
                colour,
                weight,
            )
    return canvas.pixels
