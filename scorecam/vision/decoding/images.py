"""Reads a PIL image that a program passed in, without changing it."""

from collections.abc import Callable
from typing import IO, Any

from PIL import Image, JpegImagePlugin

from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision.decoding import limits, pixels
from scorecam.vision.geometry import Pixels


def content(image: Image.Image, read: Callable[[IO[Any]], bytes]) -> bytes | Pixels:
    """The pixels of its current frame, or the file of a JPEG that Pillow has not decoded yet.

    The file is quicker to read, and leaves no decoded pixels in the caller's image.
    Raises `RefusalError`.
    """
    if not image.width * image.height:
        raise RefusalError("not-a-photo", say("the image has no pixels"))
    try:
        if file := _undecoded_jpeg(image):
            file.seek(0)
            return read(file)
        is_jpeg = isinstance(image, JpegImagePlugin.JpegImageFile)
        most = limits.MOST_JPEG_PIXELS if is_jpeg else limits.MOST_OTHER_PIXELS
        limits.check_size(*image.size, most)
        return pixels.from_image(_copy(image))
    except (RefusalError, MemoryError):
        raise
    except Exception as error:  # decoders raise all kinds of errors on damaged files
        is_closed = isinstance(error, AssertionError | AttributeError) or "closed" in str(error)
        cause = say("it was closed, or its file was") if is_closed else str(error)
        message = say("the image cannot be read: {cause}", cause=cause)
        raise RefusalError("unreadable-file" if is_closed else "damaged-file", message) from None


def _undecoded_jpeg(image: Image.Image) -> IO[bytes] | None:
    if not isinstance(image, JpegImagePlugin.JpegImageFile) or image.tell():
        return None
    is_as_in_the_file = image.tile and not image.decoderconfig  # `draft` sets a smaller size there
    return image.fp if is_as_in_the_file else None


def _copy(image: Image.Image) -> Image.Image:
    """`pixels.from_image` turns an image in place, so it gets a copy with the same EXIF data."""
    return (
        image.convert("LA") if image.mode == "La" else image.copy()
    )  # La converts to nothing else
