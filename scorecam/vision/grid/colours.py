"""Compares the places beside a grid, since one that hides a piece is often unlike the others."""

import numpy as np

from scorecam.vision.geometry import Floats, origin, project, unit_length
from scorecam.vision.regions import Regions

_PROBES = np.array(list(np.ndindex(5, 5))) / 5.5 - 0.364
_HUE, _LIGHTER, _DARKER = 0.1, 0.25, 0.7
"""The differences in log colour that each count as 1. Darker counts less, as it may be a shadow."""
_APART = 1.5
"""The least distance between compared places, in pieces. Nearer ones may show the same object."""
_PLAIN = (0.8, 0.25)
"""The most variety and grain of a plain table."""


def oddness(regions: Regions, frames: Floats) -> Floats:
    """For each place: how novel and how uneven it is, how varied the table is, and if plain."""
    probes = np.vstack([project(frame, _PROBES) for frame in frames])
    colours = np.log(regions.colours_at(probes) + 12.0).reshape(len(frames), -1, 3)
    usual = np.median(colours, axis=1)
    grain, mottled = np.quantile(_unlike(colours, usual[:, None]), [0.5, 0.8], axis=1)
    novel = _novelty(frames, usual, colours)
    varied = np.full_like(novel, np.quantile(novel, 0.7))
    is_plain = (varied < _PLAIN[0]) & (np.median(grain) < _PLAIN[1])
    return np.column_stack([*np.log([novel.clip(0.2, 3), mottled + 0.5, varied + 0.3]), is_plain])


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
