"""A pad's numbers in their rows and columns, before it is known what they mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from scorecam.core.results import Problem, RefusalError
from scorecam.core.textform import plain
from scorecam.core.words import quoted, say
from scorecam.pads import numerals
from scorecam.pads.cells import MOST_COLUMNS, MOST_ROWS, NOTHING, STROKE, UNKNOWN, GridPlace
from scorecam.pads.labels import Meaning
from scorecam.pads.results import Outline

Use: TypeAlias = Literal["count", "sum", "skip"]
"""What a correction says of a row or column: it holds scores, holds sums, or is left out."""
Unseen: TypeAlias = Literal["left", "right", "top", "bottom", "covered"]
"""Where a photo may miss a whole row or column: beyond one of its sides, or under an object."""

_FIRST_CHOICE = 0.6
"""The probability that is given to the 12 in a typed `12|17` or `12?`."""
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
    """One cell. `readings` maps each text that it may be to its probability, the likeliest first.

    A text is a number, `STROKE`, `NOTHING`, or `UNKNOWN` for any number that is not listed. In a
    photo, `ruled` is the probability of a line above the cell, as over a sum, and `hidden` says
    that an object or the photo's edge covers it.
    """

    readings: Mapping[str, float]
    outline: Outline = ()
    ruled: float | None = None
    corrected: bool = False
    hidden: bool = False

    @property
    def text(self) -> str:
        """The likeliest reading that is a number or a stroke, or else `UNKNOWN`."""
        return next((text for text in self.readings if text not in (NOTHING, UNKNOWN)), UNKNOWN)

    @property
    def is_filled(self) -> bool:
        return self.readings.get(NOTHING, 0) < 0.5

    @classmethod
    def typed(cls, text: str) -> "Number":
        """`12`, `64,5`, `-`, `?`, `12?` or `12|17`. Raises `ValueError`."""
        given = tidied(text)
        choices = [_spelled(part.strip()) for part in given.removesuffix("?").split("|")]
        if given == UNKNOWN:
            return cls({UNKNOWN: 1})
        if None in choices:
            raise ValueError(say("{text} is not a number", text=quoted(text.strip())))
        first, *others = dict.fromkeys(filter(None, [*choices, UNKNOWN * given.endswith("?")]))
        rest = {other: (1 - _FIRST_CHOICE) / len(others) for other in others}
        return cls({first: _FIRST_CHOICE if others else 1} | rest)


BLANK = Number({NOTHING: 1})


def tidied(text: str) -> str:
    """A typed cell without typography, and without the apostrophe that keeps it text."""
    parts = text.replace(" 1/2", numerals.HALF).split(numerals.HALF)
    return numerals.HALF.join(map(plain, parts)).strip().removeprefix("'")


def _spelled(text: str) -> str | None:
    return STROKE if _STROKE.fullmatch(text) else numerals.spelled(text)


class Word(NamedTuple):
    """A row's or column's heading. A typed one has a `text`, a handwritten one an `outline`."""

    text: str = ""
    outline: Outline = ()
    meaning: Meaning = Meaning.NAME


@dataclass(frozen=True)
class Margin:
    """What is known about the rows, or about the columns, keyed by their indices.

    `words` are their headings, and `title` says what those are, such as players. `apart` has the
    ones that follow a gap. `uses` and `names` come from a person's corrections.
    """

    words: Mapping[int, Word] = field(default_factory=dict)
    apart: frozenset[int] = frozenset()
    title: Meaning | None = None
    uses: Mapping[int, Use] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)

    def meaning(self, index: int) -> Meaning | None:
        """What a line's typed label says that it is, unless a correction overrides that."""
        if index in self.uses:
            said = {"sum": Meaning.SUM, "skip": Meaning.NO_SCORE}
            return said.get(self.uses[index])
        word = self.words.get(index)
        return word.meaning if word and word.text else None


@dataclass(frozen=True)
class PadGrid:
    """A sheet's cells and headings. `empty_is_zero` is set by the correction `empty=0`.

    `questions` are a typed pad's `question:` lines, numbered from 1. `idle` are the names in its
    heading that have no number under them.
    """

    numbers: Mapping[GridPlace, Number]
    rows: Margin = field(default_factory=Margin)
    columns: Margin = field(default_factory=Margin)
    notes: tuple[str, ...] = ()
    unseen: tuple[Unseen, ...] = ()
    empty_is_zero: bool = False
    questions: Mapping[int, Problem] = field(default_factory=dict)
    idle: tuple[str, ...] = ()

    @cached_property
    def is_a_photo(self) -> bool:
        return any(number.outline for number in self.numbers.values())

    @property
    def last(self) -> GridPlace:
        """Its last row and its last column."""
        return GridPlace(*(max(place[axis] for place in self.numbers) for axis in (0, 1)))
