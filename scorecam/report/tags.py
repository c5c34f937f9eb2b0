"""Name tags to print and cut out, six to a sheet. Lengths are in millimetres."""

import io
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import segno
from PIL import Image

from scorecam.core.language import spoken
from scorecam.core.tags import Tag
from scorecam.core.words import say
from scorecam.report import templates
from scorecam.report.canvas import Canvas
from scorecam.vision.geometry import SQUARE, Pixels

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 90, 86
_SIGNATURE = "scorecam name tags"

_COLUMNS, _ROWS = 2, 3
_CODE, _ABOVE_CODE = 63, 6
"""A code this large is still read from a messenger's copy of a whole board."""
_NAME, _NAME_LINE, _TABLE, _TABLE_LINE, _WIDEST_TEXT = 10, 79.5, 4, 84.5, 84
_DOTS = 8
"""Pixels in a millimetre."""


def _code(tag: Tag) -> segno.QRCode:
    """A QR code with few modules, since large modules survive blur better than redundancy does.

    It is at least version 2, since version 1 lacks the alignment pattern that slanted photos need.
    """
    fewest = segno.make_qr(tag.code, encoding="utf-8")
    return segno.make_qr(tag.code, version=max(int(fewest.version), 2), encoding="utf-8")


def _table(tag: Tag) -> str:
    return spoken(say("table {name}", name=tag.table)) if tag.table else ""


def _sheets(tags: Sequence[Tag]) -> Iterator[Sequence[Tag]]:
    return (tags[n : n + _COLUMNS * _ROWS] for n in range(0, len(tags), _COLUMNS * _ROWS))


def picture(tag: Tag) -> Pixels:
    """One tag, with the line to cut along."""
    canvas = Canvas.blank(WIDTH * _DOTS, HEIGHT * _DOTS, "white")
    modules = np.array(_code(tag).matrix, bool)
    dots = _CODE * _DOTS // len(modules)
    dark, top = modules.repeat(dots, 0).repeat(dots, 1), _ABOVE_CODE * _DOTS
    left = (WIDTH * _DOTS - len(dark)) // 2
    canvas.pixels[top : top + len(dark), left : left + len(dark)][dark] = 0
    for text, most, line in ((tag.name, _NAME, _NAME_LINE), (_table(tag), _TABLE, _TABLE_LINE)):
        size = most * _DOTS * min(1, _WIDEST_TEXT / max(canvas.width_of(text, most, 700), 1))
        x = (WIDTH * _DOTS - canvas.width_of(text, size, 700)) / 2
        canvas.write(text, x, line * _DOTS, size, "black", 700)
    canvas.stroke((SQUARE + 0.5) * (WIDTH * _DOTS - 1, HEIGHT * _DOTS - 1), "black", 1, closed=True)
    return canvas.pixels


def unprintable(tags: Sequence[Tag]) -> list[str]:
    """The names of which a PDF would show some letter as a question mark."""

    def drawn(letter: str) -> bytes:
        canvas = Canvas.blank(30, 30, "white")
        canvas.write(letter, 2, 22, 20, "black")
        return canvas.pixels.tobytes()

    letters = set().union(*(tag.name for tag in tags)) - {"?"}
    lacking = {letter for letter in letters if drawn(letter) == drawn("?")}
    return [tag.name for tag in tags if lacking.intersection(tag.name)]


def as_pdf(tags: Sequence[Tag], paper: str) -> bytes:
    """Draws one sheet at a time, since all at once could fill the memory."""
    file, (width, height) = io.BytesIO(), PAPERS[paper]
    left, top = (width - _COLUMNS * WIDTH) / 2, (height - _ROWS * HEIGHT) / 2
    for number, some in enumerate(_sheets(tags)):
        sheet = Image.new("1", (round(width * _DOTS), round(height * _DOTS)), "white")
        for tag, (row, column) in zip(
            some, itertools.product(range(_ROWS), range(_COLUMNS)), strict=False
        ):
            at = round((left + column * WIDTH) * _DOTS), round((top + row * HEIGHT) * _DOTS)
            sheet.paste(Image.fromarray(picture(tag)).convert("1", dither=Image.Dither.NONE), at)
        sheet.save(file, "PDF", append=number > 0, resolution=_DOTS * 25.4, title=_SIGNATURE)
    return file.getvalue()


def is_ours(pdf: Path) -> bool:
    return _SIGNATURE.encode("utf-16-be") in pdf.read_bytes()


def as_html(tags: Sequence[Tag], paper: str) -> bytes:
    """Unlike the PDF, this shows names in any alphabet, since the browser has the fonts."""
    sheets = (
        [(tag.name, _table(tag), _code(tag).svg_data_uri(border=0, omitsize=True)) for tag in some]
        for some in _sheets(tags)
    )
    sizes = {"width": WIDTH, "height": HEIGHT, "code": _CODE, "above": _ABOVE_CODE, "name": _NAME}
    page = templates.render("tags.html", sheets=sheets, paper=paper, sizes=sizes)
    return "".join(page).encode(errors="replace")
