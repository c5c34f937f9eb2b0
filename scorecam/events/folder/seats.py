"""Gives each board in the folder its seat: by its path, the roster, its tag and the seating."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorecam.core import tags
from scorecam.events import names
from scorecam.events.contents.parts import EventFile, FilePart, one_board, parts_of
from scorecam.events.folder import guesses, roster, rounds, seating_file
from scorecam.events.folder.placing import StatedSeat
from scorecam.events.model import (
    NONE,
    Name,
    PlacedBy,
    RosterRow,
    Seat,
    Submission,
    at_one_seat,
    shared_name,
)
from scorecam.events.plan import order
from scorecam.events.plan.settings_tree import SettingsTree


class StatedPart(NamedTuple):
    """A board with the seat that its path, the roster and its name tag state."""

    part: FilePart
    stated: StatedSeat
    row: RosterRow | None
    has_stated_table: bool


def stated_parts(
    files: Sequence[EventFile],
    stated: Mapping[str, StatedSeat],
    rows: Mapping[tuple[str, int], RosterRow],
) -> Iterator[StatedPart]:
    groups: dict[Hashable, list[EventFile]] = defaultdict(list)
    for file in files:
        groups[file.key, stated[file.path].key].append(file)
    for group in groups.values():
        parts = parts_of(group)
        claims = (stated[file.path].claimed for file in group)
        shared = stated[parts[0].files[0].path]._replace(
            claimed=next((c for c in claims if c is not None), None)
        )
        for part in parts:
            own = shared._replace(label=_label(part, parts, shared.label))
            listed = next((file for file in group if (file.path, part.index) in rows), None)
            row = rows[listed.path, part.index] if listed else None
            if listed and row:
                # A pad's typed names may be in another order than its photo's columns.
                is_retyped = part.name and not listed.pad and any(other.pad for other in group)
                own = own.with_row(row._replace(player="") if is_retyped else row)
            yield StatedPart(part, _with_its_tag(own, part), row, has_stated_table=bool(own.table))


def _with_its_tag(stated: StatedSeat, part: FilePart) -> StatedSeat:
    """A name tag fills in a missing player and table. If it disagrees, `checks` asks a person."""
    if stated.label is not None or not (tag := tags.only(part.tags)):
        return stated
    return stated._replace(label=tag.name, table=stated.table or tag.table)


def _label(part: FilePart, parts: Sequence[FilePart], of_the_file: str | None) -> str | None:
    """The board's player. If a file shows several boards, its name is not taken for a player's."""
    if len(parts) == 1:
        return of_the_file or part.name
    return part.name or (of_the_file if part in one_board(parts) else None)


def of_boards(
    boards: Sequence[StatedPart], tree: SettingsTree
) -> tuple[list[Submission], SettingsTree]:
    """The submissions, and the settings with the published tables renamed after their folders."""
    counting = [one for one in boards if not one.stated.is_aside]
    several_rounds = len({one.stated.round for one in counting if one.stated.round}) > 1
    found = guesses.with_strays([_submission(one, several_rounds) for one in counting])
    strays, found = [s for s in found if s.stray], [s for s in found if not s.stray]
    without_a_round = {one.part.address for one in counting if one.stated.round is None}
    found = rounds.with_rounds(found, without_a_round, tree.regulations.round_names)
    stated_tables = {one.part.address for one in counting if one.has_stated_table}
    tree = _with_the_folders_names(tree, [s for s in found if s.address in stated_tables])
    found = guesses.with_turns(
        guesses.with_games(_at_their_tables(found, stated_tables, tree), tree)
    )
    return [*at_one_seat(sorted(found, key=lambda s: s.order)), *strays, *_aside(boards)], tree


def of_columns(columns: Sequence[StatedPart], tree: SettingsTree) -> list[Submission]:
    """The submissions for the columns of the pads that give scores."""
    counting = [one for one in columns if not one.stated.is_aside]
    found = [_submission(one, several_rounds=False) for one in counting]
    found = [
        replace(s, game=s.column.file.pad.game) if s.column and s.column.file.pad else s
        for s in found
    ]
    stated_tables = {one.part.address for one in counting if one.has_stated_table}
    return [*_at_their_tables(found, stated_tables, tree), *_aside(columns)]


def _aside(boards: Sequence[StatedPart]) -> Iterator[Submission]:
    aside = (one for one in boards if one.stated.is_aside)
    return (Submission((one.part,), aside=True, placed_by=one.stated.placed_by) for one in aside)


def _submission(one: StatedPart, several_rounds: bool) -> Submission:
    """A loose file with only a ruling gets no round if there are several that it could mean."""
    part, stated = one.part, one.stated
    is_lost = several_rounds and stated.placed_by is PlacedBy.GUESS and part.is_bare_ruling
    player = "" if stated.label in (None, roster.NO_PLAYER) else stated.label or ""
    seat = Seat(
        Name("" if is_lost else stated.round or ""), Name(stated.table), shared_name(player)
    )
    return Submission((part,), seat, claimed=stated.claimed, placed_by=stated.placed_by)


def _with_the_folders_names(
    tree: SettingsTree, stated_tables: Sequence[Submission]
) -> SettingsTree:
    if not tree.published:
        return tree
    published, by_round = dict(tree.published), defaultdict(list)
    for submission in stated_tables:
        seat = submission.seat._replace(player=_player(submission))
        by_round[seat.round].append(replace(submission, seat=seat))
    for round_, own in by_round.items():
        if name := order.matching(round_, published):
            published[name] = seating_file.as_the_folders_name_them(published[name], own)
    return replace(tree, published=published)


def _at_their_tables(
    submissions: Sequence[Submission],
    stated_tables: Collection[tuple[str, int]],
    tree: SettingsTree,
) -> list[Submission]:
    """A seating overrides a tag's or a guessed table, but not a path's: there `checks` asks."""
    seats: dict[Name, dict[Name, Name]] = {}
    for round_ in {submission.seat.round for submission in submissions} - {NONE}:
        seats[round_] = {p: table for table, own in tree.seating(round_).items() for p in own}

    def seated(submission: Submission) -> Submission:
        if submission.address in stated_tables or not (own := seats.get(submission.seat.round)):
            return submission
        tables = tree.seating(submission.seat.round)
        other = next(iter(tables)) if len(tables) == 1 else NONE
        player = _player(submission)
        table = own.get(player) or other or (NONE if player else submission.seat.table)
        return replace(submission, seat=submission.seat._replace(table=table))

    return list(map(seated, submissions))


def _player(submission: Submission) -> Name:
    """The player, without the number that begins a turn's label: `anna` for `03-anna`."""
    if not submission.parts[0].is_of_turns or submission.is_tagged:
        return submission.seat.player
    return Name(names.turn(submission.seat.player.text)[1] or "")
