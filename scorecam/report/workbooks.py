"""Excel's own files, in which numbers are numbers and no text is a formula."""

import io
import itertools
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from scorecam.language import spoken
from scorecam.report.breakdown import printable
from scorecam.results import UsageError
from scorecam.words import say

Cell: TypeAlias = str | float | None

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 100_000_000, 100_000, 100
"""Of a workbook that is read. The bytes are those of its unpacked contents."""

_CREATOR = "scorecam"
_NO_DATE = datetime(1980, 1, 1)


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write(sheets: Iterable[Sheet]) -> bytes:
    """The same bytes for the same contents. openpyxl, which reads, would take longer to load."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"author": _CREATOR, "created": _NO_DATE})
        bold = book.add_format({"bold": True})
        for title, header, rows in sheets:
            sheet = book.add_worksheet(spoken(title))
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, bold)
            for y, row in enumerate(itertools.chain([header], rows)):
                for x, value in enumerate(row):
                    if isinstance(value, str) and value:
                        sheet.write_string(y, x, printable(spoken(value)))
                    elif isinstance(value, int | float):
                        sheet.write_number(y, x, value)
            sheet.autofit()
    return file.getvalue()


def is_one(path: Path) -> bool:
    return zipfile.is_zipfile(path)


def is_ours(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as book:
            return f">{_CREATOR}<".encode() in book.read("docProps/core.xml")
    except (zipfile.BadZipFile, KeyError):
        return False


def read(path: Path) -> Iterator[list[list[str]]]:
    """The rows of each sheet, as text. Raises `UsageError`."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as packed:
            size = sum(part.file_size for part in packed.infolist())
        if size > MOST_BYTES:
            raise UsageError(say("it is over the limit of {most} MB", most=MOST_BYTES // 10**6))
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = [_rows(sheet) for sheet in book.worksheets]
    except Exception as error:  # whatever a damaged file makes the library stumble over
        raise UsageError(say("{file} cannot be read: {cause}", file=path, cause=error)) from None
    return iter(sheets)


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # which some programs write wrongly
    found = []
    for row in sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True):
        cells = ["" if value is None else str(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        found.append(cells)
        if len(found) > MOST_ROWS and cells:
            raise UsageError(say("it has more than {most} rows", most=MOST_ROWS))
    return found
