"""Tells whether a place beside the pieces shows the table, or an object that could hide a piece.

A finder recognises a cover by its shape and by what it overlaps, so it misses one that hides a
piece exactly. Two more tests make up for that: a separate net looks for such objects, and each
place's colours are compared with those of the other places.
"""

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats, origin, project, unit_length
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Region, Regions

MODEL = "covers.onnx"
CARD_PIXELS = 16
OBJECT = 1
"""The index of the class in the regions that `objects` returns."""

_AROUND = 4.5
"""The margin to search, in card widths. The net needs it to tell an object from a pattern."""
_PROBES = np.array(list(np.ndindex(5, 5))) / 5.5 - 0.364
_HUE, _LIGHTER, _DARKER = 0.1, 0.25, 0.7
"""The differences in log colour that each count as 1. Darker counts less, as it may be a shadow."""
_APART = 1.5
"""The least distance between compared places, in pieces. Nearer ones may show the same object."""
_WEIGHTS = (1, 1.5, -2, -0.5)
"""For the finder's cover share, a place's novelty and unevenness, and the table's variety.

They were chosen on rendered accidents, for the fewest misses at few needless questions.
"""
_PLAIN, _ON_A_PLAIN_TABLE = (0.8, 0.25), 0.8
"""The most variety and grain of a plain table, and what a plain table adds to each score."""


def objects(photo: Photo, centres: Floats, width: float) -> Regions:
    """Where hands, paper, boxes or glasses lie around cards with these centres and width."""
    box = np.array([centres.min(0) - _AROUND * width, centres.max(0) + _AROUND * width])
    view = heatmaps.view_of(photo, heatmaps.Area(box.clip(*photo.box), width), CARD_PIXELS)
    (logits,) = heatmaps.planes(MODEL, view.pixels)
    return heatmaps.regions(view, np.array([np.zeros_like(logits), logits]))


def hidden_scores(regions: Regions, frames: Floats) -> Floats:
    """A score for each frame's unit square. Above about 0, it is more likely hidden than bare."""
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
