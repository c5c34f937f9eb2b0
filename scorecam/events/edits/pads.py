"""Gives a round or a table a score pad, or takes one away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorecam.core.words import listed, quoted, say
from scorecam.events import names
from scorecam.events.edits.edit import Edit, IfTaken, Upload, free_stem, place_named
from scorecam.events.errors import ConflictError
from scorecam.events.event import Event
from scorecam.events.folder.storage import has_a_player_called_pad
from scorecam.events.model import NONE, Name, RoundPad
from scorecam.events.plan.model import Round
from scorecam.pads.results import Pad


class PadLocation(NamedTuple):
    """Where a new pad goes. If no board is there, the pad `gives_scores`."""

    round: Round
    table: Name
    gives_scores: bool


def location_for(event: Event, name: str, table: str, players: Sequence[str]) -> PadLocation:
    """If `table` is empty, the pad goes to its players' table, provided that they share one."""
    round_ = event.plan.round(name)
    theirs = {round_.seats.get(Name(player), NONE) for player in players}
    at = place_named(table, round_.tables) or (theirs.pop() if len(theirs) == 1 else NONE)
    index = event.in_round(round_.name)
    near = index.at(at) if at else index.submissions
    has_boards = round_.game_rules and any(not (s.is_excuse or s.column) for s in near)
    return PadLocation(round_, at, not has_boards)


def attach(
    event: Event, where: PadLocation, uploads: Sequence[Upload], pad: Pad, taken: IfTaken
) -> Edit:
    """`uploads` are the pad's photos, and then perhaps a typed file with corrections and names.

    A pad that is checked against boards replaces any earlier one.
    """
    round_, table, gives_scores = where
    if has_a_player_called_pad(event):
        message = say(
            "a player or a board is called {name}; rename it first", name=quoted(names.PAD)
        )
        raise ConflictError("in-use", message)
    if any(names.stem(place.text) != place.text for place in (round_.name, table)):
        message = say("a pad needs a round and a table whose names a folder can have")
        raise ConflictError("in-use", message)
    if gives_scores:
        event = _with_free_seats(
            event, round_, [Name(column.name) for column in pad.columns], taken
        )
    else:
        event = detach(event, round_.name.text, table.text).event
    stem, photos = free_stem(event, f"{round_.folder_for(table)}/{names.PAD}"), 0
    files = []
    for upload in uploads:
        photos += upload.record.is_photo
        number = f".{photos}" if upload.record.is_photo and photos > 1 else ""
        files.append(upload.named(stem + number + upload.suffix, stem))
    attached = RoundPad(round_.name, table, tuple(files), pad, gives_scores)
    return Edit(replace(event, pads=(*event.pads, attached)), "add-pad", round_.name.text)


def _with_free_seats(event: Event, round_: Round, players: Sequence[Name], taken: IfTaken) -> Event:
    """Removes these players' excuses. Their earlier scores go too, unless `taken` refuses that."""
    own = [s for s in event.in_round(round_.name).submissions if s.seat.player in players]
    scores = [submission for submission in own if not submission.is_excuse]
    if scores and taken == "refuse":
        who = listed(dict.fromkeys(submission.seat.player for submission in scores))
        raise ConflictError(
            "handed-in", say("this round has scores for {names} already", names=who)
        )
    boards = [submission for submission in scores if not submission.column]
    after = event.replacing(own, (board.set_aside() for board in boards))
    paths = {file.path for submission in scores for file in submission.files}
    return without(after, [one for one in event.pads if any(f.path in paths for f in one.files)])


def detach(event: Event, name: str, table: str, file: str | None = None) -> Edit:
    """Removes the pad that has `file`, or with None all pads of that round and table."""
    there = (one for one in event.pads if (one.round, one.table) == (Name(name), Name(table)))
    gone = [one for one in there if file is None or any(f.path == file for f in one.files)]
    return Edit(without(event, gone), "remove-pad", name)


def without(event: Event, gone: Sequence[RoundPad]) -> Event:
    """Removes these pads and their columns. Their files remain only in the undo step."""
    paths = {file.path for one in gone for file in one.files}
    columns = [submission for submission in event.submissions if submission.address[0] in paths]
    return replace(event.replacing(columns, ()), pads=tuple(p for p in event.pads if p not in gone))
