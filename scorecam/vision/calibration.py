"""Turns the nets' scores into probabilities. `models/training/` fits the numbers."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from scorecam.vision import nets
from scorecam.vision.geometry import Floats


@dataclass(frozen=True)
class Calibration:
    """Weights of the two kinds of evidence, and a line from posterior to true log odds."""

    numeral_weight: float = 1
    colour_weight: float = 1
    slope: float = 1
    intercept: float = 0

    def confidence(self, posterior: float) -> float:
        return float(1 / (1 + np.exp(-self.slope * log_odds(posterior) - self.intercept)))


@cache
def shipped(family: str = "hex") -> Calibration:
    return Calibration(**json.loads(nets.model_file(f"{family}-calibration.json")))


def log_odds(probability: float | Floats) -> Floats:
    bounded = np.clip(probability, 1e-9, 1 - 1e-9)
    return np.asarray(np.log(bounded / (1 - bounded)))


def log_softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    shifted = scores - scores.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))


def softmax(scores: Floats) -> Floats:
    return np.asarray(np.exp(log_softmax(scores)))
