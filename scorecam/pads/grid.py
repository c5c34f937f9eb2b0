"""The numbers of a pad as they lie, before it is known what they mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorecam.games.textform import plain
from scorecam.pads.cells import MOST_COLUMNS, MOST_ROWS, NOTHING, STROKE, UNKNOWN, Place
from scorecam.pads.results import Outline
from scorecam.results import RefusalError
from scorecam.words import quoted, say

_FIRST_CHOICE = 0.6
"""How likely the first of a typed `12|17` is, or a typed `12?`."""
_NUMBER = re.compile(r"([-+]?) ?(\d{1,6})(?:[.,]0{1,2})?")
_STROKE = re.compile(r"-{1,2}|[/\\xX\u00d7]")


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        message = say(
            "a pad has at most {rows} rows and {columns} columns",
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
        )
        raise RefusalError("too-large", message)


@dataclass(frozen=True)
class Number:
    """`readings` are the probabilities of texts, the likeliest first.

    A text is a whole number, `STROKE`, `NOTHING`, or `UNKNOWN` for any that is not listed.
    `ruled` is the probability that a rule sets it off as a sum, where a photo shows that.
    """

    readings: Mapping[str, float]
    outline: Outline = ()
    ruled: float | None = None
    corrected: bool = False

    @property
    def text(self) -> str:
        """The likeliest that is written out."""
        return next((text for text in self.readings if text not in (NOTHING, UNKNOWN)), UNKNOWN)

    @classmethod
    def typed(cls, text: str) -> "Number":
        """`12`, `-`, `?`, `12?` or `12|17`. Raises `ValueError`."""
        given = plain(text).strip().removeprefix("'")
        choices = [_spelled(part.strip()) for part in given.removesuffix("?").split("|")]
        if given == UNKNOWN:
            return cls({UNKNOWN: 1})
        if None in choices:
            raise ValueError(say("{text} is not a whole number", text=quoted(text.strip())))
        first, *others = dict.fromkeys(filter(None, [*choices, UNKNOWN * given.endswith("?")]))
        rest = {other: (1 - _FIRST_CHOICE) / len(others) for other in others}
        return cls({first: _FIRST_CHOICE if others else 1} | rest)


def _spelled(text: str) -> str | None:
    if number := _NUMBER.fullmatch(text):
        return str(int(number[1] + number[2]))
    return STROKE if _STROKE.fullmatch(text) else None


class Word(NamedTuple):
    """Typed, or else seen but not read."""

    text: str = ""
    outline: Outline = ()


@dataclass(frozen=True)
class Margin:
    """What is known of the rows, or of the columns, by their indices.

    `words` head them. `apart` ones follow a gap, and `outside` ones lie beyond the headings.
    """

    words: Mapping[int, Word] = field(default_factory=dict)
    apart: frozenset[int] = frozenset()
    outside: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Grid:
    numbers: Mapping[Place, Number]
    rows: Margin = field(default_factory=Margin)
    columns: Margin = field(default_factory=Margin)
    notes: tuple[str, ...] = ()

    def corrected(self, cell: str, text: str) -> "Grid":
        """No text empties the cell. Raises `ValueError`."""
        place, numbers = Place.named(cell), dict(self.numbers)
        last = Place(*(max(at[axis] for at in numbers) for axis in (0, 1)))
        if place is None or place.row > last.row + 1 or place.column > last.column + 1:
            message = say(
                "there is no cell {cell}; the pad goes from A1 to {last}",
                cell=quoted(cell.strip()),
                last=last.name,
            )
            raise ValueError(message)
        number = Number.typed(text) if text.strip() else Number({NOTHING: 1})
        numbers[place] = replace(
            numbers.get(place, number), readings=number.readings, corrected=True
        )
        return replace(self, numbers=numbers)
