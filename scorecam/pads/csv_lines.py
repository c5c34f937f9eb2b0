"""Splits a typed pad into its lines and cells, whichever delimiter the spreadsheet chose."""

import contextlib
import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from scorecam.core import questions
from scorecam.core.results import RefusalError
from scorecam.core.textform import plain, visible
from scorecam.core.words import joined, quoted, say
from scorecam.pads import labels, numerals
from scorecam.pads.grid import Number, Word, check_size, tidied
from scorecam.pads.labels import Meaning

NO_NUMBERS = say("there are no numbers in this file; a typed pad has lines such as `12,7,30`")

_DELIMITERS = ";\t,"
_RULE = re.compile(r"[-=_]{3,}")
_STATED = re.compile(r'([\r\n]*)"?sep=(.)"?(?=[\r\n])')
"""Excel's way to name the delimiter, before the table."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")


class CsvLine(NamedTuple):
    """One line of the file. `line` is its number, from 1.

    `texts` maps the column of each filled cell to its text. `numbers` has those that are numbers.
    """

    line: int
    texts: dict[int, str]
    numbers: dict[int, Number]

    @property
    def words(self) -> dict[int, str]:
        return {column: text for column, text in self.texts.items() if column not in self.numbers}

    def shifted(self, by: int) -> "CsvLine":
        texts = {column + by: text for column, text in self.texts.items()}
        return CsvLine(self.line, texts, {x + by: number for x, number in self.numbers.items()})

    def refusal(self, cause: str) -> RefusalError:
        return RefusalError(
            "bad-pad", joined(": ", [say("line {number}", number=self.line), cause])
        )


def word(text: str) -> Word:
    """Parses a label. A leading apostrophe makes it a name, even if it is `Total`."""
    bare = " ".join(text.removeprefix("'").split())
    return Word(bare, meaning=Meaning.NAME if text.startswith("'") else labels.meaning(bare))


def without_remarks(text: str) -> tuple[str, dict[int, str]]:
    """The text with its comment and question lines blanked, and those lines by line number."""
    lines = dict(enumerate(_LINE.findall(visible(text)), 1))
    remarks = {
        number: line
        for number, line in lines.items()
        if _is_a_comment(line) or questions.parse(plain(line))
    }
    return "".join("\r\n" if n in remarks else line for n, line in lines.items()), remarks


def _is_a_comment(line: str) -> bool:
    """`# a remark` is a comment, but `#,Anna,Ben`, `#Reds,#Blues` and `# of birds,3,4` are not."""
    if not line.lstrip(' "').startswith("#"):
        return False
    first, *others = (cell.strip(' "\r\n') for cell in re.split(f"[{_DELIMITERS}]", line))
    return not any(others) or (first.startswith("# ") and not any(map(_is_a_number, others)))


def _is_a_number(cell: str) -> bool:
    try:
        return bool(Number.typed(cell))
    except ValueError:
        return False


def split_lines(text: str) -> list[CsvLine]:
    """Splits the text with the delimiter that fits best, without empty lines. May refuse it."""
    delimiters = _DELIMITERS
    if stated := _STATED.match(text):
        text, delimiters = stated[1] + text[stated.end() :], stated[2]
    found = max((list(_split(text, delimiter)) for delimiter in delimiters), key=_fitness)
    _check_thousands(found)
    return found


def _split(text: str, delimiter: str) -> Iterator[CsvLine]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    filled = 0
    try:
        for cells in lines:
            record = CsvLine(lines.line_num, {}, {})
            for column, cell in enumerate(map(str.strip, cells)):
                if cell and not _RULE.fullmatch(plain(cell)):
                    record.texts[column] = cell
                    with contextlib.suppress(ValueError):
                        record.numbers[column] = Number.typed(cell)
            check_size((filled := filled + bool(record.numbers)) - 1, len(record.numbers) - 1)
            if record.texts:
                yield record
    except csv.Error:  # a cell longer than the csv module allows
        raise RefusalError("no-numbers", NO_NUMBERS) from None


def _fitness(found: list[CsvLine]) -> int:
    """Rates a delimiter. A wrong one finds fewer numbers, or cuts `64,5;62` into `64`, `5;62`."""
    cut = sum(bool(re.search(r"[;\t]", t)) for r in found for t in r.words.values())
    return sum(len(record.numbers) for record in found) - 3 * cut


def _check_thousands(found: list[CsvLine]) -> None:
    """Refuses a number such as `1.500` if the file suggests that it may mean 1.5, not 1500."""
    cells = [(record, tidied(record.texts[x])) for record in found for x in record.numbers]
    marks = [numerals.separators(text) for _, text in cells]
    points = {point for _, point in marks if point}
    grouped = [cell for cell, (group, _) in zip(cells, marks, strict=True) if group in (".", ",")]
    has_plain_ones = any(text.lstrip("-").isdecimal() and abs(int(text)) > 99 for _, text in cells)
    are_padded = not has_plain_ones and all(text.endswith(("000", "500")) for _, text in grouped)
    for record, text in grouped:
        if are_padded or numerals.separators(text)[0] in points:
            cause = say(
                "{text} could have thousands or decimals; write thousands without a separator, "
                "and at most two decimals",
                text=quoted(text),
            )
            raise record.refusal(cause)
