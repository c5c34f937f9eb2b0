"""What a user has taught about an edition: linear models on top of the shipped nets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorecam.vision.geometry import Floats
from scorecam.vision.probability import log_softmax

_MOST_LEAD = 9.0
"""The cap on how far a taught log probability may fall. A few photos justify no more certainty."""


class Features(NamedTuple):
    """For one attribute of `n` crops: `(n, d)` feature vectors, and the net's `(n, k)` answers."""

    vectors: Floats
    log_probabilities: Floats


@dataclass(frozen=True)
class Head:
    """A linear classifier for the taught `classes`. The `kept` classes keep the net's answer."""

    classes: Floats
    kept: Floats
    weights: Floats
    bias: Floats

    def revised(self, features: Features) -> Floats:
        taught = log_softmax(features.vectors @ self.weights + self.bias).clip(-_MOST_LEAD)
        probabilities = np.zeros(features.log_probabilities.shape)
        probabilities[:, self.kept] = np.exp(features.log_probabilities[:, self.kept])
        remainder = (1 - probabilities.sum(1, keepdims=True)).clip(0)
        probabilities[:, self.classes] = np.exp(taught) * remainder
        return log_softmax(np.log(probabilities + 1e-6))


@dataclass(frozen=True)
class Adapter:
    """A head for each attribute that one net predicts, such as a card's colour."""

    heads: Sequence[Head]

    def revised(self, attributes: Sequence[Features]) -> list[Floats]:
        return [
            head.revised(features) for head, features in zip(self.heads, attributes, strict=True)
        ]
