"""PDF, as a scanner app writes it. Each page is drawn as finely as its largest picture."""

import contextlib
import math
import threading
from collections.abc import Iterator

import numpy as np
import pypdfium2 as pdfium

from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision.decoding import limits
from scorecam.vision.geometry import Pixels

_LEAST_SIDE = 1200
"""Pixels along a page, for one that is drawn and not photographed."""
_SCANNED = 0.25
"""A picture on this share of its page is the photo, and enlarging it would only feign detail."""
_END_WITHIN_BYTES = 2048
"""Readers allow this much after the end marker."""
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)

_pdfium = threading.Lock()
"""PDFium serves one thread at a time, even for different files. That includes closing them."""


def count(data: bytes) -> int:
    with _opened(data) as document:
        return len(document)


def decode(data: bytes, index: int) -> Pixels:
    """`index` counts pages from 0."""
    with _opened(data) as document, contextlib.closing(document[index]) as page:
        bitmap = page.render(_scale(page), rev_byteorder=True)
        with contextlib.closing(bitmap):
            return np.array(bitmap.to_numpy()[..., :3])


@contextlib.contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    # PDFium would mend a truncated file, and leave out the pages that it lacks.
    if b"%%EOF" not in data.rstrip(b"\0")[-_END_WITHIN_BYTES:]:
        raise limits.damaged("PDF")
    with _pdfium, limits.refusing_damage("PDF"):
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code not in _LOCKED:
                raise
            message = say("this PDF is encrypted; save a copy without a password")
            raise RefusalError("encrypted-file", message) from None
        with contextlib.closing(document):
            yield document


def _scale(page: pdfium.PdfPage) -> float:
    """In pixels to a point."""
    width, height = page.get_size()
    pictures = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    for picture in pictures:
        columns, rows = picture.get_px_size()
        limits.check_size(columns, rows, limits.MOST_OTHER_PIXELS)
    shown = filter(_density, pictures)
    largest = max(shown, key=lambda picture: math.prod(picture.get_px_size()), default=None)
    wanted = _density(largest) if largest else 0
    if not largest or math.prod(largest.get_px_size()) < _SCANNED * width * height * wanted**2:
        wanted = max(wanted, _LEAST_SIDE / max(width, height))
    # Sizes are rounded up, so a hair less keeps a scan's pixels one to one.
    return float(min(wanted, math.sqrt(limits.MOST_WORKING_PIXELS / (width * height))) * (1 - 1e-5))


def _density(picture: pdfium.PdfImage) -> float:
    """Its pixels to a point, through all the groups that hold it."""
    area, holder = 1.0, picture
    while holder is not None:
        a, b, c, d, *_ = holder.get_matrix().get()
        area, holder = area * abs(a * d - b * c), holder.container
    return math.sqrt(math.prod(picture.get_px_size()) / area) if area else 0
