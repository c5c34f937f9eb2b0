"""Remembers the seatings that `batch` has published, for each evening that a folder has held.

A club may use one folder every week, and files may be moved out for a while. So an evening is not
forgotten when its files go. The files that are there decide which evening is the current one.
"""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from scorecam.core import files
from scorecam.core.results import UsageError
from scorecam.core.words import say
from scorecam.events.folder import seating_file
from scorecam.events.folder.ledger import Ledger, Ledgers
from scorecam.events.folder.listing import SEATING, is_the_same_evening
from scorecam.events.model import Name
from scorecam.events.names import round_title
from scorecam.events.plan import order
from scorecam.events.plan.model import Seating
from scorecam.events.plan.settings_tree import SettingsTree

LEDGER = "seatings"

_MOST_EVENINGS = 8
_FEWEST_IDENTIFYING_FILES = 3
"""Fewer changed files than this may be retakes or corrections, and prove no other evening."""

_Entry = Mapping[str, Any]
"""One evening, as the ledger stores it."""


class PublishedSeating(NamedTuple):
    """One round's seating, as `batch` wrote it to `seating.csv` or a person edited it there.

    `listed` is what the tables' settings files listed at that time; if those change, this seating
    is dropped. `rules` are the settings `seating` and `table_size` that it was drawn with.
    """

    tables: Seating
    listed: Seating
    rules: Sequence[str | int]
    is_edited: bool = False


@dataclass(frozen=True)
class SeatingHistory:
    """The published seatings of one evening. `key` names it among the ledger's `entries`.

    `shown` is the round in the latest `seating.csv`, and `checksums` are those of that file as
    scorecam wrote it. `edits` has, by path, the checksum of each edited `seating.csv` that was
    taken in already, since a run with another `--out` leaves that file lying. `newly_edited` are
    the rounds whose edits this run found.
    """

    key: str = ""
    entries: Mapping[str, _Entry] = field(default_factory=dict)
    rounds: Mapping[Name, PublishedSeating] = field(default_factory=dict)
    shown: Name | None = None
    checksums: Sequence[str] = ()
    edits: Mapping[str, str] = field(default_factory=dict)
    newly_edited: Sequence[Name] = ()

    @property
    def file(self) -> Path | None:
        """The `seating.csv` that this evening's latest run wrote, which a person may edit."""
        return Path(self.entries[self.key]["out"], SEATING) if self.key in self.entries else None

    def of(self, round_: Name) -> PublishedSeating | None:
        return self.rounds.get(order.matching(round_, self.rounds) or round_)

    def with_round(self, round_: Name, given: PublishedSeating) -> "SeatingHistory":
        key = order.matching(round_, self.rounds) or round_
        return replace(self, rounds={**self.rounds, key: given}, shown=key)


def load_history(
    ledgers: Ledgers, tree: SettingsTree, fingerprints: Collection[str]
) -> SeatingHistory:
    """The history of the evening now in the folder. Raises `UsageError` for a bad `seating.csv`."""
    entries: dict[str, _Entry] = {}
    for ledger in ledgers.open(LEDGER):
        later = (
            pair for pair in ledger.entries.items() if _is_later(pair[1], entries.get(pair[0]))
        )
        entries |= dict(later)
    results = ledgers.results
    own = Ledger.open(results, LEDGER).entries if results else entries
    key = _likeliest(entries, own, tree, set(fingerprints))
    if key is None:
        return SeatingHistory(_new_key(entries), entries)
    history = _loaded(key, entries, tree)
    for out in dict.fromkeys(
        path.resolve() for path in (Path(entries[key]["out"]), results) if path
    ):
        history = _with_its_edit(history, out, tree)
    current = {r: one for r, one in history.rounds.items() if one.listed == tree.listed_seating(r)}
    return replace(history, rounds=current)


def _is_later(entry: _Entry, other: _Entry | None) -> bool:
    return other is None or bool(entry["time"] > other["time"])


def _new_key(entries: Mapping[str, _Entry]) -> str:
    """The current time in nanoseconds, made later than all `entries` even on a coarse clock."""
    return str(max([time.time_ns(), *(entry["time"] + 1 for entry in entries.values())]))


def _likeliest(
    entries: Mapping[str, _Entry], own: Collection[str], tree: SettingsTree, now: set[str]
) -> str | None:
    """The evening whose files are `now`. One that is not in `own` results needs more evidence."""

    def fits(key: str) -> bool:
        earlier = set(entries[key]["files"])
        if earlier and is_the_same_evening(earlier, now):
            return True
        if len(earlier - now) >= _FEWEST_IDENTIFYING_FILES or (earlier and key not in own):
            return False
        given = _loaded(key, entries, tree).rounds.values()
        seated = [p.key for one in given for players in one.tables.values() for p in players]
        announced = [player.key for player in tree.announced]
        return is_the_same_evening(seated, announced) if announced else bool(earlier)

    def evidence(key: str) -> tuple[int, bool, int]:
        earlier = set(entries[key]["files"])
        is_telling = len(earlier & now) >= min(len(earlier), _FEWEST_IDENTIFYING_FILES)
        return len(earlier & now) * is_telling, key in own, entries[key]["time"]

    return max(filter(fits, entries), key=evidence, default=None)


def _with_its_edit(history: SeatingHistory, out: Path, tree: SettingsTree) -> SeatingHistory:
    """Takes in the `seating.csv` in `out`, if it is this evening's and a person has changed it.

    The file's own `round` column counts, since a spreadsheet that was left open may save an earlier
    round over it.
    """
    there, path = Ledger.open(out, LEDGER).entries, out / SEATING
    if max(there, key=lambda key: there[key]["time"], default=None) != history.key:
        return history
    round_, checksum = Name(there[history.key]["shown"]), files.checksum(path)
    known = (*there[history.key]["checksums"], history.edits.get(str(path)))
    if round_ not in history.rounds or not checksum or checksum in known:
        return history
    named, tables = seating_file.read(path, tree)
    if named and (round_ := order.matching(named, history.rounds) or named) not in history.rounds:
        message = say(
            "{file} is for {round}, whose seating has not been published",
            file=path,
            round=round_title(named.text),
        )
        raise UsageError(message)
    edited = history.rounds[round_]._replace(tables=tables, is_edited=True)
    return replace(
        history,
        rounds={**history.rounds, round_: edited},
        edits={**history.edits, str(path): checksum},
        newly_edited=[*history.newly_edited, round_],
    )


def _loaded(key: str, entries: Mapping[str, _Entry], tree: SettingsTree) -> SeatingHistory:
    def seating(tables: Mapping[str, Sequence[str]]) -> Seating:
        return {Name(t): tuple(Name(tree.name_now(p)) for p in own) for t, own in tables.items()}

    rounds = {
        Name(name): PublishedSeating(
            seating(one["tables"]), seating(one["listed"]), one["rules"], one["edited"]
        )
        for name, one in entries[key]["rounds"].items()
    }
    return SeatingHistory(key, entries, rounds, edits=entries[key]["edits"])


def as_entries(history: SeatingHistory, out: Path, fingerprints: Sequence[str]) -> dict[str, Any]:
    """The ledger's entries, with this evening as the latest. Empty if nothing was ever seated."""
    if not (history.rounds or history.entries):
        return {}
    rounds = {
        name.text: {
            "tables": seating_file.as_texts(one.tables),
            "listed": seating_file.as_texts(one.listed),
            "rules": list(one.rules),
            "edited": one.is_edited,
        }
        for name, one in history.rounds.items()
    }
    entry = {
        "rounds": rounds,
        "shown": str(history.shown or ""),
        "checksums": list(history.checksums),
        "edits": {path: one for path, one in history.edits.items() if Path(path).parent != out},
        "out": str(out),
        "files": list(fingerprints),
        "time": int(_new_key(history.entries)),
    }
    in_order = sorted(
        {**history.entries, history.key: entry}.items(), key=lambda pair: pair[1]["time"]
    )
    return dict(in_order[-_MOST_EVENINGS:])
