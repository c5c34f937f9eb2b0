"""Plane geometry. Points are `(n, 2)` arrays of x, y, and a frame is a 3 x 3 homography."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[Any]
Pixels: TypeAlias = NDArray[Any]
"""`(height, width, 3)` RGB bytes. The centre of the first pixel is at 0, 0."""

HEXAGON: Floats = np.array(
    [(math.cos(k * math.pi / 3), math.sin(k * math.pi / 3)) for k in range(6)]
) / math.sqrt(3)
"""The corners of a flat-topped tile of height 1."""

SQUARE: Floats = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
"""The corners of a square of side 1."""

MIRROR: Floats = np.diag([-1.0, 1.0, 1.0])
TRANSPOSE: Floats = np.array([[0.0, 1, 0], [1, 0, 0], [0, 0, 1]])


def pose(x: float = 0, y: float = 0, degrees: float = 0, scale: float = 1) -> Floats:
    """The frame that scales, turns clockwise on screen, and then moves to x, y."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def zoom(factor: float) -> Floats:
    """The frame from a picture's pixels to those of a copy `factor` times its size."""
    return pose((factor - 1) / 2, (factor - 1) / 2, scale=factor)


def project(frame: Floats, points: ArrayLike) -> Floats:
    mapped = np.asarray(points, float).reshape(-1, 2) @ frame[:, :2].T + frame[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def as_outline(points: Floats) -> tuple[tuple[float, float], ...]:
    """The points as results store them: tuples, rounded to a tenth of a pixel."""
    return tuple((x, y) for x, y in points.round(1).tolist())


def origin(frame: Floats) -> Floats:
    return np.asarray(frame[:2, 2] / frame[2, 2])


def jacobian(frame: Floats) -> Floats:
    """The linear approximation of a frame at its origin."""
    return np.asarray((frame[:2, :2] - np.outer(origin(frame), frame[2, :2])) / frame[2, 2])


def affine(frame: Floats) -> Floats:
    """The frame without its perspective, as it is at its origin."""
    return np.vstack([np.column_stack([jacobian(frame), origin(frame)]), (0, 0, 1)])


def unit_length(frame: Floats) -> float:
    """How many pixels one unit spans at the frame's origin, averaged over directions."""
    (a, b, x), (c, d, y), (p, q, w) = frame.tolist()  # much faster than NumPy's own scalars
    volume = a * (d * w - y * q) - b * (c * w - y * p) + x * (c * q - d * p)
    return math.sqrt(abs(volume / w**3))
