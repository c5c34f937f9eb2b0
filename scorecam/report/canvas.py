"""Drawing on a picture, in RGB and in pixels that need not be whole."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

from scorecam.vision.geometry import Pixels

_SUBPIXEL_BITS = 4


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        self.pixels = np.array(pixels)
        self._font = cv2.FontFace("sans")

    @classmethod
    def blank(cls, width: int, height: int, colour: str) -> "Canvas":
        return cls(np.full((height, width, 3), ImageColor.getrgb(colour), np.uint8))

    def stroke(self, points: ArrayLike, colour: str, width: float, *, closed: bool = False) -> None:
        fixed = (np.asarray(points) * 2**_SUBPIXEL_BITS).round().astype(np.int32)
        ink, thickness = ImageColor.getrgb(colour), max(1, round(width))
        cv2.polylines(self.pixels, [fixed], closed, ink, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def width_of(self, text: str, size: float, weight: int = 400) -> int:
        return int(cv2.getTextSize((0, 0), text, (0, 0), self._font, round(size), weight)[2])

    def write(
        self, text: str, x: float, y: float, size: float, colour: str, weight: int = 400
    ) -> None:
        """x, y is the left end of the baseline."""
        at, ink = (round(x), round(y)), ImageColor.getrgb(colour)
        cv2.putText(self.pixels, text, at, ink, self._font, round(size), weight)

    def tag(self, text: str, centre: ArrayLike, size: float, colour: str, ground: str) -> None:
        """Text on a rounded plate."""
        (x, y), width = np.asarray(centre), self.width_of(text, size, 600)
        reach = max(width / 2 - 0.25 * size, 0)
        self.stroke([(x - reach, y), (x + reach, y)], ground, 1.25 * size)
        self.write(text, x - width / 2, y + 0.36 * size, size, colour, 600)
