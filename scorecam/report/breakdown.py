"""The words and colours that every kind of report shares."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scorecam.results import Alternative, Claim, Doubt, Entry, Piece, Status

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

COLOURS = {
    "blue": "#5aa9f0",
    "yellow": "#e8c520",
    "green": "#4fc26a",
    "red": "#f2595c",
    "purple": "#b07cf0",
}

_MOST_ALTERNATIVES = 4
_RULES = {
    "line": "an unbroken line",
    "ray": "a ray of one symbol",
    "best-ray": "the round's best ray",
    "bonus": "a bonus tile on scoring lines",
    "scrapyard": "the Scrapyard's threshold",
    "doubling": "a doubling",
    "cards": "collected cards",
    "majority": "the sole majority pays nothing",
    "tie": "on a tie, all pay",
    "ruling": "a person's ruling",
}


class Row(NamedTuple):
    """`trace` leads from an item to its rule and its pieces, where there is room for that."""

    kind: Literal["item", "total", "heading", "miss", "warning", "note"]
    text: str
    points: str = ""
    trace: str = ""


def printable(text: str) -> str:
    """A name or path with nothing in it that a terminal would act on."""
    return "".join(c if c.isprintable() else "?" for c in text)


def numbers(piece: Piece) -> list[int]:
    """A tile's vertical, rising and falling number; none for an empty or unreadable cell."""
    first = piece.piece.split("|")[0]
    return [int(n) for n in re.findall(r"\d+" if "-" in first else r"\d", first)]


def flagged(entry: Entry) -> set[str]:
    """The cells that a person should look at."""
    return {d.cell for d in entry.doubts} | {cell for p in entry.problems for cell in p.cells}


def verdict(entry: Entry) -> str:
    if entry.ruling:
        return f"by ruling: {entry.ruling}"
    if entry.status is Status.CHECK and entry.range and entry.range[0] != entry.range[1]:
        return f"check: could be {entry.range[0]} to {entry.range[1]}"
    return entry.status.value


def rows(entry: Entry) -> Iterator[Row]:
    pieces = {piece.cell: piece.piece for piece in entry.pieces}
    for item in entry.items:
        # An item's working, in brackets after its label, gets a row for each step.
        label, _, working = item.label.removesuffix(")").partition(" (")
        held = ", ".join(f"{cell} {pieces.get(cell, '')}" for cell in item.cells)
        trace = ": ".join(filter(None, [_RULES.get(item.kind), held]))
        yield Row("item", printable(label), str(item.points), trace)
        yield from (Row("note", f"  {step}") for step in working.split("; ") if step)
    total = "none" if entry.total is None else str(entry.total)
    yield Row("total", f"Total ({verdict(entry)})", total)
    for note in entry.notes:
        yield Row("note", printable(note))
    if corrected := [piece.cell for piece in entry.pieces if piece.corrected]:
        yield Row("note", f"corrected by hand: {', '.join(corrected)}")
    if entry.claim:
        yield from _claim(entry.claim)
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


def _claim(claim: Claim) -> Iterator[Row]:
    if claim.holds:
        yield Row("heading", f"The claim of {claim.claimed} holds")
    elif claim.gap is None:
        yield Row("heading", f"The claim of {claim.claimed} cannot be checked without a total")
    else:
        gap = f"{abs(claim.gap)} too {'high' if claim.gap > 0 else 'low'}"
        yield Row("heading", f"The claim of {claim.claimed} is {gap}")
        for n, slips in enumerate(claim.explanations):
            yield Row("warning", printable(("or " if n else "") + "; and ".join(slips)))
        if not claim.explanations:
            yield Row("warning", "no one or two usual slips explain this gap")


def _doubt(doubt: Doubt) -> str:
    reading = "is unreadable" if doubt.read == "?" else f"was read as {doubt.read}"
    if not doubt.alternatives:
        return f"{doubt.cell} {reading}"
    if len(doubt.alternatives) > _MOST_ALTERNATIVES:
        options = f"any of {len(doubt.alternatives)} others{_totals(doubt.alternatives)}"
    else:
        options = " or ".join(option.piece + _totals([option]) for option in doubt.alternatives)
    return f"{doubt.cell} {reading}; it may be {options}"


def _totals(alternatives: Sequence[Alternative]) -> str:
    if not (totals := [option.total for option in alternatives if option.total is not None]):
        return ""
    low, high = min(totals), max(totals)
    return f" (total {low})" if low == high else f" (total {low} to {high})"
