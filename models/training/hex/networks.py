"""The tile reader's net."""

import math

import torch
from torch import Tensor, nn

from models.training.hex.tiles import NUMERAL_DEGREES
from models.training.layers import Residual, conv, halving
from scorecam.vision.hex import crops


class TileReader(nn.Module):
    """A crop to its content, three numerals, symbol, three stripe colours, the numerals'
    features, and where it looked for the symbol.

    Eight attention maps each gather one thing from the trunk, wherever the edition puts it.
    One classifier serves all three numerals, so each learns from the others' examples.
    """

    WIDTH = 96
    SIDE = crops.SIZE // 8

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            halving(4, 32),
            conv(32, 64, stride=2),
            Residual(64),
            halving(64, self.WIDTH),
            Residual(self.WIDTH),
            Residual(self.WIDTH),
        )
        self.attention = nn.Conv2d(self.WIDTH, 8, 1)
        self.places = nn.Parameter(self._usual_places())
        self.numeral = self._head(1, crops.NUMERALS)
        self.colour = self._head(1, 4)
        self.symbol = self._head(1, 3)
        self.content = self._head(4, len(crops.TileContent))

    def _head(self, slots: int, outputs: int) -> nn.Module:
        return nn.Sequential(nn.Linear(slots * self.WIDTH, 128), nn.ReLU(), nn.Linear(128, outputs))

    @classmethod
    def grid(cls) -> tuple[Tensor, Tensor]:
        """x and y of each place in an attention map, in tile heights."""
        axis = ((torch.arange(cls.SIDE) + 0.5) / cls.SIDE - 0.5) * crops.SPAN
        y, x = torch.meshgrid(axis, axis, indexing="ij")
        return x, y

    def _usual_places(self) -> Tensor:
        """Attention starts on each numeral, on each stripe's free end, and twice on everything."""
        x, y = self.grid()
        near = [
            -((x - radius * math.cos(angle)) ** 2 + (y - radius * math.sin(angle)) ** 2) / 0.03
            for radius in (0.3, -0.25)
            for angle in map(math.radians, NUMERAL_DEGREES)
        ]
        return torch.stack([*near, torch.zeros_like(x), torch.zeros_like(x)])

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        field = self.trunk(images)
        weights = (self.attention(field) + self.places).flatten(2).softmax(2)
        slots = weights @ field.flatten(2).transpose(1, 2)
        features = slots[:, :3]
        whole = torch.cat([features, slots[:, 7:]], 1).flatten(1)
        return (
            self.content(whole),
            self.numeral(features),
            self.symbol(slots[:, 6:7]).flatten(1),
            self.colour(slots[:, 3:6]),
            features,
            weights[:, 6],
        )
