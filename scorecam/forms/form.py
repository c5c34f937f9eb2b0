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
    """The whole numbers that a box allows. Without `spans`, it allows any number, halves too."""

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
    """A row that may be filled in, but does not count."""


class Condition(NamedTuple):
    """Holds if the row with the index `row` is worth at least `least` points."""

    row: int
    least: int


@dataclass(frozen=True)
class FormRow:
    """One printed row of a form. For a sum, `parts` are the indices of the rows that it adds up.

    A bonus row is worth `bonus` if its `condition` holds. A score with a condition must be 0 unless
    it holds. `tick` is the points that a cross may stand for. `block` has the indices of the rows
    that were defined with it, as in `Hole 1 to 9`, and `shuffled` those that may come in any order.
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
    """A bid that is met scores `met`, plus `each` for each trick.

    Any other bid scores `missed` for each trick over or under.
    """

    values: Values
    met: int
    each: int
    missed: int


@dataclass(frozen=True)
class Rounds:
    """A game with any number of rounds. With `running`, only running totals are written.

    With a `stake`, one player's total changes in each round: by the number in the column of that
    name if they win, and by `lost` times that number if they lose.
    """

    allows: Callable[[float], bool] = Values().__contains__
    running: bool = False
    bids: Bids | None = None
    stake: str | None = None
    lost: int = -1


@dataclass(frozen=True, eq=False)
class Form:
    """The rules of one game's score sheet. It has either fixed `rows` or any number of `rounds`.

    `columns` are those that are not players, by name, each with its end of the sheet or its values.
    Three fields help to recognise the form: `across` says that most sheets give each player a row,
    `usual` has the values of most scores, and `labels` has words that typed sheets use.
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
