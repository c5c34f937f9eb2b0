"""The roster's file, whose rows give photos their rounds, tables, players and claimed scores."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from scorecam.core.results import UsageError
from scorecam.core.tags import Tag
from scorecam.core.textform import plain, visible
from scorecam.core.words import joined, listed, name_key, quoted, say, shown_path, tidy
from scorecam.events import names, spreadsheet
from scorecam.events.model import RosterRow
from scorecam.events.spreadsheet import DELIMITERS, HeadedTable, HeaderSearch, heading_of
from scorecam.pipeline.inputs import text_file
from scorecam.report import workbooks
from scorecam.report.spreadsheets import as_csv, unguarded

COLUMNS = ("file", "round", "table", "player", "claimed")
NO_TABLE, NO_PLAYER = "-", "?"
"""In a roster, these remove the table or player that a path gives. A blank cell keeps it."""

_VARYING_COLUMNS = ("file", "round", "game")
"""The columns in which one player's rows may differ."""


class Roster(NamedTuple):
    rows: Sequence[RosterRow] = ()
    notices: Sequence[str] = ()


def is_one(path: Path) -> bool:
    """Whether the file has our columns, since other programs write a `roster.csv` too."""
    try:
        text = text_file(path, "").string
        return any(
            _is_header(cells)
            for d in DELIMITERS
            for _, cells in spreadsheet.lines(text.replace(";", d), d)
        )
    except (UsageError, csv.Error):
        return False


def read(path: Path, label: str) -> Roster:
    """Reads CSV or a workbook. Raises `UsageError`, naming the line of a mistake."""
    search = HeaderSearch(lambda cells: _is_header(cells) or _is_in_one_column(cells), COLUMNS)
    if table := spreadsheet.find(path, label, say("the roster"), search):
        return _roster(table if _is_header(table.header) else _typed_beside(table))
    message = say(
        "the roster {file} needs a row that names its columns: {columns}",
        file=label,
        columns=listed(COLUMNS),
    )
    raise UsageError(joined("; ", [message, *spreadsheet.why_not_found(path, label, search)]))


def players(path: Path) -> list[Tag]:
    """The name tags to print, from a table with a column of players or from a list of names.

    A name comes twice if two rows give it for one round, unless the rows are about photos. A tag
    shows a table only if its player has the same one in all rows.
    """
    tags: dict[str, list[Tag]] = defaultdict(list)
    occasions: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    rows = spreadsheet.headed(path, "player", say("names"), ("table", *_VARYING_COLUMNS))
    for given in _listed(path) if rows is None else (row for _, row in rows):
        label = tidy(given.get("player", ""))
        name = (names.turn(label)[1] or "") if "file" in given else label
        table = names.round_or_table(tidy(given.get("table", "")))
        if name not in ("", NO_PLAYER):
            tags[name_key(name)].append(Tag(name, "" if table == NO_TABLE else table))
            if "file" not in given:
                occasion = tuple(name_key(given.get(c, "")) for c in _VARYING_COLUMNS)
                occasions[name_key(name)][occasion] += 1
    return [
        own[0] if len({name_key(tag.table) for tag in own}) == 1 else Tag(own[0].name)
        for key, own in tags.items()
        for _ in range(max(occasions[key].values(), default=1))
    ]


def _listed(path: Path) -> list[dict[str, str]]:
    """One name a line, which may be `Mayer, Anna`. Only a file of one line is split at commas."""
    if workbooks.is_one(path):
        table = spreadsheet.first_sheet(path, str(path))
        found = [cells[0] for _, cells in table.lines if cells]
    else:
        text = visible(text_file(path, say("names")).string)
        lines = [line.strip(' ,;"\t') for line in text.splitlines()]
        table = HeadedTable(str(path), None, [], [(n, [line]) for n, line in enumerate(lines, 1)])
        found = [line for line in lines if line.strip()[:1] not in ("", "#")]
        found = re.split("[,;\t]", found[0]) if len(found) == 1 else found
    table.warn()
    for number, cells in table.lines:
        table.check(number, cells, [0])
    return [{"player": name} for name in found]


def _split(line: str) -> list[str]:
    return next(spreadsheet.lines(line, ","), (0, []))[1]


def _is_header(cells: Sequence[str]) -> bool:
    known = set(map(heading_of, cells)) & set(COLUMNS)
    return "file" in known and len(known) > 1


def _is_in_one_column(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and _is_header(_split(cells[0]))


def _typed_beside(table: HeadedTable) -> HeadedTable:
    """Repairs a roster that Excel, expecting semicolons, showed in a single column.

    What a person typed beside that column, under no heading, is a claim if it is a number, and
    otherwise a player.
    """
    ours, *more = table.header
    headings = [*map(heading_of, _split(ours)), *COLUMNS]

    def merged(number: int, cells: Sequence[str]) -> list[str]:
        table.check(number, cells, range(len(cells)))
        first, *beside = cells or [""]
        given = dict(zip(headings, _split(first), strict=False))
        typed: dict[str, str] = {}
        for heading, cell in zip([*more, *[""] * len(beside)], beside, strict=False):
            guess = "claimed" if re.fullmatch(r"[-+\d.,]+", plain(cell).strip()) else "player"
            if cell.strip() and typed.setdefault(heading_of(heading) or guess, cell) != cell:
                problem = say(
                    "it is unclear what {text} is; give its column a heading", text=quoted(cell)
                )
                raise table.mistake(number, problem)
        return [(given | typed).get(heading, "") for heading in columns]

    columns = list(dict.fromkeys([*headings, *filter(None, map(heading_of, more))]))
    try:
        return table._replace(header=columns, lines=[(n, merged(n, row)) for n, row in table.lines])
    except csv.Error as error:
        message = say("{file} cannot be read: {cause}", file=table.label, cause=error)
        raise UsageError(message) from None


def _roster(table: HeadedTable) -> Roster:
    header = table.header
    headings, rows, unknown = list(map(heading_of, header)), [], dict[str, None]()
    for number, cells in table.lines:
        used = (n for n in range(len(cells)) if n >= len(headings) or headings[n] in COLUMNS)
        table.check(number, cells, used)
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise table.mistake(
                number, say("more cells than columns; put a name with a comma in quotes")
            )
        filled = (n for n, cell in enumerate(cells) if cell.strip() and headings[n] not in COLUMNS)
        unknown |= dict.fromkeys(
            quoted(tidy(header[n])) if headings[n] else str(n + 1) for n in filled
        )
        if row := _row(table, number, dict(zip(headings, map(unguarded, cells), strict=False))):
            rows.append(row)
    notices = [
        say(
            "{file}: the column {column} is not known, and is passed over; the columns are {known}",
            file=shown_path(table.label),
            column=column,
            known=listed(COLUMNS),
        )
        for column in unknown
    ]
    return Roster(rows, [*table.notices, *notices])


def _row(source: HeadedTable, number: int, given: dict[str, str]) -> RosterRow | None:
    file, round_, table, player, claimed = (tidy(given.get(name, "")) for name in COLUMNS)
    whole = re.fullmatch(r"([-+]?\d{1,6})([.,]0{1,2})?", plain(claimed))
    if not whole and plain(claimed) not in ("", "-"):
        raise source.mistake(
            number, say("the claimed score {text} is not a whole number", text=quoted(claimed))
        )
    if file or player:
        where = source._replace(label=shown_path(source.label)).where(number)  # for reports
        points = int(whole[1]) if whole else None
        return RosterRow(
            where, file, names.round_or_table(round_), names.round_or_table(table), player, points
        )
    if whole:
        raise source.mistake(
            number, say("the claimed score {text} has neither file nor player", text=whole[1])
        )
    return None


def write(rows: Iterable[RosterRow]) -> bytes:
    return as_csv(COLUMNS, (row[1:] for row in rows))
