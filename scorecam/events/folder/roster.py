"""The roster's file, whose rows give photos their rounds, tables, players and claimed scores."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from scorecam.events import names
from scorecam.events.model import Row
from scorecam.games.textform import plain, visible
from scorecam.pipeline.inputs import text_file
from scorecam.report import workbooks
from scorecam.report.spreadsheets import as_csv, unguarded
from scorecam.results import UsageError
from scorecam.tags import Tag
from scorecam.words import joined, listed, name_key, quoted, say, tidy

COLUMNS = ("file", "round", "table", "player", "claimed")
NO_TABLE, NO_PLAYER = "-", "?"
"""These overrule what a path says, which a blank cell leaves."""

_OTHER_HEADINGS = {
    **dict.fromkeys(("photo", "filename", "file name", "datei", "foto"), "file"),
    **dict.fromkeys(("name", "names", "players", "spieler", "namen"), "player"),
    "runde": "round",
    "tisch": "table",
    "claim": "claimed",
}

_DELIMITERS = ";\t,"

_Lines = Iterator[tuple[int, list[str]]]


class Roster(NamedTuple):
    rows: Sequence[Row] = ()
    notices: Sequence[str] = ()


def is_one(path: Path) -> bool:
    """Other programs write files of this name too."""
    try:
        text = text_file(path, "").string
        return any(
            _is_header(cells) for d in _DELIMITERS for _, cells in _lines(text.replace(";", d), d)
        )
    except (UsageError, csv.Error):
        return False


def read(path: Path, label: str) -> Roster:
    """As Excel or a person saves it. Raises `UsageError`, naming the line of a mistake."""
    for delimiter, lines in _tables(path, say("the roster")):
        try:
            for _, cells in lines:
                if _is_header(cells):
                    return _roster(label, cells, lines)
                if (
                    delimiter in (";", "\t")
                    and len(cells) > 1
                    and _is_header(inner := _split(cells[0]))
                ):
                    return _typed_beside(label, inner, cells[1:], lines)
        except csv.Error:
            continue
    message = say(
        "the roster {file} needs a row that names its columns: {columns}",
        file=label,
        columns=listed(COLUMNS),
    )
    raise UsageError(message)


def _tables(path: Path, purpose: str) -> Iterator[tuple[str | None, _Lines]]:
    """Each sheet of a workbook, or else the text as each delimiter would part it."""
    if workbooks.is_one(path):
        return ((None, enumerate(rows, 1)) for rows in workbooks.read(path))
    text = text_file(path, purpose).string
    return ((delimiter, _lines(text, delimiter)) for delimiter in _DELIMITERS)


def players(path: Path) -> list[Tag]:
    """Of any table with a column of players, or of a list with a name on each line.

    A table is kept where a player has only one.
    """
    tables: dict[str, dict[str, Tag]] = {}
    rows = headed(path, "player", say("names"))
    for given in _listed(path) if rows is None else (row for _, row in rows):
        label = tidy(given.get("player", ""))
        name = (names.turn(label)[1] or "") if "file" in given else label
        table = names.of_a_place(tidy(given.get("table", "")))
        if name not in ("", NO_PLAYER):
            tag = Tag(name, "" if table == NO_TABLE else table)
            tables.setdefault(name_key(name), {}).setdefault(name_key(tag.table), tag)
    return [
        Tag(first.name) if others else first
        for first, *others in (own.values() for own in tables.values())
    ]


def headed(path: Path, heading: str, purpose: str) -> list[tuple[int, dict[str, str]]] | None:
    """The numbered rows below the first that has this heading, if any has."""
    for _, lines in _tables(path, purpose):
        with contextlib.suppress(csv.Error):
            for _, cells in lines:
                if heading in (headings := list(map(_heading, cells))):
                    rows = ((n, (tidy(unguarded(cell)) for cell in row)) for n, row in lines)
                    return [(n, dict(zip(headings, row, strict=False))) for n, row in rows]
    return None


def _listed(path: Path) -> list[dict[str, str]]:
    """A line may be `Mayer, Anna`. Only a single one is a list of its own."""
    if workbooks.is_one(path):
        return [{"player": row[0]} for row in next(workbooks.read(path), []) if row]
    text = visible(text_file(path, say("names")).string)
    found = [
        line.strip(' ,;"\t') for line in text.splitlines() if line.strip()[:1] not in ("", "#")
    ]
    return [
        {"player": name} for name in (re.split("[,;\t]", found[0]) if len(found) == 1 else found)
    ]


def _lines(text: str, delimiter: str) -> _Lines:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return ((lines.line_num, cells) for cells in lines)


def _split(line: str) -> list[str]:
    return next(_lines(line, ","), (0, []))[1]


def _heading(cell: str) -> str:
    return _OTHER_HEADINGS.get(name_key(cell), name_key(cell))


def _is_header(cells: Sequence[str]) -> bool:
    known = set(map(_heading, cells)) & set(COLUMNS)
    return "file" in known and len(known) > 1


def _typed_beside(label: str, header: Sequence[str], more: Sequence[str], lines: _Lines) -> Roster:
    """Excel, where it expects semicolons, has shown our commas in one column.

    What is typed beside that, under no heading, is a claim if it is a number and else a player.
    """
    headings = [*map(_heading, header), *COLUMNS]

    def merged(number: int, cells: Sequence[str]) -> list[str]:
        first, *beside = cells or [""]
        given = dict(zip(headings, _split(first), strict=False))
        typed: dict[str, str] = {}
        for heading, cell in zip([*more, *[""] * len(beside)], beside, strict=False):
            guess = "claimed" if re.fullmatch(r"[-+\d.,]+", plain(cell).strip()) else "player"
            if cell.strip() and typed.setdefault(_heading(heading) or guess, cell) != cell:
                problem = say(
                    "it is unclear what {text} is; give its column a heading", text=quoted(cell)
                )
                raise _mistake(label, number, problem)
        return [(given | typed).get(heading, "") for heading in columns]

    columns = list(dict.fromkeys([*headings, *filter(None, map(_heading, more))]))
    return _roster(label, columns, ((n, merged(n, cells)) for n, cells in lines))


def _roster(label: str, header: Sequence[str], lines: _Lines) -> Roster:
    headings, rows, unknown = list(map(_heading, header)), [], dict[str, None]()
    for number, cells in lines:
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise _mistake(
                label, number, say("more cells than columns; put a name with a comma in quotes")
            )
        filled = (n for n, cell in enumerate(cells) if cell.strip() and headings[n] not in COLUMNS)
        unknown |= dict.fromkeys(
            quoted(tidy(header[n])) if headings[n] else str(n + 1) for n in filled
        )
        if row := _row(label, number, dict(zip(headings, map(unguarded, cells), strict=False))):
            rows.append(row)
    notices = [
        say(
            "{file}: the column {column} is not known, and is passed over; the columns are {known}",
            file=label,
            column=column,
            known=listed(COLUMNS),
        )
        for column in unknown
    ]
    return Roster(rows, notices)


def _row(label: str, number: int, given: dict[str, str]) -> Row | None:
    file, round_, table, player, claimed = (tidy(given.get(name, "")) for name in COLUMNS)
    whole = re.fullmatch(r"([-+]?\d{1,6})([.,]0{1,2})?", plain(claimed))
    if not whole and plain(claimed) not in ("", "-"):
        raise _mistake(
            label,
            number,
            say("the claimed score {text} is not a whole number", text=quoted(claimed)),
        )
    if file or player:
        where, points = _where(label, number), int(whole[1]) if whole else None
        return Row(where, file, names.of_a_place(round_), names.of_a_place(table), player, points)
    if whole:
        raise _mistake(
            label,
            number,
            say("the claimed score {text} has neither file nor player", text=whole[1]),
        )
    return None


def _where(label: str, number: int) -> str:
    return say("{file}, line {number}", file=label, number=number)


def _mistake(label: str, number: int, message: str) -> UsageError:
    return UsageError(joined(": ", [_where(label, number), message]))


def write(rows: Iterable[Row]) -> bytes:
    return as_csv(COLUMNS, (row[1:] for row in rows))
