"""The nets' building blocks, and the finder for pieces that never overlap."""

from torch import Tensor, nn


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1, reach: int = 1) -> nn.Module:
    padding = reach * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation=reach, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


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


def centre_finder(width: int, planes: int, heat_maps: int) -> nn.Module:
    """RGB to planes at stride 4."""
    return nn.Sequential(
        conv(3, 16, size=4, stride=2),
        conv(16, 32, size=4, stride=2),
        conv(32, width, size=4, stride=2),
        Residual(width),
        Residual(width),
        Residual(width, reach=2),
        Residual(width),
        plane_head(width, planes, heat_maps),
    )
