"""Prints an edition's tiles as RGBA sprites."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from models.training.hex.editions import Edition, Stripe
from models.training.render import glyphs
from models.training.render.chance import Colour, Dice, brightness, rgb
from scorecam.vision.geometry import Floats, Pixels

SPAN = 1.2
"""Tile heights across a sprite."""

NUMERAL_DEGREES = (270, 150, 30)
"""Where the vertical, rising and falling numerals sit, clockwise from the right."""


class Layer(NamedTuple):
    """One pass of ink, cropped to where it prints."""

    ink: Image.Image | Colour
    box: tuple[int, int, int, int]
    mask: Image.Image


class Press:
    """One edition at one resolution. Each stripe and numeral is drawn once and reused."""

    def __init__(self, dice: Dice, edition: Edition, tile_pixels: float) -> None:
        self.dice, self.edition = dice, edition
        self.side = round(tile_pixels * SPAN)
        self.pixel = SPAN / self.side
        axis = ((np.arange(self.side) + 0.5) * self.pixel - SPAN / 2).astype(np.float32)
        self.x, self.y = np.meshgrid(axis, axis)
        slope = np.abs(self.x) * 0.866 + np.abs(self.y) * 0.5
        self.inside = 0.5 - np.maximum(np.abs(self.y), slope)
        self.outline = self._mask(self.inside)
        mottle = edition.mottle * dice.noise(self.side, self.side, self.side / dice.uniform(3, 20))
        if edition.woven:
            waves = sum(np.cos(self._axes(degrees)[0] * 60) for degrees in NUMERAL_DEGREES)
            mottle = mottle - 30 * (np.asarray(waves) < -0.7)
        self.ground = self._ink(np.add(edition.ground, mottle[..., None]))
        self.border = [self._layer(edition.border, 0.022 - self.inside)] if edition.border else []
        self.marks = self._symbols()
        self._stripes: dict[tuple[int, int], list[Layer]] = {}
        self._numerals: dict[tuple[int, int], list[Layer]] = {}

    def face(self, numbers: Sequence[int], symbol: str | None, bonus: int) -> Pixels:
        order = self.dice.sample(range(3), 3) if self.edition.woven else self.edition.order
        layers = [layer for d in order for layer in self._stripe(d, numbers[d])]
        layers += [*self.border, *self.marks.get(symbol or "", []), *self._bonus(bonus)]
        layers += [layer for d, number in enumerate(numbers) for layer in self._numeral(d, number)]
        tile = self.ground.copy()
        for layer in layers:
            tile.paste(*layer)
        tile.putalpha(self.outline)
        return np.asarray(tile)

    def back(self) -> Pixels:
        tile = self.ground.copy()
        tile.putalpha(self.outline)
        return np.asarray(tile)

    def _mask(self, depth: Floats) -> Image.Image:
        """Anti-aliased ink wherever `depth`, in tile heights, is positive."""
        return Image.fromarray(np.clip(depth * (255 / self.pixel) + 128, 0, 255).astype(np.uint8))

    def _layer(self, ink: Image.Image | Colour, depth: Floats) -> Layer:
        mask = self._mask(depth)
        box = mask.getbbox() or (0, 0, 1, 1)
        return Layer(ink.crop(box) if isinstance(ink, Image.Image) else ink, box, mask.crop(box))

    @staticmethod
    def _ink(colours: Floats) -> Image.Image:
        return Image.fromarray(np.clip(colours, 0, 255).astype(np.uint8))

    def _axes(self, degrees: float) -> tuple[Floats, Floats]:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.x * cos + self.y * sin, self.y * cos - self.x * sin

    def _stripe(self, direction: int, number: int) -> list[Layer]:
        if (direction, number) not in self._stripes:
            stripe = self.edition.stripes[number]
            along, across = self._axes(NUMERAL_DEGREES[direction])
            across = across * stripe.side
            half = stripe.width / 2
            depth = np.minimum(half + across, half - across + _edge(stripe, along))
            ink: Image.Image | Colour = stripe.colour
            if self.edition.pipes:
                shade = 1 + self.edition.pipes * (0.4 - (across / half) ** 2)
                ink = self._ink(shade[..., None] * stripe.colour)
            layers = [self._layer(ink, depth)]
            if self.edition.piping:
                layers.insert(0, self._layer(self.edition.piping, depth + 0.015))
            self._stripes[direction, number] = layers
        return self._stripes[direction, number]

    def _depth(self, text: str, x: float, y: float, height: float) -> Floats:
        """Distance into a numeral centred at x, y, in tile heights."""
        style = self.edition.lettering
        field = glyphs.distance_field(style.font, text, barred=style.barred)
        stretch = style.stretch * (self.dice.uniform(0.7, 0.95) if len(text) > 1 else 1)
        down = (self.y - y) / height
        right = ((self.x - x) / height + style.slant * down) / stretch
        if style.wobble:
            grain = 0.5 * height / self.pixel
            right = right + style.wobble * self.dice.noise(self.side, self.side, grain)
            down = down + style.wobble * self.dice.noise(self.side, self.side, grain)
        depth = cv2.remap(
            field,
            right * glyphs.HEIGHT + glyphs.FIELD[0] / 2,
            down * glyphs.HEIGHT + glyphs.FIELD[1] / 2,
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )
        own_stroke = 1.7 * float(glyphs.distance_field(style.font, "8").max())
        depth = depth + min(max((style.stroke - own_stroke) / 2, -0.01), 0.04)
        if style.underlined and text in ("6", "9"):
            depth = np.maximum(depth, np.minimum(0.3 - abs(right), 0.05 - abs(down - 0.65)))
        return np.asarray(depth * height)

    def _numeral(self, direction: int, number: int) -> list[Layer]:
        if (direction, number) not in self._numerals:
            style, stripe = self.edition.lettering, self.edition.stripes[number].colour
            angle = math.radians(NUMERAL_DEGREES[direction] + style.drop * (0, -1, 1)[direction])
            x = style.radius * math.cos(angle) + self.dice.spread(0.012)
            y = style.radius * math.sin(angle) + self.dice.spread(0.012)
            height = style.height * (self.dice.uniform(0.82, 1) if number > 9 else 1)
            depth = self._depth(
                style.signs[number - 1] if style.signs else str(number), x, y, height
            )
            halo = depth + style.outline * height
            badge = 0.72 * height - np.hypot(self.x - x, self.y - y)
            bright = brightness(stripe) > 120
            ink, paper = (style.dark, style.pale) if bright else (style.pale, style.dark)
            layers = {
                "outlined": [(style.pale, halo), (style.dark, depth)],
                "inverse": [(style.dark, halo), (style.pale, depth)],
                "plain": [(stripe, halo), (ink, depth)],
                "badge": [(paper, badge), (ink, depth)],
                "tinted": [(ink, halo), (stripe, depth)],
            }[style.style]
            self._numerals[direction, number] = [self._layer(*layer) for layer in layers]
        return self._numerals[direction, number]

    def _symbols(self) -> dict[str, list[Layer]]:
        style, dice = self.edition.symbols, self.dice
        if style is None:
            return {}
        x = self.x - style.radius * math.cos(math.radians(style.degrees))
        y = self.y - style.radius * math.sin(math.radians(style.degrees))
        away, radius = np.hypot(x, y), style.size / 2
        rays = np.cos(np.arctan2(y, x) * dice.choice([8, 8, 10, 12, 6]))
        core = radius * dice.uniform(0.5, 0.75)
        spiked = core + (radius - core) * (rays + 1) / 2 - away
        spoked = np.maximum(core - away, np.minimum(radius - away, (rays - 0.4) * 0.02))
        sun = dice.choice([spiked, spiked, spoked, spoked, 0.8 * radius - away])
        turn, bite = dice.uniform(0, math.tau), radius * dice.uniform(0.4, 0.7)
        shadow = np.hypot(x - bite * math.cos(turn), y - bite * math.sin(turn))
        moon = np.minimum(0.92 * radius - away, shadow - 0.8 * radius)
        backing = [self._layer(style.backing, 1.15 * radius - away)] if style.backing else []
        return {
            "s": [*backing, self._layer(style.sun, sun)],
            "m": [*backing, self._layer(style.moon, moon)],
        }

    def _bonus(self, value: int) -> list[Layer]:
        if not value:
            return []
        radius = self.dice.uniform(0.1, 0.19)
        disc = radius - np.hypot(self.x, self.y)
        metal = self.dice.near(rgb("d9b23a" if value == 80 else "c4c7cc"), 25)
        dark = self.edition.lettering.dark
        if self.edition.woven:
            disc += 0.03 * np.cos(12 * np.arctan2(self.y, self.x))
            metal = self.dice.near((240, 235, 200), 12)
        return [
            self._layer(self.dice.choice([dark, metal]), disc + 0.012),
            self._layer(metal if self.dice.chance(0.8) else self.dice.colour(), disc),
            self._layer(dark, self._depth(str(value), 0, 0, radius)),
        ]


def _edge(stripe: Stripe, along: Floats) -> Floats:
    """How far the patterned edge stands out from a straight one."""
    phase = (along / stripe.period) % 1
    match stripe.edge:
        case "wave":
            shape = 0.5 + 0.5 * np.sin(phase * math.tau)
        case "teeth":
            shape = np.abs(2 * phase - 1)
        case "saw":
            shape = phase
        case "battlement":
            shape = np.round(phase)
        case _:
            shape = np.sin(phase * math.pi)
    return np.asarray(stripe.depth * (shape - 0.6))
