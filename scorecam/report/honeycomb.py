"""A hex board drawn in characters."""

import math

from rich.text import Text

from scorecam.core.looks import Looks
from scorecam.core.results import Entry, Piece
from scorecam.report.breakdown import flagged, printable

_TILE = (
    r"  _____  ",
    r" /     \ ",
    r"/       \ ",
    r"\       /",
    r" \_____/ ",
)
_STRIPE_SPOTS = ((1, 3, ">2"), (3, 1, ">2"), (3, 6, ""))
"""The row, column and alignment of the number of a vertical, a rising and a falling stripe."""
_COLUMN_WIDTH, _TILE_HEIGHT = 7, 4


def honeycomb(entry: Entry, looks: Looks) -> Text:
    """Each tile with its cell's name, and with its stripes' numbers or else its text."""
    page: dict[tuple[int, int], tuple[str, str]] = {}

    def put(row: int, column: int, text: str, style: str) -> None:
        page.update(
            {(row, column + n): (c, style) for n, c in enumerate(printable(text)) if c != " "}
        )

    suspect, doubts = flagged(entry), {doubt.cell for doubt in entry.doubts}
    for piece in entry.pieces:
        x, y = piece.position
        left, top = round(x / math.sqrt(0.75)) * _COLUMN_WIDTH, round(y * _TILE_HEIGHT)
        for row, outline in enumerate(_TILE):
            put(top + row, left, outline, "dim")
        label = _label(piece, looks, doubtful=piece.cell in doubts)
        label, style = (f"[{label}]", "bold") if piece.cell in entry.played else (label, "dim")
        put(top + 2, left + 1, label.center(7), "bold yellow" if piece.cell in suspect else style)
        face = dict(piece.attributes)
        if not looks.stripes:
            colour = looks.colour(face.values()) or ""
            put(top + 3, left + 1, piece.read.center(7), f"bold {colour}")
        for name, (row, column, alignment) in zip(looks.stripes, _STRIPE_SPOTS, strict=False):
            number = face.get(name, "")
            colour = looks.colour([number]) or ""
            put(top + row, left + column, format(number, alignment), f"bold {colour}")
    return _typeset(page)


def _label(piece: Piece, looks: Looks, *, doubtful: bool) -> str:
    symbol = "".join(str(value)[:1] for _, value in piece.attributes if value in looks.symbols)
    return f"{piece.cell}{'?' * doubtful}{'!' * piece.turned} {symbol}".rstrip()


def _typeset(page: dict[tuple[int, int], tuple[str, str]]) -> Text:
    text = Text()
    left = min(column for _, column in page)
    for row in range(min(page)[0], max(page)[0] + 1):
        right = max((column for at, column in page if at == row), default=left)
        text.append(" ")
        for column in range(left, right + 1):
            text.append(*page.get((row, column), (" ", "")))
        text.append("\n")
    return text
