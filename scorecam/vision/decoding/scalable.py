"""A picture that need not be decoded at its full size."""

from typing import Protocol

from scorecam.vision.geometry import Pixels

COARSEST = 8


class Scalable(Protocol):
    size: tuple[int, int]
    """Upright."""

    def decode(self, factor: int) -> Pixels:
        """`factor` is a power of two, up to `COARSEST`."""
