"""A likelihood for each tile, by its numerals and by this photo's colours."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from scorecam.core.hexgrid import Direction
from scorecam.vision.calibration import Calibration
from scorecam.vision.geometry import Floats
from scorecam.vision.hex.crops import TileContent
from scorecam.vision.hex.reader import TilePrediction
from scorecam.vision.probability import log_softmax

Numbers: TypeAlias = Sequence[Sequence[int]]
"""For each of the three stripes, the numbers that it has in a set of tiles."""

_CLEAR_NUMERAL = np.log(0.99)
_STRAY_COLOUR = 0.25
"""Smoothing: the weight of a uniform prior over colours, so that no colour is impossible."""
_ANY_COLOUR = 2.0
"""That prior's density in the RGB cube."""
_COLOUR_CAP = 7.0
"""The most log probability by which colour may favour one number over another."""


def by_numeral(predictions: Sequence[TilePrediction], numbers: Numbers) -> Floats:
    """`(predictions, 3, numbers)` log probabilities of each stripe's possible numbers."""
    allowed = _allowed(predictions, numbers)
    # A numeral that is clearly outside the set gives no evidence for any number in it.
    foreign = (1 - allowed.sum(2, keepdims=True)).clip(0, 1) ** 4
    return log_softmax(np.log(allowed + foreign / allowed.shape[2] + 1e-9))


def _allowed(predictions: Sequence[TilePrediction], numbers: Numbers) -> Floats:
    numerals = np.exp([prediction.numerals for prediction in predictions])
    return np.take_along_axis(numerals, np.array(numbers)[None] - 1, axis=2)


def set_likelihood(predictions: Sequence[TilePrediction], numbers: Numbers) -> float:
    """How well these tiles fit a set, as a log likelihood that one misreading cannot ruin."""
    weights = [prediction.probability(TileContent.UPRIGHT) for prediction in predictions]
    return float(weights @ np.log(_allowed(predictions, numbers).sum(2) + 0.01).sum(1))


def by_colour(predictions: Sequence[TilePrediction], numerals: Floats) -> Floats:
    """Shaped as `numerals`: how much a stripe's colour resembles that of each number's stripes."""
    colours = np.array([prediction.colours for prediction in predictions])
    trust = np.array([prediction.probability(TileContent.UPRIGHT) for prediction in predictions])[
        :, None
    ]
    votes = [_resemblance(colours[:, d], trust * np.exp(numerals[:, d]) ** 2) for d in Direction]
    return np.stack(votes, axis=1)


def _resemblance(colours: Floats, shares: Floats) -> Floats:
    """`shares` is each stripe's weight for each number. No stripe is compared with itself."""
    others = 1 - np.eye(len(colours))
    apart = np.linalg.norm(colours[:, None, :3] - colours[:, :3], axis=2)
    expected = np.exp(colours[:, 3].clip(-4, 1))
    blur = np.hypot(expected[:, None], expected)
    # The widths follow how much stripes of one number really differ in this photo.
    same_number = (shares @ shares.T) * others
    consistency = ((same_number * np.minimum(apart / blur, 3)).sum() + 2) / (same_number.sum() + 1)
    widths = (0.6 * consistency * blur).clip(0.012, 0.25)
    density = 0.08 / widths**3 * (1 + (apart / widths) ** 2 / 4) ** -3.5  # Student's t in 3-D
    likeness = ((density * others) @ shares + _STRAY_COLOUR * _ANY_COLOUR) / (
        others @ shares + _STRAY_COLOUR
    )
    log = np.log(likeness)
    return np.asarray(np.maximum(log - log.max(1, keepdims=True), -_COLOUR_CAP))


def kinds(predictions: Sequence[TilePrediction], numbers: Numbers) -> Floats:
    """`(predictions, 3, numbers, kinds)`: the kinds of evidence that a `Calibration` weighs.

    The numerals appear a second time, scaled by the share of them that are clear, because the net
    is most overconfident on a board that it can barely read.
    """
    numerals = by_numeral(predictions, numbers)
    legibility = (numerals.max(2) > _CLEAR_NUMERAL).mean()
    return np.stack([numerals, legibility * numerals, by_colour(predictions, numerals)], axis=-1)


def by_tile(
    predictions: Sequence[TilePrediction], numbers: Numbers, calibration: Calibration
) -> Floats:
    """`(predictions, tiles)` log probabilities, in the order of `product(*numbers)`."""
    stripes = kinds(predictions, numbers) @ calibration.weights
    vertical, rising, falling = stripes.transpose(1, 0, 2)
    joint = vertical[:, :, None, None] + rising[:, None, :, None] + falling[:, None, None, :]
    return log_softmax(joint.reshape(len(predictions), -1))
