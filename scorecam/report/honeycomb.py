"""A hex board drawn in characters."""

import math

from rich.text import Text

from scorecam.core.results import Entry, Piece
from scorecam.report.breakdown import NUMBER_COLOURS, flagged

_TILE = (
    r"  _____  ",
    r" /     \ ",
    r"/       \ ",
    r"\       /",
    r" \_____/ ",
)
_STRIPES = ("vertical", "rising", "falling")
_COLUMN_WIDTH, _TILE_HEIGHT = 7, 4


def honeycomb(entry: Entry) -> Text:
    """Each tile with its numerals where they are printed, and its cell's name between them."""
    page: dict[tuple[int, int], tuple[str, str]] = {}

    def put(row: int, column: int, text: str, style: str) -> None:
        page.update({(row, column + n): (c, style) for n, c in enumerate(text) if c != " "})

    suspect, doubts = flagged(entry), {doubt.cell for doubt in entry.doubts}
    for piece in entry.pieces:
        x, y = piece.position
        left, top = round(x / math.sqrt(0.75)) * _COLUMN_WIDTH, round(y * _TILE_HEIGHT)
        for row, outline in enumerate(_TILE):
            put(top + row, left, outline, "dim")
        label = _label(piece, doubtful=piece.cell in doubts)
        label, style = (f"[{label}]", "bold") if piece.cell in entry.played else (label, "dim")
        put(top + 2, left + 1, label.center(7), "bold yellow" if piece.cell in suspect else style)
        if shown := [int(number) for name, number in piece.attributes if name in _STRIPES]:
            vertical, rising, falling = (f"bold {NUMBER_COLOURS[n]}" for n in shown)
            put(top + 1, left + 3, f"{shown[0]:>2}", vertical)
            put(top + 3, left + 1, f"{shown[1]:>2}", rising)
            put(top + 3, left + 6, str(shown[2]), falling)
    return _typeset(page)


def _label(piece: Piece, *, doubtful: bool) -> str:
    symbol = str(dict(piece.attributes).get("symbol", ""))[:1]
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
