"""What light, a lens, a sensor and a JPEG encoder do to a scene."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from models.training.render.chance import Dice
from models.training.render.stage import Stage
from scorecam.vision.geometry import Floats, Pixels, project


@dataclass(frozen=True)
class Exposure:
    pixels: Pixels
    grade: Floats
    gamma: float

    def shade(self, colours: ArrayLike) -> Floats:
        """How colours come out in this photo, from 0 to 1, away from glare and shadow."""
        return np.asarray((np.asarray(colours) @ self.grade.T / 255).clip(0, 1) ** self.gamma)


def photograph(
    dice: Dice, stage: Stage, harshness: float, wiped: Sequence[Floats] = ()
) -> Exposure:
    """`harshness` 1 reaches past what a person can read. `wiped` tiles vanish under glare."""
    image: Floats = stage.pixels.astype(np.float32) / 255
    light, one_lamp = _light(dice, stage, harshness), dice.chance(0.4)
    image = image if one_lamp else _scaled(image, light)
    if dice.chance(0.55):
        image = _glare(dice, stage, image, harshness)
    image = _scaled(image, light) if one_lamp else image  # its shadows fall on its glare too
    grade = _grade(dice, harshness, stage.needs_colour, stage.lamp)
    exposure = dice.uniform(1 - 0.7 * harshness, 1) if dice.chance(0.25) else dice.uniform(0.9, 1.2)
    image = cv2.transform(image, grade * exposure)
    for frame in wiped:
        _wipe(dice, image, frame)
    image = _blur(dice, np.minimum(image, dice.uniform(1, 1.3), out=image), stage.unit, harshness)
    gamma = dice.log_uniform(0.72, 1.35)
    return Exposure(_record(dice, image, gamma, stage.unit, harshness), grade, gamma)


def _scaled(image: Floats, field: Floats) -> Floats:
    return cv2.multiply(image, cv2.merge([field] * 3))


def _light(dice: Dice, stage: Stage, harshness: float) -> Floats:
    """Uneven light, with the hard shadows of a hand, a phone or a blind."""
    height, width, unit = stage.height, stage.width, stage.unit
    light = 1 + dice.uniform(0, 0.16) * dice.noise(height, width, unit * dice.uniform(3, 9))
    for _ in range(dice.choice([0, 0, 0, 1, 1, 2])):
        shape = dice.noise(height, width, unit * dice.log_uniform(1, 8), dice.log_uniform(1, 8))
        shade = np.clip((shape - dice.uniform(0, 0.7)) * dice.log_uniform(3, 120), 0, 1)
        light *= 1 - dice.uniform(0.2, 0.4 + 0.35 * harshness) * shade
    return np.asarray(light, np.float32)


def _glare(dice: Dice, stage: Stage, image: Floats, harshness: float) -> Floats:
    """A lamp's reflection in glossy, embossed card: grainy, and strongest on black ink."""
    height, width, unit = stage.height, stage.width, stage.unit
    sheen = np.zeros((height, width), np.float32)
    for _ in range(dice.choice([1, 1, 2])):
        x, y = project(stage.view, [(dice.spread(2.6), dice.spread(2.6))])[0]
        across = np.exp(-(((np.arange(width) - x) / unit / dice.log_uniform(0.5, 3.5)) ** 2))
        down = np.exp(-(((np.arange(height) - y) / unit / dice.log_uniform(0.5, 3.5)) ** 2))
        peak = dice.uniform(0.2, 0.25 + 0.7 * harshness)
        sheen = np.maximum(sheen, np.outer((peak * down).astype("f"), across.astype("f")))
    sheen *= stage.gloss * np.float32(1 / 128)
    grain = max(1, unit * dice.uniform(0.012, 0.045))
    emboss = dice.noise(height, width, grain, dice.choice([1, 1, 2.5]))
    sheen *= np.maximum(1 + dice.uniform(0, 0.38 * harshness) * emboss, 0)
    if dice.chance(0.5):
        ink = np.clip(
            1 - 4 * cv2.cvtColor(stage.pixels, cv2.COLOR_RGB2GRAY) / np.float32(255), 0, 1
        )
        sheen *= 1 + dice.uniform(0, 0.45 * harshness) * ink
    sheen = np.minimum(sheen, 1).astype(np.float32)
    lamp = (1, dice.uniform(0.88, 1), dice.uniform(0.75, 1.1))
    veil = cv2.merge([sheen * tint for tint in lamp])
    return cv2.add(_scaled(image, 1 - dice.uniform(0.55, 1) * sheen), veil)


def _wipe(dice: Dice, image: Floats, frame: Floats) -> None:
    """Burns out one tile, and bleeds onto its neighbours."""
    radius, edge = dice.uniform(0.44, 0.56), dice.log_uniform(0.02, 0.2)
    away = np.hypot(*np.mgrid[-1:1:65j, -1:1:65j])
    spot = np.clip((radius + edge - away) / edge, 0, 1).astype(np.float32)
    from_spot = np.array([[1 / 32, 0, -1], [0, 1 / 32, -1], [0, 0, 1]])
    spot = cv2.warpPerspective(spot, frame @ from_spot, image.shape[1::-1])
    lit = spot > 0
    image[lit] += spot[lit][:, None] * (dice.uniform(0.95, 1.15) - image[lit])


def _grade(dice: Dice, harshness: float, needs_colour: bool, lamp: Floats) -> Floats:
    warmth = dice.uniform(-0.2, 0.5) * harshness if dice.chance(0.6) else 0
    gains = np.array([1, 1 - 0.4 * warmth, 1 - warmth]) * [dice.uniform(0.93, 1.07) for _ in "rgb"]
    if lamp.min() < 1:  # in place of the usual cast, not on top of it
        return np.diag(lamp)
    grey = dice.chance(0.02) and not needs_colour
    saturation = 0 if grey else dice.uniform(1 - 0.5 * harshness, 1.25)
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    return np.asarray(np.diag(gains / gains.max()) @ mixing)


def _blur(dice: Dice, image: Floats, unit: float, harshness: float) -> Floats:
    if dice.chance(0.3):
        image = cv2.filter2D(image, -1, _shake(dice, unit * dice.uniform(0.02, 0.17 * harshness)))
    defocus = unit * dice.uniform(0.005, 0.036 * harshness) if dice.chance(0.3) else 0
    image = cv2.GaussianBlur(image, (0, 0), max(defocus, dice.uniform(0.3, 0.7)))
    if dice.chance(0.3):
        sharpening, soft = dice.uniform(0.3, 1.2), cv2.GaussianBlur(image, (0, 0), 1.3)
        image = cv2.addWeighted(image, 1 + sharpening, soft, -sharpening, 0)
    return image


def _shake(dice: Dice, length: float) -> Floats:
    """The path of a shaking hand: bent, and lingering at its ends or in its middle."""
    half = math.ceil(length * 0.7) + 1
    time = np.linspace(-0.5, 0.5, 64)
    path = (time + 1j * dice.gauss(0, 0.4) * time**2) * length * np.exp(1j * dice.uniform(0, 7))
    path += half * (1 + 1j) - path.mean()
    kernel = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
    dwell = 1 + dice.uniform(-2, 6) * time**2
    rows, columns = (np.clip(a.round(), 0, 2 * half).astype(int) for a in (path.imag, path.real))
    np.add.at(kernel, (rows, columns), dwell)
    return np.asarray(kernel / kernel.sum())


def _record(dice: Dice, image: Floats, gamma: float, unit: float, harshness: float) -> Pixels:
    """Sensor noise, a tone curve and compression."""
    height, width = image.shape[:2]
    sigma = dice.log_uniform(0.003, 0.05 * harshness) * math.sqrt(max(cv2.mean(image)))
    grain = dice.uniform(1, 1 + unit / 50)
    speckle = dice.noise(height, width, grain) * sigma
    blotches = [speckle + dice.noise(height, width, 3 * grain) * (sigma / 2) for _ in "rb"]
    image = cv2.add(image, cv2.merge([blotches[0], speckle, blotches[1]]))
    pixels = cv2.convertScaleAbs(np.maximum(image, 0, out=image), alpha=255)
    curve = 255 * np.linspace(0, 1, 256) ** gamma
    pixels = cv2.LUT(pixels, curve.round().astype(np.uint8))
    quality = round(dice.uniform(75 - 50 * harshness, 96))
    _, jpeg = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
