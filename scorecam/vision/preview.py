"""A small copy of a photo, to draw a result on after the photo itself is gone."""

from typing import NamedTuple

from scorecam.vision import imaging
from scorecam.vision.geometry import zoom
from scorecam.vision.photo import Photo, View

_LEAST_SIDE = 1000
"""Pixels on the longer side. The copy is a halving of the photo, so it has up to twice as many."""
_QUALITY = 80


class Preview(NamedTuple):
    """A JPEG without metadata, and the width and height of the photo that it was made from."""

    jpeg: bytes
    size: tuple[int, int]

    @classmethod
    def of(cls, photo: Photo) -> "Preview":
        pixels = photo.view(_LEAST_SIDE / max(photo.width, photo.height)).pixels
        return cls(imaging.encode_jpeg(pixels, _QUALITY), (photo.width, photo.height))


class PreviewPhoto(Photo):
    """Has the original's size, so that outlines in the original's pixels fit it."""

    def __init__(self, preview: Preview) -> None:
        self._small = Photo(preview.jpeg)
        self.width, self.height = preview.size

    def view(self, scale: float) -> View:
        pixels = self._small.view(scale * self.width / self._small.width).pixels
        return View(pixels, zoom(max(pixels.shape[:2]) / max(self.width, self.height)))
