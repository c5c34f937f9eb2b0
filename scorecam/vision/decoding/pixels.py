"""Makes RGB bytes of whatever Pillow has decoded, or a caller has passed."""

import contextlib

import numpy as np
from PIL import Image, ImageOps

from scorecam.results import RefusalError
from scorecam.vision import imaging
from scorecam.vision.decoding import limits
from scorecam.vision.geometry import Floats, Pixels
from scorecam.words import say

_STRIP_PIXELS = 64_000
"""So many are copied at a time, which stay in the processor's cache."""


def from_image(image: Image.Image) -> Pixels:
    """Turned as its EXIF data say, and on white where it is transparent."""
    image.load()  # some decoders turn the picture themselves, and then clear the tag
    with contextlib.suppress(Exception):  # boards are read at any angle, so damaged EXIF is no harm
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to white
        image = Image.fromarray(_as_bytes(np.asarray(image)))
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


def _as_bytes(values: Floats) -> Pixels:
    """Scales to 0-255 from 0-1, 0-255 or 0-65535, whichever the values fit."""
    if values.dtype == np.uint8:
        return values
    floats = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    top = float(floats.max())
    floats *= 255 if top < 2 else 1 if top < 256 else 255 / 65535
    return np.asarray(floats.round(out=floats).clip(0, 255, out=floats).astype(np.uint8))


def from_array(array: Pixels) -> Pixels:
    channels = array.shape[2] if array.ndim == 3 else 1
    shaped = array.ndim in (2, 3) and channels in (1, 3, 4) and array.size > 0
    if not shaped or array.dtype.kind not in "uif":
        got = f"{array.dtype} of shape {array.shape}"
        raise RefusalError(
            "not-a-photo", say("an array must be height x width x 3 numbers, not {got}", got=got)
        )
    limits.check_size(array.shape[1], array.shape[0], limits.MOST_JPEG_PIXELS)
    pixels = np.ascontiguousarray(_as_bytes(array))
    if channels == 3:
        return pixels
    return imaging.as_rgb(pixels)
