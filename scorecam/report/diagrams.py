"""Pieces drawn in characters, by their form."""

from string import ascii_uppercase

from rich.text import Text

from scorecam.core.language import spoken
from scorecam.core.results import Entry
from scorecam.core.words import term
from scorecam.report.breakdown import COLOURS, flagged
from scorecam.report.honeycomb import honeycomb


def _card_grid(entry: Entry) -> Text:
    """The cards of the turn stand in brackets, and those to check between question marks."""
    pieces = {(round(p.position[0]), round(p.position[1])): p for p in entry.pieces}
    columns, rows = (range(max(axis) + 1) for axis in zip(*pieces, strict=True))
    heading = "".join(f"{_letter(x):^5}" for x in columns).rstrip()
    text, suspect = Text.assemble((f"     {heading}\n", "dim")), flagged(entry)
    for y in rows:
        text.append(f"  {y + 1:>2} ", "dim")
        for x in columns:
            if (piece := pieces.get((x, y))) is None:
                text.append("  .  ", "dim")
                continue
            marks = "[]" if piece.cell in entry.played else "  "
            marks = "??" if piece.cell in suspect else marks
            colour = COLOURS.get(str(dict(piece.attributes).get("colour")), "")
            text.append(f"{piece.read:^3}".join(marks), f"bold {colour}")
        text.rstrip()
        text.append("\n")
    return text


def _counts(entry: Entry) -> Text:
    text = Text()
    for piece in entry.pieces:
        name, colour = spoken(term(piece.cell)), COLOURS.get(piece.cell, "")
        text.append(f"  {name}: {piece.piece}", f"bold {colour}")
    return text.append("\n")


def _letter(column: int) -> str:
    laps, letter = divmod(column, len(ascii_uppercase))
    return ascii_uppercase[laps - 1] * bool(laps) + ascii_uppercase[letter]


def as_text(entry: Entry) -> Text:
    return {"tile": honeycomb, "card": _card_grid, "count": _counts}[entry.pieces[0].form](entry)
