"""A state's pieces drawn in characters, for the terminal."""

from string import ascii_uppercase

from rich.text import Text

from scorecam.core.language import spoken
from scorecam.core.looks import Looks
from scorecam.core.results import Entry, Piece
from scorecam.core.words import term
from scorecam.report.breakdown import flagged, printable
from scorecam.report.honeycomb import honeycomb

_NARROWEST_CARD = 3
"""In characters."""


def as_text(entry: Entry, looks: Looks) -> Text:
    """A honeycomb of tiles, a grid of cards named A1, B1 and so on, or else a list."""
    if entry.pieces[0].form == "tile":
        return honeycomb(entry, looks)
    if all(piece.form == "card" and piece.cell == _grid_name(piece) for piece in entry.pieces):
        return _grid(entry, looks)
    return _list(entry, looks)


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
            text.append(f"{printable(piece.read):^{width}}".join(marks), _style(piece, looks))
        text.rstrip()
        text.append("\n")
    return text


def _list(entry: Entry, looks: Looks) -> Text:
    text = Text()
    for piece in entry.pieces:
        text.append(printable(f"  {spoken(term(piece.cell))}: {piece.piece}"), _style(piece, looks))
    return text.append("\n")


def _style(piece: Piece, looks: Looks) -> str:
    return f"bold {looks.colour([*dict(piece.attributes).values(), piece.cell]) or ''}"


def _grid_name(piece: Piece) -> str | None:
    x, y = map(round, piece.position)
    return f"{_letter(x)}{y + 1}" if min(x, y) >= 0 else None


def _letter(column: int) -> str:
    laps, letter = divmod(column, len(ascii_uppercase))
    return ascii_uppercase[laps - 1] * bool(laps) + ascii_uppercase[letter]
