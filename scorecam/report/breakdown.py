"""An entry's breakdown as rows of text, which every kind of report lays out in its own way."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from scorecam.core.language import spoken
from scorecam.core.looks import Wording
from scorecam.core.results import Alternative, Best, Claim, Doubt, Entry, Status
from scorecam.core.words import joined, listed, say, term, together

_MOST_ALTERNATIVES = 4
_RULING = {"ruling": say("a person's ruling")}

Kind: TypeAlias = Literal["item", "total", "heading", "miss", "warning", "note"]


class Row(NamedTuple):
    """One line of a breakdown. `trace` names an item's rule and pieces, for web pages."""

    kind: Kind
    text: str
    points: str = ""
    trace: str = ""


def printable(text: str) -> str:
    """A name or path with nothing in it that a terminal would act on."""
    return "".join(c if c.isprintable() else "?" for c in text)


def flagged(entry: Entry) -> set[str]:
    """The cells that a person should look at."""
    return {d.cell for d in entry.doubts} | {cell for p in entry.problems for cell in p.cells}


def status(status: Status) -> str:
    return {"ok": say("ok"), "check": say("check"), "refused": say("refused")}[status]


def verdict(entry: Entry) -> str:
    if entry.ruling:
        return say("by ruling: {ruling}", ruling=entry.ruling)
    if entry.status is Status.CHECK and entry.range and entry.range[0] != entry.range[1]:
        low, high = entry.range
        return say("check: could be {low} to {high}", low=low, high=high)
    return status(entry.status)


def in_words(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, translated into the reader's language."""
    for kind, text, points, trace in rows:
        yield Row(kind, printable(spoken(text)), spoken(points), spoken(trace))


def rows(entry: Entry, wording: Wording) -> Iterator[Row]:
    return in_words(_rows(entry, wording))


def items(entry: Entry, wording: Wording) -> Iterator[Row]:
    pieces = {piece.cell: piece.piece for piece in entry.pieces}
    rules = {**wording.items, **_RULING}
    for item in entry.items:
        held = [joined(" ", [term(cell), pieces.get(cell, "")]) for cell in item.cells]
        trace = joined(": ", filter(None, [rules.get(item.kind), joined(", ", held)]))
        yield Row("item", item.label, str(item.points), trace)
        yield from (Row("note", joined("  ", ["", step])) for step in item.working)


def _rows(entry: Entry, wording: Wording) -> Iterator[Row]:
    yield from items(entry, wording)
    total = say("none") if entry.total is None else str(entry.total)
    yield Row("total", say("Total ({verdict})", verdict=verdict(entry)), total)
    yield from (Row("note", note) for note in entry.notes)
    if cells := [term(piece.cell) for piece in entry.pieces if piece.corrected]:
        yield Row("note", say("corrected by hand: {cells}", cells=joined(", ", cells)))
    if entry.claim:
        yield from _claim(entry.claim)
    if entry.misses:
        yield Row("heading", wording.misses)
    yield from (Row("miss", miss.label, f"({miss.points})") for miss in entry.misses)
    if entry.best:
        yield from _best(entry.best)
    if asked := questions(entry):
        yield Row(
            "heading",
            say("Closed by the ruling") if entry.status is Status.OK else say("Please check"),
        )
        yield from (Row("warning", question) for question in asked)


def share(fraction: float) -> str:
    """Rounded down, so that 99.6% never shows as 100%."""
    return say("{percent}% of the best", percent=math.floor(round(100 * fraction, 1)))


def _best(best: Best) -> Iterator[Row]:
    yield Row("heading", joined(": ", [best.label, best.total]))
    if best.share is not None:
        yield Row("note", say("this is {share}", share=share(best.share)))
    yield from (Row("note", note) for note in best.notes if not best.played)
    if best.provisional:
        yield Row("warning", say("this advice rests on open questions"))


def questions(entry: Entry) -> list[str]:
    return [*(problem.message for problem in entry.problems), *map(_doubt, entry.doubts)]


def claim_rows(claim: Claim) -> Iterator[Row]:
    return in_words(_claim(claim))


def _claim(claim: Claim) -> Iterator[Row]:
    if claim.holds:
        yield Row("heading", say("The claim of {claimed} holds", claimed=claim.claimed))
    elif claim.gap is None:
        yield Row(
            "heading",
            say("The claim of {claimed} cannot be checked without a total", claimed=claim.claimed),
        )
    elif claim.holds is None:
        yield Row(
            "heading",
            say("The claim of {claimed} depends on the open questions", claimed=claim.claimed),
        )
    else:
        high = say("The claim of {claimed} is {gap} too high", claimed=claim.claimed, gap=claim.gap)
        low = say(
            "The claim of {claimed} is {gap} too low", claimed=claim.claimed, gap=abs(claim.gap)
        )
        yield Row("heading", high if claim.gap > 0 else low)
        for n, slips in enumerate(map(together, claim.explanations)):
            yield Row("warning", say("or {slips}", slips=slips) if n else slips)
        if not claim.explanations:
            yield Row("warning", say("no usual slip explains this gap"))


def _doubt(doubt: Doubt) -> str:
    cell = term(doubt.cell)
    reading = (
        say("{cell} is unreadable", cell=cell)
        if doubt.read == "?"
        else say("{cell} was read as {read}", cell=cell, read=doubt.read)
    )
    if not (others := doubt.alternatives):
        return reading
    if len(others) > _MOST_ALTERNATIVES:
        options = _with_totals(say("any of {count} others", count=len(others)), others)
    else:
        options = listed((_with_totals(option.piece, [option]) for option in others), "or")
    return say("{reading}; it may be {options}", reading=reading, options=options)


def _with_totals(pieces: str, alternatives: Sequence[Alternative]) -> str:
    if not (totals := [option.total for option in alternatives if option.total is not None]):
        return pieces
    low, high = min(totals), max(totals)
    return (
        say("{pieces} (total {low})", pieces=pieces, low=low)
        if low == high
        else say("{pieces} (total {low} to {high})", pieces=pieces, low=low, high=high)
    )
