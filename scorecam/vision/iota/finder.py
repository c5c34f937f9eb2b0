"""Finds IOTA's cards: where each lies, and how it is turned and foreshortened."""

import numpy as np

from scorecam.vision import heatmaps
from scorecam.vision.geometry import Floats

MODEL = "iota-finder.onnx"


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
