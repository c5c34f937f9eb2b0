"""What a form says: its rows or rounds, what they may hold, and who wins."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

Wins: TypeAlias = Literal["highest", "lowest"]
Empty: TypeAlias = Literal["ask", "zero", "no score"]
"""What an empty box means. With `ask` and `zero`, a stroke counts 0. With `no score`, it leaves the
player without a total, as a hole that a golfer did not finish does."""
End: TypeAlias = Literal["first", "last"]


@dataclass(frozen=True)
class Values:
    """Whole numbers. Without any `spans`, every number is allowed, halves too."""

    spans: tuple[range, ...] = ()

    def __contains__(self, value: float) -> bool:
        if not self.spans:
            return True
        return value == int(value) and any(int(value) in span for span in self.spans)

    def __iter__(self) -> Iterator[int]:
        return (value for span in self.spans for value in span)

    def __len__(self) -> int:
        return sum(map(len, self.spans))


class RowKind(Enum):
    SCORE = auto()
    SUM = auto()
    BONUS = auto()
    OTHER = auto()
    """It may be filled in, and does not count."""


class Condition(NamedTuple):
    """The row with this index is worth at least so much."""

    row: int
    least: int


@dataclass(frozen=True)
class FormRow:
    """`parts` are the indices of the rows that a sum adds up.

    A bonus is worth `bonus` if its `condition` holds. A score with a condition is otherwise 0.
    `tick` is what a cross in it may stand for. `block` has the indices of the rows that were named
    together with it, as in `Hole 1 to 9`, and `shuffled` those that may come in any order.
    """

    name: str
    kind: RowKind = RowKind.SCORE
    values: Values = Values()
    parts: tuple[int, ...] = ()
    bonus: int = 0
    condition: Condition | None = None
    optional: bool = False
    tick: int = 0
    block: range = range(0)
    shuffled: range = range(0)


class Bids(NamedTuple):
    """A bid that is met scores `met`, and `each` for each trick.

    One that is not scores `missed` for each trick over or under.
    """

    values: Values
    met: int
    each: int
    missed: int


@dataclass(frozen=True)
class Rounds:
    """Any number of rounds. With `running`, only running totals are written.

    In each round, the total of one player changes by the number in the column `stake`, or else
    by `lost` times that.
    """

    allows: Callable[[float], bool] = Values().__contains__
    running: bool = False
    bids: Bids | None = None
    stake: str | None = None
    lost: int = -1


@dataclass(frozen=True, eq=False)
class Form:
    """It has either `rows` or `rounds`. `columns` are those that are no players, by their names.
    Each lies at one end of the sheet, or is told by its typed name or by its values.

    The last three help to recognise it: whether most sheets give each player a row, the values
    of most scores, and words that typed sheets of this game have.
    """

    name: str
    title: str
    wins: Wins
    rows: tuple[FormRow, ...] = ()
    rounds: Rounds = Rounds()
    columns: Mapping[str, End | Values] = field(default_factory=dict)
    empty: Empty = "ask"
    across: bool = False
    usual: Values = Values()
    labels: tuple[str, ...] = ()
