"""CSV as Excel opens it: with a byte-order mark, and no text taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from scorecam.pads import labels
from scorecam.pads.cells import GridLine
from scorecam.pads.results import Pad, as_rows, labels_of, open_questions

ERROR_VALUE = re.compile(r"#(?:[A-ZÄÖÜ_/0]{3,}[!?]|N/A|NV|GETTING_DATA)|(?:Err|Fehler):\d{3}")
"""What Excel and LibreOffice put for a formula that failed, in English or German."""

_FORMULA = re.compile(rf"'*\s*(?:[-=+@]|(?:{ERROR_VALUE.pattern})\s*$)|[\t\r]")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> bytes:
    text = io.StringIO()
    cells = ([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows([map(_guarded, header), *cells])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Removes the apostrophe that `as_csv` puts before text that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def with_names(pad: Pad) -> bytes:
    """A pad's numbers under its players' names, with labels that say what each row is."""
    margins = [labels_of(pad, axis) for axis in (0, 1)]
    for column in pad.columns:
        line = GridLine.named(column.line)
        if line and (name := _heading(column.name)):
            margins[line.axis][line.number] = name
    beside, above = margins
    texts = ([cell.text if cell else "" for cell in row] for row in as_rows(pad))
    rows = [[label, *row] for label, row in zip(beside, texts, strict=True)]
    heading = ["", *above]
    return as_csv(heading, [*rows, *open_questions(pad, [heading, *rows])])


def of_totals(pad: Pad) -> bytes:
    """The totals as a typed pad with one row. An unnamed player gets an empty heading."""
    names = [_heading(column.name) for column in pad.columns]
    return as_csv(["", *names], [["Round 1", *(column.total for column in pad.columns)]])


def _heading(name: str) -> str:
    """Empty for an unnamed player. A name such as Total gets an apostrophe, which keeps it one."""
    is_a_label = labels.meaning(name) is not labels.Meaning.NAME
    return "'" * is_a_label + name if any(map(str.isalpha, name)) else ""
