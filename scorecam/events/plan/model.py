"""What a plan consists of. Scoring, standings and handouts know the event only through this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from scorecam import registry
from scorecam.core.game import Game
from scorecam.core.words import quoted, say
from scorecam.events import names
from scorecam.events.errors import NotFoundError
from scorecam.events.model import NONE, Name
from scorecam.events.plan.regulations import Decision, Regulations
from scorecam.events.plan.settings import Settings

Seating: TypeAlias = Mapping[Name, Sequence[Name]]
"""The players of each table, by its name."""


class RankedGame(NamedTuple):
    """A game as far as standings need it. That is all that is known of one that has only pads."""

    name: str
    title: str
    lowest_wins: bool


class OpenItem(NamedTuple):
    """What keeps standings provisional, and is no board's fault. Without a `game`, all of them."""

    code: str
    subject: str
    message: str
    round: Name = NONE
    table: Name = NONE
    game: str | None = None


@dataclass(frozen=True)
class PlannedTable:
    """The `players` of its `settings` are its order of play, where anybody has given one.

    Its `guests` sit here by their files, although that order or the seating leaves them out.
    """

    name: Name
    players: Sequence[Name]
    settings: Settings
    guests: frozenset[Name] = frozenset()


@dataclass(frozen=True)
class Round:
    """`expected` has the players of each game that is played in it, the main game first.

    Those who are `away` have a bye, have withdrawn, or have not entered yet. A bye may have its
    points. It `is_seated` if a seating names the tables' players, and not only their boards do.
    `folder` takes its new files.
    """

    name: Name
    folder: str
    settings: Settings
    tables: Mapping[Name, PlannedTable] = field(default_factory=dict)
    expected: Mapping[str, Sequence[Name]] = field(default_factory=dict)
    away: frozenset[Name] = frozenset()
    byes: Mapping[Name, int | None] = field(default_factory=dict)
    is_seated: bool = False

    @property
    def game(self) -> str | None:
        return next(iter(self.expected), None)

    @property
    def game_rules(self) -> Game[Any] | None:
        """Those of its game, unless only pads of that can be read."""
        return registry.find(self.game or "")

    @cached_property
    def seats(self) -> dict[Name, Name]:
        """The table of each player who has one."""
        tables = reversed(list(self.tables.values()))
        return {player: table.name for table in tables for player in table.players}

    @property
    def seating(self) -> Seating:
        """Without the table that has no name."""
        return {name: table.players for name, table in self.tables.items() if name}

    def settings_at(self, table: Name) -> Settings:
        return self.tables[table].settings if table in self.tables else self.settings

    def folder_for(self, table: Name) -> str:
        return f"{self.folder}/{names.stem(table.text)}" if table else self.folder


@dataclass(frozen=True)
class Plan:
    """`rounds` have begun, and are in their order if the plan `has_an_order`.

    `unplayed` are planned and still to come, and `following` is the next, planned or not.
    `unsorted` stands for the boards that are in no round. `unplaced` lists whatever the folder
    says that fits no player, round or table. `loose_settings` gives those of files in no round.
    """

    players: Sequence[Name]
    games: Mapping[str, RankedGame]
    rounds: Sequence[Round]
    unplayed: Sequence[Name]
    next_round: Round
    unsorted: Round
    has_an_order: bool
    regulations: Regulations
    adjustments: Sequence[Decision]
    remarks: Mapping[Name, Sequence[str]]
    unplaced: Sequence[OpenItem]
    loose_settings: Callable[[Sequence[str]], Settings] = field(compare=False, repr=False)

    @cached_property
    def positions(self) -> dict[Name, int]:
        """Of each round that has begun, from 0."""
        return {round_.name: n for n, round_ in enumerate(self.rounds)}

    def position(self, name: Name) -> int:
        """What is in no round comes first, and a round that has not begun last."""
        return self.positions.get(name, len(self.rounds) if name else -1)

    def find(self, name: Name) -> Round | None:
        return self.rounds[self.positions[name]] if name in self.positions else None

    def round(self, name: str) -> Round:
        if found := self.find(Name(name)):
            return found
        raise NotFoundError("no-such-round", say("there is no round {name}", name=quoted(name)))

    @property
    def may_continue(self) -> bool:
        """Whether a further round may follow."""
        return bool(self.unplayed) or not self.regulations.rounds
