"""The result drawn on the photo, with the breakdown beside it."""

import io
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin

from scorecam.core.language import spoken
from scorecam.core.looks import Looks
from scorecam.core.results import Hint, Result, Status
from scorecam.core.words import say
from scorecam.pads.results import Pad
from scorecam.report import advice, breakdown, drawing, pad_drawing, pads, pictures
from scorecam.report.breakdown import Row, printable
from scorecam.report.canvas import Canvas
from scorecam.report.drawing import INK, PAPER, Label, Sketch, Stroke
from scorecam.report.origins import Origin, origins
from scorecam.report.style import Style
from scorecam.vision import imaging
from scorecam.vision.geometry import Pixels, pose
from scorecam.vision.photo import Photo

_PICTURE_WIDTH, _TALLEST_PICTURE, _PANEL_WIDTH, _PANEL_MARGIN = 1200, 1500, 480, 24
_TALLEST_FILE = 16_000
"""In pixels, just under WebP's limit of 16,383. A taller overlay is scaled down."""
_QUALITY = 88
_SIGNATURE = "Drawn by scorecam. A later overlay may replace it."
_XMP = f'<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="{_SIGNATURE}"/>'.encode()
_BACKGROUND, _FADED, _TO_CHECK = "#2b2e35", "#70747c", "#a85400"
_ROW_COLOURS = {"miss": _FADED, "note": _FADED, "warning": _TO_CHECK}
_STATUS_COLOURS = {Status.OK: "#137a3a", Status.CHECK: _TO_CHECK, Status.REFUSED: "#b3261e"}


def draw(
    result: Result, open_photo: Callable[[Origin], Photo], *, panel: bool = True
) -> Image.Image | None:
    """A strip for each photo or typed state, or None if there is no board.

    The picture is made from pixels alone, so it carries none of a photo's metadata.
    Without `panel`, the breakdown beside it is left out.
    """
    looks, wording = Style.of(result.game)
    strips = []
    for origin, sketches in _by_source(result):
        entries = (sketch.entry for sketch in sketches)
        lines = [
            line for e in entries for line in _lines(e.name, breakdown.rows(e, wording), e.status)
        ]
        strips.append(
            _strip(open_photo(origin) if origin else None, sketches, looks, lines * panel)
        )
    for best in advice.best_ones(result.entries):
        lines = list(_lines(spoken(best.label), advice.rows(best, wording), Status.OK))
        strips.append(_strip(None, [pictures.move_diagram(best)], looks, lines * panel))
    return _stacked(strips, panel) if strips else None


def draw_hint(
    hint: Hint, open_photo: Callable[[Origin], Photo], *, panel: bool = True
) -> Image.Image:
    """The best move, on the photo if there is one."""
    looks, wording = Style.of(hint.game)
    best, sketch = hint.moves[0], pictures.move_on_the_photo(hint)
    explained = advice.rows(best, wording) if best.items else ()
    others = [Row("heading", spoken(say("All moves")))] * bool(best.items)
    rows = [*explained, *others, *advice.ranking(hint)]
    lines = list(_lines(spoken(advice.title(hint)), rows, hint.status))
    photo = open_photo(origins(hint.entry)[0]) if sketch else None
    return _stacked(
        [_strip(photo, [sketch or pictures.move_diagram(best)], looks, lines * panel)], panel
    )


def _stacked(strips: Sequence[Pixels], panel: bool) -> Image.Image:
    image = Image.fromarray(np.vstack(strips)[:, : None if panel else _PICTURE_WIDTH])
    image.thumbnail((image.width, _TALLEST_FILE))
    return image


def draw_pad(pad: Pad, photos: Sequence[Photo | None], *, panel: bool = True) -> Image.Image:
    """`photos` are those of its sheets. The result of the whole play stands beside the first."""
    strips = []
    for n, (sheet, photo) in enumerate(zip(pad.sheets or [pad], photos, strict=True)):
        where = pad_drawing.layout(sheet, (_PICTURE_WIDTH, _TALLEST_PICTURE))
        picture = Canvas(where.pixels(photo)) if photo else Canvas.blank(*where.size, _BACKGROUND)
        _paint(picture, pad_drawing.draw(sheet, where))
        rows, status = ((), sheet.status) if n else (pads.rows(pad), pad.status)
        text = _panel(list(_lines(pads.title(sheet), rows, status)) * panel, where.size[1])
        canvas = Canvas.blank(_PICTURE_WIDTH, len(text), _BACKGROUND)
        corner = (np.subtract((_PICTURE_WIDTH, len(text)), where.size) // 2).tolist()
        imaging.paste(canvas.pixels, picture.pixels, pose(*corner))
        strips.append(np.hstack([canvas.pixels, text]))
    return _stacked(strips, panel)


def encoded(image: Image.Image, kind: str) -> bytes:
    """As JPEG, PNG or WEBP, with a signature that tells it from a photo."""
    signed, file = PngImagePlugin.PngInfo(), io.BytesIO()
    signed.add_text("Comment", _SIGNATURE)
    image.save(file, kind, quality=_QUALITY, xmp=_XMP, pnginfo=signed)
    return file.getvalue()


def is_overlay(file: Path) -> bool:
    """Whether the file has the signature that `encoded` writes."""
    try:
        with Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image:
            return image.info.get("xmp") == _XMP or image.info.get("Comment") == _SIGNATURE
    except Exception:  # whatever cannot be decoded is not ours
        return False


def _by_source(result: Result) -> Iterator[tuple[Origin | None, list[Sketch]]]:
    photos: dict[Origin, list[Sketch]] = {}
    for entry in result.entries:
        for number, origin in enumerate(origins(entry)):
            if sketch := Sketch.of(entry, number):
                photos.setdefault(origin, []).append(sketch)
    yield from photos.items()
    for entry in result.entries:
        if sketch := pictures.diagram(entry):
            yield None, [sketch]


def _strip(
    photo: Photo | None, sketches: Sequence[Sketch], looks: Looks, lines: "Sequence[_PanelLine]"
) -> Pixels:
    low, high = pictures.surroundings([shape for sketch in sketches for shape in sketch.shapes])
    if photo:
        wanted = [s.outlines[cell] for s in sketches for cell in s.proposed]  # even beyond its edge
        corners = np.vstack([(0, 0), (photo.width, photo.height), *wanted])
        low, high = np.maximum(low, corners.min(0)), np.minimum(high, corners.max(0))
    scale = min((_PICTURE_WIDTH, _TALLEST_PICTURE) / np.maximum(high - low, 1))
    panel = _panel(lines, round((high - low)[1] * scale))
    frame = pose(_PICTURE_WIDTH / 2, len(panel) / 2, scale=scale) @ pose(*-(low + high) / 2)
    canvas = Canvas.blank(_PICTURE_WIDTH, len(panel), _BACKGROUND)
    if photo:
        pixels, to_view = photo.view(scale)
        imaging.paste(canvas.pixels, pixels, frame @ np.linalg.inv(to_view))
    for sketch in sketches:
        _paint(canvas, drawing.draw(sketch.moved(frame), looks, named=len(sketches) > 1))
    return np.hstack([canvas.pixels, panel])


def _paint(canvas: Canvas, shapes: Iterable[Stroke | Label]) -> None:
    for shape in shapes:
        if isinstance(shape, Label):
            canvas.label(*shape)
        else:
            if shape.fill:
                canvas.fill(shape.points, shape.fill)
            canvas.stroke(shape.points, shape.colour, shape.width, closed=shape.closed)


class _PanelLine(NamedTuple):
    text: str
    points: str
    size: int
    colour: str
    weight: int
    advance: int


def _lines(title: str, rows: Iterable[Row], status: Status) -> Iterator[_PanelLine]:
    for n, part in enumerate(textwrap.wrap(printable(title), 27)):
        yield _PanelLine(part, "", 30, INK, 700, 38 if n else 58)
    for kind, text, points, _ in rows:
        colour = _STATUS_COLOURS[status] if kind == "total" else _ROW_COLOURS.get(kind, INK)
        weight, advance = (700, 46) if kind in ("total", "heading") else (400, 30)
        first, *rest = textwrap.wrap(text, 32 if points else 40, subsequent_indent="  ") or [""]
        yield _PanelLine(first, points, 21, colour, weight, advance)
        yield from (_PanelLine(part, "", 21, colour, weight, 30) for part in rest)


def _panel(lines: Sequence[_PanelLine], least_height: int) -> Pixels:
    height = max(least_height, sum(line.advance for line in lines) + _PANEL_MARGIN)
    canvas, y = Canvas.blank(_PANEL_WIDTH, height, PAPER), 0
    for text, points, size, colour, weight, advance in lines:
        y += advance
        canvas.write(text, _PANEL_MARGIN, y, size, colour, weight)
        if points:
            x = _PANEL_WIDTH - _PANEL_MARGIN - canvas.width_of(points, size, weight)
            canvas.write(points, x, y, size, colour, weight)
    return canvas.pixels
