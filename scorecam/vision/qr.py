"""Finds the QR codes in a photo. This is the only adapter to ZXing.

The first search uses a small copy that reading the pieces has decoded anyway, so a photo without
a code costs little. Close-ups follow only if a code is seen but not read, or if one is expected.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from scorecam.vision import backends, imaging
from scorecam.vision.geometry import SQUARE, Floats, Pixels, pose, project
from scorecam.vision.photo import Photo

if TYPE_CHECKING:
    import zxingcpp
else:
    zxingcpp = backends.load("zxingcpp")

_LEAST_SIDE, _LEAST_PIECE = 720, 40
"""The first search uses at least this many pixels along the shorter side, and across a piece.
Beside the smallest pieces, a code then has 65, and a sharp one is read from 60."""
_CLOSE_UP, _AROUND = 240, 2.5
"""A close-up has this many pixels across a code, and is this many codes wide."""
_SHAKES = tuple(itertools.product((0.05, 0.085), range(0, 180, 15)))
"""The camera shakes that are undone: a length, in codes, and a direction in degrees."""
_NOISE = 0.008
"""The ratio of noise to signal that the Wiener filter assumes."""
_IN_PIECES = 2.1
"""The code on one of our name tags is about this many pieces wide."""
_BUSY_SIDE, _PLACES = 32, 3
"""Likely places are found at this many pixels across a code, and this many are tried."""


class Code(NamedTuple):
    """`text` is None if it cannot be read. `corners` are in the photo's pixels."""

    text: str | None
    corners: Floats

    def holds(self, point: Floats) -> bool:
        return _is_square(self) and np.hypot(*(point - self.corners.mean(0))) < _side(self) / 2


def codes(photo: Photo, pieces: list[Floats], *, expected: bool = False) -> list[Code]:
    """`pieces` are the outlines of the game's pieces. `expected` forces the slower close-ups."""
    shorter, piece = min(photo.width, photo.height), pieces and imaging.piece_size(pieces)
    scale = max(_LEAST_SIDE / shorter, _LEAST_PIECE / piece if piece else 0)
    pixels, frame = photo.view(scale * (3 if expected else 1))
    seen = _read(imaging.as_grey(pixels), np.linalg.inv(frame), or_inverted=expected)
    read, unread = ([c for c in seen if (c.text is None) == kind] for kind in (False, True))
    if not (unread or expected):
        return read
    # ZXing also reports what it has pieced together from one code's corner and something else.
    square = list(filter(_is_square, unread))
    side = _IN_PIECES * piece if piece else shorter / 7
    for place in (*square, *_likely_places(photo, side, pieces)):
        if not any(_overlap(place, code) for code in read):
            read += itertools.islice(_read_close_up(photo, place), 1)
    apart = [place for place in square if not any(_overlap(place, code) for code in read)]
    return [*read, *apart] or unread[:1]


def _is_square(code: Code) -> bool:
    """Whether the corners could be those of a square, perhaps seen at a slant."""
    edges = np.hypot(*(code.corners - np.roll(code.corners, 1, 0)).T)
    return bool(edges.max() < 2 * edges.min())


def _likely_places(photo: Photo, side: float, pieces: Sequence[Floats]) -> Iterator[Code]:
    """The likeliest places for a code: a fine black and white pattern amid plain paper."""
    pixels, frame = photo.resized(min(_BUSY_SIDE / side, 1))
    white = np.log1p(pixels.min(2), dtype=np.float32)
    busy = np.minimum(np.abs(white - imaging.blurred(white, 1.5)), 0.25)
    busy *= (pixels.min(2) + 8.0) / (pixels.max(2) + 8.0)
    for outline in pieces:
        imaging.fill(busy, project(frame, outline), (0, 0, 0))
    merit = imaging.averaged(busy, _BUSY_SIDE * 3 // 4) - 0.7 * imaging.averaged(
        busy, 2 * _BUSY_SIDE
    )
    for _ in range(_PLACES):
        y, x = np.unravel_index(merit.argmax(), merit.shape)
        yield Code(None, project(np.linalg.inv(frame), (x, y)) + side * SQUARE)
        imaging.fill(merit, (x, y) + 1.5 * _BUSY_SIDE * SQUARE, (0, 0, 0))


def _read(grey: Pixels, to_photo: Floats, *, or_inverted: bool = False) -> list[Code]:
    found = zxingcpp.read_barcodes(
        grey,
        zxingcpp.barcode_formats_from_str("QRCode"),
        try_rotate=False,  # which only codes of one dimension need
        try_invert=or_inverted,
        text_mode=zxingcpp.TextMode.Plain,
        return_errors=True,
    )
    return [Code(code.text if code.valid else None, _corners(code, to_photo)) for code in found]


def _corners(code: zxingcpp.Barcode, to_photo: Floats) -> Floats:
    at = code.position
    corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
    return project(to_photo, [(corner.x, corner.y) for corner in corners])


def _side(code: Code) -> float:
    return max(imaging.area(code.corners) ** 0.5, 1)


def _overlap(first: Code, second: Code) -> bool:
    return bool(np.hypot(*(first.corners.mean(0) - second.corners.mean(0))) < _side(second))


def _read_close_up(photo: Photo, code: Code) -> Iterator[Code]:
    """The codes that can be read in a close-up of this place."""
    scale, size = _CLOSE_UP / _side(code), round(_AROUND * _CLOSE_UP)
    pixels, frame = photo.view(scale)
    crop = pose(size / 2, size / 2, scale=scale) @ pose(*-code.corners.mean(0))
    grey = imaging.as_grey(imaging.warped(pixels, crop @ np.linalg.inv(frame), (size, size)))
    for enhanced in _enhanced(grey.astype(np.float32)):
        read = _read(imaging.saturated(enhanced), np.linalg.inv(crop))
        yield from (other for other in read if other.text is not None and _overlap(other, code))


def _enhanced(grey: Floats) -> Iterator[Floats]:
    """The picture as it is, without shadows, sharpened, and with each shake undone."""
    yield grey
    for reach in (_CLOSE_UP / 30, _CLOSE_UP / 15):
        yield 250 * grey / (imaging.blurred(grey, reach) + 1) - 122
    for window in (_CLOSE_UP // 8, _CLOSE_UP // 4, _CLOSE_UP // 6):
        paper = imaging.darkest(imaging.brightest(grey, window | 1), window | 1)
        yield (even := 220 * grey / (paper + 1))
    yield 2.5 * even - 1.5 * imaging.blurred(even, _CLOSE_UP / 50)
    spectrum = np.fft.rfft2(even)
    down, across = np.fft.fftfreq(len(even))[:, None], np.fft.rfftfreq(len(even))
    for length, degrees in _SHAKES:
        along = across * np.cos(np.radians(degrees)) + down * np.sin(np.radians(degrees))
        blur = np.sinc(length * _CLOSE_UP * along).astype(np.float32)
        yield np.fft.irfft2(spectrum * blur / (blur**2 + _NOISE))
