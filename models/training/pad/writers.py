"""A person with a pen: their habits, and the glyphs and lines that they leave."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from models.training.pad import shapes
from models.training.pad.shapes import Shape
from models.training.render import glyphs
from models.training.render.chance import Dice
from scorecam.vision.geometry import Floats, pose
from scorecam.vision.pad.ink import GlyphKind

_SOURCES = {
    "train": ("mnist",) * 8 + ("european",) * 6 + ("mixed",) * 4 + ("own",) * 3 + ("font",) * 3,
    "exam": ("mnist", "european"),
}
_SIGNS = {"-": GlyphKind.DASH, "+": GlyphKind.PLUS, "/": GlyphKind.STROKE, "*": GlyphKind.STROKE}
_POINTS = ",.'"
HALF = "\u00bd"


@dataclass(frozen=True)
class Glyph:
    """`place` maps its shape to the paper, whose unit is a digit's usual height."""

    shape: Shape
    place: Floats
    kind: GlyphKind
    follows: bool = False
    followed: bool = False
    ruled: bool = False
    """Whether it stands beyond a rule that sets off a sum."""
    heavy: bool = False
    struck: bool = False


@dataclass
class Writing:
    glyphs: list[Glyph] = field(default_factory=list)
    lines: list[Floats] = field(default_factory=list)


class Writer:
    """`source` is where the digits' shapes come from; by default, any that the split allows."""

    def __init__(self, dice: Dice, split: glyphs.Split, source: str | None = None) -> None:
        self.dice, self.split, self.writing = dice, split, Writing()
        self.font = dice.choice(dice.choice(glyphs.families("hand")))
        source = source or dice.choice(_SOURCES[split])
        mixed = ("mnist", "european", "own")
        self._sources = [dice.choice(mixed) if source == "mixed" else source for _ in range(10)]
        self._styles = [dice.randrange(60) for _ in range(10)]
        self._place, self._barred = dice.random(), dice.chance(0.25)
        self.slant, self.breadth = dice.gauss(0.08, 0.16), dice.log_uniform(0.62, 1.2)
        self.gap = dice.choice([dice.uniform(0.02, 0.2), dice.uniform(0.08, 0.36)])
        self.unrest = dice.uniform(0.15, 1.3)
        self.pen = dice.log_uniform(0.025, 0.115) if dice.chance(0.9) else dice.uniform(0.115, 0.18)
        self.ring_margin = dice.choice([0.0, 0.1])
        self.is_neat = dice.chance(0.5 if source in ("own", "font") else 0.12)
        if self.is_neat:
            self.slant, self.unrest = self.slant / 3, dice.uniform(0.03, 0.25)
            self.pen, self.breadth = dice.uniform(0.05, 0.14), dice.uniform(0.8, 1.3)
            self.gap = self.pen + dice.uniform(0.05, 0.2)

    def take_care(self) -> None:
        """So that a person can read it: a pen that shows, and digits that seldom touch."""
        self.pen, self.breadth = float(np.clip(self.pen, 0.05, 0.11)), max(self.breadth, 0.75)
        self.gap, self.unrest = max(self.gap, self.pen + 0.1), min(self.unrest, 0.9)
        self.ring_margin = 0.1

    def word(self, text: str, *, lettered: bool = False) -> list[Glyph]:
        """Around the origin. `/` is a slash and `*` a cross."""
        dice, x, written = self.dice, 0.0, []
        gap = dice.uniform(-0.03, 0.16) if lettered else self.gap
        for n, character in enumerate(text):
            shape, kind = self._shape(character, alone=len(text) == 1, lettered=lettered)
            size = math.exp(dice.gauss(0, 0.08 * self.unrest))
            size *= dice.uniform(0.68, 1) if kind == GlyphKind.ZERO and dice.chance(0.4) else 1
            breadth = self.breadth * math.exp(dice.gauss(0, 0.08))
            half = max(shape.width * breadth * size, 0.24) / 2
            lean = np.array([[breadth, -dice.gauss(self.slant, 0.04), 0], [0, 1, 0], [0, 0, 1]])
            y = shape.lift + dice.gauss(0, 0.06 * self.unrest)
            if kind == GlyphKind.POINT:  # it is tucked in between its neighbours
                x, half = x - max(gap, 0) / 2, dice.uniform(0.05, 0.2)
            place = pose(x + half, y, dice.gauss(0, 3 * self.unrest), size) @ lean
            written.append(Glyph(shape, place, kind, n > 0, n < len(text) - 1))
            end = x + 2 * half
            x = end + gap + dice.gauss(0, 0.03 + 0.15 * abs(gap))
        return moved(written, pose(-end / 2))

    def line(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        """Freehand."""
        length = math.dist(start, end)
        points = np.linspace(start, end, 3 + int(length / 7))
        wobble = self.dice.arrays.normal(0, min(0.1, 0.03 * length) * self.unrest, points.shape)
        self.writing.lines.append(shapes.curve(points + wobble))

    def ring(self, box: Floats) -> None:
        """A circle, a square or a diamond around a box's top left and bottom right."""
        dice = self.dice
        margins = dice.arrays.uniform(self.ring_margin, 0.42, 2)
        radii = np.ptp(box, axis=0) / 2 + margins + (self.gap / 2, 0)
        if dice.chance(0.2):
            corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
            if dice.chance(0.2):
                corners = corners @ [[0.75, 0.65], [-0.75, 0.65]]
            path = corners + dice.arrays.normal(0, 0.06, (5, 2))
        else:
            turns = dice.uniform(0, 7) + np.linspace(0, dice.uniform(5.8, 7.4), 9)
            around = np.stack([np.cos(turns), np.sin(turns)], 1)
            path = shapes.curve(around * dice.arrays.normal(1.05, 0.05, (9, 1)))
            radii[0] = max(radii[0], 0.8 * radii[1])
        self.writing.lines.append(box.mean(0) + path * radii + dice.arrays.normal(0, 0.06, 2))

    def strike(self, box: Floats, *, once: bool = False) -> None:
        """Through a box: level or aslant, and unless `once` also crosswise or to and fro."""
        dice, (left, top), (right, bottom) = self.dice, *box
        left, right = left - dice.uniform(0.08, 0.4), right + dice.uniform(0.08, 0.4)
        middle, way = (top + bottom) / 2, dice.choice([0, 0, 3] if once else [0, 0, 1, 2, 3])
        if way == 0:
            for _ in range(1 if once else dice.choice([1, 1, 2, 3])):
                self.line((left, middle + dice.spread(0.25)), (right, middle + dice.spread(0.25)))
        elif way == 1:
            turns = dice.randint(5, 12)
            across = np.linspace(left, right, turns), np.resize([top, bottom], turns)
            down = np.resize([left, right], turns), np.linspace(top, bottom, turns)
            path = np.stack(dice.choice([across, down]), 1)
            self.writing.lines.append(path + dice.arrays.normal(0, 0.1, path.shape))
        else:
            self.line((left, bottom), (right, top))
            if way == 2:
                self.line((left, top), (right, bottom))
            elif right - left < 1.4:  # one slash through one digit is how some write a 0 or a 7
                self.line((left + 0.1, bottom + 0.15), (right + 0.1, top + 0.2))

    def _shape(self, character: str, *, alone: bool, lettered: bool) -> tuple[Shape, GlyphKind]:
        if character in _POINTS:
            return self._point(character), GlyphKind.POINT
        if character == HALF:
            return self._half(), GlyphKind.HALF
        if character in shapes.SYMBOLS:
            return shapes.drawn(self.dice, shapes.SYMBOLS[character], 0.4), GlyphKind.SYMBOL
        if lettered or not (character.isdigit() or character in _SIGNS):
            return shapes.letter(self.font, character), GlyphKind.LETTER
        if character in _SIGNS:
            return self._sign(character, alone=alone), _SIGNS[character]
        shape = self._digit(int(character))
        if character == "1" and shape.is_bent(-0.5, 0.25):
            return shape, GlyphKind.HOOKED_ONE
        if character == "7" and shape.is_bent(-0.12, 0.3):
            return shape, GlyphKind.BARRED_SEVEN
        return shape, GlyphKind(int(character))

    def _sign(self, character: str, *, alone: bool) -> Shape:
        dice = self.dice
        x, y = dice.uniform(0.22, 0.4), dice.uniform(0.22, 0.4)
        level = dice.uniform(0.3, 0.9) if alone else dice.uniform(0.18, 0.42)
        long = dice.uniform(0.45, 0.85)
        ways: dict[str, list[tuple[tuple[float, float], ...]]] = {
            "-": [((-level, 0), (level, dice.gauss(-0.04, 0.06)))],
            "+": [((-x, 0), (x, 0)), ((0, -y), (0, y))],
            "/": [((-long, y + 0.12), (long, -y - 0.12))],
            "*": [((-x - 0.1, -y), (x + 0.1, y)), ((x + 0.1, -y - 0.1), (-x - 0.1, y))],
        }
        strokes = (np.linspace(start, end, 3) for start, end in ways[character])
        paths = [stroke + dice.arrays.normal(0, 0.025, (3, 2)) for stroke in strokes]
        return shapes.centred(list(map(shapes.curve, paths)), 1, dice.gauss(0, 0.08))

    def _point(self, character: str) -> Shape:
        """As high as a digit, with its ink at the foot, or for an apostrophe at the head."""
        dice = self.dice
        y = dice.gauss(-0.55 if character == "'" else 0.44, 0.05)
        if character == ".":
            path = dice.arrays.normal((0, y), dice.uniform(0.012, 0.035), (5, 2))
        else:
            length, lean = dice.uniform(0.16, 0.5), dice.uniform(-0.05, 0.6)
            steps = np.array(
                [(0.5 * lean, -0.25), (dice.uniform(0, 0.2), 0.25), (-0.5 * lean, 0.75)]
            )
            path = shapes.curve(steps * length + (0, y))
        return Shape([path.astype(np.float32)], 0.12)

    def _half(self) -> Shape:
        """A small 1 and 2, beside a slash or around a bar."""
        dice, size = self.dice, self.dice.uniform(0.42, 0.6)
        x, y = dice.choice([(dice.uniform(0.25, 0.38), 0.27), (0.0, 0.38)])
        bar = np.array([(-0.28, 0.5), (0.28, -0.5)] if x else [(-0.3, 0.02), (0.3, -0.02)])
        paths = [bar + dice.arrays.normal(0, 0.03, (2, 2))]
        for digit, side in ((1, -1), (2, 1)):
            paths += [size * path + (side * x, side * y) for path in self._digit(digit).paths]
        return shapes.centred(paths, 1)

    def _digit(self, digit: int) -> Shape:
        dice, source = self.dice, self._sources[digit]
        if source == "own":
            return shapes.own(dice, digit, self._styles[digit], 0.15 if self.is_neat else 0.33)
        if source == "font":
            return shapes.centred(shapes.letter(self.font, str(digit)).paths)
        count = shapes.count(source, self.split, digit)
        while True:
            near = round(self._place * count + dice.gauss(0, 14)) % count
            index = dice.randrange(count) if source == "mnist" else near
            shape = shapes.real(source, self.split, digit, index)
            if shape is None:
                self._place = (self._place + 1 / count) % 1
            elif (source, digit) != ("mnist", 7) or shape.is_bent(-0.12, 0.3) == self._barred:
                return shape


def moved(written: list[Glyph], frame: Floats) -> list[Glyph]:
    return [replace(glyph, place=frame @ glyph.place) for glyph in written]


def box_of(written: list[Glyph]) -> Floats:
    """The top left and the bottom right."""
    centres = np.array([glyph.place[:2, 2] for glyph in written])
    halves = np.array([np.diag(g.place)[:2] * (g.shape.width, g.shape.height) / 2 for g in written])
    return np.array([(centres - halves).min(0), (centres + halves).max(0)])
