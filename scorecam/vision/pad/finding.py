"""Finds each glyph in a view of the photo, and measures that view's rotation and scale."""

from typing import NamedTuple

import numpy as np

from scorecam.vision import imaging, inference
from scorecam.vision.geometry import Floats, Pixels, pose, project
from scorecam.vision.pad import ink, lines
from scorecam.vision.pad.ink import (
    FINDER_HEIGHT,
    FINDER_STRIDE,
    READER_HEIGHT,
    FinderPlane,
    GlyphKind,
)
from scorecam.vision.photo import Photo
from scorecam.vision.probability import log_softmax

FINER = pose(scale=READER_HEIGHT / FINDER_HEIGHT)
"""The frame from the finder's view to the reader's, which is larger."""

_WEAK, _CLEAR, _STRONG = 0.25, 0.55, 0.7
"""The least heat (the probability of a glyph's centre) of a weak, a clear and a strong peak."""
_MOST_GLYPHS = 1500
_COARSEST = 0.65
"""The least resolution of the decoded photo, relative to the reader's. It saves a second decoding.
"""
_SURELY_NOT = -4
"""The lowest log probability that a single glyph may give to a rotation."""


class GlyphPeaks(NamedTuple):
    """The finder's peaks, the strongest first, in the view that `frame` maps the photo to.

    `heat` is each one's probability, `centres` is `(n, 2)`, and `values` has each one's
    `FinderPlane` channels. `pixels` is the view in colour, enlarged by `FINER`.
    """

    frame: Floats
    pixels: Pixels
    heat: Floats
    centres: Floats
    values: Floats

    @property
    def turns(self) -> Floats:
        """The log likelihoods that the writing lies 0 to 3 quarter turns clockwise.

        Half of the training's bias is left in, because unfamiliar handwriting looks turned to the
        net.
        """
        logits = self.values[:, FinderPlane.TURNS : FinderPlane.KINDS] - np.log(ink.TURNS_SEEN) / 2
        return np.asarray(self.heat**2 @ log_softmax(logits).clip(_SURELY_NOT))

    @property
    def shows_writing(self) -> bool:
        """Whether enough peaks are strong. Patterns and print give mostly weak ones."""
        strong, weak = ((self.heat > least).sum() for least in (_STRONG, _WEAK))
        return bool(strong >= np.clip(0.15 * weak, 2, 20))

    @property
    def tilt(self) -> float:
        """The degrees by which its rows lie clockwise."""
        return lines.tilt(*self.centres[self.heat > _CLEAR].T / FINDER_HEIGHT)

    @property
    def size(self) -> float:
        """The logarithm of the digits' height divided by the height that the finder expects."""
        is_a_digit = self.values[:, FinderPlane.KINDS :].argmax(1) < GlyphKind.DASH
        weights = self.heat**3 * (is_a_digit + 0.2)
        return float(weights @ self.values[:, FinderPlane.LOG_HEIGHT] / (weights.sum() + 0.01))


def find(photo: Photo, frame: Floats, size: imaging.Size) -> GlyphPeaks:
    """`frame` maps the photo into a view of this size."""
    pixels, to_view = photo.view(_COARSEST * float(np.hypot(*(FINER @ frame)[:2, 0])))
    width, height = (FINER[0, 0] * np.array(size)).round().astype(int).tolist()
    pixels = imaging.warped(pixels, FINER @ frame @ np.linalg.inv(to_view), (width, height))
    grey = imaging.warped(imaging.as_grey(pixels), np.linalg.inv(FINER), size)
    peaks, values = inference.run(ink.FINDER, ink.padded_input(grey)[None], ["peaks", "planes"])
    heat = ink.sigmoid(values[:, FinderPlane.HEAT])
    places = peaks + values[:, FinderPlane.X : FinderPlane.Y + 1]
    centres = (places + 0.5) * FINDER_STRIDE - 0.5
    # Beyond the photo its edge is repeated, and each streak of that looks like a 1.
    middle = photo.box[1] / 2
    within = (np.abs(project(np.linalg.inv(frame), centres) - middle) < middle).all(1)
    kept = np.flatnonzero(within)[np.argsort(-heat[within])][:_MOST_GLYPHS]
    return GlyphPeaks(frame, pixels, heat[kept], centres[kept], values[kept])
