"""Finds IOTA's cards: where each lies, and how it is turned and foreshortened."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats
from scorecam.vision.photo import Photo

MODEL = "iota-finder.onnx"

_FAINTEST, _CLEAR = 0.15, 0.3
_MOST_PEAKS = 200
_COARSE_SIDES = (48, 96, 192)
_LADDER = ((384, 19), (768, 15), (1100, 0))
"""Sizes of the photo's shorter side, and the card width under which the next is searched too."""


class Peaks(NamedTuple):
    """Candidates, strongest first. Each frame maps card widths to the full photo's pixels."""

    frames: Floats
    strengths: Floats

    @property
    def centres(self) -> Floats:
        return self.frames[:, :2, 2]

    @property
    def sizes(self) -> Floats:
        return np.asarray(np.sqrt(np.abs(np.linalg.det(self.frames))))


def find_cards(photo: Photo, *, thorough: bool) -> Peaks:
    """From coarse to fine. Unless `thorough`, it stops early where no card shows."""
    searches = [_search(photo, side) for side in _COARSE_SIDES]
    for side, smallest in _LADDER:
        searches.append(_search(photo, side))
        peaks = _merged(searches)
        widths = peaks.sizes[peaks.strengths > _CLEAR] * heatmaps.scale_for(photo, side)
        if not (np.quantile(widths, 0.2) < smallest if len(widths) else thorough):
            break
    return peaks


def _search(photo: Photo, side: int) -> Peaks:
    scale = heatmaps.scale_for(photo, side)
    view = photo.resized(scale)
    (planes,) = heatmaps.planes(MODEL, view.pixels)
    centres, heat, values = heatmaps.spots(view, planes, 1, _FAINTEST)
    frames = np.tile(np.eye(3), (len(heat), 1, 1))
    frames[:, :2, :2], frames[:, :2, 2] = decoded(values[:, 3:]) / scale, centres
    return Peaks(frames, heat * heatmaps.fitness(values[:, 3]))


def _merged(searches: Sequence[Peaks]) -> Peaks:
    """One peak a card."""
    frames, strengths = map(np.concatenate, zip(*searches, strict=True))
    order = np.argsort(-strengths, kind="stable")[:_MOST_PEAKS]
    peaks = Peaks(frames[order], strengths[order])
    apart = np.linalg.norm(peaks.centres[:, None] - peaks.centres, axis=2)
    kept = heatmaps.survivors(apart < 0.5 * peaks.sizes) & (peaks.strengths > _FAINTEST)
    return Peaks(peaks.frames[kept], peaks.strengths[kept])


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
