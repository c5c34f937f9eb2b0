"""The roster, which gives photos their rounds, tables, players and claimed scores."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from scorecam.games.textform import plain
from scorecam.games.words import listed, name_key, quoted
from scorecam.pipeline.inputs import text_file
from scorecam.report.spreadsheets import as_csv, unguarded
from scorecam.results import UsageError
from scorecam.tournament.folder import Submission, natural, tidy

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
    text = text_file(path, "the roster").string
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
        points = _points(claimed, where)
        if file or player:
            yield Row(where, file, _label(round_), _label(table), player, points)
        elif points is not None:
            raise UsageError(f"{where}: the claimed score {points} has neither file nor player")


def _label(cell: str) -> str:
    """A round or table, which a spreadsheet may have saved as `2.0`."""
    number = re.fullmatch(r"(\d+)([.,]0+)?", plain(cell))
    return number[1] if number else cell


def _points(claimed: str, where: str) -> int | None:
    if plain(claimed) in ("", "-"):
        return None
    if not (number := re.fullmatch(r"([-+]?\d{1,6})([.,]0{1,2})?", plain(claimed))):
        raise UsageError(f"{where}: the claimed score {quoted(claimed)} is not a whole number")
    return int(number[1])


def write(submissions: Iterable[Submission | Row]) -> bytes:
    return as_csv(COLUMNS, ((s.file, s.round, s.table, s.player, s.claimed) for s in submissions))


class Applied(NamedTuple):
    """`unmatched` rows fit no file."""

    submissions: list[Submission]
    unmatched: list[Row]


def apply(rows: Sequence[Row], submissions: Sequence[Submission]) -> Applied:
    """A blank cell leaves what the path says. A correction goes wherever its photo goes."""
    by_name, unmatched = _by_name(submissions), []
    by_file: dict[str, Row] = {}
    for row in rows:
        matches = _matches(row, by_name)
        if len(matches) > 1:
            options = listed((match.file for match in matches), "or")
            raise UsageError(f"{row.where}: {row.file} may be {options}; write the folder too")
        if not matches:
            unmatched.append(row)
        elif (earlier := by_file.setdefault(matches[0].file, row))[2:] != row[2:]:
            raise UsageError(f"{row.where}: {row.file} is listed differently in {earlier.where}")
    by_stem: dict[str, list[Row]] = defaultdict(list)
    for submission in (s for s in submissions if s.file in by_file):
        by_stem[submission.stem].append(by_file[submission.file])

    def as_listed(submission: Submission) -> Submission:
        own = [by_file[submission.file]] if submission.file in by_file else []
        shared = by_stem[submission.stem] if submission.is_text or not own else []
        return reduce(_with_row, [*shared, *own], submission)

    return _with_claims(list(map(as_listed, submissions)), unmatched)


def _with_claims(submissions: list[Submission], rows: Sequence[Row]) -> Applied:
    """A claim needs no file where its round and player tell whose it is."""
    stems: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for n, s in enumerate(submissions):
        for round_ in {name_key(s.round or ""), ""} if s.player else ():
            stems[round_, name_key(s.player or "")].setdefault(s.stem, n)
    unmatched = []
    for row in rows:
        own = list(stems[name_key(row.round), name_key(row.player)].values())
        if len(own) != 1 or submissions[own[0]].claimed not in (None, row.claimed):
            unmatched.append(row)
        else:
            submissions[own[0]] = replace(submissions[own[0]], claimed=row.claimed)
    return Applied(submissions, unmatched)


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(name_key(file).replace("\\", "/")).parts


def _by_name(submissions: Sequence[Submission]) -> dict[str, list[Submission]]:
    """By file name, and without its suffix, where a photo hides its correction."""
    photographed = {s.stem for s in submissions if not s.is_text}
    index = defaultdict(list)
    for s in submissions:
        name = PurePosixPath(name_key(s.file).replace("\\", "/"))
        hidden = s.is_text and s.stem in photographed
        for key in {name.name} if hidden else {name.name, name.stem}:
            index[key].append(s)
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

    # A photo may have been converted since, or a typed state may stand in for it.
    for name in (wanted[-1], PurePosixPath(wanted[-1]).stem):
        if candidates := [s for s in by_name.get(name, []) if likeness(s)[0] >= 0]:
            best = max(map(likeness, candidates))
            return [submission for submission in candidates if likeness(submission) == best]
    return []


def _with_row(submission: Submission, row: Row) -> Submission:
    def spelled(typed: str, of_path: str | None) -> str:
        """Excel saves `01` as `1`."""
        return of_path if of_path and natural(typed) in ([], natural(of_path)) else typed

    return replace(
        submission,
        round=spelled(row.round, submission.round) or submission.round,
        table=spelled(row.table, submission.table),
        player=row.player or submission.player,
        claimed=submission.claimed if row.claimed is None else row.claimed,
    )
