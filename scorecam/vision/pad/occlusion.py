"""Finds what a photo does not show of a pad: cells under an object, and lines beyond its edge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from scorecam.pads.cells import UNKNOWN, GridPlace
from scorecam.pads.grid import Number, PadGrid, Unseen
from scorecam.vision import imaging
from scorecam.vision.geometry import SQUARE, Floats, Pixels, as_outline, pose, project
from scorecam.vision.pad import ink
from scorecam.vision.pad.ink import FINDER_HEIGHT, SURFACE_HEIGHT, SURFACE_STRIDE, PadSurface
from scorecam.vision.photo import Photo
from scorecam.vision.probability import softmax

# All lengths are in digit heights.
_AROUND = 10
"""How far beyond the numbers the paper is examined."""
_BESIDE = 0.8
"""An object that comes this close to either end of a number may hide another digit."""
_HIDDEN = 0.07
"""The least covered share of a cell at which a digit may be hidden."""
_LEAST = {PadSurface.PAPER: 0.15, PadSurface.COVER: 0.8, PadSurface.TABLE: 0.6}
"""The least probability for a point to count as each surface. Shadows and printed bands get 0.5."""
_OBJECT_WINDOW, _OBJECT_SHARE = 11, 0.16
"""An object covers at least this share of a square window, whose side in the net's output cells
equals 3.7 digit heights."""
_STILL_RIGHT = 0.5
"""The probability that a number next to an object, or at the photo's edge, is complete."""
_LONE_GAP = (5.0, 1.5)
"""The assumed gap to the next column, and to the next row, if the pad has only one."""
_NARROWEST, _NOTICED = 0.9, 1.0
"""A further line would begin within this share of the usual gap, and would have been read if this
much of it showed."""
_INK = 0.2
"""How much darker than the paper a pen stroke at the photo's edge is, as a share."""
_SIDES: dict[Unseen, tuple[int, int]] = {
    "left": (0, -1),
    "right": (0, 1),
    "top": (1, -1),
    "bottom": (1, 1),
}
"""Each side's coordinate (0 for x, 1 for y), and its outward direction."""


@dataclass(frozen=True)
class _Paper:
    """A photo's surfaces, in upright coordinates that are measured in digit heights.

    `chances` is `(height, width, 3)`: each `PadSurface`'s probability, with `corner` at its top
    left.
    """

    photo: Photo
    to_photo: Floats
    corner: Floats
    chances: Floats

    def shows(self, points: Floats) -> Floats:
        """Whether each of these `(..., 2)` points lies within the photo."""
        seen = project(self.to_photo, points.reshape(-1, 2))
        return np.asarray(
            ((seen >= 0) & (seen < self.photo.box[1])).all(1).reshape(points.shape[:-1])
        )

    def is_(self, surface: PadSurface, points: Floats) -> Floats:
        cells = (points - self.corner) * SURFACE_HEIGHT / SURFACE_STRIDE
        x, y = np.moveaxis(
            cells.clip(0, np.array(self.chances.shape[1::-1]) - 1).astype(int), -1, 0
        )
        return np.asarray((self.chances[y, x, surface] > _LEAST[surface]) & self.shows(points))

    def darkness(self, points: Floats) -> Floats:
        """How much darker than the paper near it each of a line of points is, from 0 to 1."""
        pixels, frame = self.photo.view(12 / float(np.hypot(*self.to_photo[:2, 0])))
        seen = project(frame @ self.to_photo, points).clip(0, np.array(pixels.shape[1::-1]) - 1)
        x, y = seen.astype(int).T
        grey = pixels[y, x].mean(1, dtype=np.float32)[None]
        return np.asarray((1 - grey / (imaging.darkest(imaging.brightest(grey, 9), 9) + 1))[0])


def marked(grid: PadGrid, photo: Photo, frame: Floats) -> PadGrid:
    """Marks the hidden cells and the cut-off sides. `frame` maps the photo to the upright view."""
    to_heights = pose(scale=1 / FINDER_HEIGHT) @ frame
    corners = {at: project(to_heights, number.outline) for at, number in grid.numbers.items()}
    boxes = {
        at: np.array([own.min(0), own.max(0)]) - [[-ink.MARGIN], [ink.MARGIN]]
        for at, own in corners.items()
    }
    paper = _surfaces(photo, to_heights, np.array(list(boxes.values())))
    places, numbers = _all_places(boxes, grid.last), dict(grid.numbers)
    for at in (GridPlace(*at) for at in np.argwhere(_are_hidden(paper, places)).tolist()):
        outline = SQUARE * np.ptp(places[at], axis=0) + places[at].mean(0)
        numbers[at] = _hidden(numbers.get(at), project(paper.to_photo, outline))
    # A nearly empty line, such as one with only a date, does not show where the table ends.
    filled = np.array(
        [at for at, number in grid.numbers.items() if number.is_filled] or list(boxes)
    )
    counts = [np.bincount(filled[:, n], minlength=grid.last[n] + 1) for n in (0, 1)]
    table = places[np.ix_(*(4 * count > count.max() for count in counts))]
    unseen = [*_cut_sides(paper, table, grid), *_covered_lines(paper, table)]
    return replace(grid, numbers=numbers, unseen=tuple(unseen))


def _surfaces(photo: Photo, to_heights: Floats, boxes: Floats) -> _Paper:
    low, high = boxes[:, 0].min(0) - _AROUND, boxes[:, 1].max(0) + _AROUND
    frame = pose(scale=SURFACE_HEIGHT) @ pose(*-low) @ to_heights
    pixels, to_view = photo.view(0.7 * float(np.hypot(*frame[:2, 0])))
    width, height = (8 * np.ceil((high - low) * SURFACE_HEIGHT / 8)).astype(int).tolist()
    view: Pixels = imaging.warped(pixels, frame @ np.linalg.inv(to_view), (width, height))
    x, y = ((boxes.reshape(-1, 2) - low) * SURFACE_HEIGHT).astype(int).T
    colours = ink.colours_as_input(view, np.quantile(view[y, x], 0.6, axis=0))
    chances = softmax(np.moveaxis(ink.run(ink.SURFACE, colours), 0, -1))
    # A felt pen's digit can look like an object, but is too small to be one.
    specks = imaging.averaged(1 - chances[..., PadSurface.PAPER], _OBJECT_WINDOW) < _OBJECT_SHARE
    chances[specks] = np.eye(len(PadSurface))[PadSurface.PAPER]
    return _Paper(photo, np.linalg.inv(to_heights), low, chances)


def _all_places(boxes: dict[GridPlace, Floats], last: GridPlace) -> Floats:
    """`(rows, columns, 2, 2)`: the top left and bottom right of each place, empty ones too."""
    at, known = np.array(list(boxes)), np.array(list(boxes.values()))
    every = np.indices((last.row + 1, last.column + 1)).reshape(2, -1).T

    def terms(places: Floats) -> Floats:
        """The regression's inputs: one for each row and column, and one for perspective."""
        skew = (places / np.maximum(last, 1) - 0.5).prod(1, keepdims=True)
        return np.hstack([*(np.eye(last[n] + 1)[places[:, n]] for n in (0, 1)), skew])

    given, middle = terms(at), known.mean((0, 1))
    fit = np.linalg.solve(
        given.T @ given + 1e-3 * np.eye(given.shape[1]), given.T @ (known.mean(1) - middle)
    )
    half = np.median(np.ptp(known, axis=1), axis=0) / 2
    places = ((terms(every) @ fit + middle)[:, None] + [-half, half]).reshape(
        *np.add(last, 1), 2, 2
    )
    places[at[:, 0], at[:, 1]] = known
    return np.asarray(places)


def _are_hidden(paper: _Paper, places: Floats) -> Floats:
    shares = np.stack(np.meshgrid(np.linspace(0, 1, 13), np.linspace(0.1, 0.9, 3)), -1).reshape(
        -1, 2
    )
    low, high = places[..., :1, :] - (_BESIDE, 0), places[..., 1:, :] + (_BESIDE, 0)
    points = low + shares * (high - low)
    # Beside a number there may be the paper's edge, but on the number itself there is only paper.
    inner = places[..., :1, :] + shares * np.ptp(places, axis=-2, keepdims=True)
    hidden = (
        paper.is_(PadSurface.COVER, points)
        | ~paper.shows(points)
        | ~paper.is_(PadSurface.PAPER, inner)
    )
    return np.asarray(hidden.mean(-1) > _HIDDEN)


def _hidden(number: Number | None, outline: Floats) -> Number:
    if number is None:
        return Number({UNKNOWN: 1}, as_outline(outline), hidden=True)
    readings = {text: _STILL_RIGHT * chance for text, chance in number.readings.items()}
    readings[UNKNOWN] = readings.get(UNKNOWN, 0) + 1 - _STILL_RIGHT
    return replace(
        number, readings=dict(sorted(readings.items(), key=lambda pair: -pair[1])), hidden=True
    )


def _outward(table: Floats, axis: int, way: int) -> Floats:
    """The table's boxes as lines parallel to one side, ordered so that the outermost is last."""
    return np.asarray((table if axis else table.swapaxes(0, 1))[::way])


def _cut_sides(paper: _Paper, table: Floats, grid: PadGrid) -> Iterator[Unseen]:
    """The sides where the paper reaches the photo's edge before a further line would show."""
    for side, (axis, way) in _SIDES.items():
        lines, words = _outward(table, axis, way), (grid.rows, grid.columns)[axis].words
        if way < 0 and 2 * len(words) > lines.shape[1]:
            continue  # the headings are in view
        near, far = (way * lines[..., n, axis] for n in (0, 1)[::way])
        gaps = (near[1:] - far[:-1]).min(1)
        gap = max(float(np.median(gaps)), 0.3) if len(gaps) else _LONE_GAP[axis]
        starts = lines[-1].mean(1)
        starts[:, axis] = way * _outer_edge(far[-1])
        reaches = np.linspace(0, gap + _NOTICED, 40)
        rays = starts[:, None] + reaches[:, None] * np.eye(2)[axis] * way
        shown = paper.shows(rays)
        on_paper = ~shown[:, -1] & (paper.is_(PadSurface.TABLE, rays).sum(1) < 3)
        margins = reaches[shown.sum(1).clip(max=len(reaches) - 1)]
        is_tight = (on_paper & (margins < _NARROWEST * gap)).mean() >= 0.5
        if is_tight or (on_paper.mean() >= 0.5 and _has_ink(paper, rays, shown, axis)):
            yield side


def _outer_edge(ends: Floats) -> Floats:
    """The values of a straight line that follows these ends, and touches the outermost."""
    steps = np.arange(len(ends))
    slope = np.polyfit(steps, ends, 1)[0] if len(ends) > 3 else 0
    return np.asarray(slope * steps + (ends - slope * steps).max())


def _has_ink(paper: _Paper, rays: Floats, shown: Floats, axis: int) -> bool:
    """Whether a stroke crosses the line on which these rays leave the photo."""
    ends = rays[np.arange(len(rays)), shown.sum(1).clip(1) - 1][~shown[:, -1]]
    along = np.eye(2)[1 - axis]
    first, last = ends[0] - 2 * along, ends[-1] + along
    points = np.linspace(first, last, int(12 * np.hypot(*(last - first))))
    return bool(paper.darkness(points).max() > _INK)


def _covered_lines(paper: _Paper, table: Floats) -> Iterator[Unseen]:
    """Reports an object that covers most of a possible line between or next to the others."""
    for axis in (0, 1):
        centres = _outward(table, axis, 1).mean(2)
        middles = centres[..., axis].mean(1)
        pitch = float(np.median(np.diff(middles))) if len(middles) > 1 else 1 + _LONE_GAP[axis] / 2
        between = (np.arange(a + 1.2, b - 1.2, 0.3) for a, b in pairwise(middles))
        for at in np.concatenate([[middles[0] - pitch, middles[-1] + pitch], *between]):
            nearest = np.abs(middles - at).argmin()
            line = centres[nearest] + np.eye(2)[axis] * (at - middles[nearest])
            if paper.is_(PadSurface.COVER, line).mean() > 0.5:
                yield "covered"
                return
