"""A pad's result as rows of text, which the terminal, the overlay and the pages share."""

from collections.abc import Iterator
from pathlib import PurePath

from scorecam.core.language import spoken
from scorecam.core.results import Alternative, Doubt, Status
from scorecam.core.words import counted, joined, listed, say
from scorecam.pads.cells import NOTHING, UNKNOWN
from scorecam.pads.results import Pad, PadColumn, called
from scorecam.report.breakdown import Kind, Row, printable

ROLES = {
    "subtotal": say("subtotal"),
    "running": say("so far"),
    "total": say("sum"),
    "bonus": say("bonus"),
    "other": say("left out"),
}
WHO_WINS = {"highest": say("the highest total wins"), "lowest": say("the lowest total wins")}


def title(pad: Pad) -> str:
    return printable(", ".join(PurePath(sheet.source).name for sheet in pad.sheets or [pad]))


def game(pad: Pad) -> str | None:
    if pad.title and pad.recognised:
        return say("recognised as {game}", game=pad.title)
    return pad.title


def winner(pad: Pad) -> str | None:
    """None for one player, while a total is not known, and unless it is known who wins."""
    if len(pad.columns) < 2 or any(column.rank is None for column in pad.columns):
        return None
    best = [called(column.name) for column in pad.columns if column.rank == 1]
    text = counted("Winner: {names}", "Winners: {names}", len(best), names=listed(best))
    return text if pad.status is Status.OK else say("{text} (provisional)", text=text)


def verdict(column: PadColumn) -> str:
    """Whether the sums written on the pad agree with the total."""
    if column.holds:
        return say("the sum holds")
    if column.games:
        return counted("{count} game", "{count} games", len(column.games))
    if column.written is None:
        return say("no sum written") if column.holds is None else say("a subtotal is wrong")
    if column.holds is None and column.written == column.total:
        return say("the sum seems to hold")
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


def _row(kind: Kind, text: str, points: str = "") -> Row:
    return Row(kind, printable(spoken(text)), points)


def _points(points: float | None) -> str:
    return "?" if points is None else str(points)


def totals(pad: Pad) -> Iterator[Row]:
    """A row for each player's total, and one for the winner."""
    for column in pad.columns:
        yield _row(
            "item", joined(": ", [called(column.name), verdict(column)]), _points(column.total)
        )
    if best := winner(pad):
        yield _row("total", best)


def notes(pad: Pad) -> Iterator[str]:
    for column in (game for one in pad.columns for game in one.games or [one]):
        for item in (item for item in column.items if item.points and not item.cell):
            given = {"name": called(column.name), "points": item.points, "row": item.label}
            yield say("{name}: {row} of {points} is counted, though it is not written", **given)
    yield from pad.notes


def rows(pad: Pad) -> Iterator[Row]:
    if name := game(pad):
        yield _row("note", name)
    yield from totals(pad)
    yield from (_row("warning", text) for text in questions(pad))
    yield from (_row("note", note) for note in notes(pad))


def breakdown(pad: Pad) -> Iterator[Row]:
    """Each player's points on one sheet, by the names of the form's rows."""
    for column in (
        game for one in pad.columns for game in one.games or [one] if game.items and not pad.sheets
    ):
        yield from (_row("item", item.label, _points(item.points)) for item in column.items)
        yield _row("total", called(column.name), _points(column.total))
