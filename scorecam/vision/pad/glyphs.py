"""Classifies each glyph by a weighted vote of the finder and the reader."""

from dataclasses import dataclass, fields, replace

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import Floats, Pixels, pose, project
from scorecam.vision.heatmaps import non_maximum_suppression
from scorecam.vision.pad import ink, outliers
from scorecam.vision.pad.finding import FINER, GlyphPeaks
from scorecam.vision.pad.ink import (
    FINDER_HEIGHT,
    READER_HEIGHT,
    READER_SIDE,
    FinderPlane,
    GlyphKind,
)
from scorecam.vision.probability import softmax

_PLAIN = 0.45
"""The heat (the finder's peak probability) above which a peak is probably a glyph."""
_READER_VOTE, _FINDER_VOTE = 0.58, 0.35
"""The weights of the two nets' logits. These and the next constants were fitted on renders."""
_STRUCK_VOTES = (0.56, 1.0)
"""The weights of the reader's and the finder's logit that a glyph is struck out."""
_SELDOM_STRUCK = -1.0
_NO_GLYPH, _FAINT, _OUTLIER = 3.0, 3.4, 0.6
"""For the logit of `NOTHING`: its bias, and the weights of a weak peak and of being an outlier."""
_USUAL_LEAD, _A_PAGE = 7.0, 20
"""How far a handwritten digit's logit usually exceeds that of `NOTHING`, and the fewest digits from
which a page's own lead is measured."""
_RARE = {GlyphKind.POINT: -1.0, GlyphKind.HALF: -2.5, GlyphKind.SYMBOL: -2.5}
"""Logit offsets for the kinds that are far commoner in training than on real pads."""
_CLEAR = 0.99
"""If the finder is this sure of a glyph in the second pass, the reader is not run on it."""
_GONE = 0.985
"""A peak is dropped if its probability of being `NOTHING` is at least this."""
_HABITS = ((GlyphKind.ONE, GlyphKind.HOOKED_ONE), (GlyphKind.SEVEN, GlyphKind.BARRED_SEVEN))


@dataclass(frozen=True)
class Glyphs:
    """Arrays with a row for each glyph. Positions and sizes are in an upright view's pixels.

    `kinds` has a probability for each `GlyphKind`. `follows` and `followed` are the logits of a
    left and a right neighbour in the same number. `ruled` is the probability of a line above it, as
    over a sum, and `struck` the logit that it is struck out.
    """

    centres: Floats
    heights: Floats
    widths: Floats
    kinds: Floats
    follows: Floats
    followed: Floats
    ruled: Floats
    struck: Floats

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: Floats) -> "Glyphs":
        return Glyphs(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def digit(self) -> Floats:
        """Each glyph's probability of being a digit."""
        return np.asarray(self.kinds[:, : GlyphKind.DASH].sum(1))

    @property
    def legible(self) -> float:
        """A soft count of the glyphs that are clearly one particular digit."""
        return float((self.kinds[:, :10].max(1, initial=0) ** 4).sum())


def read(found: GlyphPeaks, *, again: bool = False) -> Glyphs:
    """Classifies the finder's peaks. `again` says that this is the second pass over the page."""
    values = found.values
    heights = FINDER_HEIGHT * np.exp(values[:, FinderPlane.LOG_HEIGHT])
    every = Glyphs(
        found.centres,
        heights,
        heights * values[:, FinderPlane.WIDTH].clip(0.1),
        softmax(values[:, FinderPlane.KINDS :]),
        values[:, FinderPlane.FOLLOWS],
        values[:, FinderPlane.FOLLOWED],
        ink.sigmoid(values[:, FinderPlane.RULED]),
        values[:, FinderPlane.STRUCK],
    )
    if not len(every):
        return every
    centres, sizes = project(FINER, found.centres), heights * FINER[0, 0]
    crops = _crops(found.pixels, centres, sizes)
    votes = np.column_stack([values[:, FinderPlane.KINDS :], every.struck])
    is_clear = (every.kinds.max(1) > _CLEAR) & (ink.sigmoid(-every.struck) > _CLEAR)
    if (wanted := ~(is_clear & again)).any():
        votes[wanted] = _read(crops[wanted])
    logits = _FINDER_VOTE * values[:, FinderPlane.KINDS :] + _READER_VOTE * votes[:, :-1]
    struck = _STRUCK_VOTES @ np.array([votes[:, -1], every.struck]) + _SELDOM_STRUCK
    faintness = np.log(_PLAIN / found.heat)
    logits[:, GlyphKind.NOTHING] += _NO_GLYPH + _FAINT * faintness
    logits[:, list(_RARE)] += list(_RARE.values())
    logits[:, GlyphKind.NOTHING] -= _neatness(logits, found.heat)
    sure = found.heat * softmax(logits)[:, : GlyphKind.DASH].sum(1) ** 4
    # A point has little ink, and is tucked in between its neighbours.
    no_point = _OUTLIER * (1 - softmax(logits)[:, GlyphKind.POINT])
    logits[:, GlyphKind.NOTHING] += no_point * outliers.outlier_logits(
        found.centres, heights, crops, sure
    )
    logits[:, GlyphKind.NOTHING] += no_point * _doubled(
        replace(every, kinds=softmax(logits)), faintness
    )
    every = replace(every, kinds=softmax(logits), struck=struck)
    return _with_the_writers_habits(
        _without_doubles(every[every.kinds[:, GlyphKind.NOTHING] < _GONE])
    )


def _neatness(logits: Floats, heat: Floats) -> float:
    """How much more like print the page's typical digit looks than is usual, as a logit."""
    is_a_digit = (heat > _PLAIN) & (logits[:, : GlyphKind.NOTHING].argmax(1) < GlyphKind.DASH)
    leads = (logits[:, : GlyphKind.DASH].max(1) - logits[:, GlyphKind.NOTHING])[is_a_digit]
    if len(leads) < _A_PAGE:
        return 0
    return float(np.clip(_USUAL_LEAD - np.median(leads), 0, _NO_GLYPH + 1))


def _read(crops: Pixels) -> Floats:
    grey = imaging.as_grey(crops.reshape(-1, READER_SIDE, 3)).reshape(crops.shape[:3])
    return inference.run(ink.READER, ink.crops_as_input(grey), ["kinds"])[0]


def _crops(pixels: Pixels, centres: Floats, heights: Floats) -> Pixels:
    middle = (READER_SIDE - 1) / 2
    frames = (
        pose(middle, middle, scale=READER_HEIGHT / height) @ pose(-x, -y)
        for (x, y), height in zip(centres.tolist(), heights.tolist(), strict=True)
    )
    return np.array([imaging.warped(pixels, frame, (READER_SIDE,) * 2) for frame in frames])


def _doubled(glyphs: Glyphs, faintness: Floats) -> Floats:
    """The logit that each is part of a stronger neighbour, as when a 4's stem looks like a 1."""
    across, down = np.abs(glyphs.centres[:, None] - glyphs.centres).transpose(2, 0, 1)
    overlaps = ((glyphs.widths[:, None] + glyphs.widths) / 2 - across) / glyphs.heights
    stronger = np.tri(len(glyphs), k=-1, dtype=bool) & (
        glyphs.kinds[:, [GlyphKind.NOTHING, GlyphKind.POINT]].sum(1) < 0.5
    )
    overlap = np.where(stronger & (down < 0.8 * glyphs.heights), overlaps, -1).max(1)
    return np.where(overlap > -0.15, 5 + 8 * overlap + 2.5 * faintness, 0).clip(0)


def _without_doubles(glyphs: Glyphs) -> Glyphs:
    """Drops each weaker peak that lies within another glyph, because it is the same ink."""
    across, down = np.abs(glyphs.centres[:, None] - glyphs.centres).transpose(2, 0, 1)
    reach = np.maximum(0.2 * (glyphs.widths[:, None] + glyphs.widths), 0.14 * glyphs.heights)
    return glyphs[non_maximum_suppression((across < reach) & (down < 0.7 * glyphs.heights))]


def _with_the_writers_habits(glyphs: Glyphs) -> Glyphs:
    """Favours the style of 1 and of 7 that the rest of the page has, then merges the styles."""
    kinds = glyphs.kinds.copy()
    for pair in map(list, _HABITS):
        others = glyphs.kinds[:, pair].sum(0) - glyphs.kinds[:, pair] + 1
        kinds[:, pair] *= 2 * others / others.sum(1, keepdims=True)
    return replace(glyphs, kinds=_without_habits(kinds / kinds.sum(1, keepdims=True)))


def _without_habits(kinds: Floats) -> Floats:
    merged = kinds.copy()
    for plain, other in _HABITS:
        merged[:, plain] += merged[:, other]
        merged[:, other] = 0
    return merged
