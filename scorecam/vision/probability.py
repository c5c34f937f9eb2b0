"""Probabilities and their logarithms."""

import numpy as np

from scorecam.vision.geometry import Floats


def logit(probability: float | Floats) -> Floats:
    bounded = np.clip(np.asarray(probability, float), 1e-9, 1 - 1e-9)
    return np.asarray(np.log(bounded / (1 - bounded)))


def sign_of(share: float | Floats) -> Floats:
    """A logit for a regression, in which the last hundredth at either end makes no difference."""
    return logit(0.01 + 0.98 * np.asarray(share))


def log_softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    shifted = scores - scores.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))


def softmax(scores: Floats) -> Floats:
    return np.asarray(np.exp(log_softmax(scores)))
