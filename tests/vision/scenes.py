"""Odd boards, made by painting on the rendered photos in samples/."""

import io
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import segno
from PIL import ExifTags, Image

import scorecam

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
TABLE = (150, 120, 90)


@dataclass(frozen=True)
class Scene:
    """A photo, and each cell's true tile and corners. Every change makes a new scene."""

    pixels: np.ndarray
    tiles: dict[str, str]
    outlines: dict[str, np.ndarray]

    def centre(self, cell):
        return self.outlines[cell].mean(0)

    def _corners(self, cell, size):
        return self.centre(cell) + size * (self.outlines[cell] - self.centre(cell))

    def _blended(self, layer, corners, softness=1):
        mask = np.zeros(self.pixels.shape[:2], np.float32)
        cv2.fillConvexPoly(mask, cv2.convexHull(corners.round().astype(np.int32)), 1)
        mask = cv2.blur(mask, (softness, softness))
        return replace(self, pixels=cv2.blendLinear(layer, self.pixels, mask, 1 - mask))

    def painted(self, cells, colour, size=1.0, softness=1):
        corners = np.concatenate([self._corners(cell, size) for cell in cells])
        return self._blended(np.full_like(self.pixels, colour), corners, softness)

    def without(self, cell):
        """An empty cell is pale grey, with a thin outline."""
        return self.painted([cell], (90, 90, 95), 1.02).painted([cell], (185, 188, 190), 0.97)

    def covered(self, cell):
        """By a mottled thing of the tile's own size."""
        blotches = np.random.default_rng(0).integers(40, 200, (40, 40, 3), np.uint8)
        layer = cv2.resize(blotches, self.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
        return self._blended(layer, self._corners(cell, 1.05))

    def glared(self, cell):
        """Burnt to white, with a soft edge."""
        width = np.ptp(self.outlines[cell][:, 0])
        return self.painted([cell], 255, 1.05, softness=round(width / 4))

    def holding(self, cell, origin, source=None, sixths=0):
        """With the tile that `source`, or this scene, has in `origin`."""
        source = source or self
        corners = np.roll(source.outlines[origin], sixths, 0)
        move, _ = cv2.findHomography(corners, self.outlines[cell])
        layer = cv2.warpPerspective(source.pixels, move, self.pixels.shape[1::-1])
        tiles = {**self.tiles, cell: source.tiles[origin] + "!" * bool(sixths)}
        return replace(self._blended(layer, self.outlines[cell]), tiles=tiles)

    def swapped(self, first, second):
        """Another player's board of the same draw."""
        return self.holding(first, second).holding(second, first, self)

    def around(self, cells):
        """The part of the photo that shows these cells."""
        corners = np.concatenate([self._corners(cell, 1.3) for cell in cells])
        left, top, width, height = cv2.boundingRect(corners.clip(0).astype(np.int32))
        return self.pixels[top : top + height, left : left + width]


@cache
def sample(name):
    (truth,) = scorecam.read(SAMPLES / f"{name}.txt").entries
    pixels = np.asarray(Image.open(SAMPLES / f"{name}.jpg"))
    (seen,) = scorecam.read(pixels).entries
    return Scene(pixels, tiles_of(truth), {p.cell: np.array(p.outline) for p in seen.pieces})


def side_by_side(*photos):
    height = max(len(photo) for photo in photos)
    padded = [
        cv2.copyMakeBorder(photo, 0, height - len(photo), 0, 0, cv2.BORDER_CONSTANT, value=TABLE)
        for photo in photos
    ]
    return np.hstack(padded)


def tiles_of(entry):
    return {piece.cell: piece.piece for piece in entry.pieces}


def problems_of(entry):
    return {problem.code: problem.cells for problem in entry.problems}


def scored(sources, **options):
    (entry,) = scorecam.score(sources, **options).entries
    return entry


def with_codes(photo, *texts, side=260, **options):
    """With QR codes on a strip of the table beside it, as any program would make them."""
    pixels = np.asarray(Image.open(SAMPLES / photo)) if isinstance(photo, str) else photo
    strip = np.full((max(len(pixels), 2 * side * len(texts)), 2 * side, 3), TABLE, np.uint8)
    for n, text in enumerate(texts):
        code = segno.make_qr(text, **{"encoding": "utf-8"} | options)
        modules = 255 - 255 * np.array(list(code.matrix_iter()), np.uint8)
        top, left = side // 2 + 2 * n * side, side // 2
        strip[top : top + side, left : left + side] = cv2.resize(
            modules, (side, side), interpolation=cv2.INTER_AREA
        )[..., None]
    return side_by_side(pixels, strip)


def as_jpeg(pixels, taken=None):
    file, exif = io.BytesIO(), Image.Exif()
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"2026:05:02 {taken}:00"
    Image.fromarray(pixels).save(file, "JPEG", quality=90, exif=exif)
    return file.getvalue()
