"""What an overlay shows, as shapes that a picture and a web page can both draw."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from scorecam.core.language import spoken
from scorecam.core.looks import Looks
from scorecam.core.results import Entry, Mark
from scorecam.report.breakdown import flagged, printable
from scorecam.report.origins import Origin, origins
from scorecam.vision.geometry import Floats, as_outline, project
from scorecam.vision.imaging import piece_size

INK, PAPER, WARNING = "#16181d", "#fafaf7", "#ffb300"
_BREAKS_LINE, _PLAYED, _LINE, _MARK = "#9c1c24", "#8fe3ff", "#ff7ad9", "#c9ccd2"
_SMALLEST_TEXT = 10
_DOWN = np.array([0, 1])


class Stroke(NamedTuple):
    points: Floats
    colour: str
    width: float
    closed: bool = False
    fill: str | None = None


class Label(NamedTuple):
    """Text on a rounded plate."""

    text: str
    centre: Floats
    size: float
    colour: str
    background: str


@dataclass(frozen=True)
class Sketch:
    """The part of an entry that one source shows. The `proposed` cells are not played yet.

    With `on_a_photo`, the other pieces are in the picture already, and so are not filled in.
    """

    entry: Entry
    outlines: Mapping[str, Floats]
    marks: tuple[Mark, ...] = ()
    proposed: tuple[str, ...] = ()
    on_a_photo: bool = False

    @classmethod
    def of(cls, entry: Entry, source: int) -> "Sketch | None":
        outlines = {p.cell: np.array(p.outline) for p in entry.pieces if p.source == source}
        marks = tuple(mark for mark in entry.marks if mark.source == source)
        return cls(entry, outlines, marks, on_a_photo=True) if outlines or marks else None

    @property
    def shapes(self) -> list[Floats]:
        return [*self.outlines.values(), *(np.array(mark.outline) for mark in self.marks)]

    def moved(self, frame: Floats) -> "Sketch":
        outlines = {cell: project(frame, outline) for cell, outline in self.outlines.items()}
        marks = (replace(m, outline=as_outline(project(frame, m.outline))) for m in self.marks)
        return replace(self, outlines=outlines, marks=tuple(marks))


def outlines_in(entries: Iterable[Entry], origin: Origin) -> list[Floats]:
    """The outlines of all the pieces and marks that one photo or page shows."""
    sketches = (Sketch.of(e, origins(e).index(origin)) for e in entries if origin in origins(e))
    return [shape for sketch in sketches if sketch for shape in sketch.shapes]


def draw(sketch: Sketch, looks: Looks, *, named: bool = False) -> Iterator[Stroke | Label]:
    """The shapes, from the bottom layer to the top. `named` adds the entry's name below them."""
    unit = piece_size(sketch.shapes)
    yield from _faces(sketch, looks, unit)
    yield from _scoring(sketch, looks, unit)
    yield from _pieces(sketch, unit)
    yield from _marks(sketch, looks, unit)
    if named:
        points = np.vstack(sketch.shapes)
        below = np.array([points[:, 0].mean(), points[:, 1].max() + 0.65 * unit])
        yield Label(printable(sketch.entry.name), below, max(0.3 * unit, 16), INK, PAPER)


def _faces(sketch: Sketch, looks: Looks, unit: float) -> Iterator[Stroke]:
    for piece in (piece for piece in sketch.entry.pieces if piece.cell in sketch.outlines):
        is_seen = sketch.on_a_photo and piece.cell not in sketch.proposed
        fill = None if is_seen or looks.stripes else looks.colour(dict(piece.attributes).values())
        yield Stroke(sketch.outlines[piece.cell], PAPER, 0.009 * unit, True, fill)


def _scoring(sketch: Sketch, looks: Looks, unit: float) -> Iterator[Stroke | Label]:
    outlines, badges = sketch.outlines, list[Label]()
    shown = [
        item for item in sketch.entry.items if item.cells and outlines.keys() >= set(item.cells)
    ]
    rings: dict[str, str] = {}
    for kind, colour in looks.rings.items():
        rings |= {cell: colour for item in shown if item.kind == kind for cell in item.cells}
    rings |= {cell: _PLAYED for cell in sketch.entry.played if cell in outlines}
    for cell, colour in rings.items():
        centre = outlines[cell].mean(0)
        ring = centre + 0.88 * (outlines[cell] - centre)
        # The dark edge keeps a ring visible on a piece of its own colour.
        yield from (Stroke(ring, INK, 0.06 * unit, True), Stroke(ring, colour, 0.035 * unit, True))
    for item in (item for item in shown if item.kind == "line"):
        centres = np.array([outlines[cell].mean(0) for cell in item.cells])
        step = (centres[-1] - centres[0]) / max(np.hypot(*(centres[-1] - centres[0])), 1) * unit
        # The line's points are written at whichever end has room.
        if any(np.hypot(*(centres[-1] + 0.78 * step - b.centre)) < 0.5 * unit for b in badges):
            centres, step = centres[::-1], -step
        path = np.vstack([centres[0] - 0.5 * step, centres, centres[-1] + 0.78 * step])
        colour = looks.colour([item.number]) or _LINE
        yield from (Stroke(path, INK, 0.06 * unit), Stroke(path, colour, 0.036 * unit))
        badges.append(Label(str(item.points), path[-1], max(0.21 * unit, 13), INK, colour))
    yield from badges


def _pieces(sketch: Sketch, unit: float) -> Iterator[Stroke | Label]:
    suspect, size = flagged(sketch.entry), max(0.115 * unit, _SMALLEST_TEXT)
    doubts = {doubt.cell for doubt in sketch.entry.doubts if doubt.read != "?"}
    breaking_lines = {miss.broken_by for miss in sketch.entry.misses}
    for piece in sketch.entry.pieces:
        if (outline := sketch.outlines.get(piece.cell)) is None:
            continue
        colours = (PAPER, _BREAKS_LINE if piece.cell in breaking_lines else INK)
        if piece.cell in suspect:
            colours = (INK, WARNING)
            yield Stroke(outline, WARNING, 0.05 * unit, True)
        text = piece.read + "!" * piece.turned + "?" * (piece.cell in doubts)
        centre = outline.mean(0)
        if piece.cell in sketch.proposed:
            yield Label(text, centre, 2.6 * size, INK, _PLAYED)
            yield Label(piece.cell, centre + 0.3 * unit * _DOWN, size, *colours)
        elif piece.form == "card":  # a card's number is in its middle, which must stay in view
            yield Label(f"{piece.cell} {text}", centre + 0.38 * unit * _DOWN, 1.2 * size, *colours)
        else:
            yield Label(piece.cell, centre - 0.6 * size * _DOWN, size, *colours)
            yield Label(text, centre + 0.6 * size * _DOWN, size, *colours)


def _marks(sketch: Sketch, looks: Looks, unit: float) -> Iterator[Stroke | Label]:
    size, labels = max(0.15 * unit, 13), list[Label]()
    for mark in sketch.marks:
        outline, colour = np.array(mark.outline), looks.colour([mark.cell]) or _MARK
        yield Stroke(outline, WARNING if mark.doubtful else colour, 0.02 * unit, True)
        # Overlapping cards share their middle, so a label moves along its card until it is free.
        centre = outline.mean(0)
        spots = [centre, *(centre + 0.62 * (corner - centre) for corner in outline)]
        clashes = [
            sum((abs(s - t.centre) < (4.6 * size, 1.3 * size)).all() for t in labels) for s in spots
        ]
        text, spot = spoken(mark.label) + "?" * mark.doubtful, spots[int(np.argmin(clashes))]
        labels.append(Label(text, spot, size, INK, WARNING if mark.doubtful else colour))
    yield from labels
