"""The words and colours that every kind of report shares."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from scorecam.results import Doubt, Entry, Piece, Status

NUMBER_COLOURS = dict(
    enumerate(
        "#a9b0ad #f2a9b8 #f25fa5 #27b2ea #14b3a5 #f2393c #a9c23a #f79120 #e8c520 "
        "#b07cf0 #3fcf6e #6f8dff".split(),
        1,
    )
)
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
        yield Row("item", item.label, str(item.points))
    yield Row(
        "total", f"Total ({verdict(entry)})", "none" if entry.total is None else str(entry.total)
    )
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
    lead = (
        f"{doubt.cell} is unreadable"
        if doubt.read == "?"
        else f"{doubt.cell} was read as {doubt.read}"
    )
    if not doubt.alternatives:
        return lead
    if len(doubt.alternatives) > _MOST_ALTERNATIVES:
        totals = sorted({a.total for a in doubt.alternatives if a.total is not None})
        reach = (
            f" (total {' to '.join(map(str, dict.fromkeys(totals[:1] + totals[-1:])))})"
            if totals
            else ""
        )
        return f"{lead}; it may be any of {len(doubt.alternatives)} tiles{reach}"
    options = (
        a.piece + ("" if a.total is None else f" (total {a.total})") for a in doubt.alternatives
    )
    return f"{lead}; it may be {' or '.join(options)}"
