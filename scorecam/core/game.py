"""The one interface that every game implements."""

import bisect
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from scorecam.core.claims import Slip
from scorecam.core.looks import Looks, Wording
from scorecam.core.options import Options, Rule, Setting
from scorecam.core.results import Doubt, Form, Item, Miss, Piece, Problem, RefusalError, UsageError
from scorecam.core.round_kinds import BOARDS, PAD, RoundKind
from scorecam.core.textform import Line, Ruling
from scorecam.core.words import either, name_key, quoted, say

if TYPE_CHECKING:
    from scorecam.core.adviser import Adviser
    from scorecam.vision.recogniser import Recogniser

State = TypeVar("State")

DEPENDS_ON_DOUBT = Problem(
    "depends-on-doubt", say("an open question about another player could change this total")
)


@dataclass(frozen=True)
class Player(Generic[State]):
    """One player, or one turn, as `Game.score` gets it.

    `state` is None if the input was refused or the player is absent. `final` is true once a person
    has made a ruling. `named` is true if the name was given, and not just taken from a file name. A
    `rival` is scored only so that another player can be ranked, so only their total is needed.
    """

    name: str
    state: State | None
    final: bool = False
    named: bool = False
    ruling: Ruling | None = None
    rival: bool = False
    has_a_photo: bool = False

    def ruled(self, kind: str) -> bool:
        return self.ruling is not None and self.ruling.kind == kind


@dataclass(frozen=True)
class Sheet:
    """The score that the rules give one player's state, or one turn.

    `problems` are faults of the state itself. `obstacles` only prevent scoring it, so `read`
    ignores them. `range` is the lowest and highest total that the open `doubts` allow. `slips` are
    the mistakes that could explain a wrong claim. `state` is the state as it was scored, after the
    other players' states have settled what they can.

    In a game of turns, `player` is who took the turn, and `played` has the cells of the new pieces.
    `wins` is true if the turn wins a game that has no points. `ends_game` is true if the turn ended
    the game. `skips` is true if turns may be missing before it, so that no player's sum is sure.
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
    """The rank of each total, from 1. Equal totals share a rank, and None has none."""
    sign = 1 if lowest_wins else -1
    in_order = sorted(sign * total for total in totals if total is not None)
    return [None if t is None else 1 + bisect.bisect_left(in_order, sign * t) for t in totals]


class Game(ABC, Generic[State]):
    """A game's text form and rules. See docs/adding-a-game.md.

    A state is an immutable value. The game object itself stores no state, so one instance serves
    all threads.
    """

    name: str
    title: str
    position = 100
    """Games are listed by this, and then by their names."""
    bgg_id = 0
    """Its number at BoardGameGeek, by which BG Stats knows it. With 0, only its title is given."""
    rules: tuple[Rule, ...] = ()
    aliases: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()
    blank: str
    """The text of the state from which a player starts to tap pieces in."""
    faces: Mapping[str, Mapping[str, str | int]] = {}
    """The attributes of each piece, by its text. A game that only counts its pieces has none."""
    looks: Looks = Looks()
    wording: Wording = Wording()
    lowest_wins = False
    fewest_players: int = 1
    most_players: int | None = None
    """The most players that can sit at one table."""
    has_top = True
    """Whether one side of the layout is the top, so that a rotated layout is a different one."""
    round_kind: RoundKind = BOARDS
    """What a round's inputs are: `BOARDS`, `HANDS` or `TURNS`."""
    nobody: tuple[str, ...] = ()
    """An input with one of these names holds the pieces that no player has. It gets no total."""
    has_starter = False
    """Whether a game of turns begins with a piece that nobody played, whose table is turn 0."""

    @property
    def first_turn(self) -> int:
        """The number of the first table in a game of turns."""
        return 0 if self.has_starter else 1

    def lacks(self) -> Iterator[str]:
        """What its author must still declare, before the game can be loaded."""
        return (name for name in ("name", "title", "blank") if not hasattr(self, name))

    def is_nobody(self, name: str) -> bool:
        return name_key(name) in self.nobody

    def recogniser(self) -> "Recogniser | None":
        """The object that reads the game's photos, or None if the game is only typed.

        Import it in this method: loading NumPy and OpenCV takes longer than scoring a typed state.
        """
        return None

    def adviser(self) -> "Adviser | None":
        """The object that finds the game's best boards and hints. Import it in this method, too."""
        return None

    @abstractmethod
    def familiarity(self, lines: Sequence[Line]) -> float:
        """Roughly how many of the lines look like this game's. The highest value picks the game."""

    @abstractmethod
    def parse(self, lines: Sequence[Line]) -> State:
        """Reads a state. For a mistake it raises `line.mistake(...)`, which names the line."""

    @abstractmethod
    def write(self, state: State) -> str:
        """The lines that `parse` turns back into this state."""

    def unwritten(self, state: State) -> list[Problem]:
        """The open questions about a photo's state that `write` cannot express with its marks."""
        return []

    def questioned(self, state: State, *, is_open: bool) -> State:
        """The state, marked as having an open question or none, if other players' totals care."""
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
        """The text of each cell's piece, or None where the piece is in doubt."""
        return {p.cell: p.read if p.piece == p.read != "?" else None for p in self.pieces(state)}

    def vacancies(self, state: State, options: Options) -> list[Piece]:
        """Empty cells that are no part of the state, but that a correction may fill."""
        return []

    def calls(self, state: State, options: Options) -> int:
        """How many pieces are called in a round, if all players get the same ones. Otherwise 0."""
        return 0

    def cell(self, state: State, typed: str) -> str:
        """The name of the cell that a person means by `typed`. May raise `ValueError`."""
        return typed.upper()

    def holds(self, state: State, typed: str) -> bool:
        """Whether `typed` names a piece of the state, in a game where a piece can name its cell."""
        return False

    @abstractmethod
    def corrected(self, state: State, cell: str, piece: str) -> State:
        """The state with `piece` in `cell`. Raises `ValueError` if either does not exist."""

    def merged(self, first: State, second: State) -> State:
        """Combines two inputs of one player. Raises `RefusalError` if they disagree."""
        if first != second:
            raise RefusalError("conflict", say("this player has two different states"))
        return first

    def contested(self, options: Options) -> bool:
        """Whether one player's total depends on what the others hold."""
        return False

    def unsettles_others(self, player: Player[State], sheet: Sheet, has_questions: bool) -> bool:
        """In a contested round, whether the other totals must wait for this unruled player.

        A game that works out which totals a doubt could change leaves out those cases.
        """
        return bool(has_questions or not player.state or sheet.problems or sheet.doubts)

    def can_score(self, points: int) -> bool:
        """Whether any round, turn or item of this game can be worth so many points."""
        return True

    def can_begin_with(self, cells: Collection[str]) -> bool:
        """Whether a game of turns can have pieces in just these cells on its first table."""
        return True

    def is_over(self, options: Options) -> bool:
        """Whether the game is over even if no sheet has `ends_game`.

        That is always so for boards and hands, which are only handed in at the end.
        """
        return True

    def own_rules(self, typed: Iterable[str]) -> list[str]:
        """Picks this game's rules from a list for several games, which may share a rule's name."""
        return [text for text in typed if any(rule.is_meant_by(text) for rule in self.rules)]

    def deals(self, players: int) -> int:
        """How many rounds make a whole game at a table of so many."""
        return 1

    def check_options(self, options: Options) -> None:
        """Raises `UsageError` for options that this game cannot be scored with."""
        own = {setting.name: setting for setting in self.settings}
        for name, value in ((name, value) for name, value in options.given.items() if value):
            title = either(f"--{name}", quoted(name))
            if name not in own:
                raise UsageError(
                    say("{title} does not belong to {name}", title=title, name=self.name)
                )
            if not isinstance(value, type(own[name].default)):
                message = say("{key} is no setting, or takes another kind of value", key=title)
                raise UsageError(message)
            if isinstance(value, str):
                own[name].check(value)

    @abstractmethod
    def score(self, players: Sequence[Player[State]], options: Options) -> list[Sheet]:
        """Scores one round at one table, and returns a sheet for each player in the same order."""


def round_kind_of(game: Game[Any] | None) -> RoundKind:
    """Without a game that has rules, a round holds only totals, as a pad does."""
    return game.round_kind if game else PAD


def player_of(game: Game[Any] | None, name: str, sheet: Sheet) -> str | None:
    """Whose points the entry called `name` has, if anybody's."""
    is_nobody = game is not None and game.is_nobody(name)
    return None if is_nobody else round_kind_of(game).player_of(name, sheet.player)


def needs_a_total(game: Game[Any] | None, name: str) -> bool:
    """Whether an entry with pieces is incomplete without one. A starter's table is not."""
    return round_kind_of(game).needs_totals and not (game and game.is_nobody(name))
