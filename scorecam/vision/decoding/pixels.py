"""Makes RGB bytes of whatever Pillow has decoded."""

import contextlib

import numpy as np
from PIL import Image, ImageOps

from scorecam.vision import imaging
from scorecam.vision.decoding import arrays
from scorecam.vision.geometry import Pixels

_STRIP_PIXELS = 64_000
"""So many are copied at a time, which stay in the processor's cache."""


def from_image(image: Image.Image) -> Pixels:
    """Turned as its EXIF data say, and on white where it is transparent."""
    image.load()  # some decoders turn the picture themselves, and then clear the tag
    with contextlib.suppress(Exception):  # boards are read at any angle, so damaged EXIF is no harm
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to white
        image = Image.fromarray(arrays.as_bytes(np.asarray(image)))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    return _copied(image if image.mode == "RGB" else image.convert("RGB"))


def _copied(image: Image.Image) -> Pixels:
    """As `np.asarray`, which takes half as long as decoding a JPEG did. This takes a tenth."""
    width, height = image.size
    pixels, rows = np.empty((height, width, 3), np.uint8), max(1, _STRIP_PIXELS // width)
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height))).tobytes("raw", "RGBX")
        padded = np.frombuffer(strip, np.uint8).reshape(-1, width, 4)
        pixels[top : top + rows] = imaging.as_rgb(padded)
    return pixels
