"""An event as one immutable value: its plan, and the submissions at its seats."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from scorecam.core.words import quoted, say
from scorecam.events.contents.parts import EventFile
from scorecam.events.errors import NotFoundError
from scorecam.events.model import Name, RosterRow, RoundPad, Submission, files_of
from scorecam.events.plan import building, round_index
from scorecam.events.plan.model import Plan
from scorecam.events.plan.round_index import RoundIndex
from scorecam.events.plan.settings_tree import SettingsTree


@dataclass(frozen=True)
class Event:
    """Everything that an event's folder says.

    Only reading and edits use `settings`; all other code asks the `plan`. `unmatched_roster_rows`
    fit no file, as when a photo is still to come. `notices` are remarks for the organiser, such as
    an unknown column in the roster. `earlier_indexes` let the rounds that an edit leaves alone keep
    their indexes.
    """

    submissions: tuple[Submission, ...] = ()
    settings: SettingsTree = field(default_factory=SettingsTree)
    unmatched_roster_rows: tuple[RosterRow, ...] = ()
    notices: tuple[str, ...] = ()
    pads: tuple[RoundPad, ...] = ()
    earlier_indexes: Mapping[Name, RoundIndex] = field(
        default_factory=dict, compare=False, repr=False
    )

    @cached_property
    def plan(self) -> Plan:
        return building.plan(self.by_round, self.submissions, self.settings)

    @cached_property
    def counting(self) -> list[Submission]:
        """The submissions that count, or will once their questions are answered."""
        return [s for s in self.submissions if not s.aside and not s.stray]

    @cached_property
    def by_round(self) -> dict[Name, RoundIndex]:
        return round_index.by_rounds(self.counting, self.earlier_indexes)

    def name_in(self, folder: Path) -> str:
        """The name that its settings give, or else its folder's."""
        return self.settings.stored("").name or folder.resolve().name

    def in_round(self, round_: Name) -> RoundIndex:
        return self.by_round.get(round_) or RoundIndex()

    @property
    def files(self) -> list[EventFile]:
        return [*files_of(self.submissions), *(file for pad in self.pads for file in pad.files)]

    def submission(self, file: str, part: int = 0) -> Submission:
        """The submission that holds board number `part` of `file`. Raises `NotFoundError`."""
        for found in reversed(self.submissions):
            for own in found.parts:
                if own.index == part and any(f.path == file for f in own.files):
                    return found
        raise NotFoundError(
            "no-such-board", say("the game night has no board {file}", file=quoted(file))
        )

    def replacing(self, old: Iterable[Submission], new: Iterable[Submission]) -> "Event":
        gone = set(map(id, old))
        kept = [s for s in self.submissions if id(s) not in gone] if gone else self.submissions
        known = vars(self).get("by_round", self.earlier_indexes)
        return replace(self, submissions=(*kept, *new), earlier_indexes=known)
