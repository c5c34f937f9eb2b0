"""A pad as CSV, the way spreadsheets save it: with or without a title, names and row labels."""

import contextlib
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorecam.games.textform import plain, visible
from scorecam.pads.cells import Place
from scorecam.pads.grid import Grid, Margin, Number, Word, check_size
from scorecam.pads.headings import counts_rounds, says_sum
from scorecam.results import RefusalError
from scorecam.words import joined, quoted, say

_DELIMITERS = ";\t,"
_RULE = re.compile(r"[-=_]{3,}")
_NEARLY_A_NUMBER = re.compile(r"(?!\d+(st|nd|rd|th|\.)$)[-+(]?\d[^ /-]{0,6}|=.*")
_NO_NUMBERS = say("there are no numbers in this file; a typed pad has lines such as `12,7,30`")


class _Line(NamedTuple):
    """The cells that are filled, by their columns. `words` are those that hold no number."""

    number: int
    numbers: dict[int, Number]
    words: dict[int, str]


def parse(text: str) -> Grid:
    """Raises `RefusalError`, naming the line of a mistake."""
    attempts = (list(_lines(visible(text), delimiter)) for delimiter in _DELIMITERS)
    lines = max(attempts, key=lambda lines: sum(len(line.numbers) for line in lines))
    if not (rows := [line for line in lines if line.numbers]):
        raise RefusalError("no-numbers", _NO_NUMBERS)
    above = [line for line in lines if line.words and line.number < rows[0].number]
    heading = max(reversed(above), key=lambda line: len(line.words) > 1).words if above else {}
    columns = _columns(rows, heading)
    check_size(len(rows), len(columns))
    for line in lines:
        within = rows[0].number <= line.number <= rows[-1].number and line.words != heading
        _check(line, columns, heading, strictly=within)
    numbers = {
        Place(y, x): row.numbers[column]
        for y, row in enumerate(rows)
        for x, column in enumerate(columns)
        if column in row.numbers
    }
    names = {x: Word(heading[column]) for x, column in enumerate(columns) if column in heading}
    is_a_title = len(columns) > 1 and heading.keys() == {0}
    return Grid(numbers, _margin(rows, columns[0]), Margin({} if is_a_title else names))


def _lines(text: str, delimiter: str) -> Iterator[_Line]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    filled = 0
    try:
        for cells in lines:
            line = _Line(lines.line_num, {}, {})
            for column, cell in enumerate(map(str.strip, cells)):
                with contextlib.suppress(ValueError):
                    line.numbers[column] = Number.typed(cell)
                if cell and column not in line.numbers and not _RULE.fullmatch(plain(cell)):
                    line.words[column] = " ".join(cell.removeprefix("'").split())
            if not filled and _is_a_heading(line, cells):
                line = _Line(line.number, {}, line.words | {n: cells[n] for n in line.numbers})
            check_size(filled := filled + bool(line.numbers), len(line.numbers))
            yield line
    except csv.Error:  # an endless cell
        raise RefusalError("no-numbers", _NO_NUMBERS) from None


def _is_a_heading(line: _Line, cells: Sequence[str]) -> bool:
    """Among names, an X is an initial and no cross."""
    return bool(line.words) and all(cells[column].strip().isalpha() for column in line.numbers)


def _columns(rows: Sequence[_Line], heading: Mapping[int, str]) -> list[int]:
    """Those with numbers, unless the first only labels the rows."""
    first, *others = sorted({column for row in rows for column in row.numbers})
    words = [row.words[first] for row in rows if first in row.words]
    is_labels = counts_rounds(heading.get(first, "")) or any(map(says_sum, words))
    return others if others and is_labels else [first, *others]


def _check(
    line: _Line, columns: Sequence[int], heading: Mapping[int, str], *, strictly: bool
) -> None:
    """Words may stand around the numbers, but a mistyped number is never passed over."""
    for column, text in line.words.items():
        among = columns[0] <= column <= columns[-1] and (column in columns or line.numbers)
        is_a_label = column < columns[0] and counts_rounds(heading.get(column, ""))
        nearly = _NEARLY_A_NUMBER.fullmatch(plain(text)) and not is_a_label
        if (strictly and column in columns) or (nearly and (among or strictly)):
            mistake = say("{text} is not a whole number", text=quoted(text))
            where = say("line {number}", number=line.number)
            raise RefusalError("bad-pad", joined(": ", [where, mistake]))


def _margin(rows: Sequence[_Line], first_column: int) -> Margin:
    labels = [[text for x, text in row.words.items() if x < first_column] for row in rows]
    steps = [later.number - row.number for row, later in pairwise(rows)]
    return Margin(
        {y: Word(" ".join(words)) for y, words in enumerate(labels) if words},
        frozenset(y for y, step in enumerate(steps, 1) if step > min(steps)),
    )
