"""The paths that a pen takes: traced from real digits and from fonts, or drawn from our own."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from models.training.render.chance import Dice
from models.training.render.glyphs import Split
from scorecam.vision.geometry import Floats, Pixels

DIGITS = Path(__file__).parents[4] / "shared" / "digits"

_CELL = (72, 48)
_EUROPEAN_FOR_TRAINING = 0.86
"""Of each sheet, from its top. Neighbours share a writer, so the rest is in other hands."""
_MNIST_FOR_TRAINING = 60_000
_THICKEST = 0.14
"""Half a stroke's width, in digit heights. A thicker one has filled its loops."""

_OWN = {
    "0": (
        "30 03 07 3a 67 63 30 21",
        "40 12 07 2a 58 64 41 12",
        "21 04 18 3a 68 63 40",
        "30 03 08 3a 67 52 30 33",
    ),
    "1": (
        "10 1a",
        "20 15 1a",
        "03 30|30 3a",
        "07 40|40 4a",
        "12 30|30 3a|0a 6a",
        "04 23 40|40 2a",
        "08 25 40|40 5a",
    ),
    "2": (
        "02 30 52 36 0a|0a 6a",
        "12 30 53 38 1a 08 27 49 7a",
        "01 30 51|51 0a|0a 39 6a",
        "23 12 30 52 47 1a 09 28 5a 78",
        "11 30 42 17 1a 6a",
    ),
    "3": ("01 30 52 25|25 56 58 3a 09", "00 50|50 24|24 56 48 0a", "11 40 42 24|24 55 57 2a 19"),
    "4": (
        "40 07|07 67|40 4a",
        "10 05 26 65|51 4a",
        "30 07|07 67|44 4a",
        "00 04 25 44 51|51 5a",
        "20 05 16 44|43 4a",
        "40 16 07 56|42 4a",
        "10 03 25 43 50|50 45 3a",
    ),
    "5": (
        "10 04|04 34 56 48 2a 09|10 60",
        "60 20 13 45 58 2a 09",
        "11 14|14 45 48 1a|11 70",
        "50 11 14 36 38 1a 09",
    ),
    "6": (
        "40 13 07 2a 58 46 17",
        "50 22 07 2a 58 55 36 2a",
        "30 05 19 4a 67 46 28",
        "41 30 12 07 2a 58 46 26 18",
    ),
    "7": ("00 60|60 2a", "00 60|60 2a|15 65", "02 00|00 50|50 45 3a", "01 21 50|50 3a|16 75"),
    "8": (
        "51 30 12 35 58 3a 08 35 51",
        "30 12 34 52 30|34 07 3a 67 34",
        "40 11 24 47 2a 08 34 60",
    ),
    "9": (
        "51 30 02 25 53 51|51 4a",
        "51 30 02 25 53 51|51 57 3a 09",
        "50 11 04 34 51|51 46 0a",
        "41 20 02 24 52|52 67 4a 19",
        "41 20 02 24 42|41 57 3a 0a",
    ),
}
"""Our own digits. A word is a point's x and y from 0 to `a`, and a bar lifts the pen."""

SYMBOLS = {
    "\u2713": "06 2a|2a 45 90",
    "\u2606": "1a 40|40 7a|7a 04|04 84|84 1a",
    "\u25b3": "0a 50|50 aa|aa 0a",
    "\u2192": "05 a5|72 a5|a5 78",
    "\u2217": "40 4a|02 88|08 82",
    "\u2661": "5a 04 21 53|53 81 a4 5a",
    "\u263a": "50 05 5a a5 50|33 34|73 74|37 58 77",
    "?": "02 30 52 35 37|39 3a",
    "=": "03 83|07 87",
    "#": "00 0a|30 3a|60 6a|90 9a|08 a2",
}
"""Marks that are neither digits nor letters, drawn like our own digits. `#` is five tally marks."""


class Shape(NamedTuple):
    """Paths of x, y around the origin, in digit heights. `lift` is from the middle of the line."""

    paths: Sequence[Floats]
    width: float
    height: float = 1
    lift: float = 0

    def is_bent(self, top: float, bottom: float) -> bool:
        """Whether ink strays from one straight line between these heights: a hook, or a bar."""
        x, y = np.vstack(self.paths).T
        band = (y > top) & (y < bottom)
        if band.sum() < 4 or np.ptp(y[band]) < 0.05:
            return False
        return bool(np.ptp(x[band] - np.polyval(np.polyfit(y[band], x[band], 1), y[band])) > 0.17)


def centred(paths: Sequence[Floats], unit: float | None = None, lift: float = 0) -> Shape:
    """`unit` is the length of a digit's height among these points, if not their own."""
    points = np.vstack(paths)
    extent, middle = np.ptp(points, axis=0), (points.min(0) + points.max(0)) / 2
    scale = unit or max(extent[1], extent[0] / 1.25, 1e-3)
    moved = [((path - middle) / scale).astype(np.float32) for path in paths]
    return Shape(moved, extent[0] / scale, extent[1] / scale, lift)


def curve(points: Floats) -> Floats:
    """Smoothly through the points."""
    for _ in range(3):
        ends = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
        between = (9 * (ends[1:-2] + ends[2:-1]) - ends[:-3] - ends[3:]) / 16
        points = np.insert(points, np.arange(1, len(points)), between, axis=0)
    return points


def own(dice: Dice, digit: int, style: int, unrest: float) -> Shape:
    ways = _OWN[str(digit)]
    return drawn(dice, ways[style % len(ways)], unrest)


def drawn(dice: Dice, way: str, unrest: float) -> Shape:
    """From points that are written as in `_OWN`."""
    strokes = [
        np.array([(int(x, 16), int(y, 16)) for x, y in map(tuple, stroke.split())], float)
        for stroke in way.split("|")
    ]
    return centred([curve(s + dice.arrays.normal(0, unrest, s.shape)) for s in strokes])


def count(source: str, split: Split, digit: int) -> int:
    return len(_pictures(source, split, digit))


@cache
def real(source: str, split: Split, digit: int, index: int) -> Shape | None:
    """None where the picture is blank, blotted or in pieces."""
    picture = _pictures(source, split, digit)[index]
    mask = _mnist_ink(picture) if source == "mnist" else _european_ink(picture)
    height = np.ptp(np.flatnonzero(mask.any(1))) if mask.any() else 0
    if height < 24 or cv2.distanceTransform(mask, cv2.DIST_L2, 3).max() > _THICKEST * height:
        return None
    paths = _traced(mask)
    if not (0 < len(paths) < 7 and _is_whole(mask, digit, float(height))):
        return None
    # Neighbours in MNIST are by different people, and one person keeps to one slant.
    moments = cv2.moments(mask)
    slant = 0.7 * moments["mu11"] / moments["mu02"] if source == "mnist" else 0
    return centred([path @ [[1, 0], [-slant, 1]] for path in paths])


def _is_whole(mask: Pixels, digit: int, height: float) -> bool:
    """Whether the ink is in one piece, or two for a 4 or 5, and has the loop that it needs."""
    outlines, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    areas, inner = np.array(list(map(cv2.contourArea, outlines))), nesting[0, :, 3] >= 0
    pieces, loops = areas[~inner], areas[inner]
    if len(pieces) > 1 + (digit in (4, 5)) or pieces.min() < 0.1 * pieces.sum():
        return False
    is_open = pieces.max() < 0.45 * cv2.contourArea(cv2.convexHull(np.vstack(outlines)))
    return bool(digit not in (6, 8, 9) or (loops > (0.12 * height) ** 2).any() or is_open)


@cache
def letter(font: str, text: str) -> Shape:
    face = ImageFont.truetype(font, 80)
    page = Image.new("L", (200, 200))
    ImageDraw.Draw(page).text((50, 130), text, 255, face, anchor="ls")
    paths = _traced((np.asarray(page) > 100).astype(np.uint8)) or [np.array([(0, 90), (1, 130)])]
    capital = -face.getbbox("H", anchor="ls")[1]
    heights = np.vstack(paths)[:, 1]
    return centred(paths, capital, ((heights.min() + heights.max()) / 2 - 130) / capital + 0.5)


@cache
def _pictures(source: str, split: Split, digit: int) -> Pixels:
    if source == "mnist":
        part = slice(_MNIST_FOR_TRAINING) if split == "train" else slice(_MNIST_FOR_TRAINING, None)
        with np.load(DIGITS / "mnist.npz") as mnist:
            return np.asarray(mnist["x"][part][mnist["y"][part] == digit])
    sheet = np.asarray(Image.open(DIGITS / f"european-{digit}.jpg").convert("L"))
    rows = sheet.reshape(-1, _CELL[0], sheet.shape[1] // _CELL[1], _CELL[1]).swapaxes(1, 2)
    first = round(len(rows) * _EUROPEAN_FOR_TRAINING)
    return np.asarray((rows[:first] if split == "train" else rows[first + 1 :]).reshape(-1, *_CELL))


def _mnist_ink(picture: Pixels) -> Pixels:
    large = cv2.resize(picture, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    return np.asarray(large > 120, np.uint8)


def _european_ink(picture: Pixels) -> Pixels:
    """Without the edges of the box that the digit was written in."""
    large = cv2.resize(picture, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
    depth = np.median(large) - cv2.GaussianBlur(large, (0, 0), 0.9)
    mask = (depth > max(12, 0.3 * depth[12:-12, 10:-10].max())).astype(np.uint8)
    mask[:, :4] = mask[:, -4:] = mask[:3] = mask[-3:] = 0
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    left, top, width, height, area = boxes.T
    beside = (width < 9) & ((left < 7) | (left + width > mask.shape[1] - 7))
    beyond = (height < 9) & ((top < 6) | (top + height > mask.shape[0] - 6))
    kept = (area > 20) & ~beside & ~beyond
    kept[0] = False
    return np.asarray(kept[labels], np.uint8)


def _traced(mask: Pixels) -> list[Floats]:
    """There and back along the middle of each stroke."""
    skeleton = skeletonize(mask, method="lee").astype(np.uint8)  # type: ignore[no-untyped-call]
    outlines = cv2.findContours(skeleton, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    loops = [outline[:, 0].astype(np.float32) for outline in outlines if len(outline) > 5]
    smooth = [np.mean([np.roll(loop, n, 0) for n in range(-2, 3)], 0)[::2] for loop in loops]
    return [np.vstack([path, path[:1]]) for path in smooth]
