"""Turns hints and best boards into rows and entries, which every kind of report can draw."""

from collections.abc import Iterator, Sequence

from scorecam.core.looks import Wording
from scorecam.core.results import Best, Entry, Hint, Move, Status
from scorecam.core.words import joined, listed, say
from scorecam.report import breakdown
from scorecam.report.breakdown import Row


def as_entry(move: Move) -> Entry:
    return Entry(
        move.label, (), Status.OK, items=move.items, pieces=move.pieces, played=move.played
    )


def best_ones(entries: Sequence[Entry]) -> list[Best]:
    """The best boards that beat an entry. One that several entries share is listed once."""
    short = (e.best for e in entries if e.best and e.best.total > (e.total or 0))
    return list({best.state: best for best in short}.values())


def rows(move: Move, wording: Wording) -> Iterator[Row]:
    """A move's breakdown. A best board's notes are left out, since its entry's rows have them."""
    notes = () if isinstance(move, Best) and not move.played else move.notes
    return breakdown.in_words(
        [
            *breakdown.items(as_entry(move), wording),
            Row("total", say("Total"), str(move.total)),
            *(Row("note", note) for note in notes),
        ]
    )


def title(hint: Hint) -> str:
    return say("Hint for {pieces}", pieces=listed(hint.hand))


def ranking(hint: Hint) -> Iterator[Row]:
    """A row for each move, then the notes and any open questions about the board."""
    moves = (
        Row("item", joined(". ", [f"{n:>2}", move.label]), str(move.total))
        for n, move in enumerate(hint.moves, 1)
    )
    asked = breakdown.questions(hint.entry)
    return breakdown.in_words(
        [
            *moves,
            *(Row("note", note) for note in hint.notes),
            *[Row("heading", say("This advice rests on open questions"))] * bool(asked),
            *(Row("warning", question) for question in asked),
        ]
    )
