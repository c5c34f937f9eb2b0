"""Learns what an unfinished Take it Easy board is worth, by playing against the bag of tiles.

The net gives each goal's chance. Its target is what it says of the best board one call later.
"""

import logging
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training import fitting
from scorecam.advice.take_it_easy.features import CELLS, EMPTY, POINTS, describe, placements
from scorecam.advice.take_it_easy.foresight import MODEL

ROUNDS = 3000

_GAMES, _BATCHES = 512, 6
"""In each round."""
_HIDDEN = (256, 160, 128)
_CARELESSNESS = (0, 0, 0.5, 1, 2, 4, 10)
"""Each game's noise on a cell's value, in points. Hints are for boards that people have begun."""
_CHECKPOINT_ROUNDS = 100
_log = logging.getLogger(__name__)


class Net(nn.Module):
    """Gives the points that each goal is expected to bring."""

    def __init__(self, features: int) -> None:
        super().__init__()
        sizes = (features, *_HIDDEN)
        hidden = [
            m for n, size in enumerate(_HIDDEN) for m in (nn.Linear(sizes[n], size), nn.ReLU())
        ]
        self.layers = nn.Sequential(*hidden, nn.Linear(sizes[-1], len(POINTS)))

    def forward(self, rows: Tensor) -> Tensor:
        reached, chance = rows[:, : len(POINTS)], rows[:, len(POINTS) : 2 * len(POINTS)]
        share: Tensor = self.layers(rows).float().sub(1).sigmoid()
        return (reached + chance * share) * torch.from_numpy(POINTS)


@torch.no_grad()
def _play(net: Net, random: np.random.Generator) -> tuple[Tensor, Tensor, float]:
    """The boards met with, their targets, and the mean total of the careful games."""
    calls = random.permuted(np.tile(np.arange(EMPTY), (_GAMES, 1)), axis=1)
    noise = random.choice(_CARELESSNESS, (_GAMES, 1))
    boards, games = np.full((_GAMES, len(CELLS)), EMPTY), np.arange(_GAMES)
    rows, targets = [torch.from_numpy(describe(boards))], []
    for tiles in calls.T[: len(CELLS)]:
        after = placements(boards, tiles)
        described = torch.from_numpy(describe(after.reshape(-1, len(CELLS))))
        with fitting.half_precision():
            goals = net(described).unflatten(0, after.shape[:2])
        values = goals.sum(2).numpy()
        targets.append(goals[games, values.argmax(1)])
        chosen = (values + noise * random.gumbel(size=values.shape)).argmax(1)
        boards = after[games, chosen]
        rows.append(described.view(*after.shape[:2], -1)[games, chosen])
    return torch.cat(rows[:-1]), torch.cat(targets), values[noise == 0].mean()


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    torch.manual_seed(seed)
    example = torch.from_numpy(describe(np.full((1, len(CELLS)), EMPTY)))
    net, rounds, checkpoint = Net(example.shape[1]), round(ROUNDS * effort), work / "self-play.pt"
    matrices = [p for p in net.layers[:-1].parameters() if p.ndim == 2]
    others = [p for p in net.parameters() if all(p is not matrix for matrix in matrices)]
    optimisers = {
        fitting.Muon(matrices, lr=0, decay=0.01): 0.01,
        torch.optim.AdamW(others, weight_decay=0): 0.002,
    }
    done = 0
    work.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        done, weights = torch.load(checkpoint)
        net.load_state_dict(weights)
    totals: list[float] = []
    for number in range(done + 1, rounds + 1):
        rows, targets, total = _play(net, np.random.default_rng([seed, number]))
        totals.append(total)
        for batch in torch.randperm(len(rows)).chunk(_BATCHES):
            with fitting.half_precision():
                errors = net(rows[batch]) - targets[batch]
            net.zero_grad()
            (errors.sum(1).square().mean() + errors.square().sum(1).mean()).backward()
            for optimiser, peak in optimisers.items():
                optimiser.param_groups[0]["lr"] = peak * (1.005 - number / rounds)
                optimiser.step()
        if number % _CHECKPOINT_ROUNDS == 0:
            torch.save((number, net.state_dict()), checkpoint)
            _log.info("self-play, round %d of %d: %.1f", number, rounds, np.mean(totals))
            totals.clear()
    fitting.export(net, example, ["points"], [0], out / MODEL)
    fitting.halve(out / MODEL)
