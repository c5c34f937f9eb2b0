"""A finder's segmentation of a photo. It is the evidence that a place holds no piece."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels, project


class Region(IntEnum):
    """The classes that the finders of hex tiles and of square cards tell apart."""

    TABLE = 0
    PIECE = 1
    COVER = 2  # anything that lies on top: a hand, paper, a glass
    STRAY = 3  # a piece on top of others


BOARD = len(Region)
"""A further class that a finder may have: a printed board, which belongs to another game."""


@dataclass(frozen=True)
class Regions:
    """`probabilities` is (rows, columns, classes). `colours` has the photo's at the same places.

    `frame` maps the full photo's pixels to these places.
    """

    probabilities: Floats
    colours: Pixels
    frame: Floats

    @classmethod
    def mean(cls, several: Sequence["Regions"]) -> "Regions":
        """The average of several segmentations, resampled to the places of the first."""
        first, *others = several
        total, (rows, columns) = first.probabilities.copy(), first.probabilities.shape[:2]
        for other in others:
            total += imaging.warped(
                other.probabilities, first.frame @ np.linalg.inv(other.frame), (columns, rows)
            )
        return cls(total / len(several), first.colours, first.frame)

    @property
    def scale(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(self.frame))))

    def at(self, points: Floats) -> Floats:
        """`(points, kinds)`. A point beyond the search gets the nearest place's."""
        return np.asarray(self.probabilities[self._nearest(points)])

    def shares(self, frames: Sequence[Floats] | Floats, probes: Floats) -> Floats:
        """`(frames, kinds)`: the mean over these points in each frame."""
        points = np.vstack([project(frame, probes) for frame in frames])
        return np.asarray(self.at(points).reshape(len(frames), len(probes), -1).mean(1))

    def colours_at(self, points: Floats) -> Pixels:
        return self.colours[self._nearest(points)]

    def _nearest(self, points: Floats) -> tuple[Floats, Floats]:
        x, y = project(self.frame, points).round().astype(int).T
        rows, columns = self.colours.shape[:2]
        return y.clip(0, rows - 1), x.clip(0, columns - 1)
