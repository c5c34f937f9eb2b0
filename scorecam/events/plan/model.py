"""The types of a plan. Scoring, standings and handouts learn the event's structure from it."""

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
    """What standings need to know of a game. It also describes games that have only pads."""

    name: str
    title: str
    lowest_wins: bool


class OpenItem(NamedTuple):
    """Keeps standings provisional, and is about no one board. Without `game`, it holds for all."""

    code: str
    subject: str
    message: str
    round: Name = NONE
    table: Name = NONE
    game: str | None = None


@dataclass(frozen=True)
class PlannedTable:
    """`settings.players` is the order of play, if anybody has given one.

    `guests` have a file at this table, although the seating or that order leaves them out.
    """

    name: Name
    players: Sequence[Name]
    settings: Settings
    guests: frozenset[Name] = frozenset()


@dataclass(frozen=True)
class Round:
    """One round of the plan. New files go into its `folder`.

    `expected` has the players of each game that is played in it, the main game first. Players who
    are `away` have a bye, have withdrawn, or have not entered yet. `byes` has each bye's points, if
    any were given. `is_seated` is true if a seating lists the tables' players, and false if only
    the boards show who sits where.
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
        """Its main game, or None for a game of which scorecam reads only pads."""
        return registry.find(self.game or "")

    @cached_property
    def seats(self) -> dict[Name, Name]:
        """The table of each player who has one."""
        tables = reversed(list(self.tables.values()))
        return {player: table.name for table in tables for player in table.players}

    @property
    def seating(self) -> Seating:
        """The players of each named table."""
        return {name: table.players for name, table in self.tables.items() if name}

    def settings_at(self, table: Name) -> Settings:
        return self.tables[table].settings if table in self.tables else self.settings

    def folder_for(self, table: Name) -> str:
        return f"{self.folder}/{names.stem(table.text)}" if table else self.folder


@dataclass(frozen=True)
class Plan:
    """An event's players, rounds and decisions.

    `rounds` have begun; their order is certain only if `has_an_order`. `unplayed` rounds are
    planned and still to come. `next_round` would be started next, planned or not. `unsorted` stands
    in for the boards that are in no round, and `loose_settings` gives the settings for such files.
    `unplaced` lists whatever the folder says that fits no player, round or table.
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
        """The position of each round that has begun, from 0."""
        return {round_.name: n for n, round_ in enumerate(self.rounds)}

    def position(self, name: Name) -> int:
        """A sort key: -1 for `NONE`, and the highest for a round that has not begun."""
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
