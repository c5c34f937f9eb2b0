"""Operations on pixels. This is the only adapter to OpenCV.

Sizes are width, height. An image is `(height, width)` or `(height, width, channels)`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from scorecam.vision import backends
from scorecam.vision.geometry import Floats, Pixels, pose

if TYPE_CHECKING:
    import cv2
else:
    cv2 = backends.load("cv2")

Size: TypeAlias = tuple[int, int]
Colour: TypeAlias = Sequence[float]

_SUBPIXEL_BITS = 4
_SAMPLING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def use_one_thread() -> None:
    """For the whole process."""
    cv2.setNumThreads(1)


def encode_jpeg(pixels: Pixels, quality: int) -> bytes:
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def as_rgb(grey_or_rgba: Pixels) -> Pixels:
    rgba = grey_or_rgba.shape[2:] == (4,)
    return cv2.cvtColor(grey_or_rgba, cv2.COLOR_RGBA2RGB if rgba else cv2.COLOR_GRAY2RGB)


def as_grey(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def resized(image: Floats, size: Size) -> Floats:
    """By interpolation, which aliases below half the size."""
    return cv2.resize(image, size)


def shrunk(image: Floats, size: Size) -> Floats:
    """By averaging."""
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def transposed(image: Floats) -> Floats:
    return cv2.transpose(image)


def padded(image: Floats, below: int, beside: int) -> Floats:
    """With its last row and column repeated."""
    return cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE)


def straightened(
    pixels: Pixels, frame: Floats, span: float, size: int, fineness: int = 2
) -> Pixels:
    """The square of `span` units around the frame's origin, seen from straight above.

    It is sampled `fineness` times as finely and averaged, so that thin outlines survive.
    """
    side = fineness * size
    step = span / side
    start = (step - span) / 2
    warp = frame @ pose(start, start, scale=step)
    return shrunk(cv2.warpPerspective(pixels, warp, (side, side), flags=_SAMPLING), (size, size))


def remapped(image: Floats, x: Floats, y: Floats) -> Floats:
    """The image at these places, which are planes of 32-bit floats. Its edge is repeated."""
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def sampled(image: Floats, from_result: Floats, size: Size) -> Floats:
    """Through an affine frame from the result's pixels to the image's. Outside it is black."""
    return cv2.warpAffine(image, from_result[:2], size, flags=_SAMPLING)


def warped(image: Floats, to_result: Floats, size: Size) -> Floats:
    """Through an affine frame from the image's pixels to the result's. Its edge is repeated."""
    return cv2.warpAffine(image, to_result[:2], size, borderMode=cv2.BORDER_REPLICATE)


def in_perspective(image: Floats, to_result: Floats, size: Size) -> Floats:
    """As `warped`, through any homography."""
    return cv2.warpPerspective(image, to_result, size, borderMode=cv2.BORDER_REPLICATE)


def blurred(image: Floats, sigma: float, *, down: float = 0, window: int = 0) -> Floats:
    """By a Gaussian. `down` is another sigma for columns, and `window` cuts the kernel short."""
    return cv2.GaussianBlur(image, (window, window), sigma, sigmaY=down)


def averaged(plane: Floats, window: int) -> Floats:
    """Over the square of this side around each pixel."""
    return cv2.blur(plane, (window, window))


def brightest(plane: Floats, window: int) -> Floats:
    """In the square of this side around each pixel."""
    return cv2.dilate(plane, np.ones((window, window), np.uint8))


def darkest(plane: Floats, window: int) -> Floats:
    """In the square of this side around each pixel."""
    return cv2.erode(plane, np.ones((window, window), np.uint8))


def local_maxima(plane: Floats) -> Floats:
    """True where none of the eight neighbours is larger."""
    return np.asarray(plane == brightest(plane, 3))


def mixed(image: Floats, matrix: Floats) -> Floats:
    """Each pixel's channels multiplied by a `(new channels, channels)` matrix."""
    return cv2.transform(image, matrix)


def saturated(image: Floats) -> Pixels:
    """Values from 0 up, rounded to bytes."""
    return cv2.convertScaleAbs(image)


def toned(pixels: Pixels, curve: Pixels) -> Pixels:
    """Each byte looked up among the 256 of `curve`."""
    return cv2.LUT(pixels, curve)


def mean_and_spread(image: Floats) -> tuple[Floats, Floats]:
    """Each channel's mean and standard deviation."""
    mean, spread = cv2.meanStdDev(image)
    return mean.ravel(), spread.ravel()


def homography(points: Floats, images: Floats) -> Floats | None:
    """The frame that best maps `points` to `images`, if there is one."""
    frame: Floats | None = cv2.findHomography(points, images)[0]
    return frame


def area(polygon: Floats) -> float:
    return cv2.contourArea(polygon.astype(np.float32))


def hull(points: Floats) -> Floats:
    """The corners of the tightest convex outline around them."""
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2)


def piece_size(outlines: list[Floats]) -> float:
    """The side of a square as large as the median of these."""
    return float(np.median([area(outline) for outline in outlines])) ** 0.5 or 1


def patches(mask: Pixels, least_area: float) -> list[Floats]:
    """The four corners of the tightest rectangle around each larger patch of a mask."""
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [cv2.boxPoints(cv2.minAreaRect(o)) for o in outlines if area(o) > least_area]


def paste(canvas: Pixels, pixels: Pixels, to_canvas: Floats) -> None:
    """Through an affine frame."""
    size = canvas.shape[1], canvas.shape[0]
    cv2.warpAffine(pixels, to_canvas[:2], size, canvas, borderMode=cv2.BORDER_TRANSPARENT)


def fill(canvas: Pixels, polygon: Floats, colour: Colour) -> Pixels:
    """Returns the canvas. Corners are cut to whole pixels."""
    return cv2.fillPoly(canvas, [polygon.astype(np.int32)], colour)


def stroke(canvas: Pixels, points: Floats, colour: Colour, width: int, *, closed: bool) -> None:
    """A smooth line, through points that need not be whole."""
    fixed = (points * 2**_SUBPIXEL_BITS).round().astype(np.int32)
    cv2.polylines(canvas, [fixed], closed, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def scribble(canvas: Pixels, text: str, at: tuple[int, int], style: int, colour: Colour) -> None:
    """Small bold lettering in one of four plain styles, from the left end of its baseline."""
    cv2.putText(canvas, text, at, style, 0.7, colour, 2)


class Font:
    """A sans-serif face. Sizes are in pixels, and a weight of 400 is regular."""

    def __init__(self) -> None:
        self._face = cv2.FontFace("sans")

    def width_of(self, text: str, size: int, weight: int) -> int:
        return int(cv2.getTextSize((0, 0), text, (0, 0), self._face, size, weight)[2])

    def write(
        self, canvas: Pixels, text: str, at: tuple[int, int], colour: Colour, size: int, weight: int
    ) -> None:
        """From the left end of the baseline."""
        cv2.putText(canvas, text, at, colour, self._face, size, weight)
