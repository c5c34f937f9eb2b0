"""Gives each board in the folder its seat: by its path, the roster, its tag and the seating."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorecam import registry
from scorecam.core import tags
from scorecam.core.game import round_kind_of
from scorecam.events import names
from scorecam.events.folder import guesses, roster, rounds, seatings
from scorecam.events.folder.parts import File, Part, one_board, parts_of
from scorecam.events.folder.placing import Said
from scorecam.events.model import (
    NONE,
    Name,
    Placed,
    Row,
    Seat,
    Submission,
    at_one_seat,
    shared_name,
)
from scorecam.events.plan import order
from scorecam.events.plan.settings_tree import Tree


class Claimed(NamedTuple):
    """A board with all that is said of it. Its table `is_firm` if a path or the roster says it."""

    part: Part
    said: Said
    row: Row | None
    is_firm: bool

    @property
    def address(self) -> tuple[str, int]:
        return self.part.files[0].path, self.part.index


def claimed(
    files: Sequence[File], said: Mapping[str, Said], rows: Mapping[tuple[str, int], Row]
) -> Iterator[Claimed]:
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
            listed = next((file for file in group if (file.path, part.index) in rows), None)
            row = rows[listed.path, part.index] if listed else None
            if listed and row:
                # A pad's typed names may be in another order than its photo's columns.
                is_retyped = part.name and not listed.pad and any(other.pad for other in group)
                own = own.with_row(row._replace(player="") if is_retyped else row)
            yield Claimed(part, _with_its_tag(own, part), row, is_firm=bool(own.table))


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


def of_boards(boards: Sequence[Claimed], tree: Tree) -> tuple[list[Submission], Tree]:
    """Also the settings, in which the seatings that were given out have the folders' names."""
    counting = [one for one in boards if not one.said.is_aside]
    several_rounds = len({one.said.round for one in counting if one.said.round}) > 1
    found = guesses.with_strays([_submission(one, several_rounds) for one in counting])
    strays, found = [s for s in found if s.stray], [s for s in found if not s.stray]
    open_ = {one.address for one in counting if one.said.round is None}
    found = rounds.with_rounds(found, open_, tree.regulations.round_names)
    firm = {one.address for one in counting if one.is_firm}
    tree = _with_the_folders_names(tree, [s for s in found if s.address in firm])
    found = guesses.with_turns(guesses.with_games(_at_their_tables(found, firm, tree), tree))
    return [*at_one_seat(sorted(found, key=lambda s: s.order)), *strays, *_aside(boards)], tree


def of_columns(columns: Sequence[Claimed], tree: Tree) -> list[Submission]:
    """Those of the pads that give scores."""
    counting = [one for one in columns if not one.said.is_aside]
    found = [_submission(one, several_rounds=False) for one in counting]
    found = [
        replace(s, game=s.column.file.pad.game) if s.column and s.column.file.pad else s
        for s in found
    ]
    firm = {one.address for one in counting if one.is_firm}
    return [*_at_their_tables(found, firm, tree), *_aside(columns)]


def _aside(boards: Sequence[Claimed]) -> Iterator[Submission]:
    aside = (one for one in boards if one.said.is_aside)
    return (Submission((one.part,), aside=True, placed=one.said.placed) for one in aside)


def _submission(one: Claimed, several_rounds: bool) -> Submission:
    """Among several rounds, a loose file with only a ruling may be meant for any."""
    part, said = one.part, one.said
    is_lost = several_rounds and said.placed is Placed.BY_GUESS and part.is_bare_ruling
    player = "" if said.label in (None, roster.NO_PLAYER) else said.label or ""
    seat = Seat(Name("" if is_lost else said.round or ""), Name(said.table), shared_name(player))
    return Submission((part,), seat, claimed=said.claimed, placed=said.placed)


def _with_the_folders_names(tree: Tree, firm: Sequence[Submission]) -> Tree:
    if not tree.given_out:
        return tree
    given_out, by_round = dict(tree.given_out), defaultdict(list)
    for submission in firm:
        seat = submission.seat._replace(player=_player(submission))
        by_round[seat.round].append(replace(submission, seat=seat))
    for round_, own in by_round.items():
        if name := order.meant(round_, given_out):
            given_out[name] = seatings.as_the_folders_name_them(given_out[name], own)
    return replace(tree, given_out=given_out)


def _at_their_tables(
    submissions: Sequence[Submission], firm: Collection[tuple[str, int]], tree: Tree
) -> list[Submission]:
    """A seating overrules a tag or a guess. Where it contradicts a path, a check asks a person."""
    seats: dict[Name, dict[Name, Name]] = {}
    for round_ in {submission.seat.round for submission in submissions} - {NONE}:
        seats[round_] = {p: table for table, own in tree.seating(round_).items() for p in own}

    def seated(submission: Submission) -> Submission:
        if submission.address in firm or not (own := seats.get(submission.seat.round)):
            return submission
        tables = tree.seating(submission.seat.round)
        other = next(iter(tables)) if len(tables) == 1 else NONE
        player = _player(submission)
        table = own.get(player) or other or (NONE if player else submission.seat.table)
        return replace(submission, seat=submission.seat._replace(table=table))

    return list(map(seated, submissions))


def _player(submission: Submission) -> Name:
    """Without the number that a turn's label begins with."""
    game = registry.find(submission.parts[0].game or "")
    if not round_kind_of(game).numbers_inputs or submission.is_tagged:
        return submission.seat.player
    return Name(names.turn(submission.seat.player.text)[1] or "")
