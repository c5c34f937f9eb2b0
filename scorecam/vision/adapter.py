"""What a user has taught about an edition: linear models on top of the shipped nets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorecam.vision.geometry import Floats
from scorecam.vision.probability import log_softmax

_MOST_LEAD = 9.0
"""In nats. A few photos can vouch for no more."""


class Features(NamedTuple):
    """One question about some crops: `(n, d)` features, and the net's `(n, k)` log odds."""

    vectors: Floats
    odds: Floats


@dataclass(frozen=True)
class Head:
    """Scores the `classes` that were taught. The net keeps its say on the `kept` ones."""

    classes: Floats
    kept: Floats
    weights: Floats
    bias: Floats

    def revised(self, features: Features) -> Floats:
        taught = log_softmax(features.vectors @ self.weights + self.bias).clip(-_MOST_LEAD)
        odds = np.zeros(features.odds.shape)
        odds[:, self.kept] = np.exp(features.odds[:, self.kept])
        odds[:, self.classes] = np.exp(taught) * (1 - odds.sum(1, keepdims=True)).clip(0)
        return log_softmax(np.log(odds + 1e-6))


@dataclass(frozen=True)
class Adapter:
    """A head for each question that one family's net answers."""

    heads: Sequence[Head]

    def revised(self, questions: Sequence[Features]) -> list[Floats]:
        return [
            head.revised(features) for head, features in zip(self.heads, questions, strict=True)
        ]
