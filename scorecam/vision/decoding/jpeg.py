"""JPEG, which can be decoded at a half, a quarter or an eighth of its size."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import ExifTags, JpegImagePlugin

from scorecam.vision.decoding import limits, pixels
from scorecam.vision.decoding.segments import END, START_OF_SCAN, segments
from scorecam.vision.geometry import Pixels

_SIDEWAYS = (5, 6, 7, 8)
_COEFFICIENTS = 64
_READ_AHEAD = 16
"""The decoder fetches up to this many bytes beyond those that it needs."""
_FILLERS = (bytes(64), bytes(range(100, 164)))


class Jpeg:
    """`size` is upright. Further pictures in the file are previews or depth maps, and ignored."""

    def __init__(self, data: bytes) -> None:
        with limits.refusing_damage("JPEG"):
            image = JpegImagePlugin.JpegImageFile(stream := io.BytesIO(data))
            limits.check_size(*image.size, limits.MOST_JPEG_PIXELS)
            # The header may hold a thumbnail, with an end marker of its own.
            ended = data.rfind(END, stream.tell()) >= 0
            self._data = data if ended else _completed(data, image)
        self.size = image.size[::-1] if _is_sideways(image) else image.size

    def decode(self, factor: int) -> Pixels:
        """`factor` is 1, 2, 4 or 8. A picture of fewer pixels across comes out larger."""
        with limits.refusing_damage("JPEG"):
            return _decoded(self._data, factor)


def _decoded(data: bytes, factor: int) -> Pixels:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return pixels.from_image(image)


def _is_sideways(image: JpegImagePlugin.JpegImageFile) -> bool:
    try:
        return image.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS
    except Exception:  # damaged EXIF data turn nothing
        return False


def _completed(data: bytes, image: JpegImagePlugin.JpegImageFile) -> bytes:
    """A file without its end marker, so that it decodes if nothing else is missing.

    Adding the marker will not do, since the decoder then makes up whatever was cut off.
    """
    data = data.rstrip(b"\0")  # a copy that broke off may be padded to its full length
    scans = list(_scans(data, "progressive" in image.info))
    if len(set().union(*scans)) < _COEFFICIENTS * len(image.getbands()):
        raise limits.damaged("JPEG")
    if len(scans) == 1:
        return data + bytes(_READ_AHEAD)  # decoding fails unless these suffice
    # Several scans are only decoded up to a marker. If the last is whole, no filler is used.
    first, second = (data.removesuffix(b"\xff") + filler + END for filler in _FILLERS)
    factor = 1 if image.width * image.height <= limits.MOST_WORKING_PIXELS else 4
    if not np.array_equal(_decoded(first, factor), _decoded(second, factor)):
        raise limits.damaged("JPEG")
    return first


def _scans(data: bytes, progressive: bool) -> Iterator[list[tuple[int, int]]]:
    """For each scan, the components and coefficients whose last bit it brings."""
    for marker, content, _ in segments(data):
        if marker == START_OF_SCAN:
            *selectors, first, last, bits = content[1:]
            if not progressive:  # where these three mean nothing, and some phones write zeros
                first, last, bits = 0, _COEFFICIENTS - 1, 0
            finished = range(first, last + 1) if bits % 16 == 0 else ()
            yield [(component, n) for component in selectors[::2] for n in finished]
