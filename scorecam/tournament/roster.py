"""The roster, which gives photos their rounds, tables, players and claimed scores."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from scorecam.api.sources import text_file
from scorecam.games.textform import plain
from scorecam.games.words import listed, name_key, quoted
from scorecam.report.spreadsheets import as_csv, unguarded
from scorecam.results import UsageError
from scorecam.tournament.folder import Submission, tidy

COLUMNS = ("file", "round", "table", "player", "claimed")

_OTHER_HEADINGS = {
    **dict.fromkeys(("photo", "filename", "file name", "datei", "foto"), "file"),
    **dict.fromkeys(("name", "spieler"), "player"),
    "runde": "round",
    "tisch": "table",
    "claim": "claimed",
}


class Row(NamedTuple):
    """`where` names its line, for messages."""

    where: str
    file: str
    round: str
    table: str
    player: str
    claimed: int | None


def read(path: Path) -> list[Row]:
    """As Excel or a person saves it. Raises `UsageError`, naming the line of a mistake."""
    text = text_file(path, "the roster").lstrip("\ufeff")
    for delimiter in ",;\t":
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            for cells in lines:
                headings = [_OTHER_HEADINGS.get(key := name_key(cell), key) for cell in cells]
                if "file" in headings and len(set(headings) & set(COLUMNS)) > 1:
                    rows = ((f"{path}, line {lines.line_num}", cells) for cells in lines)
                    return list(_rows(headings, rows))
        except csv.Error:
            continue
    raise UsageError(f"the roster {path} needs a row that names its columns: {listed(COLUMNS)}")


def _rows(headings: Sequence[str], lines: Iterable[tuple[str, list[str]]]) -> Iterator[Row]:
    for where, cells in lines:
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise UsageError(f"{where}: more cells than columns; put a name with a comma in quotes")
        given = dict(zip(headings, map(unguarded, cells), strict=False))
        file, round_, table, player, claimed = (tidy(given.get(name, "")) for name in COLUMNS)
        if claimed and not (points := re.fullmatch(r"([-+]?\d{1,6})([.,]0{1,2})?", plain(claimed))):
            raise UsageError(f"{where}: the claimed score {quoted(claimed)} is not a whole number")
        if file or player:
            yield Row(
                where, file, round_, table, player, int(points[1]) if claimed and points else None
            )


def write(submissions: Iterable[Submission]) -> bytes:
    return as_csv(COLUMNS, ((s.file, s.round, s.table, s.player, s.claimed) for s in submissions))


class Applied(NamedTuple):
    """`absent` rows name a file that is not there, or none."""

    submissions: list[Submission]
    absent: list[Row]


def apply(rows: Sequence[Row], submissions: Sequence[Submission]) -> Applied:
    """A blank cell leaves what the path says. A correction goes wherever its photo goes."""
    by_name, found, absent = _by_name(submissions), dict[str, Row](), []
    for row in rows:
        matches = _matches(row, by_name)
        if len(matches) > 1:
            options = listed((match.file for match in matches), "or")
            raise UsageError(f"{row.where}: {row.file} may be {options}; write the folder too")
        if not matches:
            absent.append(row)
        elif (earlier := found.setdefault(matches[0].file, row))[2:] != row[2:]:
            raise UsageError(f"{row.where}: {row.file} is listed differently in {earlier.where}")
    by_stem = {s.stem: found[s.file] for s in submissions if s.file in found}
    return Applied(
        [_as_listed(s, found.get(s.file) or by_stem.get(s.stem)) for s in submissions], absent
    )


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(name_key(file).replace("\\", "/")).parts


def _by_name(submissions: Sequence[Submission]) -> dict[str, list[Submission]]:
    index = defaultdict(list)
    for submission in submissions:
        name = PurePosixPath(_parts(submission.file)[-1])
        for key in {name.name, name.name if submission.is_text else name.stem}:
            index[key].append(submission)
    return index


def _matches(row: Row, by_name: dict[str, list[Submission]]) -> list[Submission]:
    """The files whose paths end most like the row's, which may leave out folders or add some."""
    if not (wanted := _parts(row.file)):
        return []

    def likeness(submission: Submission) -> tuple[int, bool, bool]:
        folders = _parts(submission.file)[:-1]
        pairs = list(zip(reversed(wanted[:-1]), reversed(folders), strict=False))
        shared = len(pairs) if all(a == b for a, b in pairs) else -1
        in_its_round = bool(row.round) and name_key(row.round) == name_key(submission.round or "")
        return shared, in_its_round, len(folders) == len(wanted) - 1

    candidates = [s for s in by_name.get(wanted[-1], []) if likeness(s)[0] >= 0]
    best = max(map(likeness, candidates), default=None)
    return [submission for submission in candidates if likeness(submission) == best]


def _as_listed(submission: Submission, row: Row | None) -> Submission:
    if row is None:
        return submission
    return replace(
        submission,
        round=row.round or submission.round,
        table=row.table or submission.table,
        player=row.player or submission.player,
        claimed=row.claimed,
    )
