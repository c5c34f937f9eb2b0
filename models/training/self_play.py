"""Learns what an unfinished Take it Easy board is worth, by playing against the bag of tiles.

The net gives each goal's chance. Its target is what it says of the best board one call later.
"""

import logging
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import fitting
from scorecam.games.take_it_easy.advice import features
from scorecam.games.take_it_easy.advice.features import CELLS, EMPTY, OF_A_CELL, OF_A_LINE
from scorecam.games.take_it_easy.advice.foresight import MODEL

ROUNDS = 800

_GAMES, _BATCHES = 256, 4
"""In each round."""
_WIDTH, _HOPS = 40, 2
_CARELESSNESS = (0, 0, 0.5, 1, 2, 4, 10)
"""Each game's noise on a cell's value, in points. Hints are for boards that people have begun."""
_OF_EACH_GOAL = 20
"""The weight of the goals' cross-entropy, beside the squared error of their sum."""
_CHECKPOINT_ROUNDS = 50
_log = logging.getLogger(__name__)

_POINTS = torch.from_numpy(features.POINTS)[:, None]
_LINES = len(_POINTS)
_ON_LINE = torch.from_numpy(features.ON_LINE).float()
_WAY = torch.eye(3)[features.DIRECTION]
_PARALLEL = _WAY @ _WAY.T - torch.eye(_LINES)
_LENGTH = torch.from_numpy(features.LENGTH)
_KIND = torch.cat([torch.eye(3)[_LENGTH - 3], _POINTS[:, 0] / _LENGTH[:, None] / 5], 1)[:, None]


def _summed(links: Tensor, nodes: Tensor) -> Tensor:
    """Nodes are `(lines or cells, boards, channels)`."""
    return (links @ nodes.flatten(1)).view(len(links), -1, nodes.shape[2])


class Net(nn.Module):
    """All lines share their weights, and pass messages through the empty cells where they cross."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.kind = nn.Linear(OF_A_LINE + 13, _WIDTH), nn.Linear(6, _WIDTH)
        self.cell = nn.ModuleList(nn.Linear(4, _WIDTH) for _ in range(_HOPS))
        self.send = nn.ModuleList(nn.Linear(_WIDTH, _WIDTH, bias=False) for _ in range(_HOPS))
        self.take = nn.ModuleList(nn.Linear(2 * _WIDTH, _WIDTH) for _ in range(_HOPS))
        self.last = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 3))

    def forward(self, rows: Tensor) -> Tensor:
        """The points that each goal is expected to bring: `(boards, lines, 3)`."""
        reached, at_stake, odds = self.goals(rows)
        return reached + at_stake * odds.sigmoid()

    def goals(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The points made, those to expect if the other lines did not matter, and their odds."""
        split = _LINES * OF_A_LINE
        lines = rows[:, :split].reshape(-1, _LINES, OF_A_LINE).transpose(0, 1)
        cells = rows[:, split:].reshape(-1, len(CELLS), OF_A_CELL).transpose(0, 1)
        reached, chance, begun, stake = (lines[..., n : n + 3] for n in range(0, 12, 3))
        wants = torch.cat([begun * lines[..., 12:13], begun * stake, stake], 2)
        scarce = _summed(_ON_LINE.T, cells[..., 2:]).view(_LINES, -1, 2, 4)
        in_pairs = (scarce[..., 1:] * (1 - _WAY)[:, None, None]).sum(3)
        inputs = torch.cat([lines, _summed(_PARALLEL, wants), scarce[..., 0], in_pairs], 2)
        state, own = (self.first(inputs) + self.kind(_KIND)).relu(), cells[..., [0, 1, 2, 6]]
        for cell, send, take in zip(self.cell, self.send, self.take, strict=True):
            crossings = (_summed(_ON_LINE, send(state)) + cell(own)).relu() * own[..., :1]
            state = state + take(torch.cat([state, _summed(_ON_LINE.T / 2, crossings)], 2)).relu()
        parts = reached * _POINTS, chance * _POINTS, self.last(state) - 1
        made, at_stake, odds = (part.transpose(0, 1) for part in parts)
        return made, at_stake, odds


@torch.no_grad()
def _play(net: Net, random: np.random.Generator) -> tuple[Tensor, Tensor, float]:
    """The boards met with, their targets, and the mean total of the careful games."""
    calls = random.permuted(np.tile(np.arange(EMPTY), (_GAMES, 1)), axis=1)
    noise = random.choice(_CARELESSNESS, (_GAMES, 1))
    boards, games = np.full((_GAMES, len(CELLS)), EMPTY), np.arange(_GAMES)
    rows, targets = [], []
    for tiles in calls.T[: len(CELLS)]:
        rows.append(torch.from_numpy(features.describe(boards)))
        after = features.placements(boards, tiles)
        each = (net(torch.from_numpy(features.describe(cell))) for cell in after.swapaxes(0, 1))
        goals = torch.stack(list(each), 1)
        values = goals.sum((2, 3)).numpy()
        targets.append(goals[games, values.argmax(1)])
        boards = after[games, (values + noise * random.gumbel(size=values.shape)).argmax(1)]
    return torch.cat(rows), torch.cat(targets), values[noise == 0].mean()


def _loss(net: Net, rows: Tensor, targets: Tensor) -> Tensor:
    """By squared errors alone, the odds of a goal that it has given up would never come back."""
    made, at_stake, odds = net.goals(rows)
    wanted = targets - made
    error = (at_stake * odds.sigmoid() - wanted).sum((1, 2))
    entropy = (at_stake * functional.softplus(odds) - wanted * odds).sum((1, 2))
    return (error.square() + _OF_EACH_GOAL * entropy).mean()


def train(work: Path, out: Path, seed: int, effort: float) -> None:
    torch.manual_seed(seed)
    net, rounds = Net(), round(ROUNDS * effort)
    checkpoint = fitting.keyed(work / "self-play.pt", train, rounds, seed)
    matrices = [p for p in net.parameters() if p.ndim == 2 and min(p.shape) > OF_A_LINE]
    others = [p for p in net.parameters() if all(p is not matrix for matrix in matrices)]
    optimisers = {
        fitting.Muon(matrices, lr=0, decay=0.01): 0.01,
        torch.optim.AdamW(others, weight_decay=0): 0.004,
    }
    done, totals = 0, list[float]()
    work.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        done, weights = torch.load(checkpoint)
        net.load_state_dict(weights)
    for number in range(done + 1, rounds + 1):
        rows, targets, total = _play(net, np.random.default_rng([seed, number]))
        totals.append(total)
        for batch in torch.randperm(len(rows)).chunk(_BATCHES):
            net.zero_grad()
            torch.autograd.backward(_loss(net, rows[batch], targets[batch]))
            for optimiser, peak in optimisers.items():
                optimiser.param_groups[0]["lr"] = peak * (1.005 - number / rounds)
                optimiser.step()
        if number % _CHECKPOINT_ROUNDS == 0:
            torch.save((number, net.state_dict()), checkpoint)
            _log.info("self-play, round %d of %d: %.1f", number, rounds, np.mean(totals))
            totals.clear()
    example = torch.from_numpy(features.describe(np.full((2, len(CELLS)), EMPTY)))
    fitting.export(net, example, ["points"], [0], out / MODEL)
