"""Decodes files on a computer. In a browser, `browser/decoding.py` offers the same functions.

`kind` is the file's format, and `index` counts its pages from 0.
"""

from scorecam.vision.decoding import rasters
from scorecam.vision.decoding.jpeg import Jpeg
from scorecam.vision.decoding.rasters import is_animated, taken
from scorecam.vision.decoding.scalable import Scalable
from scorecam.vision.geometry import Pixels

__all__ = ["count", "is_animated", "opened", "taken"]


def count(data: bytes, kind: str) -> int:
    if kind != "PDF":
        return rasters.count(data, kind)
    from scorecam.vision.decoding import pdf  # PDFium is slow to load

    return pdf.count(data)


def opened(data: bytes, kind: str, index: int) -> Scalable | Pixels:
    if kind == "JPEG":
        return Jpeg(data)
    if kind != "PDF":
        return rasters.decode(data, kind, index)
    from scorecam.vision.decoding import pdf

    return pdf.decode(data, index)
