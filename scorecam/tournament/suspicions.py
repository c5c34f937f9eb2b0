"""What only the whole folder shows: copies, outdated corrections, and photos without a player."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from scorecam import games
from scorecam.games.hex.game import HexGame
from scorecam.games.words import name_key, some
from scorecam.results import Problem
from scorecam.tournament.folder import Submission
from scorecam.tournament.records import Record
from scorecam.tournament.seating import Table
from scorecam.tournament.store import Store

OUTDATED = "outdated-correction"
UNNAMED = Problem("unnamed", "this photo has no player yet; name one in the roster")

_LEDGER = ("ledger", "corrections")
_SLOWEST_COPY = 600
"""Seconds. Copying a folder gives its files new dates in any order."""

_Found = Iterator[tuple[Submission, Problem]]


def problems(
    tables: Sequence[Table], records: Mapping[str, Record], store: Store
) -> dict[str, list[Problem]]:
    """By file."""
    found: dict[str, list[Problem]] = defaultdict(list)
    checks = (
        _unnamed(tables),
        _copies(tables, records),
        _two_tables(tables),
        _outdated(tables, records, store),
    )
    for submission, problem in (pair for check in checks for pair in check):
        found[submission.file].append(problem)
    return found


def _in_turns(table: Table) -> bool:
    return table.game is not None and games.named(table.game).in_turns


def _unnamed(tables: Sequence[Table]) -> _Found:
    for table in tables:
        starter = table.submissions[0].stem if _in_turns(table) else None
        yield from ((s, UNNAMED) for s in table.submissions if not s.player and s.stem != starter)


def _copies(tables: Sequence[Table], records: Mapping[str, Record]) -> _Found:
    """One player's retakes are no copies, nor is an unchanged table in a game of turns."""
    owners: dict[tuple[str, Hashable], dict[Hashable, Submission]] = defaultdict(dict)
    for number, table in enumerate(tables):
        corrected = {s.stem for s in table.submissions if s.is_text and records[s.file].board}
        unique = table.game is not None and isinstance(games.named(table.game), HexGame)
        for s in table.submissions:
            record = records[s.file]
            owner = number if _in_turns(table) else (number, name_key(s.player or s.stem))
            if record.is_photo:
                owners["photo", record.sha256].setdefault(owner, s)
            if (
                unique
                and record.board
                and all(record.board)
                and (s.is_text or s.stem not in corrected)
            ):
                owners["board", tuple(record.board)].setdefault(owner, s)
    reported = set()
    for (kind, _), holders in sorted(owners.items(), key=lambda item: item[0][0] != "photo"):
        for mine in holders.values() if len(holders) > 1 else ():
            if mine.stem not in reported:
                others = some(other.file for other in holders.values() if other is not mine)
                reported.add(mine.stem)
                yield mine, Problem(f"same-{kind}", f"this is the same {kind} as {others}")


def _two_tables(tables: Sequence[Table]) -> _Found:
    seats: dict[Hashable, dict[str, Submission]] = defaultdict(dict)
    for table in (table for table in tables if not _in_turns(table)):
        for s in (s for s in table.submissions if s.player):
            seats[table.game, name_key(table.round), name_key(s.player or "")][table.name] = s
    for at in (at for at in seats.values() if len(at) > 1):
        problem = Problem("two-tables", f"this player is at the tables {some(at)} in one round")
        yield from ((submission, problem) for submission in at.values())


def _outdated(tables: Sequence[Table], records: Mapping[str, Record], store: Store) -> _Found:
    """A ledger remembers which photos lay beside each correction when it was first seen."""
    before = (store.load(*_LEDGER) or {}).get("corrections", {})
    ledger, everything = dict(before), [s for table in tables for s in table.submissions]
    photos: dict[str, list[Record]] = defaultdict(list)
    for submission in (s for s in everything if not s.is_text):
        photos[submission.stem].append(records[submission.file])
    for text in (s for s in everything if s.is_text and s.stem in photos):
        record, beside = records[text.file], photos[text.stem]
        if ledger.get(text.file, {}).get("sha256") != record.sha256:
            older = [p.sha256 for p in beside if p.modified <= record.modified + _SLOWEST_COPY]
            edited = text.file in ledger
            seen = [p.sha256 for p in beside] if edited else list(record.about) or older
            ledger[text.file] = {"sha256": record.sha256, "photos": seen}
        if not {photo.sha256 for photo in beside} <= set(ledger[text.file]["photos"]):
            advice = "delete it, or change it in any way to confirm it"
            yield text, Problem(OUTDATED, f"the photo has changed since {text.file}; {advice}")
    if ledger != before:
        store.save(*_LEDGER, {"corrections": ledger})
