"""The part of `zxingcpp` that `qr` needs, over the same library in WebAssembly."""

from enum import StrEnum
from types import SimpleNamespace
from typing import Any

import host
from pyodide.ffi import to_js

from scorecam.vision.geometry import Pixels

Barcode = SimpleNamespace
barcode_formats_from_str = str


class TextMode(StrEnum):
    Plain = "Plain"


def read_barcodes(
    grey: Pixels,
    formats: str,
    *,
    try_rotate: bool,
    try_invert: bool,
    text_mode: TextMode,
    return_errors: bool,
) -> list[Barcode]:
    options = {"tryRotate": try_rotate, "tryInvert": try_invert, "returnErrors": return_errors}
    height, width = grey.shape
    given = to_js({**options, "formats": formats, "textMode": str(text_mode)})
    return list(map(_barcode, host.readCodes(to_js(grey.ravel()), width, height, given)))


def _barcode(code: Any) -> Barcode:
    at = code.position
    corners = SimpleNamespace(
        top_left=at.topLeft,
        top_right=at.topRight,
        bottom_right=at.bottomRight,
        bottom_left=at.bottomLeft,
    )
    return Barcode(text=code.text, valid=code.isValid, position=corners)
