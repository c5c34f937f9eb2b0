"""Reads and writes Excel workbooks. Numbers are stored as numbers, and text never as a formula."""

import io
import itertools
import re
import zipfile
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from scorecam.core.language import spoken
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.report.breakdown import printable

Cell: TypeAlias = str | float | None

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 100_000_000, 100_000, 100
"""The limits for reading a workbook. The bytes are those of its unpacked contents."""

NO_VALUE = "\0"
"""Stands for a formula whose result is not in the file. No workbook can hold this text."""

_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')
"""A program that cannot work formulas out says so, and may store 0 for each of them."""
_CREATOR = "scorecam"
_NO_DATE = datetime(1980, 1, 1)


class Worksheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


class LoadedWorksheet(NamedTuple):
    """Its cells as text. An error value is its own text, such as `#REF!`."""

    title: str
    hidden: bool
    rows: list[list[str]]


def write(sheets: Iterable[Worksheet]) -> bytes:
    """Equal contents give equal bytes. It uses XlsxWriter, which loads faster than openpyxl."""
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


def read(path: Path) -> list[LoadedWorksheet]:
    """Raises `UsageError` for a damaged or oversized file."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_BYTES:
                raise UsageError(say("it is over the limit of {most} MB", most=MOST_BYTES // 10**6))
            settings = (packed.read(n) for n in packed.namelist() if n.endswith("workbook.xml"))
            calculated = not any(map(_NEVER_CALCULATED.search, settings))
        data = path.read_bytes()
        # openpyxl gives either the formulas or their results.
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
            for only in (True, False)
        )
        return [
            LoadedWorksheet(
                sheet.title, sheet.sheet_state != "visible", _rows(sheet, typed, calculated)
            )
            for sheet, typed in zip(values, formulas, strict=True)
        ]
    except Exception as error:  # whatever a damaged file makes the library stumble over
        raise UsageError(say("{file} cannot be read: {cause}", file=path, cause=error)) from None


def cell_name(row: int, column: int) -> str:
    """`B3` for row 3 and column 2."""
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column)}{row}"


def _rows(values: Any, formulas: Any, calculated: bool) -> list[list[str]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # which some programs write wrongly
    found = []
    for row, typed in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        pairs = zip(row[:MOST_COLUMNS], typed, strict=False)
        cells = [_text(cell, as_typed.data_type == "f", calculated) for cell, as_typed in pairs]
        while cells and not cells[-1]:
            cells.pop()
        found.append(cells)
        if len(found) > MOST_ROWS and cells:
            raise UsageError(say("it has more than {most} rows", most=MOST_ROWS))
    return found


def _text(cell: Any, is_a_formula: bool, calculated: bool) -> str:
    is_missing = cell.value is None and cell.data_type != "str"  # which marks an empty result
    if is_a_formula and (is_missing or not (calculated or cell.value)):
        return NO_VALUE
    return "" if cell.value is None else str(cell.value)
