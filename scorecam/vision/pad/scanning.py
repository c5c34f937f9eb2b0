"""From a photo to the grid of its handwritten numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.pads.grid import PadGrid
from scorecam.vision.geometry import SQUARE, Floats, pose, project
from scorecam.vision.pad import glyphs, layout, merging, occlusion
from scorecam.vision.pad.finding import GlyphPeaks, find
from scorecam.vision.pad.glyphs import Glyphs
from scorecam.vision.pad.ink import FINDER_HEIGHT, GlyphKind
from scorecam.vision.pad.scouting import Overview, scout
from scorecam.vision.photo import Photo

_MARGIN = 4 * FINDER_HEIGHT
"""The pixels added around what the scout found, for headings and for a row that it missed."""
_PROBE, _MOST_SIDE = 192, 1600
"""In pixels: the side of the small trial view, and that of the largest square view."""
_RESCALE = 0.17
"""The view is rescaled if the digits' height is further than this from the finder's, as a log."""
_CLOSER = 1.28
"""The second pass's zoom: enough to separate the strokes of an 11, and within the finder's range.
"""
_POOR = {180: 0.7, 90: 0.5, 270: 0.5}
"""For each rotation in degrees, the share of legible digits below which it is tried too."""
_ASKEW = 9
"""The tilt of the rows, in degrees, above which the view is straightened."""
_AS_TAKEN = 1.0
"""The log prior in favour of the photo being the right way up as it is."""
_FEWEST, _A_PAD = 2.2, 5
"""The fewest legible digits: if a pad was expected, and if a board was."""

_NO_NUMBERS = say(
    "the photo shows no handwritten numbers; "
    "take it from above and in good light, with the writing filling most of it"
)


class _Orientation(NamedTuple):
    """The rotation, in degrees, that sets the writing upright, and its digit height in pixels."""

    turn: float
    height: float

    @property
    def view(self) -> Floats:
        return pose(degrees=self.turn, scale=FINDER_HEIGHT / self.height)

    @classmethod
    def of(cls, found: GlyphPeaks, zoom: float = 1) -> "_Orientation":
        across, down = found.frame[:2, 0]
        height = FINDER_HEIGHT / np.hypot(across, down) * np.exp(found.size)
        return cls(np.degrees(np.arctan2(down, across)) - found.tilt, height / zoom)

    def corrected(self, found: GlyphPeaks) -> "_Orientation":
        """Corrected by the peaks that were found with it. It is unchanged if they agree."""
        turns = self.turn - 90 * np.arange(4)
        turn = turns[(found.turns + _AS_TAKEN * np.cos(np.radians(turns))).argmax()]
        return _Orientation(
            turn, self.height * (np.exp(found.size) if abs(found.size) > _RESCALE else 1)
        )


def scan(photo: Photo) -> Iterator[PadGrid]:
    """Yields the first pass's grid, then one merged with a closer pass. Raises `RefusalError`."""
    if not (look := _first_pass(photo, scout(photo), _FEWEST)):
        raise RefusalError("no-numbers", _NO_NUMBERS)
    found, first = look
    to_photo = np.linalg.inv(found.frame)
    if not (grid := layout.grid(first, to_photo)):
        raise RefusalError("no-numbers", _NO_NUMBERS)
    yield occlusion.marked(grid, photo, found.frame)
    seen = first.centres[first.kinds[:, GlyphKind.NOTHING] < 0.5]
    closer = _find_around(photo, project(to_photo, seen), _Orientation.of(found, _CLOSER))
    if len(second := glyphs.read(closer, again=True)):
        both = merging.merged(first, second, found.frame @ np.linalg.inv(closer.frame))
        yield occlusion.marked(layout.grid(both, to_photo) or grid, photo, found.frame)


def writing_on_a_pad(photo: Photo) -> Overview | None:
    """Where the photo shows handwritten numbers, if it does. It is fast when it does not."""
    overview = scout(photo)
    is_a_pad = overview and overview.digits >= _A_PAD and _first_pass(photo, overview, _A_PAD)
    return overview if is_a_pad else None


def _first_pass(
    photo: Photo, overview: Overview | None, fewest: float
) -> tuple[GlyphPeaks, Glyphs] | None:
    """The first pass's peaks and glyphs, or None with fewer than `fewest` legible digits."""
    if not (overview and (found := _upright(photo, overview)).shows_writing):
        return None
    read = glyphs.read(found)
    orientation = _Orientation.of(found)
    for turn, poor in _POOR.items():
        if read.legible < poor * read.digit.sum():
            turned = _find_around(
                photo, overview.points, orientation._replace(turn=orientation.turn + turn)
            )
            if (other := glyphs.read(turned)).legible > 1.3 * read.legible:
                found, read = turned, other
    return (found, read) if read.legible >= fewest else None


def _upright(photo: Photo, overview: Overview) -> GlyphPeaks:
    """The peaks in an upright view. A small, cheap trial view first corrects the scout's guess."""
    orientation = _Orientation(overview.turn, overview.height)
    frame = pose(_PROBE / 2, _PROBE / 2) @ orientation.view @ pose(*-overview.middle)
    orientation = orientation.corrected(find(photo, frame, (_PROBE, _PROBE)))
    found = _find_around(photo, overview.points, orientation)
    better = orientation.corrected(found)
    if abs(tilt := found.tilt) > _ASKEW:
        better = better._replace(turn=better.turn - tilt)
    if better == orientation:
        return found
    again = _find_around(photo, overview.points, better)
    if abs(better.turn - orientation.turn) < 45:
        return again
    return max(found, again, key=lambda view: view.turns[0] - view.turns[1:].max())


def _find_around(photo: Photo, points: Floats, orientation: _Orientation) -> GlyphPeaks:
    """Runs the finder on a view that holds all these `(n, 2)` points of the photo."""
    whole, seen = (project(orientation.view, p) for p in ((SQUARE + 0.5) * photo.box[1], points))
    low = np.maximum(seen.min(0) - _MARGIN, whole.min(0) - FINDER_HEIGHT / 2)
    high = np.minimum(seen.max(0) + _MARGIN, whole.max(0) + FINDER_HEIGHT / 2)
    shrink = min(1, _MOST_SIDE / np.sqrt((high - low).prod()))
    width, height = ((high - low) * shrink).astype(int).clip(1).tolist()
    return find(photo, pose(scale=shrink) @ pose(*-low) @ orientation.view, (width, height))
