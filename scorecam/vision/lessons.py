"""What a user has taught about an edition: linear models on top of the shipped nets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorecam.vision.geometry import Floats
from scorecam.vision.odds import log_softmax

_MOST_LEAD = 9.0
"""In nats. A few photos can vouch for no more."""


class Opinion(NamedTuple):
    """One question about some crops: `(n, d)` features, and the net's `(n, k)` log odds."""

    features: Floats
    odds: Floats


@dataclass(frozen=True)
class Head:
    """Scores the `classes` that were taught. The net keeps its say on the `kept` ones."""

    classes: Floats
    kept: Floats
    weights: Floats
    bias: Floats

    def revised(self, opinion: Opinion) -> Floats:
        taught = log_softmax(opinion.features @ self.weights + self.bias).clip(-_MOST_LEAD)
        odds = np.zeros(opinion.odds.shape)
        odds[:, self.kept] = np.exp(opinion.odds[:, self.kept])
        odds[:, self.classes] = np.exp(taught) * (1 - odds.sum(1, keepdims=True)).clip(0)
        return log_softmax(np.log(odds + 1e-6))


@dataclass(frozen=True)
class Lesson:
    """`model` is the net whose opinions its heads revise."""

    model: str
    heads: Sequence[Head]

    def revised(self, opinions: Sequence[Opinion]) -> list[Floats]:
        return [head.revised(opinion) for head, opinion in zip(self.heads, opinions, strict=True)]
