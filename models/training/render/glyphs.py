"""Numerals as signed distance fields, so that any weight and outline is one threshold away."""

import re
import subprocess
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorecam.vision.geometry import Floats

Split: TypeAlias = Literal["train", "exam"]

HEIGHT = 48
FIELD = (144, 96)
"""The width and height of a field, in whose middle the numeral stands `HEIGHT` high."""

_UNFIT = re.compile("thin|hair|light|D050000L|Symbols|Z003", re.IGNORECASE)


@cache
def families(split: Split | Literal["hand"]) -> list[list[str]]:
    """The font files of each package in `fonts.txt`."""
    rows = Path(__file__).with_name("fonts.txt").read_text().splitlines()
    return [_files(row.split()[1]) for row in rows if row.startswith(split)]


def _files(package: str) -> list[str]:
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    names = listing.stdout.splitlines()
    files = [name for name in names if name.endswith((".ttf", ".otf")) and not _UNFIT.search(name)]
    if not files:
        raise FileNotFoundError(f"{package} is not installed: run `make fonts`")
    return sorted(files)


@cache
def distance_field(font: str, text: str, *, barred: bool = False) -> Floats:
    """Distance into the ink, in numeral heights. `barred` gives 7 a crossbar and 1 a foot."""
    page = Image.new("L", (320, 240))
    ImageDraw.Draw(page).text((40, 30), text, 255, ImageFont.truetype(font, 120))
    ink = page.crop(page.getbbox())
    width = min(round(ink.width * 2 * HEIGHT / ink.height), 3 * HEIGHT)
    sheet = Image.new("L", (2 * FIELD[0], 2 * FIELD[1]))
    left, top = FIELD[0] - width // 2, FIELD[1] - HEIGHT
    sheet.paste(ink.resize((width, 2 * HEIGHT)), (left, top))
    mask = (np.asarray(sheet) > 127).astype(np.uint8)
    if barred and text in ("1", "7"):
        y = FIELD[1] + (2 if text == "7" else HEIGHT - 6)
        stem = round(float(np.flatnonzero(mask[y]).mean()))
        cv2.line(mask, (stem - 21, y), (stem + 21, y), (1,), 11)
    inside = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
    outside = cv2.distanceTransform(1 - mask, cv2.DIST_L2, 5)
    depth = (inside - outside).clip(-2 * max(FIELD))  # a hairline glyph may leave no ink at all
    return cv2.resize(depth, FIELD, interpolation=cv2.INTER_AREA) / (2 * HEIGHT)
