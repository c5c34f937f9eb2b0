"""The one interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from scorecam.games.options import Options, Rule
from scorecam.games.textform import Line
from scorecam.results import Doubt, Item, Miss, Piece, Problem

State = TypeVar("State")


@dataclass(frozen=True)
class Player(Generic[State]):
    """`state` is None if the input was refused. `final` says that a person has ruled on it."""

    name: str
    state: State | None
    final: bool = False


@dataclass(frozen=True)
class Sheet:
    """What the rules make of one player's state.

    `problems` are wrong with the state itself. `obstacles` only stand in the way of its score.
    """

    total: int | None = None
    range: tuple[int, int] | None = None
    items: tuple[Item, ...] = ()
    misses: tuple[Miss, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    problems: tuple[Problem, ...] = ()
    obstacles: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()


class Game(ABC, Generic[State]):
    """A game's text form and rules. Its states are immutable, and the game holds none."""

    name: str
    title: str
    rules: tuple[Rule, ...]

    @abstractmethod
    def familiarity(self, lines: Sequence[Line]) -> float:
        """How much of a typed state looks like this game's; 0 for nothing."""

    @abstractmethod
    def parse(self, lines: Sequence[Line]) -> State:
        """Raises `RefusalError`, naming the line and cell of a mistake."""

    @abstractmethod
    def write(self, state: State) -> str:
        """The lines that `parse` turns back into this state."""

    @abstractmethod
    def pieces(self, state: State) -> list[Piece]: ...

    @abstractmethod
    def corrected(self, state: State, cell: str, piece: str) -> State:
        """Raises `ValueError` for a cell or piece that does not exist."""

    @abstractmethod
    def merged(self, first: State, second: State) -> State:
        """Two inputs of one player. Raises `RefusalError` if they cannot both be theirs."""

    @abstractmethod
    def check_options(self, options: Options) -> None:
        """Raises `UsageError` if no round can be scored with them."""

    @abstractmethod
    def score(self, players: Sequence[Player[State]], options: Options) -> list[Sheet]:
        """One round at one table: a sheet for each player."""
