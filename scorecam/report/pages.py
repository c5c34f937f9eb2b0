"""Results as web pages that need no server: every picture is inside them."""

import base64
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scorecam.core.language import spoken
from scorecam.core.looks import Looks
from scorecam.core.results import Entry, Piece, Result
from scorecam.core.words import joined, say, shown_path
from scorecam.pads.results import Pad, flagged
from scorecam.report import advice, breakdown, drawing, pad_drawing, pads, pictures
from scorecam.report.drawing import Label, Sketch, Stroke
from scorecam.report.origins import Origin, origins
from scorecam.report.pictures import Picture
from scorecam.report.style import Style
from scorecam.report.templates import render
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.imaging import piece_size
from scorecam.vision.photo import Photo

_PIECE = 100
"""A piece's size in a figure's own units."""
_MOST_CLOSE_UPS = 8
_CLOSE_UP_SPAN = 1.5
_PAD_SIZE = (1400, 1400)


class Evidence(NamedTuple):
    """The part of a photo that a report shows, and the hash of the photo's file."""

    picture: Picture
    sha256: str


class _Figure(NamedTuple):
    """`close_ups` are captions with their SVG view boxes."""

    width: int
    height: int
    jpeg: str | None
    shapes: Sequence[Stroke | Label]
    close_ups: Sequence[tuple[str, str]]
    caption: str


def dispute(
    result: Result, photos: Mapping[Origin, Evidence], game: str | None = None, more: str = ""
) -> str:
    """A page that shows the players how a round was scored.

    `game` is the game's title, and `more` is HTML to append, such as a pad's part.
    """
    entries = enumerate(result.entries)
    boards = [board(entry, photos, f"b{n}", entry.name) for n, entry in entries]
    parts = [*boards, best_ones(result, "best"), more]
    return "".join(render("dispute.html", result=result, game=game, boards=parts))


def best_ones(result: Result, anchor: str) -> str:
    """The HTML for each best board. `anchor` must be unique on the page."""
    looks, wording = Style.of(result.game)
    parts: list[str] = []
    for number, best in enumerate(advice.best_ones(result.entries)):
        figure = _diagram(pictures.move_diagram(best), looks)._replace(caption="")
        values = {"title": best.label, "figures": [figure], "rows": advice.rows(best, wording)}
        parts += render("article.html", anchor=f"{anchor}-{number}", **values)
    return "".join(parts)


def of_a_pad(pad: Pad, photos: Sequence[bytes | None]) -> str:
    """`photos` are the files of its sheets, where those are photos."""
    sheets = zip(pad.sheets, photos, strict=False)
    parts = [
        pad_part(sheet, data, f"sheet{n}", of_a_play=True) for n, (sheet, data) in enumerate(sheets)
    ]
    parts.insert(0, pad_part(pad, photos[0]))
    return "".join(render("dispute.html", result=None, game=None, boards=parts))


def pad_part(pad: Pad, data: bytes | None, anchor: str = "pad", *, of_a_play: bool = False) -> str:
    """`data` is its photo's file, if it has one. `anchor` must be unique on the page."""
    figures = [_pad_figure(pad, data)] if pad.cells else []
    rows = pads.breakdown(pad) if of_a_play else [*pads.rows(pad), *pads.breakdown(pad)]
    title = ", ".join(shown_path(sheet.source) for sheet in pad.sheets or [pad])
    values = {"title": breakdown.printable(title), "rows": rows, "anchor": anchor}
    corrected = any(cell.corrected for cell in pad.cells)
    badges = {"kind": pad.status, "verdict": breakdown.status(pad.status), "corrected": corrected}
    return "".join(render("article.html", figures=figures, **values, **badges))


def _pad_figure(pad: Pad, data: bytes | None) -> _Figure:
    where = pad_drawing.layout(pad, _PAD_SIZE)
    shapes = list(pad_drawing.draw(pad, where))
    if data is None:
        return _Figure(*where.size, None, shapes, (), say("as typed"))
    jpeg = base64.b64encode(pictures.upright(Photo(data), where).jpeg).decode()
    close_ups = [
        (f"{cell.cell}: {cell.text}", _view_box(where.outlines[cell.cell], 3 * where.unit))
        for cell in pad.cells
        if cell.cell in flagged(pad) or cell.corrected
    ]
    caption = f"SHA-256 {hashlib.sha256(data).hexdigest()}"
    return _Figure(*where.size, jpeg, shapes, close_ups[:_MOST_CLOSE_UPS], caption)


def board(
    entry: Entry,
    photos: Mapping[Origin, Evidence],
    anchor: str,
    title: str,
    *,
    corrected: bool = False,
) -> str:
    """One entry's part of a page. `anchor` must be unique on it.

    `corrected` marks the whole entry, for a correction that shows in none of its pieces.
    """
    looks, wording = Style.of(entry.game)
    seen = [(n, origin) for n, origin in enumerate(origins(entry)) if origin in photos]
    figures = [_photo(Sketch.of(entry, n), origin, photos[origin], looks) for n, origin in seen]
    if sketch := pictures.diagram(entry):
        figures.append(_diagram(sketch, looks))
    parts = render(
        "article.html",
        anchor=anchor,
        title=title,
        total=entry.total,
        kind=entry.status,
        verdict=breakdown.verdict(entry),
        corrected=corrected or any(piece.corrected for piece in entry.pieces),
        figures=figures,
        state=entry.state or None,
        rows=breakdown.rows(entry, wording),
    )
    return "".join(parts)


def _diagram(sketch: Sketch, looks: Looks) -> _Figure:
    low, high = pictures.surroundings(sketch.shapes)
    sketch = sketch.moved(pose(scale=_PIECE) @ pose(*-low))
    width, height = (_PIECE * (high - low)).round().astype(int).tolist()
    return _Figure(width, height, None, list(drawing.draw(sketch, looks)), (), say("as typed"))


def _photo(sketch: Sketch | None, origin: Origin, evidence: Evidence, looks: Looks) -> _Figure:
    x, y, width, height = evidence.picture.box
    jpeg = base64.b64encode(evidence.picture.jpeg).decode()
    caption = f"{spoken(origin.words)}, SHA-256 {evidence.sha256}"
    if sketch is None:
        return _Figure(round(width), round(height), jpeg, (), (), caption)
    scale = _PIECE / piece_size(sketch.shapes)
    sketch = sketch.moved(pose(scale=scale) @ pose(-x, -y))
    shapes = list(drawing.draw(sketch, looks))
    close_ups = list(_close_ups(sketch))[:_MOST_CLOSE_UPS]
    return _Figure(round(scale * width), round(scale * height), jpeg, shapes, close_ups, caption)


def _close_ups(sketch: Sketch) -> Iterator[tuple[str, str]]:
    entry = sketch.entry
    suspect = breakdown.flagged(entry)
    pieces = [
        (_caption(p), sketch.outlines[p.cell])
        for p in entry.pieces
        if p.cell in sketch.outlines and (p.cell in suspect or p.corrected)
    ]
    marks = [
        (f"{spoken(mark.label)}?", np.array(mark.outline)) for mark in sketch.marks if mark.doubtful
    ]
    for caption, outline in (*pieces, *marks):
        yield caption, _view_box(outline, _PIECE * _CLOSE_UP_SPAN)


def _view_box(outline: Floats, side: float) -> str:
    left, top = (outline.mean(0) - side / 2).round().astype(int).tolist()
    return f"{left} {top} {side:.0f} {side:.0f}"


def _caption(piece: Piece) -> str:
    held = f"{piece.cell}: {piece.piece}"
    return joined(", ", [held, say("corrected by hand")]) if piece.corrected else held
