"""Random draws that the renderers share."""

import colorsys
import math
import random
from typing import TypeAlias

import cv2
import numpy as np

from scorecam.vision.geometry import Floats

Colour: TypeAlias = tuple[int, int, int]


def rgb(code: str) -> Colour:
    return int(code[:2], 16), int(code[2:4], 16), int(code[4:], 16)


def clipped(red: float, green: float, blue: float) -> Colour:
    r, g, b = (min(255, max(0, round(value))) for value in (red, green, blue))
    return r, g, b


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.55 * colour[1] + 0.15 * colour[2]


class Dice(random.Random):
    """A seeded source of numbers, colours and noise."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def spread(self, limit: float) -> float:
        return self.uniform(-limit, limit)

    def colour(
        self, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0.05, 1)
    ) -> Colour:
        shade = colorsys.hsv_to_rgb(self.random(), self.uniform(*saturation), self.uniform(*value))
        return clipped(*(255 * part for part in shade))

    def near(self, colour: Colour, sigma: float) -> Colour:
        return clipped(*(self.gauss(part, sigma) for part in colour))

    def pale(self) -> Colour:
        return self.colour((0, 0.15), (0.8, 1))

    def dark(self) -> Colour:
        return self.colour((0, 0.6), (0, 0.2))

    def noise(self, height: int, width: int, grain: float, stretch: float = 1) -> Floats:
        """Smooth noise of about unit deviation, with blobs `grain` pixels high."""
        shape = (int(height / grain) + 2, int(width / grain / stretch) + 2)
        coarse = self.arrays.standard_normal(shape, dtype=np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
