"""The seatings that `batch` has given out. It scores by them, and by any edit of `seating.csv`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from scorecam import files
from scorecam.events import names
from scorecam.events.folder import evenings, roster
from scorecam.events.folder.ledger import Ledger, Ledgers
from scorecam.events.folder.listing import SEATING
from scorecam.events.model import Name, Submission
from scorecam.events.plan import order
from scorecam.events.plan.model import Seating
from scorecam.events.tree import Tree
from scorecam.report.spreadsheets import as_csv
from scorecam.results import UsageError
from scorecam.words import say

LEDGER = "seatings"
COLUMNS = ("player", "table")

_OF_THE_FILE = ""
"""The key of the ledger's entry that is about no round, but the evening and `seating.csv`."""


class Given(NamedTuple):
    """One round's. It holds while the round's own settings still list what they `listed` then.

    `rules` are the way of seating and the table size that it was drawn by.
    """

    tables: Seating
    listed: Seating
    rules: Sequence[str | int]
    is_edited: bool = False


@dataclass(frozen=True)
class Memory:
    """`checksums` are those of each `seating.csv` that scorecam wrote, lately for round `shown`.

    `edits` has the checksum of each edited one that is in `rounds` already, by its path. It stays
    as it is where the next run has another `--out`, and must not undo a later edit. For the
    same reason one that `was_stored` is stored again when it is empty.
    """

    rounds: Mapping[Name, Given] = field(default_factory=dict)
    shown: Name | None = None
    checksums: Sequence[str] = ()
    edits: Mapping[str, str] = field(default_factory=dict)
    was_stored: bool = False

    def of(self, round_: Name) -> Given | None:
        return self.rounds.get(order.meant(round_, self.rounds) or round_)

    def with_round(self, round_: Name, given: Given) -> "Memory":
        key = order.meant(round_, self.rounds) or round_
        return replace(self, rounds={**self.rounds, key: given}, shown=key)


def recalled(ledgers: Ledgers, tree: Tree, fingerprints: Sequence[str]) -> Memory:
    """Nothing, if the folder holds another evening by now. Raises `UsageError`."""
    own = [one for one in ledgers.open(LEDGER) if _is_of_this_evening(one, tree, fingerprints)]
    memory = _loaded(own[0].entries, tree) if own else Memory()
    for ledger in reversed(own):
        about = ledger.entries[_OF_THE_FILE]
        is_beside_it = ledger.home in (*ledgers.own[:1], *ledgers.borrowed)
        path = (ledger.home if is_beside_it else Path(about["out"])).resolve() / SEATING
        known = {*about["checksums"], *memory.checksums, memory.edits.get(str(path))}
        round_, checksum = Name(about["round"]), files.checksum(path)
        if round_ in memory.rounds and checksum and checksum not in known:
            edited = memory.rounds[round_]._replace(tables=_read(path, tree), is_edited=True)
            edits = {**memory.edits, str(path): checksum}
            memory = replace(memory, rounds={**memory.rounds, round_: edited}, edits=edits)
    current = {r: one for r, one in memory.rounds.items() if one.listed == tree.listed_at(r)}
    return replace(memory, rounds=current)


def _is_of_this_evening(ledger: Ledger, tree: Tree, fingerprints: Sequence[str]) -> bool:
    if _OF_THE_FILE not in ledger.entries:
        return False
    if earlier := ledger.entries[_OF_THE_FILE]["files"]:
        return evenings.is_the_same(earlier, fingerprints)
    given = _loaded(ledger.entries, tree).rounds.values()
    seated = [p.key for one in given for players in one.tables.values() for p in players]
    return evenings.is_the_same(seated, [player.key for player in tree.announced])


def _loaded(entries: Mapping[str, Any], tree: Tree) -> Memory:
    def seating(tables: Mapping[str, Sequence[str]]) -> Seating:
        return {Name(t): tuple(Name(tree.name_now(p)) for p in own) for t, own in tables.items()}

    rounds = {
        Name(name): Given(
            seating(one["tables"]), seating(one["listed"]), one["rules"], one["edited"]
        )
        for name, one in entries.items()
        if name != _OF_THE_FILE
    }
    about = entries[_OF_THE_FILE]
    shown, edits = Name(about["round"]) or None, about.get("edits", {})
    return Memory(rounds, shown, about["checksums"], edits, was_stored=True)


def as_entries(memory: Memory, out: Path, fingerprints: Sequence[str]) -> dict[str, Any]:
    found: dict[str, Any] = {
        name.text: {
            "tables": as_texts(one.tables),
            "listed": as_texts(one.listed),
            "rules": list(one.rules),
            "edited": one.is_edited,
        }
        for name, one in memory.rounds.items()
    }
    about = {
        "round": str(memory.shown or ""),
        "checksums": list(memory.checksums),
        "edits": {path: one for path, one in memory.edits.items() if Path(path).parent != out},
        "out": str(out),
        "files": list(fingerprints),
    }
    return found | {_OF_THE_FILE: about} if found or memory.was_stored else {}


def as_texts(seating: Seating) -> dict[str, list[str]]:
    return {table.text: list(map(str, players)) for table, players in seating.items()}


def as_file(seating: Seating, unseated: Iterable[Name]) -> bytes:
    rows = ((player, table) for table, own in as_texts(seating).items() for player in own)
    return as_csv(COLUMNS, [*rows, *((player.text, "") for player in unseated)])


def _read(path: Path, tree: Tree) -> Seating:
    rows = roster.headed(path, "table", say("the seating"), ["player"])
    if rows is None or (rows and not any("player" in row for _, row in rows)):
        columns = ",".join(COLUMNS)
        raise UsageError(say("{file} needs the columns {columns}", file=path, columns=columns))
    tables = defaultdict(list)
    for _, row in rows:
        player, table = row.get("player", ""), names.of_a_place(row.get("table", ""))
        if player and table not in ("", roster.NO_TABLE):
            tables[Name(names.checked(table))].append(Name(tree.name_now(names.checked(player))))
    return dict(sorted(tables.items(), key=lambda pair: pair[0].natural))


def as_the_folders_name_them(seating: Seating, boards: Iterable[Submission]) -> Seating:
    """A folder `window` that holds the boards of table 1, and no others, names that table.

    A folder `2` must hold them all, or else some of its players may have changed places.
    """
    seats = {player: table for table, players in seating.items() for player in players}
    folders = {(s.seat.player, s.seat.table) for s in boards if s.seat.player in seats}
    pairs = {(seats[player], folder) for player, folder in folders}
    swapped = ((table, folder) for table, folder in pairs if table != folder and folder in seating)
    if any((p, folder) not in folders for table, folder in swapped for p in seating[table]):
        return seating
    given, named = ([pair[side] for pair in pairs] for side in (0, 1))
    is_one_to_one = len(set(given)) == len(set(named)) == len(pairs)
    renamed = dict(pairs) if is_one_to_one else {}
    found = {renamed.get(table, table): players for table, players in seating.items()}
    return found if len(found) == len(seating) else seating
