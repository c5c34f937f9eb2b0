"""The result of an edit, and helpers that several edits share."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal, NamedTuple, TypeAlias

from scorecam.core.results import UsageError
from scorecam.core.words import name_key, quoted, say
from scorecam.events import names
from scorecam.events.contents.parts import EventFile
from scorecam.events.contents.records import FileRecord
from scorecam.events.event import Event
from scorecam.events.model import Name, Submission
from scorecam.events.plan import order
from scorecam.events.plan.model import Round
from scorecam.events.plan.settings import Settings
from scorecam.events.plan.settings_tree import SettingsTree

IfTaken: TypeAlias = Literal["refuse", "swap", "replace"]
"""What to do if a board is at the seat already: refuse, swap seats, or set that board aside."""


@dataclass(frozen=True)
class Edit:
    """The new `event`. `action` and `subject` label the undo step. `board` is the changed board."""

    event: Event
    action: str
    subject: str
    board: Submission | None = None


class Upload(NamedTuple):
    """A photo or a typed file that has been read, but has no name yet."""

    content: bytes
    suffix: str
    record: FileRecord

    def named(self, path: str, stem: str | None = None) -> EventFile:
        return EventFile(path, stem or names.parse(path).stem, self.record, self.content)


def player_named(event: Event, name: str) -> Name:
    """The name in the event's own spelling, if it is an announced player's."""
    player = Name(names.checked(name))
    return next((known for known in event.settings.announced if known == player), player)


def round_named(event: Event, name: str) -> Name:
    if name_key(name) == names.ASIDE:
        raise UsageError(say("{name} cannot name a round", name=quoted(name)))
    known = [*event.plan.positions, *event.plan.unplayed]
    place = place_named(names.checked(name), known)
    return order.matching(place, known) or place


def place_named(name: str, known: Iterable[Name]) -> Name:
    """A round or table, matched as a roster would: `01` and `1.0` both mean a known `1`."""
    place = Name(name and names.round_or_table(names.checked(name)))
    alike = [other for other in known if names.natural(other.key) == names.natural(place.key)]
    return alike[0] if alike and place not in alike else place


def free_stem(event: Event, stem: str) -> str:
    """`stem`, or else `stem_2` and so on, such that no file and no roster row uses it."""
    taken = {file.key for file in event.files}
    reserved = {
        name_key(PurePosixPath(row.file.replace("\\", "/")).stem)
        for row in event.unmatched_roster_rows
    }
    candidates = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
    free = (candidate for candidate in candidates if name_key(candidate) not in taken)
    return next(c for c in free if name_key(c.rpartition("/")[2]) not in reserved)


def check_is_a_board(submission: Submission) -> None:
    if submission.stray:
        raise UsageError(say("{file} shows no board; set it aside", file=submission.address[0]))


def stored_settings(event: Event, round_: Round) -> Settings:
    """The round's settings, without the command line's overrides."""
    return event.settings.at(round_.name.text, None, event.in_round(round_.name).paths)


def with_own_settings(event: Event, round_: Round) -> SettingsTree:
    """Gives the round a settings file, so that a file moved in cannot bring its folder's."""
    tree = event.settings
    if tree.folder_of(round_.name.text) or tree.files.keys() <= {""}:
        return tree
    is_layered = tree.phone_folder(event.in_round(round_.name).paths)
    return tree.changed(round_.folder, {} if is_layered else stored_settings(event, round_).values)
