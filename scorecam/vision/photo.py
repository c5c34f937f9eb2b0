"""Photos: decoded no finer than they are needed, and the right way up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from scorecam.core.formats import photo_format
from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision import backends, imaging
from scorecam.vision.decoding import limits
from scorecam.vision.decoding.arrays import from_array
from scorecam.vision.decoding.scalable import COARSEST
from scorecam.vision.geometry import Floats, Pixels, zoom

if TYPE_CHECKING:
    from scorecam.vision.decoding import native as decoder
else:
    decoder = backends.load("scorecam.vision.decoding.native")

_LEAST_DECODED_SIDE = 720
"""Most pieces can be read at this size. Decoding smaller saves little, and then happens twice."""


class View(NamedTuple):
    """A photo at some size, and the frame from the full photo's pixels to these."""

    pixels: Pixels
    frame: Floats


class Photo:
    """Raises `RefusalError` for anything that is not a whole picture within the limits.

    `page` counts from 1, and None is the first. A JPEG is decoded when a view is asked for.
    `tags` are the outlines of name tags' codes that have been painted over.
    """

    def __init__(
        self, source: bytes | Pixels, page: int | None = None, *, tags: Sequence[Floats] = ()
    ) -> None:
        self._tags = tags
        opened = (
            decoder.opened(source, _kind(source), (page or 1) - 1)
            if isinstance(source, bytes)
            else from_array(source)
        )
        self._views: dict[int, Pixels] = {}
        self.width: int
        self.height: int
        if isinstance(opened, np.ndarray):
            self._views[1] = opened
            self.height, self.width = opened.shape[:2]
        else:
            self._scalable, (self.width, self.height) = opened, opened.size

    @property
    def box(self) -> Floats:
        """Its top left and bottom right."""
        return np.array([(0, 0), (self.width, self.height)])

    def holds(self, points: Floats) -> bool:
        return bool((points >= 0).all() and (points <= (self.width, self.height)).all())

    def on_a_tag(self, points: Floats) -> Floats:
        """For each point, whether it lies in the circle around a code that was painted over."""
        found = np.zeros(len(points), bool)
        for corners in self._tags:
            centre = corners.mean(0)
            found |= np.hypot(*(points - centre).T) < np.hypot(*(corners - centre).T).max()
        return found

    def view(self, scale: float) -> View:
        """The smallest halving of the photo that is at least `scale` times its size."""
        factor = 1
        while 2 * factor * scale <= 1 or not self._fits(factor):
            factor *= 2
        pixels = self._halved(factor)
        return View(pixels, zoom(max(pixels.shape[:2]) / max(self.width, self.height)))

    def resized(self, scale: float) -> View:
        size = (max(1, round(self.width * scale)), max(1, round(self.height * scale)))
        # The nearest halving is less than twice too large, where interpolation does not alias.
        return View(imaging.resized(self.view(scale).pixels, size), zoom(scale))

    def _fits(self, factor: int) -> bool:
        return self.width * self.height <= limits.MOST_WORKING_PIXELS * factor**2

    def _halved(self, factor: int) -> Pixels:
        if factor not in self._views:
            decode = self._is_worth_decoding(factor)
            self._views[factor] = (
                self._scalable.decode(factor) if decode else _half(self._halved(factor // 2))
            )
        return self._views[factor]

    def _is_worth_decoding(self, factor: int) -> bool:
        if factor > COARSEST or any(held < factor for held in self._views):
            return False
        large_enough = min(self.width, self.height) >= _LEAST_DECODED_SIDE * factor
        return factor == 1 or large_enough or not self._fits(factor // 2)


class PhotoFile:
    """`pages` counts from 1, and is `[None]` if there is only one. Raises `RefusalError`.

    Only the latest page is held, so a long file takes no more memory than a photo.
    """

    def __init__(self, data: bytes) -> None:
        self._data, self._kind = data, _kind(data)
        limits.check_pages(count := decoder.count(data, self._kind))
        self.pages: list[int | None] = list(range(1, count + 1)) if count > 1 else [None]
        self._latest: dict[int | None, Photo] = {}

    @property
    def animated(self) -> bool:
        """Whether frames follow the first, which alone is its photo."""
        return decoder.is_animated(self._data, self._kind)

    @property
    def taken(self) -> str | None:
        return decoder.taken(self._data, self._kind)

    def photo(self, page: int | None) -> Photo:
        if page not in self._latest:
            self._latest.clear()
            self._latest[page] = Photo(self._data, page)
        return self._latest[page]


def _kind(data: bytes) -> str:
    if (kind := photo_format(data)) is None:
        raise RefusalError("not-a-photo", say("this is not a photo"))
    return kind


def _half(pixels: Pixels) -> Pixels:
    height, width = (max(1, side // 2) for side in pixels.shape[:2])
    whole = pixels[: 2 * height, : 2 * width]  # an exact ratio is many times faster
    return imaging.shrunk(whole, (width, height))
