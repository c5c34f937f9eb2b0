"""The one interface that every game implements."""

import bisect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from scorecam.core.claims import Slip
from scorecam.core.looks import Looks, Wording
from scorecam.core.options import Options, Rule, Setting
from scorecam.core.results import Doubt, Form, Item, Miss, Piece, Problem, RefusalError, UsageError
from scorecam.core.round_kinds import BOARDS, PAD, RoundKind
from scorecam.core.textform import Line, Ruling
from scorecam.core.words import either, quoted, say

if TYPE_CHECKING:
    from scorecam.core.adviser import Adviser
    from scorecam.vision.recogniser import Recogniser

State = TypeVar("State")

DEPENDS_ON_DOUBT = Problem(
    "depends-on-doubt", say("an open question about another player could change this total")
)


@dataclass(frozen=True)
class Player(Generic[State]):
    """`state` is None if the input was refused. `final` says that a person has ruled on it.

    `named` says that the name was given, and not just taken from a file's. Of a `rival`, only the
    total is wanted, for another player's rank.
    """

    name: str
    state: State | None
    final: bool = False
    named: bool = False
    ruling: Ruling | None = None
    rival: bool = False

    def ruled(self, kind: str) -> bool:
        return self.ruling is not None and self.ruling.kind == kind


@dataclass(frozen=True)
class Sheet:
    """What the rules make of one player's state.

    `problems` are wrong with the state itself. `obstacles` only stand in the way of its score.
    In a game of turns, `player` took this one, and `wins` by it if the game has no points.
    `ends_game` says that this turn ended the game, by the rules or by a person's word.
    `skips` says that turns may be missing before it, so that nobody's sum is sure.
    `state` is what was scored, with all that the rest of the round has settled.
    """

    total: int | None = None
    range: tuple[int, int] | None = None
    items: tuple[Item, ...] = ()
    misses: tuple[Miss, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    problems: tuple[Problem, ...] = ()
    obstacles: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()
    played: tuple[str, ...] = ()
    player: str | None = None
    wins: bool = False
    ends_game: bool = False
    skips: bool = False
    state: Any = None

    @classmethod
    def of(cls, items: Iterable[Item]) -> "Sheet":
        """A sheet whose total is sure, and is the sum of these items."""
        own = tuple(items)
        total = sum(item.points for item in own)
        return cls(total, (total, total), own)

    def also(self, *problems: Problem) -> "Sheet":
        return replace(self, problems=(*self.problems, *problems))

    def noted(self, note: str) -> "Sheet":
        return replace(self, notes=(*self.notes, note))


def ranks(totals: Sequence[float | None], *, lowest_wins: bool) -> list[int | None]:
    """Equal totals share a rank."""
    sign = 1 if lowest_wins else -1
    in_order = sorted(sign * total for total in totals if total is not None)
    return [None if t is None else 1 + bisect.bisect_left(in_order, sign * t) for t in totals]


class Game(ABC, Generic[State]):
    """A game's text form and rules. Its states are immutable, and the game holds none."""

    name: str
    title: str
    position = 100
    """Games are listed by this, and then by their names."""
    rules: tuple[Rule, ...] = ()
    aliases: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()
    blank: str
    """The lines from which a player starts who taps a state in."""
    faces: Mapping[str, Mapping[str, str | int]] = {}
    """The attributes of each piece, by its text. A game that only counts its pieces has none."""
    looks: Looks = Looks()
    wording: Wording = Wording()
    lowest_wins = False
    fewest_players: int = 1
    most_players: int | None = None
    """At one table."""
    has_top = True
    """Whether its layout has a side that is up, so that a turned one is another."""
    round_kind: RoundKind = BOARDS
    """What a round's inputs are: `BOARDS`, `HANDS` or `TURNS`."""

    def recogniser(self) -> "Recogniser | None":
        """What reads its photos, unless it is only typed.

        Import it in this method: loading NumPy and OpenCV takes longer than scoring a typed state.
        """
        return None

    def adviser(self) -> "Adviser | None":
        """What finds its best boards and its hints. Import it in this method, too."""
        return None

    @abstractmethod
    def familiarity(self, lines: Sequence[Line]) -> float:
        """How much of a typed state looks like this game's; 0 for nothing."""

    @abstractmethod
    def parse(self, lines: Sequence[Line]) -> State:
        """Raises `RefusalError`, naming the line and cell of a mistake."""

    @abstractmethod
    def write(self, state: State) -> str:
        """The lines that `parse` turns back into this state."""

    def unwritten(self, state: State) -> list[Problem]:
        """What is in question about a photo's state, but shows in no mark of its written lines."""
        return []

    def questioned(self, state: State, *, is_open: bool) -> State:
        """With or without an open question about all of it, where that bears on other players."""
        return state

    @abstractmethod
    def pieces(self, state: State) -> list[Piece]: ...

    def piece(
        self, cell: str, text: str, position: tuple[float, float], form: Form = "card"
    ) -> Piece:
        """One of `pieces`, with the attributes that `faces` has for its text."""
        attributes = tuple(self.faces.get(text, {}).items())
        return Piece(cell, text, position, form=form, read=text, attributes=attributes)

    def certain(self, state: State) -> dict[str, str | None]:
        """Each cell's piece, or None where that is in doubt. Equal pieces are equal texts."""
        return {p.cell: p.read if p.piece == p.read != "?" else None for p in self.pieces(state)}

    def vacancies(self, state: State, options: Options) -> list[Piece]:
        """Empty cells that are no part of the state, but that a correction may fill."""
        return []

    def calls(self, state: State, options: Options) -> int:
        """How many pieces are called in a round, where all players get the same ones. Else 0."""
        return 0

    def cell(self, state: State, typed: str) -> str:
        """The name of the cell that a person means. May raise `ValueError`."""
        return typed.upper()

    def holds(self, state: State, typed: str) -> bool:
        """Whether this is the name of a piece in the state, where pieces may name their cells."""
        return False

    @abstractmethod
    def corrected(self, state: State, cell: str, piece: str) -> State:
        """Raises `ValueError` for a cell or piece that does not exist."""

    def merged(self, first: State, second: State) -> State:
        """Two inputs of one player. Raises `RefusalError` if they cannot both be theirs."""
        if first != second:
            raise RefusalError("conflict", say("this player has two different states"))
        return first

    def contested(self, options: Options) -> bool:
        """Whether one player's total depends on what the others hold."""
        return False

    def can_score(self, points: int) -> bool:
        """Whether a round, a turn or a line of the breakdown can be worth this, under any rules."""
        return True

    def is_over(self, options: Options) -> bool:
        """Whether no more turns are to come, even if no sheet `ends_game`.

        Boards and hands are only handed in at the end.
        """
        return True

    def own_rules(self, typed: Iterable[str]) -> list[str]:
        """Those of several games' rules that are this one's. Two games may share a rule's name."""
        return [text for text in typed if any(rule.is_meant_by(text) for rule in self.rules)]

    def deals(self, players: int) -> int:
        """How many rounds make a whole game at a table of so many."""
        return 1

    def check_options(self, options: Options) -> None:
        """Raises `UsageError` if no round can be scored with them."""
        own = {setting.name for setting in self.settings}
        for flag in (name for name, value in options.given.items() if value and name not in own):
            title = either(f"--{flag}", quoted(flag))
            raise UsageError(say("{title} does not belong to {name}", title=title, name=self.name))

    @abstractmethod
    def score(self, players: Sequence[Player[State]], options: Options) -> list[Sheet]:
        """One round at one table: a sheet for each player."""


def round_kind_of(game: Game[Any] | None) -> RoundKind:
    """Without a game that has rules, a round holds only totals, as a pad does."""
    return game.round_kind if game else PAD
