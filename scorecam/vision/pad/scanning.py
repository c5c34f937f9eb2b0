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
"""Around what the scout saw: room for headings, and for a row that it missed."""
_PROBE, _MOST_SIDE = 192, 1600
_RESCALE = 0.17
"""How far the digits' height may be from the finder's, as a logarithm."""
_CLOSER = 1.28
"""Large enough to part the strokes of an 11, and still a size that the finder knows."""
_POOR = {180: 0.7, 90: 0.5, 270: 0.5}
"""For each turn, the legible share of the digits below which the page is tried that way too."""
_ASKEW = 9
"""In degrees."""
_AS_TAKEN = 1.0
"""The evidence that a photo is the right way up as it is."""
_FEWEST, _A_PAD = 2.2, 5
"""Digits: where a pad was asked for, and where a board was."""

_NO_NUMBERS = say(
    "the photo shows no handwritten numbers; "
    "take it from above and in good light, with the writing filling most of it"
)


class _Bearing(NamedTuple):
    """The degrees that set the writing upright, and its digits' height in the photo."""

    turn: float
    height: float

    @property
    def view(self) -> Floats:
        return pose(degrees=self.turn, scale=FINDER_HEIGHT / self.height)

    @classmethod
    def of(cls, found: GlyphPeaks, zoom: float = 1) -> "_Bearing":
        across, down = found.frame[:2, 0]
        height = FINDER_HEIGHT / np.hypot(across, down) * np.exp(found.size)
        return cls(np.degrees(np.arctan2(down, across)) - found.tilt, height / zoom)

    def mended(self, found: GlyphPeaks) -> "_Bearing":
        """Itself, where it suits what it has shown."""
        turns = self.turn - 90 * np.arange(4)
        turn = turns[(found.turns + _AS_TAKEN * np.cos(np.radians(turns))).argmax()]
        return _Bearing(
            turn, self.height * (np.exp(found.size) if abs(found.size) > _RESCALE else 1)
        )


def scan(photo: Photo) -> Iterator[PadGrid]:
    """What a first look shows, and then that with a closer one. Raises `RefusalError`."""
    if not (look := _first_look(photo, scout(photo), _FEWEST)):
        raise RefusalError("no-numbers", _NO_NUMBERS)
    found, first = look
    to_photo = np.linalg.inv(found.frame)
    if not (grid := layout.grid(first, to_photo)):
        raise RefusalError("no-numbers", _NO_NUMBERS)
    yield occlusion.marked(grid, photo, found.frame)
    seen = first.centres[first.kinds[:, GlyphKind.NOTHING] < 0.5]
    closer = _all_of_it(photo, project(to_photo, seen), _Bearing.of(found, _CLOSER))
    if len(second := glyphs.read(closer, again=True)):
        both = merging.merged(first, second, found.frame @ np.linalg.inv(closer.frame))
        yield occlusion.marked(layout.grid(both, to_photo) or grid, photo, found.frame)


def shows_a_pad(photo: Photo) -> bool:
    """Quickly told where it does not."""
    sight = scout(photo)
    return bool(sight and sight.digits >= _A_PAD and _first_look(photo, sight, _A_PAD))


def _first_look(
    photo: Photo, sight: Overview | None, fewest: float
) -> tuple[GlyphPeaks, Glyphs] | None:
    """None without so many legible digits."""
    if not (sight and (found := _upright(photo, sight)).shows_writing):
        return None
    read = glyphs.read(found)
    bearing = _Bearing.of(found)
    for turn, poor in _POOR.items():
        if read.legible < poor * read.digit.sum():
            turned = _all_of_it(photo, sight.points, bearing._replace(turn=bearing.turn + turn))
            if (other := glyphs.read(turned)).legible > 1.3 * read.legible:
                found, read = turned, other
    return (found, read) if read.legible >= fewest else None


def _upright(photo: Photo, sight: Overview) -> GlyphPeaks:
    """A small probe mends the scout's guess first, since that costs less than a second try."""
    bearing = _Bearing(sight.turn, sight.height)
    frame = pose(_PROBE / 2, _PROBE / 2) @ bearing.view @ pose(*-sight.middle)
    bearing = bearing.mended(find(photo, frame, (_PROBE, _PROBE)))
    found = _all_of_it(photo, sight.points, bearing)
    better = bearing.mended(found)
    if abs(tilt := found.tilt) > _ASKEW:
        better = better._replace(turn=better.turn - tilt)
    if better == bearing:
        return found
    again = _all_of_it(photo, sight.points, better)
    if abs(better.turn - bearing.turn) < 45:
        return again
    return max(found, again, key=lambda view: view.turns[0] - view.turns[1:].max())


def _all_of_it(photo: Photo, points: Floats, bearing: _Bearing) -> GlyphPeaks:
    whole, seen = (project(bearing.view, p) for p in ((SQUARE + 0.5) * photo.box[1], points))
    low = np.maximum(seen.min(0) - _MARGIN, whole.min(0) - FINDER_HEIGHT / 2)
    high = np.minimum(seen.max(0) + _MARGIN, whole.max(0) + FINDER_HEIGHT / 2)
    shrink = min(1, _MOST_SIDE / np.sqrt((high - low).prod()))
    width, height = ((high - low) * shrink).astype(int).clip(1).tolist()
    return find(photo, pose(scale=shrink) @ pose(*-low) @ bearing.view, (width, height))
