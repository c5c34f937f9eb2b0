"""Finds what has no face but may be or hide a card: a card's back, paper, a hand or a glass."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorecam.vision import heatmaps, imaging
from scorecam.vision.cards.finder import Kind
from scorecam.vision.geometry import SQUARE, Floats, project
from scorecam.vision.photo import Photo
from scorecam.vision.probability import sign_of
from scorecam.vision.regions import Regions
from scorecam.vision.surfaces import Surface

_KINDS = {Surface.BACK: Kind.FACE_DOWN, Surface.COVER: Kind.COVER}
_WHOLE, _PART = 0.9, 0.4
"""In card widths, the side of a square that a whole card fills, and of what shows in a fan."""
_FAINTEST, _MOST_PEAKS = 0.01, 200
_SAME_PLACE = 0.6
"""Two outlines are of one thing if their centres are within this share of a side."""
_PROBES = np.array(list(np.ndindex(5, 5))) / 4 - 0.5


class Site(NamedTuple):
    outline: Floats
    signs: list[float]


def sites(
    seen: Regions,
    kinds: Regions,
    surface: Surface,
    width: float,
    wanted: Callable[[Floats], Floats] | None = None,
) -> list[Site]:
    """Where the surface shows most. `seen` is the map of surfaces, and `kinds` the finder's.

    `wanted` says which points of the photo count, so that the near end of an arm is a site.
    """
    side = _WHOLE if surface is Surface.COVER else _PART
    window = 2 * round((side * width * seen.scale - 1) / 2) + 1
    plane = np.ascontiguousarray(seen.probabilities[..., surface])
    shares = imaging.averaged(imaging.averaged(plane, max(window, 1)), 3)
    to_photo = np.linalg.inv(seen.frame)
    if wanted and (shown := shares > _FAINTEST).any():
        shares[shown] *= wanted(project(to_photo, np.argwhere(shown)[:, ::-1]))
    is_peak = (shares > _FAINTEST) & imaging.local_maxima(shares)
    peaks = np.argwhere(is_peak)[np.argsort(-shares[is_peak], kind="stable"), ::-1]
    centres = project(to_photo, peaks[:_MOST_PEAKS])
    is_near = np.linalg.norm(centres[:, None] - centres, axis=2) < width
    kept = centres[heatmaps.non_maximum_suppression(is_near)]
    return [site(seen, kinds, surface, centre + width * SQUARE) for centre in kept]


def site(seen: Regions, kinds: Regions, surface: Surface, outline: Floats) -> Site:
    """Its signs are how much of a large and a small square there each net gives to the surface."""
    centre, width = outline.mean(0), np.hypot(*(outline[0] - outline[1]))
    squares = [centre + side * width * _PROBES for side in (_WHOLE, _PART)]
    maps = ((seen, surface), (kinds, _KINDS[surface]))
    shares = [regions.at(square)[:, kind].mean() for regions, kind in maps for square in squares]
    return Site(outline, sign_of(np.array(shares)).tolist())


def is_one_of(outline: Floats, others: Sequence[Floats]) -> bool:
    reach = _SAME_PLACE * np.hypot(*(outline[0] - outline[1]))
    return any(np.hypot(*(other - outline).mean(0)) < reach for other in others)


def without_tags(photo: Photo, found: Sequence[Site]) -> list[Site]:
    centres = np.reshape([one.outline for one in found], (-1, 4, 2)).mean(1)
    return list(compress(found, ~photo.on_a_tag(centres)))
