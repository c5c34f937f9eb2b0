"""The words and colours that every kind of report shares."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scorecam.results import Alternative, Doubt, Entry, Piece, Status

NUMBER_COLOURS = {
    1: "#a9b0ad",
    2: "#f2a9b8",
    3: "#f25fa5",
    4: "#27b2ea",
    5: "#14b3a5",
    6: "#f2393c",
    7: "#a9c23a",
    8: "#f79120",
    9: "#e8c520",
    10: "#b07cf0",
    11: "#3fcf6e",
    12: "#6f8dff",
}
"""Take it Easy's own stripe colours, tuned to show on light and dark grounds, and three more."""

_MOST_ALTERNATIVES = 4


class Row(NamedTuple):
    kind: Literal["item", "total", "heading", "miss", "warning", "note"]
    text: str
    points: str = ""


def printable(text: str) -> str:
    """A name or path with nothing in it that a terminal would act on."""
    return "".join(c if c.isprintable() else "?" for c in text)


def numbers(piece: Piece) -> list[int]:
    """A tile's vertical, rising and falling number; none for an empty or unreadable cell."""
    first = piece.piece.split("|")[0]
    return [int(n) for n in re.findall(r"\d+" if "-" in first else r"\d", first)]


def verdict(entry: Entry) -> str:
    if entry.ruling:
        return f"by ruling: {entry.ruling}"
    if entry.status is Status.CHECK and entry.range and entry.range[0] != entry.range[1]:
        return f"check: could be {entry.range[0]} to {entry.range[1]}"
    return entry.status.value


def rows(entry: Entry) -> Iterator[Row]:
    for item in entry.items:
        # An item's working, in brackets after its label, gets a row for each step.
        label, _, working = item.label.removesuffix(")").partition(" (")
        yield Row("item", label, str(item.points))
        yield from (Row("note", f"  {step}") for step in working.split("; ") if step)
    total = "none" if entry.total is None else str(entry.total)
    yield Row("total", f"Total ({verdict(entry)})", total)
    for note in entry.notes:
        yield Row("note", note)
    if corrected := [piece.cell for piece in entry.pieces if piece.corrected]:
        yield Row("note", f"corrected by hand: {', '.join(corrected)}")
    if entry.misses:
        yield Row("heading", "Missed by one tile")
    for miss in entry.misses:
        yield Row("miss", miss.label, f"({miss.points})")
    if entry.doubts or entry.problems:
        yield Row("heading", "Closed by the ruling" if entry.ruling else "Please check")
    for problem in entry.problems:
        yield Row("warning", printable(problem.message))
    for doubt in entry.doubts:
        yield Row("warning", _doubt(doubt))


def _doubt(doubt: Doubt) -> str:
    reading = "is unreadable" if doubt.read == "?" else f"was read as {doubt.read}"
    if not doubt.alternatives:
        return f"{doubt.cell} {reading}"
    if len(doubt.alternatives) > _MOST_ALTERNATIVES:
        options = f"any of {len(doubt.alternatives)} tiles{_totals(doubt.alternatives)}"
    else:
        options = " or ".join(option.piece + _totals([option]) for option in doubt.alternatives)
    return f"{doubt.cell} {reading}; it may be {options}"


def _totals(alternatives: Sequence[Alternative]) -> str:
    if not (totals := [option.total for option in alternatives if option.total is not None]):
        return ""
    low, high = min(totals), max(totals)
    return f" (total {low})" if low == high else f" (total {low} to {high})"
