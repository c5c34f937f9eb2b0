"""Importance sampling: rows that a net still gets wrong are drawn more often."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from models.training import fitting
from models.training.shards import Shards
from scorecam.vision.geometry import Floats

_EASY_CHANCE = 0.15
"""How often a row without any loss is drawn, against one that is hard or has not been seen."""
_HARD_LOSS = 0.1


class Batch(NamedTuple):
    """The `weights` undo the preference for hard rows, so that the net stays calibrated."""

    rows: Floats
    numbers: Floats
    weights: Tensor

    def mean(self, losses: Tensor) -> Tensor:
        return (losses * self.weights).sum() / self.weights.sum()


class HardRows:
    """Most crops are easy after one pass, and would take most of the time without teaching much."""

    def __init__(self, shards: Shards) -> None:
        self._shards = shards
        self._chances = np.ones(len(shards), np.float32)

    def draw(self, rng: np.random.Generator, count: int) -> Batch:
        candidates = rng.integers(len(self._shards), size=50 * count)
        numbers = candidates[rng.random(len(candidates)) < self._chances[candidates]][:count]
        return Batch(
            self._shards.rows(numbers), numbers, fitting.tensor(1 / self._chances[numbers])
        )

    def remember(self, batch: Batch, losses: Tensor) -> None:
        chances = losses.detach().cpu().numpy() / _HARD_LOSS
        self._chances[batch.numbers] = chances.clip(_EASY_CHANCE, 1)

    def state_dict(self) -> dict[str, Tensor]:
        return {"chances": torch.from_numpy(self._chances)}

    def load_state_dict(self, state: dict[str, Tensor]) -> None:
        self._chances = state["chances"].cpu().numpy()
