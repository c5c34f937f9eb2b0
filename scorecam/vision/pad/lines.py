"""Finds rows and columns on paper that is tilted, seen in perspective, or slightly bent."""

from itertools import product

import numpy as np

from scorecam.vision.geometry import Floats

_STEEPEST, _WIDEST = 0.3, 0.3
"""The steepest slope tried, and the most that lines may diverge from the middle to one end."""
_MOST_TRIALS = 40
"""The most slopes, and the most divergences, that are tried on each side of 0."""
_TILTS = np.radians(np.arange(-26, 27))
_LEVEL = 0.5
"""The penalty on slope and divergence, which is needed because any two points lie on some line."""


def levelled(along: Floats, across: Floats, tolerance: float) -> Floats:
    """The `across` coordinates, corrected for the slope and perspective that align them best."""
    x, y = along - along.mean(), across - across.mean()
    reach = max(np.abs(x).max(), 6 * tolerance)
    height = max(np.abs(y).max(), tolerance)
    widest = min(_WIDEST, _STEEPEST * reach / height)  # on a long sheet, that is a slope too
    tried = _trials(_STEEPEST, tolerance / reach), _trials(widest, tolerance / height)
    slopes, spreads = np.array(list(product(*tried))).T[..., None]
    trials = (y - slopes * x) / (1 + spreads * x / reach)
    sharpness = _sharpness(trials / tolerance) * (1 - _LEVEL * (slopes**2 + spreads**2)[:, 0])
    return np.asarray(trials[sharpness.argmax()])


def _trials(limit: float, step: float) -> Floats:
    """From -limit to limit, so finely that a step moves no point by more than the tolerance."""
    return np.linspace(-limit, limit, 2 * int(np.clip(limit / step + 1, 4, _MOST_TRIALS)) + 1)


def tilt(x: Floats, y: Floats) -> float:
    """The degrees by which rows and columns lie clockwise. Lengths are in digit heights."""
    if not len(x):
        return 0
    turned = (x + 1j * y) * np.exp(-1j * _TILTS[:, None])
    sharpness = _sharpness(turned.imag / 0.3) + _sharpness(turned.real / 0.4) / 4
    return float(np.degrees(_TILTS[(sharpness * (1 - _LEVEL * _TILTS**2)).argmax()]))


def _sharpness(trials: Floats) -> Floats:
    """For each row of values, about how many pairs lie within 1 of each other."""
    bins = (3 * (trials - trials.min())).astype(int)
    length = bins.max() + 6
    flat = (bins + length * np.arange(len(trials))[:, None]).ravel()
    counts = np.bincount(flat, minlength=length * len(trials))
    smooth = np.convolve(counts, (1, 2, 3, 2, 1), "same")
    return np.asarray((counts * smooth).reshape(len(trials), -1).sum(1))


def clustered(values: Floats, conflicts: Floats, reach: float) -> Floats:
    """The index of each value's line, in order. `conflicts[i, j]` keeps i and j apart."""
    order = np.argsort(values)
    lines = [[n] for n in order.tolist()]
    means = values[order].tolist()
    gaps = np.diff(means).tolist()
    while gaps and (gap := min(gaps)) < reach:
        n = gaps.index(gap)
        if conflicts[lines[n]][:, lines[n + 1]].any():
            gaps[n] = np.inf
            continue
        lines[n] += lines.pop(n + 1)
        means[n : n + 2] = [values[lines[n]].mean()]
        del gaps[n]
        for k in range(max(n - 1, 0), min(n + 1, len(gaps))):
            gaps[k] = means[k + 1] - means[k]
    indices = np.empty(len(values), int)
    for n, line in enumerate(lines):
        indices[line] = n
    return indices


def assigned(along: Floats, across: Floats, conflicts: Floats, reach: float) -> Floats:
    """Like `clustered`, for lines that bend alike, as they do where the paper is not flat."""
    lines = clustered(across, conflicts, reach)
    nearness = np.exp(-0.5 * ((along[:, None] - along) / (4 * reach)) ** 2)
    nearness *= np.exp(-0.5 * ((across[:, None] - across) / (10 * reach)) ** 2)
    np.fill_diagonal(nearness, 0)
    for _ in range(2):
        counts = np.bincount(lines)
        misfit = across - (np.bincount(lines, across) / counts)[lines]
        weights = nearness * (counts[lines] > 1)
        across = across - weights @ misfit / (weights.sum(1) + 1)
        lines = clustered(across, conflicts, reach)
    return lines
