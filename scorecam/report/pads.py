"""A pad in words and in shapes, which the terminal, the overlay and the pages share."""

from collections.abc import Iterator
from pathlib import PurePath

from scorecam.language import spoken
from scorecam.pads.cells import NOTHING, UNKNOWN
from scorecam.pads.results import Pad, PadColumn, called
from scorecam.report.breakdown import Kind, Row, printable
from scorecam.results import Alternative, Doubt, Status
from scorecam.words import counted, joined, listed, say

ROLES = {
    "subtotal": say("subtotal"),
    "running": say("so far"),
    "total": say("sum"),
    "other": say("left out"),
}


def title(pad: Pad) -> str:
    return printable(PurePath(pad.source).name)


def winner(pad: Pad) -> str | None:
    """None for one player, and while a total is not known."""
    if len(pad.columns) < 2 or any(column.total is None for column in pad.columns):
        return None
    best = [called(column.name) for column in pad.columns if column.rank == 1]
    text = counted("Winner: {names}", "Winners: {names}", len(best), names=listed(best))
    return text if pad.status is Status.OK else say("{text} (provisional)", text=text)


def verdict(column: PadColumn) -> str:
    """On the sums that are written."""
    if column.holds:
        return say("the sum holds")
    if column.written is None:
        return say("no sum written") if column.holds is None else say("a subtotal is wrong")
    return say("{written} is written", written=column.written)


def questions(pad: Pad) -> list[str]:
    return [*(problem.message for problem in pad.problems), *map(question, pad.doubts)]


def question(doubt: Doubt) -> str:
    if doubt.read == UNKNOWN and not doubt.alternatives:
        return say("{cell} cannot be read", cell=doubt.cell)
    if not doubt.alternatives:
        return say(
            "{cell} is read as {read}, but is hard to make out",
            cell=doubt.cell,
            read=_text(doubt.read),
        )
    others = listed(map(_alternative, doubt.alternatives), "or")
    return say(
        "{cell} is read as {read}, but may be {others}",
        cell=doubt.cell,
        read=_text(doubt.read),
        others=others,
    )


def _alternative(other: Alternative) -> str:
    if other.total is None:
        return _text(other.piece)
    return say("{number} (total {total})", number=_text(other.piece), total=other.total)


def _text(text: str) -> str:
    return say("a blank") if text == NOTHING else text


def rows(pad: Pad) -> Iterator[Row]:
    """In the reader's language."""

    def row(kind: Kind, text: str, points: str = "") -> Row:
        return Row(kind, printable(spoken(text)), points)

    for column in pad.columns:
        total = "?" if column.total is None else str(column.total)
        yield row("item", joined(": ", [called(column.name), verdict(column)]), total)
    if best := winner(pad):
        yield row("total", best)
    yield from (row("warning", text) for text in questions(pad))
    yield from (row("note", note) for note in pad.notes)
