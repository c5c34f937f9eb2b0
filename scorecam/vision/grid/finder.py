"""Finds square pieces: where each lies, how it is turned and foreshortened, and what hides it."""

from typing import NamedTuple

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats
from scorecam.vision.heatmaps import Area
from scorecam.vision.inference import ModelFile
from scorecam.vision.photo import Photo
from scorecam.vision.regions import Regions

_PIECE_PIXELS = 28
"""The middle of the piece widths that the net was trained on, leaving room for perspective."""
_FAINTEST = 0.15
_MOST_PEAKS = 200
_SAME_PIECE = 0.5
"""Peaks nearer than this, in piece widths, belong to the same piece."""


class PiecePeaks(NamedTuple):
    """Candidates, strongest first. Each frame maps piece widths to the full photo's pixels."""

    frames: Floats
    strengths: Floats

    @property
    def centres(self) -> Floats:
        return self.frames[:, :2, 2]

    @property
    def sizes(self) -> Floats:
        return np.asarray(np.sqrt(np.abs(np.linalg.det(self.frames))))

    def only(self, chosen: Floats) -> "PiecePeaks":
        return PiecePeaks(self.frames[chosen], self.strengths[chosen])


def find_pieces(model: ModelFile, photo: Photo, area: Area) -> tuple[PiecePeaks, Regions]:
    view = heatmaps.view_of(photo, area, _PIECE_PIXELS)
    planes = heatmaps.planes(model, view.pixels)
    centres, heat, values = heatmaps.spots(view, planes, 1, _FAINTEST)
    frames = np.tile(np.eye(3), (len(heat), 1, 1))
    frames[:, :2, :2], frames[:, :2, 2] = decoded(values[:, 3:8]) / view.frame[0, 0], centres
    peaks = PiecePeaks(frames, heat).only(np.argsort(-heat, kind="stable")[:_MOST_PEAKS])
    apart = np.linalg.norm(peaks.centres[:, None] - peaks.centres, axis=2)
    kept = heatmaps.non_maximum_suppression(apart < _SAME_PIECE * peaks.sizes)
    return peaks.only(kept), heatmaps.regions(view, planes[8:])


def encoded(jacobians: Floats) -> Floats:
    """`(n, 5)` numbers that all eight symmetries of a square leave alone.

    As a map of complex numbers, a Jacobian is z -> a z + b z*. The numbers are its log size,
    four times the angle of a, and the squash b / a*.
    """
    mirrored = np.linalg.det(jacobians) < 0
    (p, q), (r, s) = np.where(mirrored[:, None, None], jacobians[..., ::-1], jacobians).transpose(
        1, 2, 0
    )
    a, b = (p + s + 1j * (r - q)) / 2, (p - s + 1j * (r + q)) / 2
    turn, squash = (a / abs(a)) ** 4, b / a.conj()
    log_size = np.log(abs(a) / heatmaps.TYPICAL_SIZE)
    return np.column_stack([log_size, turn.real, turn.imag, squash.real, squash.imag])


def decoded(numbers: Floats) -> Floats:
    """`(n, 2, 2)` Jacobians, each turned by at most 45 degrees."""
    log_size, cos, sin, *squash = numbers.T
    a = heatmaps.TYPICAL_SIZE * np.exp(log_size + 0.25j * np.arctan2(sin, cos))
    b = (squash[0] + 1j * squash[1]) * a.conj()
    return np.array([[(a + b).real, (b - a).imag], [(a + b).imag, (a - b).real]]).transpose(2, 0, 1)
