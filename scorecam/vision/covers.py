"""Whether a place beside the pieces shows the table, or a thing under which one could lie.

A finder knows a cover by its shape and by what it overlaps. One that hides a piece neatly overlaps
nothing. So a net of its own looks for such things, and each place is compared with the table as the
other places show it. Each of the three misses some that another finds.
"""

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats, origin, project, unit_length
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region, Regions

MODEL = "covers.onnx"
CARD_PIXELS = 16
THING = 1
"""The kind, in what `things` gives."""

_AROUND = 4.5
"""In card widths. The net needs this much of the table to tell a thing from its pattern."""
_PROBES = np.array(list(np.ndindex(5, 5))) / 5.5 - 0.364
_HUE, _LIGHTER, _DARKER = 0.1, 0.25, 0.7
"""Differences in log colour that count alike. What is only darker may be a shadow."""
_APART = 1.5
"""In pieces. Nearer places may show the same thing, and cannot vouch for each other."""
_WEIGHTS = (1, 1.5, -2, -0.5)
"""For the finder's word, how unlike the table a place is, how mottled, and how varied the table.

They were chosen on rendered accidents, for the fewest misses at few needless questions.
"""
_PLAIN, _ON_A_PLAIN_TABLE = (0.8, 0.25), 0.8
"""On a table that is no more varied and grained than this, a patch is no part of a pattern."""


def things(photo: Photo, centres: Floats, width: float) -> Regions:
    """Around cards of this width: where hands, paper, boxes or glasses lie."""
    box = np.array([centres.min(0) - _AROUND * width, centres.max(0) + _AROUND * width])
    view = heatmaps.view_of(photo, heatmaps.Area(box.clip(*photo.box), width), CARD_PIXELS)
    (odds,) = heatmaps.planes(MODEL, view.pixels)
    return heatmaps.regions(view, np.array([np.zeros_like(odds), odds]))


def suspicion(regions: Regions, frames: Floats) -> Floats:
    """For each frame's unit square, a score that is about 0 where it may as well be hidden."""
    probes = np.vstack([project(frame, _PROBES) for frame in frames])
    covered = regions.at(probes)[:, Region.COVER].reshape(len(frames), -1).mean(1)
    colours = np.log(regions.colours_at(probes) + 12.0).reshape(len(frames), -1, 3)
    usual = np.median(colours, axis=1)
    grain, mottled = np.quantile(_unlike(colours, usual[:, None]), [0.5, 0.8], axis=1)
    novel = _novelty(frames, usual, colours)
    varied = np.full_like(novel, np.quantile(novel, 0.7))
    signs = [covered + 0.03, novel.clip(0.2, 3), mottled + 0.5, varied + 0.3]
    plain = varied[0] < _PLAIN[0] and np.median(grain) < _PLAIN[1]
    return np.asarray(_WEIGHTS @ np.log(signs) + _ON_A_PLAIN_TABLE * plain)


def _novelty(frames: Floats, usual: Floats, colours: Floats) -> Floats:
    """How far each place's usual colour is from one that two other places show."""
    centres = np.array([origin(frame) for frame in frames])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / unit_length(frames[0])
    unlike = _unlike(usual[:, None, None], colours).min(2)
    others = (np.sort(row[far]) for row, far in zip(unlike, apart > _APART, strict=True))
    return np.array([row[int(len(row) > 3)] if len(row) else 0 for row in others], float)


def _unlike(colours: Floats, others: Floats) -> Floats:
    change = colours - others
    light = change.mean(-1)
    hue = np.linalg.norm(change - light[..., None], axis=-1)
    return np.asarray(np.hypot(hue / _HUE, light / np.where(light > 0, _LIGHTER, _DARKER)))
