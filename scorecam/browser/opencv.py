"""The functions of `cv2` that `imaging` needs to read a photo, over OpenCV.js."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import host
import numpy as np
from pyodide.ffi import to_js

from scorecam.browser import waiting
from scorecam.browser.buffers import copy_from_js, copy_to_js
from scorecam.vision.geometry import Floats, Pixels

_cv = host.cv
_DEPTHS: dict[np.dtype[Any], int] = {
    np.dtype(np.uint8): _cv.CV_8U,
    np.dtype(np.int32): _cv.CV_32S,
    np.dtype(np.float32): _cv.CV_32F,
    np.dtype(np.float64): _cv.CV_64F,
}
_TYPES = {depth: dtype for dtype, depth in _DEPTHS.items()}
_PER_CHANNEL = _cv.CV_8UC2 - _cv.CV_8UC1
_OUT = object()
"""Marks the argument in which OpenCV.js returns its result."""

IMWRITE_JPEG_QUALITY = 1
Size = tuple[int, int]


def __getattr__(constant: str) -> int:
    if not constant.isupper():
        raise AttributeError(constant)
    return int(getattr(_cv, constant))


def _mat(array: Floats) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = _cv.Mat.new(rows, columns, _DEPTHS[array.dtype] + _PER_CHANNEL * (channels - 1))
    copy_to_js(array, mat.data)
    return mat


def _array(mat: Any) -> Floats:
    shape = (mat.rows, mat.cols, *([mat.channels()] if mat.channels() > 1 else []))
    return copy_from_js(mat.data, shape, _TYPES[mat.depth()])


def _called(name: str, *arguments: Any, result: Callable[[Any, list[Any]], Any]) -> Any:
    """`result` takes what was returned, and the arguments, before their matrices are freed."""
    given = [
        _cv.Mat.new() if one is _OUT else _mat(one) if isinstance(one, np.ndarray) else one
        for one in arguments
    ]
    try:
        return result(getattr(_cv, name)(*given), given)
    finally:
        for one, mat in zip(arguments, given, strict=True):
            if mat is not one:
                mat.delete()


def _filtered(name: str, image: Floats, *arguments: Any, into: Floats | None = None) -> Any:
    target = _OUT if into is None else into
    return _called(name, image, target, *arguments, result=lambda _, given: _array(given[1]))


def _size(size: Size) -> Any:
    return _cv.Size.new(int(size[0]), int(size[1]))


def _points(points: Floats) -> Floats:
    return points.reshape(-1, 1, 2)


# These take the same arguments in both libraries.
cvtColor = partial(_filtered, "cvtColor")
transpose = partial(_filtered, "transpose")
dilate = partial(_filtered, "dilate")
erode = partial(_filtered, "erode")
transform = partial(_filtered, "transform")
convertScaleAbs = partial(_filtered, "convertScaleAbs")


def resize(image: Floats, size: Size, interpolation: int = _cv.INTER_LINEAR) -> Any:
    return _filtered("resize", image, _size(size), 0, 0, interpolation)


def copyMakeBorder(image: Floats, *widths_and_kind: int) -> Any:
    return _filtered("copyMakeBorder", image, *map(int, widths_and_kind))


def warpPerspective(
    image: Floats,
    frame: Floats,
    size: Size,
    flags: int = _cv.INTER_LINEAR,
    borderMode: int = _cv.BORDER_CONSTANT,
) -> Any:
    return _filtered("warpPerspective", image, frame, _size(size), flags, borderMode)


def warpAffine(
    image: Floats,
    frame: Floats,
    size: Size,
    canvas: Floats | None = None,
    flags: int = _cv.INTER_LINEAR,
    borderMode: int = _cv.BORDER_CONSTANT,
) -> Any:
    warped = _filtered("warpAffine", image, frame, _size(size), flags, borderMode, into=canvas)
    if canvas is not None:
        canvas[...] = warped
    return warped


def remap(image: Floats, x: Floats, y: Floats, interpolation: int, borderMode: int) -> Any:
    return _filtered("remap", image, x, y, interpolation, borderMode)


def GaussianBlur(image: Floats, window: Size, sigma: float, sigmaY: float) -> Any:
    return _filtered("GaussianBlur", image, _size(window), float(sigma), float(sigmaY))


def blur(image: Floats, window: Size) -> Any:
    return _filtered("blur", image, _size(window))


def meanStdDev(image: Floats) -> Any:
    return _called("meanStdDev", image, _OUT, _OUT, result=lambda _, m: tuple(map(_array, m[1:])))


def findHomography(points: Floats, images: Floats) -> Any:
    def frame(mat: Any, _: list[Any]) -> tuple[Floats | None, None]:
        found = None if mat.empty() else _array(mat)
        mat.delete()
        return found, None

    return _called("findHomography", _points(points), _points(images), result=frame)


def contourArea(polygon: Floats) -> Any:
    return _called("contourArea", _points(polygon), result=lambda area, _: float(area))


def convexHull(points: Floats) -> Any:
    return _filtered("convexHull", _points(points))


def minAreaRect(points: Floats) -> Any:
    return _called("minAreaRect", _points(points), result=lambda rectangle, _: rectangle)


def boxPoints(rectangle: Any) -> Floats:
    return np.array([(p.x, p.y) for p in _cv.RotatedRect.points(rectangle)], np.float32)


def findContours(mask: Pixels, mode: int, method: int) -> tuple[list[Floats], None]:
    vector = _cv.MatVector.new()
    _called("findContours", mask, vector, _OUT, mode, method, result=lambda *_: None)
    mats = [vector.get(n) for n in range(vector.size())]
    outlines = list(map(_array, mats))
    for held in (*mats, vector):
        held.delete()
    return outlines, None


def fillPoly(canvas: Floats, polygons: Sequence[Floats], colour: Sequence[float]) -> Floats:
    vector, mats = _cv.MatVector.new(), [_mat(_points(polygon)) for polygon in polygons]
    for mat in mats:
        vector.push_back(mat)
    scalar = to_js([*map(float, colour), 0, 0, 0][:4])
    canvas[...] = _called("fillPoly", canvas, vector, scalar, result=lambda _, m: _array(m[0]))
    for held in (*mats, vector):
        held.delete()
    return canvas


class _JpegInABlob:
    """Can be read like bytes, once the call that made it has ended.

    It is kept as a blob, which a browser can move to disk. Python's memory would never shrink.
    """

    def __init__(self, encoding: Awaitable[Any]) -> None:
        async def finish() -> None:
            self._blob = await encoding

        waiting.defer(finish)

    def __buffer__(self, flags: int) -> memoryview:
        return memoryview(host.bytesOf(self._blob).to_bytes())


def imencode(_: str, bgr: Pixels, settings: Sequence[int]) -> tuple[bool, Any]:
    """JPEG only, since OpenCV.js has no codecs."""
    rgba = to_js(cvtColor(bgr, _cv.COLOR_BGR2RGBA).reshape(-1))
    jpeg = _JpegInABlob(host.encodeJpeg(rgba, bgr.shape[1], bgr.shape[0], settings[1]))
    return True, SimpleNamespace(tobytes=lambda: jpeg)
