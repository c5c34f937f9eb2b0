"""The faces of Qwirkle's tiles, drawn from their description and varied around it."""

import colorsys
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from models.training.render import clutter
from models.training.render.chance import Colour, Dice, clipped, rgb
from models.training.render.printing import rounded_box
from scorecam.vision.geometry import Floats, Pixels, pose, project

COLOURS, SHAPES = "ROYGBPW", "csdpxe"
BACK = "back"
SPAN = 1.04
"""Tile widths across a sprite."""

_INKS = {
    "R": ("e02020", "d81e3c", "c41824", "f03c3c"),
    "O": ("f58220", "f0641e", "f89828", "e86c28"),
    "Y": ("f8e020", "f0d000", "fff040", "e0d020"),
    "G": ("30b040", "108838", "70c040", "10a060"),
    "B": ("1878d8", "20a0e8", "2050c0", "48a8e0"),
    "P": ("8040a8", "9860c8", "683898", "a048a8", "a888d0"),
    "W": ("f4f4f4", "e4ecf4", "f4f0e4"),
}
"""Each colour's range: an edition's ink is a mixture of two of these."""
_MASK = 192


@dataclass(frozen=True)
class Edition:
    """Lengths are in tile widths. `colours` are the six that it has."""

    colours: str
    inks: dict[str, Colour]
    ground: Colour
    shapes: dict[str, list[Floats]]
    outline: Floats
    thickness: float
    bevel: float
    wear: float

    @property
    def tiles(self) -> list[str]:
        return [colour + shape for colour in self.colours for shape in SHAPES]


def random_edition(dice: Dice, sixth: str = "") -> Edition:
    """`sixth` is `P` or `W`, or else left to chance."""
    strength, inks = dice.uniform(0.75, 1.05), {}
    for name, codes in _INKS.items():
        first, second = (np.array(rgb(code)) for code in dice.choices(codes, k=2))
        mixed = (first + dice.random() * (second - first)) * strength * dice.uniform(0.9, 1.05)
        inks[name] = dice.near(clipped(*mixed), 5)
    return Edition(
        colours="ROYGB" + (sixth or dice.choice("PW")),
        inks=inks,
        ground=dice.colour((0, 0.3), (0.03, dice.choice([0.13, 0.25]))),
        shapes=_shapes(dice),
        outline=rounded_box(1, 1, dice.log_uniform(0.015, 0.12)),
        thickness=dice.uniform(0.22, 0.42) if dice.chance(0.85) else dice.uniform(0.05, 0.5),
        bevel=dice.choice([0, 12, 45]) * dice.random(),
        wear=dice.choice([0, 0.1, 0.35]) * dice.random(),
    )


def any_edition(dice: Dice, sixth: str = "") -> Edition:
    """With more varied inks, for all that tells colours apart. Orange may be nearly red."""
    edition = random_edition(dice, sixth)
    if dice.chance(0.35):
        return edition
    orange = dice.uniform(11, 28)
    hues = {"R": dice.uniform(-16, min(orange - 17, 3)), "O": orange, "Y": dice.uniform(46, 60)}
    hues |= {"G": dice.uniform(85, 160), "B": dice.uniform(195, 225), "P": dice.uniform(260, 300)}
    inks = dict(edition.inks)
    for name, hue in hues.items():
        _, saturation, value = colorsys.rgb_to_hsv(*inks[name])
        saturation = min(saturation * dice.uniform(0.88, 1.12), 1)
        inks[name] = clipped(*colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value))
    return replace(edition, inks=inks)


def _shapes(dice: Dice) -> dict[str, list[Floats]]:
    """Each shape as polygons that may overlap."""
    size, lobe = dice.uniform(0.64, 0.88), dice.uniform(0.15, 0.24)
    stem = clutter.box(1 - 2 * lobe, 2 * lobe * dice.uniform(0.4, 1))
    clover = [clutter.circle() * lobe + at * (0.5 - lobe) for at in clutter.circle(4)]
    cross = project(pose(degrees=45), clutter.star(4, dice.uniform(0.27, 0.48)))
    shapes = {
        "c": [clutter.circle(32) * dice.uniform(0.44, 0.52)],
        "s": [clutter.box(1, 1) * dice.uniform(0.72, 0.98)],
        "d": [clutter.circle(4) * dice.uniform(0.48, 0.56)],
        "p": [*clover, stem, stem[:, ::-1], clutter.circle() * dice.uniform(0.1, 0.22)],
        "x": [cross * dice.uniform(0.56, 0.72)],
        "e": [clutter.star(8, dice.uniform(0.36, 0.6)) * dice.uniform(0.48, 0.56)],
    }
    if dice.chance(0.1):
        shapes["e"] = [project(pose(degrees=22.5), shapes["e"][0])]
    return {name: [size * part for part in parts] for name, parts in shapes.items()}


def _mask(parts: list[Floats], side: int) -> Floats:
    mask = np.zeros((_MASK, _MASK), np.uint8)
    for part in parts:
        points = 16 * (part * _MASK / SPAN + (_MASK - 1) / 2)
        cv2.fillPoly(mask, [points.round().astype(np.int32)], (255,), shift=4)
    return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA) / np.float32(255)


class Painter:
    """Makes RGBA sprites of an edition's tiles, `pixels` across. No two are quite alike."""

    def __init__(self, dice: Dice, edition: Edition, pixels: float) -> None:
        self.dice, self.edition, self.side = dice, edition, round(min(max(pixels, 24), 160))
        self.shape = cache(lambda name: _mask(edition.shapes[name], self.side))
        self.whole = _mask([edition.outline], self.side)
        self.rim = self.whole - _mask([edition.outline * dice.uniform(0.92, 0.97)], self.side)
        self.unlike = dice.choice([0.05, 0.25])
        self.grain = dice.noise(
            2 * self.side, 2 * self.side, 1 + self.side / 40, dice.choice([1, 6])
        )

    def sprite(self, name: str) -> Pixels:
        dice, edition, side = self.dice, self.edition, self.side
        top, left = dice.randrange(side), dice.randrange(side)
        grain = self.grain[top : top + side, left : left + side]
        lighter = edition.bevel * dice.uniform(-0.3, 1.5) * self.rim + 15 * edition.wear * grain
        ground = np.float32(dice.gauss(1, self.unlike)) * np.array(edition.ground, np.float32)
        pixels = ground + lighter[..., None]
        if name != BACK:
            off_centre = [round(dice.gauss(0, 0.015) * side) for _ in "yx"]
            paint = np.roll(self.shape(name[1]), off_centre, (0, 1))
            paint = paint * (1 - edition.wear * (grain - 0.3).clip(0, 2))
            ink = np.array(dice.near(edition.inks[name[0]], 3), np.float32) * dice.gauss(1, 0.03)
            pixels += paint[..., None] * (ink - pixels)
        return np.asarray(np.dstack([pixels, 255 * self.whole]).clip(0, 255).astype(np.uint8))
