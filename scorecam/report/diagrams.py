"""A state's pieces drawn in characters, for the terminal."""

import math
from string import ascii_uppercase

from rich.color import Color
from rich.text import Text

from scorecam.core.language import spoken
from scorecam.core.looks import Looks
from scorecam.core.results import Entry, Piece
from scorecam.core.words import term
from scorecam.report.breakdown import flagged, printable

_NARROWEST_CARD = 3
"""In characters."""
_DARKEST_FOR_BLACK = 110
"""The least brightness, of 255, of a card on which black letters are easier to read than white."""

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


def as_text(entry: Entry, looks: Looks) -> Text:
    """A honeycomb of tiles, a grid of cards named A1, B1 and so on, or else a list."""
    if entry.pieces[0].form == "tile":
        return _honeycomb(entry, looks)
    if all(piece.form == "card" and piece.cell == _grid_name(piece) for piece in entry.pieces):
        return _grid(entry, looks)
    return _list(entry, looks)


def _honeycomb(entry: Entry, looks: Looks) -> Text:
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
            put(top + 3, left + 1, piece.read.center(7), _style(piece, looks))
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


def _grid(entry: Entry, looks: Looks) -> Text:
    """The cards of the turn stand in brackets, and those to check between question marks."""
    pieces = {(round(p.position[0]), round(p.position[1])): p for p in entry.pieces}
    columns, rows = (range(max(axis) + 1) for axis in zip(*pieces, strict=True))
    width = max(_NARROWEST_CARD, *(len(piece.read) for piece in entry.pieces))
    heading = "".join(f" {_letter(x):^{width}} " for x in columns).rstrip()
    text, suspect = Text.assemble((f"     {heading}\n", "dim")), flagged(entry)
    for y in rows:
        text.append(f"  {y + 1:>2} ", "dim")
        for x in columns:
            if (piece := pieces.get((x, y))) is None:
                text.append(f" {'.':^{width}} ", "dim")
                continue
            marks = "[]" if piece.cell in entry.played else "  "
            marks = "??" if piece.cell in suspect else marks
            face = f"{printable(piece.read):^{width}}", _style(piece, looks)
            text.append(Text.assemble((marks[0], "bold"), face, (marks[1], "bold")))
        text.rstrip()
        text.append("\n")
    return text


def _list(entry: Entry, looks: Looks) -> Text:
    text = Text()
    for piece in entry.pieces:
        words = printable(f"{spoken(term(piece.cell))}: {piece.piece}")
        text.append("  ").append(words, _style(piece, looks))
    return text.append("\n")


def _style(piece: Piece, looks: Looks) -> str:
    """A piece's colour is its background, so that a white or black one shows in any terminal."""
    if not (colour := looks.colour([*dict(piece.attributes).values(), piece.cell])):
        return "bold"
    red, green, blue = Color.parse(colour).get_truecolor()
    is_bright = 0.3 * red + 0.59 * green + 0.11 * blue >= _DARKEST_FOR_BLACK
    return f"bold {'#000000' if is_bright else '#ffffff'} on {colour}"


def _grid_name(piece: Piece) -> str | None:
    x, y = map(round, piece.position)
    return f"{_letter(x)}{y + 1}" if min(x, y) >= 0 else None


def _letter(column: int) -> str:
    laps, letter = divmod(column, len(ascii_uppercase))
    return ascii_uppercase[laps - 1] * bool(laps) + ascii_uppercase[letter]
