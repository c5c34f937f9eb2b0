"""Parses a typed pad: CSV as spreadsheets save it, with or without a title, names and labels."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import get_args

from scorecam.core import questions
from scorecam.core.results import RefusalError
from scorecam.core.textform import plain
from scorecam.core.words import quoted, say, some
from scorecam.pads import labels
from scorecam.pads.cells import GridPlace
from scorecam.pads.csv_lines import NO_NUMBERS, CsvLine, split_lines, without_remarks, word
from scorecam.pads.grid import Margin, PadGrid, Unseen, Word, check_size
from scorecam.pads.labels import Meaning

_NEARLY_A_NUMBER = re.compile(r"(?!\d+(st|nd|rd|th|\.)$)[-+(]?\d[^ /-]{0,6}|=.+")
_WITH_A_UNIT = re.compile(r"[-+]?\d+([.,]\d+)? ?[^\d\s.]{1,6}\.?")
_NO_HEADING = CsvLine(0, {}, {})
_AXIS_TITLES = (Meaning.ROUNDS, Meaning.PLAYERS)


def parse(text: str) -> PadGrid:
    """The grid of a typed pad. Raises `RefusalError`, which names the line of the mistake."""
    table, remarks = without_remarks(text)
    lines = _with_numbered_heading(split_lines(table))
    if not (rows := _aligned_rows([line for line in lines if line.numbers])):
        raise RefusalError("no-numbers", NO_NUMBERS)
    heading = _heading(lines, rows)
    columns = _columns(rows, heading)
    check_size(len(rows), len(columns))
    heading = _aligned_heading(heading, rows, columns)
    others = [line for line in lines if not line.numbers and line.line != heading.line]
    names = {x: word(heading.texts[at]) for x, at in enumerate(columns) if at in heading.texts}
    _check_units([heading, *rows], heading, columns)
    titles = [line for line in others if line.line < heading.line < rows[0].line]
    for line in (line for line in (*rows, *others) if line not in titles):
        _check(line, columns, heading, strictly=rows[0].line <= line.line <= rows[-1].line)
    _check_commas(rows, others)
    numbers = {
        GridPlace(y, x): row.numbers[column]
        for y, row in enumerate(rows)
        for x, column in enumerate(columns)
        if column in row.numbers
    }
    spare = [text for line in others for text in line.texts.values()]
    cut_off = _cut_off(spare)
    margin = _margin(rows, columns, heading, remarks)
    passed = list(_passed_over(spare, rows, columns, heading))
    notes = (say("passed over as text: {texts}", texts=some(passed)),) if passed else ()
    asked = filter(None, (questions.parse(plain(line)) for line in remarks.values()))
    grid = PadGrid(
        numbers, margin, Margin(names), notes, cut_off, questions=dict(enumerate(asked, 1))
    )
    return replace(grid, idle=tuple(_names_without_numbers(rows, columns, heading)))


def _with_numbered_heading(lines: list[CsvLine]) -> list[CsvLine]:
    """Treats numbers in a title or heading as words, as in `Cup,2026`, `A,X` or `Hole,1,2,3`."""
    for n, line in enumerate(lines):
        if not line.numbers:
            continue
        texts, words = [line.texts[x] for x in line.numbers], list(line.words.values())
        is_a_title = len(texts) == 1 and _begins_a_table(lines[n + 1 : n + 4])
        has_initials = words and all(text.isalpha() for text in texts)
        corner = word(words[0]).meaning if words else None
        counts = len(texts) > 1 and _counts_up(texts) and corner in _AXIS_TITLES
        if not (is_a_title or has_initials or counts):
            break
        prefix = f"{words[0]} " if counts and corner is Meaning.ROUNDS else ""
        as_words = {x: prefix * (x in line.numbers) + text for x, text in line.texts.items()}
        lines = [*lines[:n], CsvLine(line.line, as_words, {}), *lines[n + 1 :]]
        if not is_a_title:
            break
    return lines


def _begins_a_table(lines: Sequence[CsvLine]) -> bool:
    return any(_is_names(line) and len(below.numbers) > 1 for line, below in pairwise(lines))


def _is_names(line: CsvLine) -> bool:
    letters = (any(map(str.isalpha, text)) and text[0].isalpha() for text in line.texts.values())
    return len(line.texts) > 1 and not line.numbers and all(letters)


def _counts_up(texts: Sequence[str]) -> bool:
    return all(t.isdecimal() for t in texts) and all(
        int(b) == int(a) + 1 for a, b in pairwise(texts)
    )


def _aligned_rows(rows: list[CsvLine]) -> list[CsvLine]:
    """Shifts a row left if it begins with a label and the other rows begin with a number."""
    width = max((max(row.numbers) + 1 for row in rows if not row.words), default=0)
    start_at_once = any(0 in row.numbers for row in rows)

    def is_shifted(row: CsvLine) -> bool:
        return start_at_once and row.words.keys() == {0} and max(row.numbers) == width

    return [row.shifted(-1) if is_shifted(row) else row for row in rows]


def _heading(lines: Sequence[CsvLine], rows: Sequence[CsvLine]) -> CsvLine:
    """Finds the line of column headings, which is above the numbers or directly below them."""
    columns = {column for row in rows for column in row.numbers}
    above = [line for line in lines if line.line < rows[0].line]
    for line in sorted(above, key=lambda line: len(line.texts) > 1)[-1:]:
        is_a_title = len(columns) > 1 and line.texts.keys() == {0}
        if not is_a_title or word(line.texts[0]).meaning in (Meaning.ROUNDS, Meaning.NO_SCORE):
            return line
    for line in [line for line in lines if line.line > rows[-1].line][:1]:
        are_labels = all(word(text).meaning is not Meaning.NAME for text in line.texts.values())
        if (are_labels and line.texts.keys() <= columns) or (
            _is_names(line) and columns <= line.texts.keys()
        ):
            return line
    return _NO_HEADING


def _columns(rows: Sequence[CsvLine], heading: CsvLine) -> list[int]:
    """The indices of the columns with numbers, without a first one that only labels the rows."""
    first, *others = sorted({column for row in rows for column in row.numbers})
    meanings = [word(row.words[first]).meaning for row in rows if first in row.words]
    is_labels = word(heading.texts.get(first, "")).meaning in _AXIS_TITLES
    is_labels |= Meaning.SUM in meanings or Meaning.NO_SCORE in meanings
    return others if others and is_labels else [first, *others]


def _aligned_heading(heading: CsvLine, rows: Sequence[CsvLine], columns: Sequence[int]) -> CsvLine:
    """Shifts the heading right if its first name stands above the column of row labels."""
    firsts = [row.texts.get(columns[0], "") for row in rows]
    if (
        sorted(heading.texts) == list(columns[:-1])
        and firsts[0] == "1"
        and len(rows) > 2
        and _counts_up(firsts)
    ):
        return heading.shifted(1)
    lacks_a_corner = sorted(heading.texts) == [column - 1 for column in columns]
    if lacks_a_corner and word(heading.texts[columns[0] - 1]).meaning not in _AXIS_TITLES:
        return heading.shifted(1) if any(columns[0] - 1 in row.texts for row in rows) else heading
    return heading


def _check(line: CsvLine, columns: Sequence[int], heading: CsvLine, *, strictly: bool) -> None:
    """Refuses a mistyped number. With `strictly`, also any word in a column of numbers."""
    beside = [word(text).meaning for x, text in line.words.items() if x not in columns]
    for column, text in line.words.items():
        above = word(heading.texts.get(column, "")).meaning
        if Meaning.NO_SCORE in (above, *beside) or above in _AXIS_TITLES:
            continue
        among = columns[0] <= column <= columns[-1] and (column in columns or line.numbers)
        is_named = column > columns[0] and column in heading.texts and above is not Meaning.NAME
        is_a_label = column < columns[0] and line.numbers and column not in heading.texts
        nearly = _NEARLY_A_NUMBER.fullmatch(plain(text)) and not is_a_label
        if (strictly and (column in columns or is_named)) or (nearly and (among or strictly)):
            raise line.refusal(say("{text} is not a number", text=quoted(text)))


def _check_units(lines: Sequence[CsvLine], heading: CsvLine, columns: Sequence[int]) -> None:
    """Refuses a cell such as `10 pts`, which would otherwise pass for a name or a remark."""
    for line in lines:
        for x, text in line.words.items():
            above = word(heading.texts.get(x, "")).meaning
            is_a_players = x >= columns[0] and x in heading.texts and above is Meaning.NAME
            has_a_unit = _WITH_A_UNIT.fullmatch(text) and word(text).meaning is Meaning.NAME
            if (
                is_a_players
                and has_a_unit
                and Meaning.NO_SCORE not in (word(t).meaning for t in line.words.values())
            ):
                raise line.refusal(say("{text} is not a number", text=quoted(text)))


def _check_commas(rows: Sequence[CsvLine], others: Sequence[CsvLine]) -> None:
    """Refuses a list such as `64,5` that may be one player's halves rather than two columns."""
    seconds = [row.texts[1] for row in rows if 1 in row.texts]
    has_one_name = [len(line.texts) for line in others] == [1] or len(seconds) < len(rows) - 1
    if (
        has_one_name
        and "5" in seconds
        and set(seconds) <= {"5", "0"}
        and all(max(row.texts) < 2 for row in rows)
    ):
        row = next(row for row in rows if row.texts.get(1) == "5")
        text = quoted(",".join(row.texts.values()))
        raise row.refusal(
            say(
                "{text} could be one number or two; write a half as .5, or name the columns",
                text=text,
            )
        )


def _label_column(rows: Sequence[CsvLine], columns: Sequence[int], heading: CsvLine) -> int | None:
    """The column beside the numbers that labels the rows, on their left or on their right."""
    named = {
        x
        for x, text in heading.texts.items()
        if word(text).meaning is Meaning.NAME and x > columns[0]
    }
    counts = Counter(x for row in rows for x in row.texts if x not in columns and x not in named)
    titled = {x for x, text in heading.texts.items() if word(text).meaning in _AXIS_TITLES}
    return max(
        counts,
        key=lambda x: (
            x in titled and any(x in r.words for r in rows),
            x < columns[0],
            counts[x],
            x,
        ),
        default=None,
    )


def _label(row: CsvLine, columns: Sequence[int], at: int | None, title: str) -> Word | None:
    """A row's label, from column `at`. A word such as Total counts in any column beside it."""
    words = {x: word(text) for x, text in row.words.items() if x not in columns}
    for found in words.values():
        if found.meaning in (Meaning.SUM, Meaning.NO_SCORE):
            return found
    if at in row.numbers and word(title).meaning is Meaning.PLAYERS:
        return Word(row.texts[at])
    if at in row.numbers and title:
        return Word(f"{title} {row.texts[at]}", meaning=Meaning.ROUND)
    before = [found.text for x, found in words.items() if x < columns[0]]
    return word(" ".join(before)) if len(before) > 1 else None if at is None else words.get(at)


def _margin(
    rows: Sequence[CsvLine], columns: Sequence[int], heading: CsvLine, remarks: Collection[int]
) -> Margin:
    """The rows' labels and gaps. `remarks` are the numbers of comment lines, which make no gap."""
    at = _label_column(rows, columns, heading)
    title = Word() if at is None else word(heading.texts.get(at, ""))
    found = (_label(row, columns, at, title.text) for row in rows)
    steps = [
        sum(n not in remarks for n in range(row.line, later.line)) for row, later in pairwise(rows)
    ]
    return Margin(
        {y: label for y, label in enumerate(found) if label},
        frozenset(y for y, step in enumerate(steps, 1) if step > min(steps)),
        title.meaning if title.meaning in _AXIS_TITLES else None,
    )


def _cut_off(texts: Sequence[str]) -> tuple[Unseen, ...]:
    """The sides that a line such as `cut off? left bottom` names."""
    stated = " ".join(t for t in map(str.casefold, texts) if t.startswith(labels.CUT_OFF))
    return tuple(side for side in get_args(Unseen) if side in stated)


def _names_without_numbers(
    rows: Sequence[CsvLine], columns: Sequence[int], heading: CsvLine
) -> Iterator[str]:
    """The names over columns that hold nothing at all."""
    at = _label_column(rows, columns, heading)
    for x, text in heading.texts.items():
        is_empty = x != at and all(x not in row.texts for row in rows)
        if is_empty and word(text).meaning is Meaning.NAME:
            yield text


def _passed_over(
    spare: Sequence[str], rows: Sequence[CsvLine], columns: Sequence[int], heading: CsvLine
) -> Iterator[str]:
    """The ignored texts: titles, remarks, and names that have no number under them."""
    at = _label_column(rows, columns, heading)
    remarks = [t for row in rows for x, t in row.words.items() if x > columns[0] and x != at]
    unused = [t for x, t in heading.texts.items() if x not in columns and x != at]
    texts = (*spare, *unused, *(text for text in remarks if word(text).meaning is Meaning.NAME))
    return (quoted(text) for text in texts if not text.casefold().startswith(labels.CUT_OFF))
