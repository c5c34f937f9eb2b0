"""The nets' building blocks, and the finder that every game has one of."""

from torch import Tensor, nn


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1, reach: int = 1) -> nn.Module:
    padding = reach * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation=reach, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def halving(inputs: int, outputs: int) -> nn.Module:
    return conv(inputs, outputs, size=4, stride=2)


def doubling(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(conv(inputs, 4 * outputs, size=1), nn.PixelShuffle(2))


class Residual(nn.Module):
    def __init__(self, channels: int, reach: int = 1) -> None:
        super().__init__()
        self.conv = conv(channels, channels, reach=reach)

    def forward(self, x: Tensor) -> Tensor:
        return x.add(self.conv(x))


def plane_head(inputs: int, planes: int, heat_maps: int) -> nn.Module:
    """Planes at twice its input's resolution, of which the first are logits of heat."""
    head = nn.Conv2d(inputs, planes * 4, 1)
    assert head.bias is not None
    head.bias.data[: heat_maps * 4] = -4  # almost nothing is a landmark
    return nn.Sequential(head, nn.PixelShuffle(2))


class Finder(nn.Module):
    """RGB to planes at stride 4, and to features at stride 8.

    A coarse branch sees several pieces across. That tells an arm from the table, and a card's
    long side from its short one. `deep` adds layers, for landmarks that crowd each other.
    """

    def __init__(self, planes: int, heat_maps: int, *, deep: bool = False) -> None:
        super().__init__()
        fine, coarse = (64, 96) if deep else (48, 64)
        self.fine = nn.Sequential(
            halving(3, 16),
            halving(16, 32),
            *[Residual(32)] * deep,
            halving(32, fine),
            Residual(fine),
        )
        self.coarse = nn.Sequential(
            halving(fine, coarse),
            Residual(coarse),
            Residual(coarse, reach=2),
            Residual(coarse),
            conv(coarse, 4 * fine, size=1),
            nn.PixelShuffle(2),
        )
        both = (Residual(fine) for _ in range(1 + deep))
        self.both = nn.Sequential(*both, conv(fine, 2 * fine, size=1))
        self.head = plane_head(2 * fine, planes, heat_maps)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(images)
        return self.head(self.both(fine + self.coarse(fine))), fine
