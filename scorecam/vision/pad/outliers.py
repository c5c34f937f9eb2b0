"""Tells handwriting from stray marks: a real glyph shares its pen with others, and is near them."""

import numpy as np

from scorecam.vision.geometry import Floats, Pixels

_SPREADS = np.array([0.3, 0.15, 0.15, 0.3, 0.25])
"""The spread within one pen's writing of the four traits of `_pens`, and of the log height."""
_WEIGHTS = np.array([1.8, 0.5, 2.2, 1.2])
"""The weights of the four `_shortfalls`, from a logistic regression on rendered pads."""
_BIAS, _HIGHEST_LOGIT = -0.8, 9
"""The logit for a glyph with no shortfall, and the highest logit."""
_MIDDLE = np.s_[:, 8:32, 13:27]
"""The part of the reader's crops that holds the glyph, and little of its neighbours."""


def outlier_logits(centres: Floats, heights: Floats, crops: Pixels, sure: Floats) -> Floats:
    """The logit that each glyph is not handwriting. `sure` weights those that are clear digits."""
    shortfalls = _shortfalls(centres, heights, crops, sure)
    return np.asarray(_BIAS + shortfalls @ _WEIGHTS).clip(max=_HIGHEST_LOGIT)


def _shortfalls(centres: Floats, heights: Floats, crops: Pixels, sure: Floats) -> Floats:
    """`(n, 4)`: how far each glyph falls below the page's median, as logarithms.

    The four measures are the digits in the same pen, those in its column, those near it, and its
    own ink's density.
    """
    pens = _pens(crops)
    traits = (np.column_stack([pens, np.log(heights)]) / _SPREADS).astype(np.float32)
    offsets = (centres / _weighted_median(heights, sure)).astype(np.float32).T
    across, down = np.abs(offsets[:, None] - offsets[..., None])
    others = across + down > 0.5
    squares = (traits**2).sum(1)
    same_pen = np.exp(traits @ traits.T - (squares + squares[:, None]) / 2)
    column = np.exp(-0.5 * (across / (0.6 + 0.05 * down)) ** 2 - down / 10) * (down > 0.8)
    around = np.exp(-np.hypot(across, down) / 4)
    amounts = [np.log((tie * others) @ sure + 0.15) for tie in (same_pen, column, around)]
    amounts.append(pens[:, 0])
    return np.stack([_weighted_median(amount, sure) - amount - 0.3 for amount in amounts], 1).clip(
        0
    )


def _weighted_median(values: Floats, weights: Floats) -> float:
    order = values.argsort()
    shares = weights[order].cumsum()
    return float(values[order[shares.searchsorted(shares[-1] / 2)]])


def _pens(crops: Pixels) -> Floats:
    """`(n, 4)`: the ink's log density, its redness and blueness, and the paper's log brightness."""
    pixels = crops[_MIDDLE].reshape(len(crops), -1, 3)
    order = pixels.sum(2, np.uint16).argsort(1, kind="stable")[..., None]
    ink, paper = (
        np.log(np.take_along_axis(pixels, order[:, part], 1).mean(1) + 8)
        for part in (np.s_[:16], np.s_[-150:-30])
    )
    density = (paper - ink).mean(1).clip(0) + 0.03
    red, green, blue = (paper - ink).T / density
    return np.column_stack([np.log(density), green - red, green - blue, paper.mean(1)])
