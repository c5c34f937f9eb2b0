"""Finds a table below its headings, in a workbook or CSV, and says what cannot be read of it."""

import contextlib
import csv
import io
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from scorecam.core.results import UsageError
from scorecam.core.text import PassedOverWarning
from scorecam.core.words import joined, name_key, quoted, say, shown_path, tidy
from scorecam.pipeline.inputs import text_file
from scorecam.report import workbooks
from scorecam.report.spreadsheets import ERROR_VALUE, unguarded

DELIMITERS = ";\t,"

_OTHER_HEADINGS = {
    **dict.fromkeys(("photo", "filename", "file name", "datei", "foto"), "file"),
    **dict.fromkeys(("name", "names", "players", "spieler", "namen"), "player"),
    "runde": "round",
    "tisch": "table",
    "claim": "claimed",
    "spiel": "game",
}

Lines: TypeAlias = Iterable[tuple[int, list[str]]]
"""Each row's number, and its cells."""


class HeadedTable(NamedTuple):
    """`label` names its file, and `sheet` is None for CSV. `notices` name the sheets ignored."""

    label: str
    sheet: str | None
    header: list[str]
    lines: Lines
    notices: Sequence[str] = ()

    def where(self, number: int) -> str:
        if self.sheet is None:
            return say("{file}, line {number}", file=self.label, number=number)
        values = {"file": self.label, "sheet": quoted(self.sheet), "number": number}
        return say("{file}, sheet {sheet}, row {number}", **values)

    def mistake(self, number: int, message: str) -> UsageError:
        return UsageError(joined(": ", [self.where(number), message]))

    def check(self, number: int, cells: Sequence[str], columns: Iterable[int]) -> None:
        """Raises `UsageError` if the cell in one of these columns has no value."""
        for column in (column for column in columns if column < len(cells)):
            if cause := _cause(cells[column]):
                cell = workbooks.cell_name(number, column + 1)
                message = say("the cell {cell} cannot be read: {cause}", cell=cell, cause=cause)
                raise self.mistake(number, message)

    def warn(self) -> None:
        for notice in self.notices:
            warnings.warn(notice, PassedOverWarning, stacklevel=3)


class HeaderSearch(NamedTuple):
    """`is_header` recognises the row of headings, among which are those of the `columns`."""

    is_header: Callable[[Sequence[str]], bool]
    columns: Collection[str]

    def below_the_header(self, whole: HeadedTable) -> HeadedTable | None:
        """Raises `UsageError` if a heading cannot be read."""
        rest = iter(whole.lines)
        for number, cells in rest:
            if any(heading_of(cell) in self.columns for cell in cells):
                whole.check(number, cells, range(len(cells)))
            if self.is_header(cells):
                return whole._replace(header=cells, lines=list(rest))
        return None

    def fits(self, sheet: workbooks.LoadedWorksheet) -> bool:
        return any(map(self.is_header, sheet.rows))


def heading_of(cell: str) -> str:
    """The column that a heading names: `player` for `Spieler`."""
    return _OTHER_HEADINGS.get(name_key(cell), name_key(cell))


def _cause(cell: str) -> str | None:
    if cell == workbooks.NO_VALUE:
        return say("its formula has no stored result; open the file, recalculate, and save it")
    if ERROR_VALUE.fullmatch(cell.strip()):
        return say("it holds the error {value}", value=cell.strip())
    return None


def lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return ((rows.line_num, cells) for cells in rows)


def find(path: Path, label: str, purpose: str, search: HeaderSearch) -> HeadedTable | None:
    """In a workbook, it is on the first visible sheet with the headings. Raises `UsageError`."""
    if workbooks.is_one(path):
        sheets = workbooks.read(path)
        for sheet in (sheet for sheet in sheets if not sheet.hidden):
            if table := search.below_the_header(_whole(label, sheet)):
                others = (other for other in sheets if other is not sheet and search.fits(other))
                return table._replace(notices=_passed_over(label, others, sheet))
        return None
    text = text_file(path, purpose).string
    for delimiter in DELIMITERS:
        whole = HeadedTable(label, None, [], lines(text, delimiter))
        with contextlib.suppress(csv.Error):
            if table := search.below_the_header(whole):
                return table
    return None


def headed(
    path: Path, heading: str, purpose: str, others: Sequence[str] = ()
) -> list[tuple[int, dict[str, str]]] | None:
    """The numbered rows below the first row that has `heading`, or None if no row has it.

    Raises `UsageError` for an unreadable cell under `heading` or one of the `others`. Warns of the
    sheets that it ignores.
    """
    search = HeaderSearch(lambda row: heading in map(heading_of, row), (heading, *others))
    if (table := find(path, str(path), purpose, search)) is None:
        return None
    table.warn()
    headings, found = list(map(heading_of, table.header)), []
    for number, cells in table.lines:
        table.check(number, cells, (n for n, one in enumerate(headings) if one in search.columns))
        texts = [*(tidy(unguarded(cell)) for cell in cells), *[""] * len(headings)]
        found.append((number, dict(zip(headings, texts, strict=False))))
    return found


def first_sheet(path: Path, label: str) -> HeadedTable:
    """The first sheet that is visible and not empty, for a list without headings."""
    filled = [sheet for sheet in workbooks.read(path) if any(sheet.rows)]
    if (used := next((sheet for sheet in filled if not sheet.hidden), None)) is None:
        return HeadedTable(label, None, [], [], [_hidden(label, sheet) for sheet in filled])
    others = (sheet for sheet in filled if sheet is not used)
    return _whole(label, used)._replace(notices=_passed_over(label, others, used))


def why_not_found(path: Path, label: str, search: HeaderSearch) -> Iterator[str]:
    """Where else the headings may be: on a hidden sheet, or in a cell that cannot be read."""
    for sheet in workbooks.read(path) if workbooks.is_one(path) else ():
        if sheet.hidden:
            yield from [_hidden(label, sheet)] * search.fits(sheet)
            continue
        try:
            for number, cells in (whole := _whole(label, sheet)).lines:
                whole.check(number, cells, range(len(cells)))
        except UsageError as error:
            yield say("{text}", text=error)


def _whole(label: str, sheet: workbooks.LoadedWorksheet) -> HeadedTable:
    return HeadedTable(label, sheet.title, [], list(enumerate(sheet.rows, 1)))


def _hidden(label: str, sheet: workbooks.LoadedWorksheet) -> str:
    return say(
        "{file}: the sheet {sheet} is hidden, and is passed over",
        file=shown_path(label),
        sheet=quoted(sheet.title),
    )


def _passed_over(
    label: str, sheets: Iterable[workbooks.LoadedWorksheet], used: workbooks.LoadedWorksheet
) -> list[str]:
    return [
        _hidden(label, sheet)
        if sheet.hidden
        else say(
            "{file}: the sheet {sheet} is passed over; only {used} counts",
            file=shown_path(label),
            sheet=quoted(sheet.title),
            used=quoted(used.title),
        )
        for sheet in sheets
    ]
