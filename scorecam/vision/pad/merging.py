"""Merges the glyphs of two passes over the same page. Where they differ, the result is doubtful."""

from dataclasses import fields, replace

import numpy as np

from scorecam.vision.geometry import Floats, project
from scorecam.vision.pad.glyphs import Glyphs
from scorecam.vision.pad.ink import GlyphKind

_SAME = 0.3
"""The greatest distance, in glyph heights, at which the two passes' glyphs are the same one."""
_SEEN_ONCE = (0.4, 0.7)
"""The probability that a glyph is real if only the first pass finds it, or only the closer one."""


def merged(first: Glyphs, closer: Glyphs, to_first: Floats) -> Glyphs:
    """The glyphs of both passes, in the first one's pixels. `to_first` maps the closer one's."""
    scale = np.hypot(*to_first[:2, 0])
    closer = replace(
        closer,
        centres=project(to_first, closer.centres),
        heights=scale * closer.heights,
        widths=scale * closer.widths,
    )
    offsets = (first.centres[:, None] - closer.centres) / first.heights[:, None, None]
    apart = np.hypot(offsets[..., 0], offsets[..., 1] / 1.5)
    own, nearest = np.arange(len(first)), apart.argmin(1)
    paired = (apart.argmin(0)[nearest] == own) & (apart[own, nearest] < _SAME)
    alone = first[~paired], closer[~np.isin(np.arange(len(closer)), nearest[paired])]
    parts = [_both(first[paired], closer[nearest[paired]]), *map(_doubted, alone, _SEEN_ONCE)]
    return Glyphs(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Glyphs)))


def _both(one: Glyphs, other: Glyphs) -> Glyphs:
    mean = Glyphs(*((getattr(one, f.name) + getattr(other, f.name)) / 2 for f in fields(Glyphs)))
    kinds = np.sqrt(one.kinds.astype(float) * other.kinds) + 1e-12
    return replace(mean, kinds=kinds / kinds.sum(1, keepdims=True))


def _doubted(glyphs: Glyphs, there: float) -> Glyphs:
    kinds = there * glyphs.kinds
    kinds[:, GlyphKind.NOTHING] += 1 - there
    return replace(glyphs, kinds=kinds)
