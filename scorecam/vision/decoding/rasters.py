"""The formats that Pillow decodes whole, and their metadata. TIFF and HEIC may hold pages."""

import contextlib
import importlib
import io

from PIL import ExifTags, Image

from scorecam.vision.decoding import limits, pixels, tiff
from scorecam.vision.geometry import Pixels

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
_ANIMATED = ("PNG", "WebP", "AVIF", "GIF")


def count(data: bytes, kind: str) -> int:
    return len(_frames(data, kind))


def is_animated(data: bytes, kind: str) -> bool:
    with limits.refusing_damage(kind):
        return kind in _ANIMATED and getattr(_opened(data, kind), "is_animated", False)


def taken(data: bytes, kind: str) -> str | None:
    """By the camera's clock, as EXIF has it: `2026:05:02 10:30:00`."""
    with contextlib.suppress(Exception):  # damaged EXIF data tell no time
        time = (
            _opened(data, kind).getexif().get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal]
        )
        return str(time)
    return None


def decode(data: bytes, kind: str, index: int) -> Pixels:
    """`index` counts pages from 0."""
    with limits.refusing_damage(kind):
        image = _opened(data, kind)
        image.seek(_frames(data, kind)[index])
        limits.check_size(*image.size, limits.MOST_OTHER_PIXELS)
        if _is_cut_short(image, data, kind):
            raise limits.damaged(kind)
        return pixels.from_image(image)


def _frames(data: bytes, kind: str) -> list[int]:
    with limits.refusing_damage(kind):
        if kind == "HEIC":
            return list(range(getattr(_opened(data, kind), "n_frames", 1)))
        return tiff.frames(data) if kind == "TIFF" else [0]


def _opened(data: bytes, kind: str) -> Image.Image:
    module, name = _DECODERS[kind]
    image: Image.Image = getattr(importlib.import_module(module), name)(io.BytesIO(data))
    if kind in _ANIMATED:  # looking for a second frame may decode the first
        limits.check_size(*image.size, limits.MOST_OTHER_PIXELS)
    return image


def _is_cut_short(image: Image.Image, data: bytes, kind: str) -> bool:
    if kind == "TIFF":
        return tiff.is_cut_short(vars(image)["tag_v2"], len(data))
    return kind == "PNG" and data.rfind(b"IEND") < 0
