"""Decodes photos, no finer than they are needed, and the right way up."""

import importlib
import io
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image

from scorecam.formats import photo_format
from scorecam.results import RefusalError
from scorecam.vision import imaging
from scorecam.vision.geometry import Floats, Pixels, zoom

MOST_JPEG_PIXELS = 250_000_000
MOST_OTHER_PIXELS = 64_000_000

_MOST_WORKING_PIXELS = 26_000_000
"""No view is larger than this, which bounds the memory that a huge JPEG takes."""
_LEAST_DECODED_SIDE = 480
"""Decoding any smaller saves little, and the pieces would have to be decoded again to be read."""

# `Image.open` would apply Pillow's own size limit, which only a global setting lifts.
_DECODERS = {
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "WebP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIC": ("pillow_heif", "HeifImageFile"),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
}
_END_MARKS = {"JPEG": b"\xff\xd9", "PNG": b"IEND"}
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class View(NamedTuple):
    """A photo at some size, and the frame from the full photo's pixels to these."""

    pixels: Pixels
    frame: Floats


class Photo:
    """Raises `RefusalError` for anything that is not a whole picture within the limits."""

    def __init__(self, source: bytes | Pixels) -> None:
        self._views: dict[int, Pixels] = {}
        self._decode: Callable[[int], Pixels]
        if isinstance(source, bytes):
            file = _File(source)
            self._decode, (self.width, self.height) = file.decode, file.size
        else:
            pixels = _from_array(source)
            self._decode = lambda factor: _shrunk(pixels, factor)
            self.height, self.width = pixels.shape[:2]

    def holds(self, points: Floats) -> bool:
        return bool((points >= 0).all() and (points <= (self.width, self.height)).all())

    def view(self, scale: float) -> View:
        """The smallest halving of the photo that is at least `scale` times its size."""
        factor, area = 1, self.width * self.height
        while 2 * factor * scale <= 1 or area > _MOST_WORKING_PIXELS * factor**2:
            factor *= 2
        if factor not in self._views:
            self._views[factor] = self._halved(factor)
        pixels = self._views[factor]
        return View(pixels, zoom(max(pixels.shape[:2]) / max(self.width, self.height)))

    def _halved(self, factor: int) -> Pixels:
        if factor // 2 not in self._views:
            if factor == 1 or min(self.width, self.height) / factor >= _LEAST_DECODED_SIDE:
                return self._decode(factor)
            self._views[factor // 2] = self._halved(factor // 2)
        return _shrunk(self._views[factor // 2], 2)

    def verify(self) -> None:
        """Raises `RefusalError` for a damaged file, by the cheapest decoding there is."""
        self.resized(1 / max(self.width, self.height))

    def resized(self, scale: float) -> View:
        size = (max(1, round(self.width * scale)), max(1, round(self.height * scale)))
        # The nearest halving is less than twice too large, where interpolation does not alias.
        return View(imaging.resized(self.view(scale).pixels, size), zoom(scale))


class _File:
    """A JPEG is decoded anew at each size, which is cheap. Other formats are decoded once."""

    def __init__(self, data: bytes) -> None:
        kind = photo_format(data)
        if kind is None:
            raise RefusalError("not-a-photo", "this is not a photo")
        self._data, self._kind = data, kind
        try:
            image = self._open()
            self._whole = None if kind == "JPEG" else _upright_rgb(image, 1)
            sideways = kind == "JPEG" and _orientation(image) >= 5
            size = (self._whole or image).size
            self.size = size[::-1] if sideways else size
        except (RefusalError, MemoryError, ImportError):
            raise
        except Exception as error:  # decoders raise all kinds of errors on damaged files
            raise self._damaged() from error

    def _damaged(self) -> RefusalError:
        message = f"this {self._kind} file is truncated or damaged; copy or send it again"
        return RefusalError("damaged-file", message)

    def _open(self) -> Image.Image:
        module, name = _DECODERS[self._kind]
        stream = io.BytesIO(self._data)
        image: Image.Image = getattr(importlib.import_module(module), name)(stream)
        _check_size(*image.size, MOST_JPEG_PIXELS if self._kind == "JPEG" else MOST_OTHER_PIXELS)
        if self._cut_short(image, stream.tell()):
            raise self._damaged()
        return image

    def _cut_short(self, image: Image.Image, header_length: int) -> bool:
        """Told without decoding, which is slow, and in which libtiff prints its own complaints."""
        if self._kind == "TIFF":
            return _tiff_length(image) > len(self._data)
        mark = _END_MARKS.get(self._kind)
        return mark is not None and self._data.find(mark, header_length) < 0

    def decode(self, factor: int) -> Pixels:
        if self._whole:
            return np.asarray(self._whole.reduce(factor) if factor > 1 else self._whole)
        image = self._open()
        width = image.width
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
        try:
            return np.asarray(_upright_rgb(image, max(1, round(factor * image.width / width))))
        except OSError as error:
            raise self._damaged() from error


def _tiff_length(image: Image.Image) -> int:
    """Where the last strip or tile of pixels should end."""
    tags, names = image.getexif(), ExifTags.Base
    starts = tags.get(names.StripOffsets) or tags.get(names.TileOffsets, 0)
    lengths = tags.get(names.StripByteCounts) or tags.get(names.TileByteCounts, 0)
    return int(np.max(np.add(starts, lengths)))


def _check_size(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        sizes = f"{width * height / 1e6:.0f} MP is over the limit of {limit // 10**6} MP"
        raise RefusalError("too-large", f"{sizes} for this format; save a smaller copy")


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # boards are read at any angle, so damaged EXIF data does no harm
        return 1


def _upright_rgb(image: Image.Image, reduction: int) -> Image.Image:
    image.load()  # some decoders turn the picture themselves, and then clear the tag
    turn = _UPRIGHTING.get(_orientation(image))
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to white
        image = Image.fromarray(_as_bytes(np.asarray(image)))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if reduction > 1:
        image = image.reduce(reduction)
    return image if turn is None else image.transpose(turn)


def _as_bytes(values: Floats) -> Pixels:
    """Scales to 0-255 from 0-1, 0-255 or 0-65535, whichever the values fit."""
    if values.dtype == np.uint8:
        return values
    floats = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    top = float(floats.max())
    floats *= 255 if top < 2 else 1 if top < 256 else 255 / 65535
    return np.asarray(floats.round(out=floats).clip(0, 255, out=floats).astype(np.uint8))


def _from_array(array: Pixels) -> Pixels:
    channels = array.shape[2] if array.ndim == 3 else 1
    shaped = array.ndim in (2, 3) and channels in (1, 3, 4) and array.size > 0
    if not shaped or array.dtype.kind not in "uif":
        got = f"{array.dtype} of shape {array.shape}"
        raise RefusalError("not-a-photo", f"an array must be height x width x 3 numbers, not {got}")
    _check_size(array.shape[1], array.shape[0], MOST_JPEG_PIXELS)
    pixels = np.ascontiguousarray(_as_bytes(array))
    if channels == 3:
        return pixels
    return imaging.as_rgb(pixels)


def _shrunk(pixels: Pixels, factor: int) -> Pixels:
    height, width = (max(1, side // factor) for side in pixels.shape[:2])
    if factor == 1:
        return pixels
    whole = pixels[: height * factor, : width * factor]  # an exact ratio is many times faster
    return imaging.shrunk(whole, (width, height))
