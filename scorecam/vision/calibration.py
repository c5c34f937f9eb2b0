"""Turns the nets' scores into probabilities. `models/training/` fits the numbers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from scorecam.vision import inference
from scorecam.vision.geometry import Floats
from scorecam.vision.probability import logit


@dataclass(frozen=True)
class Calibration:
    """A weight for each kind of evidence, and a linear correction of the posterior's logit."""

    weights: Sequence[float]
    slope: float = 1
    intercept: float = 0

    def confidence(self, posterior: float) -> float:
        return float(1 / (1 + np.exp(-self.slope * logit(posterior) - self.intercept)))


@cache
def load(file: inference.ModelFile) -> Calibration:
    return Calibration(**json.loads(inference.model_file(file)))


def shipped(name: str) -> Calibration:
    return load(f"{name}-calibration.json")


def logistic(name: inference.ModelFile, features: Floats) -> Floats:
    """The probability that the regression in this file gives each row of features."""
    weights, intercept = _regression(name)
    return np.asarray(1 / (1 + np.exp(-features @ weights - intercept)))


@cache
def _regression(name: inference.ModelFile) -> tuple[Floats, float]:
    numbers = json.loads(inference.model_file(name))
    return np.array(numbers["weights"]), numbers["intercept"]
