"""Photographs a sheet: creased, on a table, with its print and its ink."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from models.training.pad.sheets import Label, Sheet
from models.training.pad.writers import Glyph, Writer
from models.training.render import clutter, glyphs, optics, tables, things
from models.training.render.chance import Colour, Dice
from models.training.render.stage import Stage
from scorecam.vision.geometry import SQUARE, Floats, Pixels, pose, project
from scorecam.vision.pad.ink import GlyphKind, PadSurface

GLYPH = np.dtype(
    [
        ("centre", np.float32, 2),
        ("up", np.float32, 2),  # as long as the glyph is high
        ("width", np.float32),
        ("kind", np.int8),
        ("follows", np.bool_),
        ("followed", np.bool_),
        ("ruled", np.bool_),
        ("struck", np.bool_),
    ]
)
"""In a photo's pixels. Printed characters are listed too, as `GlyphKind.NOTHING`."""

_PENS = ((25, 35, 120), (45, 60, 165), (25, 25, 35), (45, 45, 55), (175, 35, 40), (25, 105, 60))
_LIKE_HANDWRITING = re.compile(
    "comic|humor|tomson|yusei|kaushan|leckerli|staypuft|quicksand|comfortaa|dosis|routed|andika"
    "|fantasque|nationalpark|okolaks|summersby|eurof|freemono|tuffy|averia|thin|light|hairline",
    re.IGNORECASE,
)
"""A net that learns to pass over these passes over neat handwriting too."""
_OFFICE_FACES = ("serif", "roman", "c059", "p052", "bookman", "nimbussans", "liberationsans")
"""Most forms are set in these, and few of the families are."""
_TYPE_SIZE = 40
_BITS = 4


class _Paper:
    """Maps a sheet that does not lie flat into a stage, and draws on it finely."""

    def __init__(self, dice: Dice, stage: Stage) -> None:
        self.stage, self.unit = stage, stage.unit
        self.fineness = int(np.clip(round(56 / stage.unit), 1, 3))
        self._waves = dice.arrays.normal(0, 0.1, (2, 2))
        self._bends = dice.arrays.normal(0, dice.choice([0.02, 0.15, 0.3]), (2, 2))

    def seen(self, points: ArrayLike) -> Floats:
        flat = np.asarray(points)
        return project(self.stage.view, flat + np.sin(flat @ self._waves + 1) @ self._bends)

    def shows(self, point: Floats, margin: float) -> bool:
        x, y = point
        return bool(
            -margin < x < self.stage.width + margin and -margin < y < self.stage.height + margin
        )

    def layer(self) -> Pixels:
        return np.zeros((self.fineness * self.stage.height, self.fineness * self.stage.width), "B")

    def draw(self, layer: Pixels, paths: list[Floats], width: float, depth: int = 255) -> None:
        fixed = [(((p + 0.5) * self.fineness - 0.5) * 2**_BITS).astype(np.int32) for p in paths]
        thickness = max(1, round(width * self.unit * self.fineness - 0.5))
        cv2.polylines(layer, fixed, False, (depth,), thickness, cv2.LINE_8, _BITS)

    def coverage(self, layer: Pixels) -> Floats:
        size = self.stage.width, self.stage.height
        return cv2.resize(layer, size, interpolation=cv2.INTER_AREA) * np.float32(1 / 255)

    def stain(self, coverage: Floats, colour: Colour) -> None:
        pixels = self.stage.pixels
        ink = cv2.multiply(pixels, (*(part / 255 for part in colour), 1))
        self.stage.pixels = cv2.blendLinear(ink, pixels, coverage, 1 - coverage)


class Scene(NamedTuple):
    """A photo, the `GLYPH`s that show in it, and each pixel's `PadSurface`."""

    pixels: Pixels
    glyphs: Floats
    surface: Pixels


def render(dice: Dice, sheet: Sheet, stage: Stage, split: glyphs.Split, harshness: float) -> Scene:
    """The stage's unit is a digit's height."""
    paper = _Paper(dice, stage)
    surface = _lay_out(dice, sheet, paper)
    printed = _print(dice, sheet, paper, split)
    written = _write(dice, sheet, paper, harshness)
    _crease(dice, sheet, paper)
    for lay in sheet.things:
        lay(stage)
    surface[(stage.cover > 0) & (surface == PadSurface.PAPER)] = PadSurface.COVER
    every = np.array(written + printed, GLYPH)
    x, y = every["centre"].clip(0, (stage.width - 1, stage.height - 1)).astype(int).T
    stage.gloss[:], stage.unit = dice.choice([0, 15, 50]), 1.7 * paper.unit
    pixels = optics.photograph(dice, stage, harshness).pixels
    return Scene(pixels, every[stage.cover[y, x] == 0], surface)


def _lay_out(dice: Dice, sheet: Sheet, paper: _Paper) -> Pixels:
    """Returns which pixels are paper, and which are table."""
    stage, centre, size = paper.stage, sheet.box.mean(0), np.ptp(sheet.box, axis=0)
    table = Stage(stage.view @ pose(*centre) @ pose(scale=6), stage.width, stage.height)
    tables.set_table(dice, table, size.max() / 7)
    stage.pixels = table.pixels
    corners = SQUARE * size + centre
    sides = [np.linspace(corners[n - 1], corners[n], 12) for n in range(4)]
    white = (
        dice.colour((0, 0.1), (0.8, 1)) if dice.chance(0.85) else dice.colour((0.1, 0.4), (0.85, 1))
    )
    for outline, colour in [(np.vstack(sides), white), *sheet.patches]:
        shape = [(paper.seen(outline) * 2**_BITS).astype(np.int32)]
        cv2.fillPoly(stage.pixels, shape, colour, cv2.LINE_AA, _BITS)
    surface = np.full((stage.height, stage.width), PadSurface.TABLE, np.uint8)
    edge = (paper.seen(np.vstack(sides)) * 2**_BITS).astype(np.int32)
    cv2.fillPoly(surface, [edge], (int(PadSurface.PAPER),), shift=_BITS)
    if dice.chance(0.15):
        x, y = corners[dice.randrange(4)]
        away = np.degrees(np.arctan2(y - centre[1], x - centre[0]))
        things.finger(dice, stage, pose(x, y, away), 1.6)
    if sheet.rules:
        layer = paper.layer()
        for rule in sheet.rules:
            paper.draw(layer, [paper.seen(np.linspace(rule.start, rule.end, 12))], rule.width)
        paper.stain(paper.coverage(layer), sheet.ruling)
    return surface


@cache
def _fonts(split: glyphs.Split) -> list[list[str]]:
    kept = ([f for f in own if not _LIKE_HANDWRITING.search(f)] for own in glyphs.families(split))
    return list(filter(None, kept))


def _font(dice: Dice, split: glyphs.Split) -> str:
    families = _fonts(split)
    office = [font for f in families for font in f if any(n in font.lower() for n in _OFFICE_FACES)]
    return dice.choice(office if office and dice.chance(0.5) else dice.choice(families))


@lru_cache(4096)
def _character(font: str, character: str) -> Pixels:
    face = _face(font)
    page = Image.new("L", (max(1, round(face.getlength(character))), 3 * _TYPE_SIZE // 2))
    ImageDraw.Draw(page).text((0, 1.1 * _TYPE_SIZE), character, 255, face, anchor="ls")
    return np.asarray(page)


@lru_cache(64)
def _face(font: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, _TYPE_SIZE)


def _print(
    dice: Dice, sheet: Sheet, paper: _Paper, split: glyphs.Split
) -> list[tuple[object, ...]]:
    font, ink = _font(dice, split), dice.choice([dice.dark(), sheet.ruling])
    narrow, found = dice.uniform(0.68, 1.05), []
    for label in sheet.labels:
        if paper.shows(paper.seen([(label.x, label.y)])[0], paper.unit * (label.room / 2 + 1)):
            found += _stamp(paper, label, font, (245, 245, 245) if label.pale else ink, narrow)
    return found


def _stamp(
    paper: _Paper, label: Label, font: str, ink: Colour, narrow: float
) -> list[tuple[object, ...]]:
    characters = [_character(font, character) for character in label.text]
    mask = np.hstack(characters)
    step = label.height / (0.72 * _TYPE_SIZE)
    span = min(mask.shape[1] * step * narrow, label.room)
    height = len(mask) * min(step, 1.5 * span / mask.shape[1])
    size = max(1, round(1.5 * span * paper.unit)), max(1, round(1.5 * height * paper.unit))
    sprite = np.full((size[1], size[0], 4), (*ink, 0), np.uint8)
    sprite[..., 3] = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
    centre = paper.seen([(label.x, label.y)])
    paper.stage.lay(pose(*project(np.linalg.inv(paper.stage.view), centre)[0]), sprite, span)
    widths = np.array([character.shape[1] for character in characters]) / mask.shape[1]
    along = label.x + span * (np.cumsum(widths) - widths / 2 - 0.5)
    centres = paper.seen(np.stack([along, np.full(len(along), label.y)], 1))
    up = (0, -paper.unit * label.height)
    return [(c, up, 0, GlyphKind.NOTHING, 0, 0, 0, 0) for c in centres[:3] if paper.shows(c, 0)]


def _write(dice: Dice, sheet: Sheet, paper: _Paper, harshness: float) -> list[tuple[object, ...]]:
    writer, layer, found = sheet.writer, paper.layer(), list[tuple[object, ...]]()
    paper.draw(layer, list(map(paper.seen, writer.writing.lines)), writer.pen * 0.9, 225)
    for glyph in writer.writing.glyphs:
        width, height = glyph.shape.width / 2, _nominal_height(glyph) / 2
        extremes = [(0, 0), (0, -height), (0, height), (-width, 0), (width, 0)]
        centre, top, low, left, right = paper.seen(project(glyph.place, extremes))
        if not paper.shows(centre, paper.unit):
            continue
        paths = [paper.seen(path) for path in _shaken(dice, glyph, writer.unrest)]
        faint = glyph.kind == GlyphKind.NOTHING
        depth = 255 if glyph.heavy else dice.randint(*((130, 190) if faint else (185, 255)))
        paper.draw(
            layer, paths, writer.pen * dice.uniform(0.85, 1.15) * (1 + 0.6 * glyph.heavy), depth
        )
        if not faint:
            (x, y), length = (
                np.diff(paper.seen(glyph.place[:2, 2] + [(0, 0), (1, 0)]), axis=0)[0],
                np.hypot(*(top - low)),
            )
            up, across = np.array([y, -x]) * length / np.hypot(x, y), np.hypot(*(right - left))
            traits = glyph.follows, glyph.followed, glyph.ruled, glyph.struck
            found.append((centre, up, across, glyph.kind, *traits))
    _ink(dice, writer, paper, paper.coverage(layer), harshness)
    return found


def _nominal_height(glyph: Glyph) -> float:
    """Signs and small letters count as high as the digits beside them."""
    return glyph.shape.height if glyph.kind < GlyphKind.DASH else 1


def _shaken(dice: Dice, glyph: Glyph, unrest: float) -> list[Floats]:
    """No glyph comes out the same twice. Letters come from fonts, and need more of that."""
    waves, phases = dice.arrays.normal(0, 3, (2, 3)), dice.arrays.uniform(0, 7, 3)
    bends = dice.arrays.normal(0, 0.04 if glyph.kind == GlyphKind.LETTER else 0.02 * unrest, (3, 2))
    return [project(glyph.place, p + np.sin(p @ waves + phases) @ bends) for p in glyph.shape.paths]


def _ink(dice: Dice, writer: Writer, paper: _Paper, coverage: Floats, harshness: float) -> None:
    """A ballpoint skips, a pencil is grey and grainy, and the far side may show through."""
    height, width = coverage.shape
    pencil = dice.chance(0.3)
    if dice.chance(0.4 if writer.is_neat else 0.06):  # a fineliner or a tablet is as even as print
        paper.stain(np.minimum(1.3 * coverage, 1), dice.near((15, 15, 20), 12))
        return
    skips = 0.45 if harshness > 0.3 and dice.chance(0.15) else dice.uniform(0.03, 0.26)
    pressure = 1 + skips * dice.noise(height, width, paper.unit * 0.45)
    grain = dice.uniform(0.1, 0.28) if pencil else dice.uniform(0, 0.12)
    pressure += grain * dice.noise(height, width, max(1, paper.unit / 16))
    strength = dice.uniform(1 - harshness * (0.95 if pencil else 0.7), 1.25)
    coverage = coverage * pressure * strength
    if dice.chance(0.1):
        coverage += cv2.GaussianBlur(coverage[:, ::-1], (0, 0), paper.unit / 14) * dice.uniform(
            0.04, 0.14
        )
    grey = dice.randint(60, 125)
    colour = (grey, grey, grey + 5) if pencil else dice.near(dice.choice(_PENS), 12)
    paper.stain(coverage.clip(0, 1).astype(np.float32), colour)


def _crease(dice: Dice, sheet: Sheet, paper: _Paper) -> None:
    """Folds, specks and the paper's own grain."""
    stage, layer = paper.stage, paper.layer()
    for _ in range(dice.choice([0, 0, 1, 2, 5])):
        (x, y), turn = (
            np.array(dice.arrays.uniform(*sheet.box)),
            dice.choice([0, 90, dice.uniform(0, 180)]),
        )
        fold = project(
            pose(x, y, turn + dice.gauss(0, 2)), clutter.box(dice.log_uniform(4, 40), 0)[:2]
        )
        paper.draw(layer, [paper.seen(fold)], dice.uniform(0.04, 0.25), dice.randint(15, 70))
    for _ in range(dice.choice([0, 3, 20])):
        speck = dice.arrays.uniform(*sheet.box) + dice.arrays.normal(0, 0.05, (3, 2))
        paper.draw(layer, [paper.seen(speck)], dice.uniform(0.03, 0.1), dice.randint(40, 220))
    fibres = dice.noise(stage.height, stage.width, max(1, paper.unit * dice.log_uniform(0.04, 0.3)))
    shade = paper.coverage(layer) + dice.log_uniform(0.002, 0.03) * np.abs(fibres)
    paper.stain(shade.clip(0, 1).astype(np.float32), (0, 0, 0))
