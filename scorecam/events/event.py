"""An event as one immutable value: its plan, and the submissions at its seats."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorecam.core.words import quoted, say
from scorecam.events.errors import NotFoundError
from scorecam.events.folder.parts import File
from scorecam.events.model import Name, RoundPad, Row, Submission
from scorecam.events.plan import building, round_index
from scorecam.events.plan.model import Plan
from scorecam.events.plan.round_index import Pile
from scorecam.events.plan.settings_tree import Tree


@dataclass(frozen=True)
class Event:
    """Only reading and edits touch the `settings`. Everything else asks the `plan`.

    `promises` are the roster's rows that fit no file. `notices` are remarks on its files.
    """

    submissions: tuple[Submission, ...] = ()
    settings: Tree = field(default_factory=Tree)
    promises: tuple[Row, ...] = ()
    notices: tuple[str, ...] = ()
    pads: tuple[RoundPad, ...] = ()
    earlier_piles: Mapping[Name, Pile] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def plan(self) -> Plan:
        return building.plan(self.piles, self.submissions, self.settings)

    @cached_property
    def seated(self) -> list[Submission]:
        """Those that count, or will once they are settled."""
        return [s for s in self.submissions if not s.aside and not s.stray]

    @cached_property
    def piles(self) -> dict[Name, Pile]:
        return round_index.piled(self.seated, self.earlier_piles)

    def pile(self, round_: Name) -> Pile:
        return self.piles.get(round_) or Pile()

    @property
    def files(self) -> list[File]:
        parts = (part for submission in self.submissions for part in submission.parts)
        return [
            *(f for part in parts for f in part.files),
            *(f for p in self.pads for f in p.files),
        ]

    def submission(self, file: str, part: int = 0) -> Submission:
        """By any of its files."""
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
        known = vars(self).get("piles", self.earlier_piles)
        return replace(self, submissions=(*kept, *new), earlier_piles=known)
