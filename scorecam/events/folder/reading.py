"""From a folder to its `Event`."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from scorecam import tags, text
from scorecam.events import names, settings
from scorecam.events.folder import corrections, guesses, matching, pads, placing, roster, rounds
from scorecam.events.folder.ledger import Ledger
from scorecam.events.folder.listing import ROSTER, Listing
from scorecam.events.folder.placing import Said
from scorecam.events.library import Library
from scorecam.events.model import Event, Name, Placed, Row, Seat, Submission, at_one_seat
from scorecam.events.names import Named
from scorecam.events.parts import File, Part, one_board, parts_of
from scorecam.events.records import Reader
from scorecam.events.settings import SettingsFile, Tree
from scorecam.events.workers import Pool
from scorecam.pipeline.inputs import text_file
from scorecam.words import name_key, say

_TRIED_FOR_TAGS = 2


@dataclass(frozen=True)
class Plan:
    """`roster` stands in for the folder's own. `overrides` beat the folder's settings."""

    library: Library
    ledger: Path
    roster: Path | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    pool: Pool = field(default_factory=Pool)


class Reading(NamedTuple):
    event: Event
    newly_read: int


def read(plan: Plan, listing: Listing) -> Reading:
    """Raises `UsageError` for a mistake in the roster or the settings."""
    folder, ledger = plan.library.folder, Ledger.open(plan.ledger, corrections.LEDGER)
    own = [p for p in listing.files if p.lower().rpartition("/")[2] == settings.FILE]
    tree = Tree({name_key(f.folder): f for f in _settings(folder, own)}, plan.overrides).checked()
    rows, notices = _roster(plan, listing)
    paths = sorted(
        set(listing.files) - {*own, *rosters(listing)}, key=lambda p: (names.natural(p), p)
    )
    players = {name_key(name) for name in (*tree.of("").players, *(row.player for row in rows))}
    named = names.among(paths, players)

    matches = matching.match(rows, named)
    said = placing.by_rows(placing.by_paths(named), named, matches.of_files)
    said, promises = placing.with_claims(said, named, matches.unmatched)
    readers = {path: _reader(tree, path, said[path], matches) for path in paths}
    wanted = {path: (listing.files[path].checksum, readers[path]) for path in paths}
    records, newly_read = plan.library.records(wanted, plan.pool)
    for path in paths:
        text.warn_of_guess(path, records[path].notes)

    files = [File(path, named[path].stem, records[path]) for path in paths]
    files = _with_tags_sought(files, named, said, plan)
    found = pads.among(files, said, players, plan.library)
    of_pads = {file.path for pad in found for file in pad.files}
    placed = list(_placed([f for f in files if f.path not in of_pads], said, matches.of_parts))
    used = {one.row for one in placed}
    promises += [row for row in matches.of_parts.values() if row not in used]
    submissions, notes = corrections.with_outdated(_seated(placed, tree), listing, ledger)
    ledger.update(notes)
    notices = [*notices, *pads.unused(found, submissions)]
    event = Event(tuple(submissions), tree, tuple(promises), tuple(notices), tuple(found))
    return Reading(event, newly_read)


def _with_tags_sought(
    files: list[File], named: Mapping[str, Named], said: Mapping[str, Said], plan: Plan
) -> list[File]:
    """Where some photos have tags, a camera's photo without one most likely has a blurred one.

    Where none has, a few that nobody has named are tried, since all the tags may be small.
    """

    def sought(some: Sequence[File]) -> list[File]:
        return plan.pool.run(plan.library.with_tags_sought, lambda f, _: f, some, say("Reading"))

    def has_a_tag(some: Sequence[File]) -> bool:
        return any(tags.only(board.tags) for file in some for board in file.record.boards)

    photos = (file for file in files if file.record.has_pictures and not named[file.path].label)
    lacking = [file for file in photos if not all(tags.only(b.tags) for b in file.record.boards)]
    unnamed = [file for file in lacking if said[file.path].label is None]
    if not (has_a_tag(files) or has_a_tag(sought(unnamed[:_TRIED_FOR_TAGS]))):
        return files
    found = {file.path: file for file in sought(lacking)}
    return [found.get(file.path, file) for file in files]


def rosters(listing: Listing) -> list[str]:
    """The folder's own, in whatever letter case it was saved."""
    return sorted((path for path in listing.files if path.lower() == ROSTER), reverse=True)


def _settings(folder: Path, paths: Sequence[str]) -> Iterator[SettingsFile]:
    for path in sorted(paths):
        is_empty = not (folder / path).stat().st_size
        yield SettingsFile(
            path, "" if is_empty else text_file(folder / path, say("settings")).string
        )


def _roster(plan: Plan, listing: Listing) -> roster.Roster:
    if plan.roster:
        return roster.read(plan.roster, str(plan.roster))
    own = rosters(listing)
    return roster.read(plan.library.folder / own[0], own[0]) if own else roster.Roster()


def _reader(tree: Tree, path: str, said: Said, matches: matching.Matches) -> Reader:
    if row := matches.of_parts.get((path, 0)):
        said = said.with_row(row)
    return tree.in_force(said.round or "", said.table, [path]).reader


class _Placed(NamedTuple):
    part: Part
    said: Said
    row: Row | None


def _placed(
    files: Sequence[File], said: Mapping[str, Said], rows: Mapping[tuple[str, int], Row]
) -> Iterator[_Placed]:
    groups: dict[Hashable, list[File]] = defaultdict(list)
    for file in files:
        groups[file.key, said[file.path].key].append(file)
    for group in groups.values():
        parts = parts_of(group)
        claims = (said[file.path].claimed for file in group)
        shared = said[parts[0].files[0].path]._replace(
            claimed=next((c for c in claims if c is not None), None)
        )
        for part in parts:
            own = shared._replace(label=_label(part, parts, shared.label))
            row = next(filter(None, (rows.get((file.path, part.index)) for file in group)), None)
            yield _Placed(part, _with_its_tag(own.with_row(row) if row else own, part), row)


def _with_its_tag(said: Said, part: Part) -> Said:
    """A tag fills in what nothing else says. Where they disagree, a check asks a person."""
    if said.label is not None or not (tag := tags.only(part.tags)):
        return said
    return said._replace(label=tag.name, table=said.table or tag.table)


def _label(part: Part, parts: Sequence[Part], of_the_file: str | None) -> str | None:
    """A file's name is no player's if it shows several boards."""
    if len(parts) == 1:
        return of_the_file or part.name
    return part.name or (of_the_file if part in one_board(parts) else None)


def _seated(placed: Sequence[_Placed], tree: Tree) -> list[Submission]:
    aside = [
        Submission((p.part,), aside=True, placed=p.said.placed) for p in placed if p.said.is_aside
    ]
    counting = [one for one in placed if not one.said.is_aside]
    several_rounds = len({one.said.round for one in counting if one.said.round}) > 1
    found = guesses.with_strays([_submission(one, several_rounds) for one in counting])
    strays, found = [s for s in found if s.stray], [s for s in found if not s.stray]
    open_ = {(p.part.files[0].path, p.part.index) for p in counting if p.said.round is None}
    found = [rounds.at_its_table(tree, s) for s in rounds.with_rounds(found, open_)]
    found = guesses.with_turns(guesses.with_games(found, tree))
    return [*at_one_seat(sorted(found, key=lambda s: s.order)), *strays, *aside]


def _submission(one: _Placed, several_rounds: bool) -> Submission:
    """Among several rounds, a loose file with only a ruling may be meant for any."""
    part, said, _ = one
    is_lost = several_rounds and said.placed is Placed.BY_GUESS and part.is_bare_ruling
    player = "" if said.label in (None, roster.NO_PLAYER) else said.label or ""
    seat = Seat(Name("" if is_lost else said.round or ""), Name(said.table), Name(player))
    return Submission((part,), seat, claimed=said.claimed, placed=said.placed)
