"""How each game's pieces are shown without a photo."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text

from scorecam.report.breakdown import COLOURS, flagged
from scorecam.report.honeycomb import honeycomb
from scorecam.results import Entry

_CARD_COLOURS = {name[0].upper(): colour for name, colour in COLOURS.items()}


def _card_grid(entry: Entry) -> Text:
    """The cards of the turn stand in brackets, and those to check between question marks."""
    pieces = {(round(p.position[0]), round(p.position[1])): p for p in entry.pieces}
    columns, rows = (range(max(axis) + 1) for axis in zip(*pieces, strict=True))
    letters = {x: piece.cell.rstrip("0123456789") for (x, _), piece in pieces.items()}
    heading = "".join(f"{letters.get(x, ''):^5}" for x in columns).rstrip()
    text, suspect = Text.assemble((f"     {heading}\n", "dim")), flagged(entry)
    for y in rows:
        text.append(f"  {y + 1:>2} ", "dim")
        for x in columns:
            if (piece := pieces.get((x, y))) is None:
                text.append("  .  ", "dim")
                continue
            marks = "[]" if piece.cell in entry.played else "  "
            marks = "??" if piece.cell in suspect else marks
            card = piece.piece[:3].rstrip("|?") or "?"
            text.append(f"{card:^3}".join(marks), f"bold {_CARD_COLOURS.get(card[0], '')}")
        text.rstrip()
        text.append("\n")
    return text


def _counts(entry: Entry) -> Text:
    text = Text()
    for piece in entry.pieces:
        text.append(f"  {piece.cell}: {piece.piece}", f"bold {COLOURS[piece.cell]}")
    return text.append("\n")


class Diagram(NamedTuple):
    """`corners` is 0 for pieces that have no layout. `piece` is what `--fix` takes."""

    as_text: Callable[[Entry], Text]
    corners: int
    piece: str


_HEX = Diagram(honeycomb, 6, "TILE")
DIAGRAMS = {
    "take-it-easy": _HEX,
    "take-it-to-the-limit": _HEX,
    "iota": Diagram(_card_grid, 4, "CARD"),
    "thirteen": Diagram(_counts, 0, "COUNT"),
}
