"""Draws lines and text on an RGB picture. Coordinates are x, y in pixels, and may be fractions."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

from scorecam.vision import imaging
from scorecam.vision.geometry import Pixels


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        self.pixels = np.array(pixels)
        self._font = imaging.Font()

    @classmethod
    def blank(cls, width: int, height: int, colour: str) -> "Canvas":
        return cls(np.full((height, width, 3), ImageColor.getrgb(colour), np.uint8))

    def stroke(self, points: ArrayLike, colour: str, width: float, *, closed: bool = False) -> None:
        ink, thickness = ImageColor.getrgb(colour), max(1, round(width))
        imaging.stroke(self.pixels, np.asarray(points), ink, thickness, closed=closed)

    def fill(self, polygon: ArrayLike, colour: str) -> None:
        imaging.fill(self.pixels, np.asarray(polygon), ImageColor.getrgb(colour))

    def width_of(self, text: str, size: float, weight: int = 400) -> int:
        return self._font.width_of(text, round(size), weight)

    def write(
        self, text: str, x: float, y: float, size: float, colour: str, weight: int = 400
    ) -> None:
        """x, y is the left end of the baseline."""
        at, ink = (round(x), round(y)), ImageColor.getrgb(colour)
        self._font.write(self.pixels, text, at, ink, round(size), weight)

    def label(
        self, text: str, centre: ArrayLike, size: float, colour: str, background: str
    ) -> None:
        """Text on a rounded plate."""
        (x, y), width = np.asarray(centre), self.width_of(text, size, 600)
        reach = max(width / 2 - 0.25 * size, 0)
        self.stroke([(x - reach, y), (x + reach, y)], background, 1.25 * size)
        self.write(text, x - width / 2, y + 0.36 * size, size, colour, 600)
