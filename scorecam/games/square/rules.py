"""What a square-grid game says about itself. `SquareGame` does everything else from that."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from scorecam.core.claims import Slip
from scorecam.core.game import Game
from scorecam.core.options import Options
from scorecam.core.reading import P
from scorecam.core.results import Item, Problem
from scorecam.core.squaregrid import Place, names, span
from scorecam.core.words import say
from scorecam.games.square.table import SquareTable


class Run(NamedTuple, Generic[P]):
    """Pieces in one row or column, from the left or from the top."""

    places: Sequence[Place]
    pieces: Sequence[P]

    @property
    def cells(self) -> tuple[str, ...]:
        return names(self.places)

    @property
    def name(self) -> str:
        """Its first and last cell, as in `A1-C1`."""
        return span(self.places)


class SquareRules(Game[SquareTable[P]]):
    """A piece is any hashable value that is not empty or false. It is written as its `str`."""

    box: Mapping[P, int]
    """Each kind of piece, and how many of it there are."""
    hand: int
    """How many pieces a player holds, and so can play in one turn."""
    longest_line: int
    wild: P | None = None
    """A piece that fits any line, and that a player may take in exchange for one that fits."""
    fewest_players: int = 2
    most_players: int = 4

    @abstractmethod
    def fits(self, pieces: Sequence[P]) -> bool:
        """Whether these may be in one line. They come in any order, and may be part of a line."""

    @abstractmethod
    def items(self, lines: Sequence[Run[P]], played: Run[P]) -> list[Item]:
        """What a legal turn scores. `lines` are those of two or more that it made or extended."""

    def last_item(self, points: int) -> Item | None:
        """What the turn that ends the game scores on top of its `points`."""
        return None

    def points(self, lines: Sequence[Run[P]], played: Run[P]) -> int:
        """The sum of `items`. A hint asks for that of every possible move, so it may be faster."""
        return sum(item.points for item in self.items(lines, played))

    def points_if_last(self, points: int) -> int:
        item = self.last_item(points)
        return points + (item.points if item else 0)

    def clash(self, pieces: Sequence[P]) -> str:
        """Why these do not fit."""
        return say("these cannot be in one line")

    def table_faults(self, table: SquareTable[P], options: Options) -> Iterable[Problem]:
        """The faults of a table beyond those of its lines, and too many pieces of a kind."""
        return ()

    def remarks(self, table: SquareTable[P], options: Options) -> Mapping[Place, str]:
        """Notes on single pieces. A turn shows those on the pieces that it played."""
        return {}

    def slips(
        self, lines: Sequence[Run[P]], played: Run[P], items: Sequence[Item]
    ) -> Iterable[Slip]:
        """The mistakes that could explain a wrong claim for a turn that scores these `items`."""
        for item in items:
            forgotten = say("forgotten: {item}", item=item.label)
            yield Slip("forgotten", item.label, forgotten, -item.points)
            yield Slip(
                "twice", item.label, say("added twice: {item}", item=item.label), item.points
            )

    def box_size(self, options: Options) -> int:
        """How many pieces a game is played with."""
        return sum(self.box.values())

    def has_points(self, options: Options) -> bool:
        """Without points, whoever ends the game wins it."""
        return True
