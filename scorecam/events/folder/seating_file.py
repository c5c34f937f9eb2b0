"""Reads and writes `seating.csv`, and matches its tables to the folders that hold the boards."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from scorecam.core.results import UsageError
from scorecam.core.words import say, some
from scorecam.events import names, spreadsheet
from scorecam.events.folder import roster
from scorecam.events.model import NONE, Name, Submission
from scorecam.events.plan.model import Seating
from scorecam.events.plan.settings_tree import SettingsTree
from scorecam.report.spreadsheets import as_csv

COLUMNS = ("player", "table", "round")


def as_texts(seating: Seating) -> dict[str, list[str]]:
    return {table.text: list(map(str, players)) for table, players in seating.items()}


def as_file(round_: Name, seating: Seating, unseated: Iterable[Name]) -> bytes:
    seats = [(player, table) for table, own in as_texts(seating).items() for player in own]
    seats += [(player.text, "") for player in unseated]
    return as_csv(COLUMNS, [(*seat, round_.text) for seat in seats])


def read(path: Path, tree: SettingsTree) -> tuple[Name, Seating]:
    """The round that the file names, or `NONE`, and its seating. Raises `UsageError`."""
    rows = spreadsheet.headed(path, "table", say("the seating"), ["player", "round"])
    if rows is None or (rows and not any("player" in row for _, row in rows)):
        columns = ",".join(COLUMNS[:2])
        raise UsageError(say("{file} needs the columns {columns}", file=path, columns=columns))
    rounds = list(dict.fromkeys(Name(row["round"]) for _, row in rows if row.get("round")))
    if len(rounds) > 1:
        message = say(
            "{file} can seat only one round, but names {rounds}", file=path, rounds=some(rounds)
        )
        raise UsageError(message)
    tables = defaultdict(list)
    for _, row in rows:
        player, table = row.get("player", ""), names.round_or_table(row.get("table", ""))
        if player and table not in ("", roster.NO_TABLE):
            tables[Name(names.checked(table))].append(Name(tree.name_now(names.checked(player))))
    return next(iter(rounds), NONE), dict(sorted(tables.items(), key=lambda pair: pair[0].natural))


def as_the_folders_name_them(seating: Seating, boards: Iterable[Submission]) -> Seating:
    """Renames table 1 to `window` if a folder `window` holds its boards, and no others.

    A folder that has another table's name, such as `2`, or the board of a player without a seat,
    must hold all of them. Otherwise some players may just have changed tables.
    """
    seats = {player: table for table, players in seating.items() for player in players}
    placed = {(s.seat.player, s.seat.table) for s in boards}
    folders = {(player, folder) for player, folder in placed if player in seats}
    in_use = {*seating, *(folder for player, folder in placed - folders if player)}
    pairs = {(seats[player], folder) for player, folder in folders}
    swapped = ((table, folder) for table, folder in pairs if table != folder and folder in in_use)
    if any((p, folder) not in folders for table, folder in swapped for p in seating[table]):
        return seating
    given, named = ([pair[side] for pair in pairs] for side in (0, 1))
    is_one_to_one = len(set(given)) == len(set(named)) == len(pairs)
    renamed = dict(pairs) if is_one_to_one else {}
    found = {renamed.get(table, table): players for table, players in seating.items()}
    return found if len(found) == len(seating) else seating
