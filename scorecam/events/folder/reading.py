"""Reads a folder into an `Event`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from scorecam.core import tags, text
from scorecam.core.results import UsageError
from scorecam.core.words import name_key, say
from scorecam.events import names
from scorecam.events.contents.library import Library
from scorecam.events.contents.parts import EventFile
from scorecam.events.contents.records import Reader
from scorecam.events.event import Event
from scorecam.events.folder import matching, pads, placing, roster, seats
from scorecam.events.folder.corrections import CorrectionLedger
from scorecam.events.folder.ledger import Ledgers
from scorecam.events.folder.listing import ROSTER, Listing
from scorecam.events.folder.placing import StatedSeat
from scorecam.events.folder.seating_history import SeatingHistory, load_history
from scorecam.events.model import NONE, RosterRow, RoundPad, Submission, files_of
from scorecam.events.names import ParsedName
from scorecam.events.plan import settings
from scorecam.events.plan.settings import SettingsFile
from scorecam.events.plan.settings_tree import SettingsTree
from scorecam.events.workers import Pool
from scorecam.forms import files as form_files
from scorecam.pipeline.inputs import text_file

_TRIED_FOR_TAGS = 2


@dataclass(frozen=True)
class ReadingSetup:
    """A given `roster` replaces the folder's own. `overrides` override the folder's settings."""

    library: Library
    ledgers: Ledgers
    roster: Path | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    pool: Pool = field(default_factory=Pool)


class FolderReading(NamedTuple):
    event: Event
    newly_read: int
    history: SeatingHistory


def read(setup: ReadingSetup, listing: Listing) -> FolderReading:
    """Raises `UsageError` for a mistake in the roster, the settings or the seating."""
    tree, own = _tree(setup, listing)
    history = load_history(setup.ledgers, tree, listing.fingerprints)
    tree = replace(tree, published={name: given.tables for name, given in history.rounds.items()})
    rows, notices = _roster(setup, listing)
    paths = sorted(
        set(listing.files) - {*own, *rosters(listing)}, key=lambda p: (names.natural(p), p)
    )
    players = {name_key(name) for name in (*tree.of("").players, *(row.player for row in rows))}
    named = names.parse_all(paths, players)

    matches = matching.match(rows, named)
    stated = placing.by_paths(named, tree.regulations.round_names)
    stated = placing.by_rows(stated, named, matches.of_files)
    stated, unmatched = placing.with_claims(stated, named, matches.unmatched)
    readers = {path: _reader(tree, path, stated[path], matches) for path in paths}
    wanted = {path: (listing.files[path].checksum, readers[path]) for path in paths}
    records, newly_read = setup.library.records(wanted, setup.pool)
    files = [EventFile(path, named[path].stem, records[path]) for path in paths]
    files = [_retagged(file, tree) for file in _with_more_tags(files, named, stated, setup)]
    for file in files:
        text.warn_of_guess(file.path, file.record.notes)

    found = pads.among(files, stated, players, tree, setup.library)
    event = _seated(files, found, stated, matches.of_parts, tree, setup.library)
    unmatched += event.unmatched_roster_rows
    event = replace(event, unmatched_roster_rows=tuple(unmatched), notices=tuple(notices))
    event = _with_outdated(event, CorrectionLedger(setup.ledgers, listing))
    return FolderReading(event, newly_read, history)


def _seated(
    files: Sequence[EventFile],
    found: Sequence[RoundPad],
    stated: Mapping[str, StatedSeat],
    rows: Mapping[tuple[str, int], RosterRow],
    tree: SettingsTree,
    library: Library,
) -> Event:
    """Seats the boards first, since a pad gives scores only where there are no boards."""
    of_pads = {file.path for pad in found for file in pad.files}
    boards = list(seats.stated_parts([f for f in files if f.path not in of_pads], stated, rows))
    submissions, tree = seats.of_boards(boards, tree)
    found = pads.with_scores(found, submissions, stated, tree, library)
    sheets = [file for pad in found if pad.gives_scores for file in pads.as_boards(pad)]
    nameless = {f.path: stated[f.path]._replace(label=None) for f in sheets if pads.is_named_so(f)}
    columns = list(seats.stated_parts(sheets, {**stated, **nameless}, rows))
    submissions = [_beside_a_pad(submission, found) for submission in submissions]
    used = {one.row for one in (*boards, *columns)}
    of_claims = of_pads - {file.path for file in sheets}
    unmatched = (
        row for (path, _), row in rows.items() if row not in used and path not in of_claims
    )
    submissions += seats.of_columns(columns, tree)
    return Event(tuple(submissions), tree, tuple(unmatched), pads=tuple(found))


def _beside_a_pad(submission: Submission, found: Sequence[RoundPad]) -> Submission:
    """Gives an excuse, which names no game, the game of the pad that scores its round."""
    seat = submission.seat
    for one in found if submission.is_excuse else ():
        if one.gives_scores and one.round == seat.round and one.table in (seat.table, NONE):
            return replace(submission, game=one.pad.game)
    return submission


def _with_outdated(event: Event, ledger: CorrectionLedger) -> Event:
    stale = [one for one in event.pads if ledger.have_changed(one.files, of_a_pad=True)]
    of_stale = {file.path for one in stale for file in one.files}

    def checked(submission: Submission) -> Submission:
        files = list(dict.fromkeys(files_of([submission])))
        has_changed = ledger.have_changed(files) or submission.address[0] in of_stale
        return replace(submission, outdated=True) if has_changed else submission

    submissions = tuple(map(checked, event.submissions))
    notices = (*event.notices, *ledger.save())
    found = (pads.outdated(p) if p in stale and not p.gives_scores else p for p in event.pads)
    return replace(event, submissions=submissions, pads=tuple(found), notices=notices)


def _retagged(file: EventFile, tree: SettingsTree) -> EventFile:
    """Replaces a renamed player's old name in the file's name tags."""
    if not tree.regulations.renamed:
        return file
    boards = [
        replace(board, tags=[tag._replace(name=tree.name_now(tag.name)) for tag in board.tags])
        for board in file.record.boards
    ]
    return replace(file, record=replace(file.record, boards=boards))


def _with_more_tags(
    files: list[EventFile],
    named: Mapping[str, ParsedName],
    stated: Mapping[str, StatedSeat],
    setup: ReadingSetup,
) -> list[EventFile]:
    """Searches harder for name tags in cameras' photos that seem to have none.

    If some photos have tags, the others' are probably blurred. If none has, a few unnamed photos
    are searched first, since all the tags may be small.
    """

    def sought(some: Sequence[EventFile]) -> list[EventFile]:
        return setup.pool.run(setup.library.searched_for_tags, lambda f, _: f, some, say("Reading"))

    def has_a_tag(some: Sequence[EventFile]) -> bool:
        return any(tags.only(board.tags) for file in some for board in file.record.boards)

    photos = (file for file in files if file.record.has_pictures and not named[file.path].label)
    lacking = [file for file in photos if not all(tags.only(b.tags) for b in file.record.boards)]
    unnamed = [file for file in lacking if stated[file.path].label is None]
    if not (has_a_tag(files) or has_a_tag(sought(unnamed[:_TRIED_FOR_TAGS]))):
        return files
    found = {file.path: file for file in sought(lacking)}
    return [found.get(file.path, file) for file in files]


def rosters(listing: Listing) -> list[str]:
    """The paths of the folder's own `roster.csv`, in any letter case."""
    return sorted((path for path in listing.files if path.lower() == ROSTER), reverse=True)


def _tree(setup: ReadingSetup, listing: Listing) -> tuple[SettingsTree, list[str]]:
    """The event's settings, and the paths of its settings files and form files."""
    folder = setup.library.folder
    own = [p for p in listing.files if p.lower().rpartition("/")[2] == settings.FILE]
    tree = SettingsTree(
        {name_key(f.folder): f for f in _settings(folder, own)}, setup.overrides
    ).checked()
    by_name, forms = {name_key(path): path for path in listing.files}, {}
    for one in (one for one in map(tree.of, ["", *tree.files]) if one.form and one.played):
        if (name := one.form or "").endswith(".toml"):
            if (path := by_name.get(name_key(name))) is None:
                raise UsageError(say("the event's folder has no form {file}", file=name))
            typed = text_file(folder / path, say("the form")).string
            forms[one.played or ""] = form_files.parse(typed, Path(path).stem, path)
            own.append(path)
    return replace(tree, forms=forms), own


def _settings(folder: Path, paths: Sequence[str]) -> Iterator[SettingsFile]:
    for path in sorted(paths):
        is_empty = not (folder / path).stat().st_size
        yield SettingsFile(
            path, "" if is_empty else text_file(folder / path, say("settings")).string
        )


def _roster(setup: ReadingSetup, listing: Listing) -> roster.Roster:
    if setup.roster:
        return roster.read(setup.roster, str(setup.roster))
    own = rosters(listing)
    return roster.read(setup.library.folder / own[0], own[0]) if own else roster.Roster()


def _reader(tree: SettingsTree, path: str, stated: StatedSeat, matches: matching.Matches) -> Reader:
    if row := matches.of_parts.get((path, 0)):
        stated = stated.with_row(row)
    return tree.in_force(stated.round or "", stated.table, [path]).reader
