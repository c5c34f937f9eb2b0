"""One player's numbers, with their doubts settled as far as sums and rules allow."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar

from scorecam.core.results import Answer, Problem
from scorecam.core.words import say
from scorecam.forms.form import Form
from scorecam.pads import slips
from scorecam.pads.adding import SumPath
from scorecam.pads.cells import UNKNOWN, GridPlace, is_a_number
from scorecam.pads.filling import Filling
from scorecam.pads.grid import Number
from scorecam.pads.results import PadItem, PadQuestion, Role
from scorecam.pads.tables import PlayerTable

SURE = 0.97
"""The probability from which a reading, or a sum's being right, is treated as certain."""
CLEAR = 0.995
"""The probability from which a number counts as clearly seen, so that no sum or rule changes it."""


Hypothesis: TypeAlias = SumPath | Filling
"""One choice of text for each of a player's cells, on a plain pad or on a form."""
W = TypeVar("W", bound=Hypothesis)


def best_of(hypotheses: Sequence[W], numbers: Sequence[Number]) -> W:
    """The likeliest hypothesis that keeps the clearly seen numbers and has the fewest unknowns."""
    firsts = (next(iter(number.readings.items())) for number in numbers)
    clear = [(n, t) for n, (t, chance) in enumerate(firsts) if chance >= CLEAR and is_a_number(t)]
    return min(
        hypotheses,
        key=lambda one: (sum(one.texts[n] != t for n, t in clear), one.texts.count(UNKNOWN)),
    )


@dataclass(frozen=True)
class PlayerColumn:
    """One player's `places`, with the likeliest `hypotheses` about their texts.

    `total_of` gives the total for any texts. `final` is the step that holds the written sum of all
    scores. `labels` are the rows' names on a form.
    """

    places: Sequence[GridPlace]
    roles: Sequence[Role]
    hypotheses: Sequence[Hypothesis]
    best: Hypothesis
    total_of: Callable[[Sequence[str]], float | None]
    scores: tuple[float | None, ...]
    final: int | None
    questions: Sequence[PadQuestion]
    labels: Sequence[str | None] = ()
    items: tuple[PadItem, ...] = ()

    @cached_property
    def total(self) -> float | None:
        return self.total_of(self.best.texts)

    @cached_property
    def readings(self) -> list[dict[str, float]]:
        """Each step's probabilities of texts, given the sums and rules. The likeliest is first."""
        whole, found = sum(one.weight for one in self.hypotheses), []
        for n in range(len(self.places)):
            chances = defaultdict[str, float](float)
            for one in self.hypotheses:
                chances[one.texts[n]] += one.weight / whole
            found.append(dict(sorted(chances.items(), key=lambda pair: -pair[1])))
        return found

    @cached_property
    def holds(self) -> bool | None:
        """Whether all sums are right. None without any, or while a doubt leaves that open."""
        texts = zip(self.best.texts, self.roles, strict=True)
        if not any(is_a_number(t) for t, role in texts if role in ("subtotal", "running", "total")):
            return None
        sound = sum(w.weight for w in self.hypotheses if not w.wrong) / sum(
            w.weight for w in self.hypotheses
        )
        if self.best.wrong:
            return False if sound < 1 - SURE else None
        return None if UNKNOWN in self.best.texts or sound < SURE else True

    @property
    def is_confirmed(self) -> bool:
        """Whether the player wrote a final sum, and all their sums are right."""
        has_a_total = self.final is not None and is_a_number(self.best.texts[self.final])
        return has_a_total and not self.best.wrong and self.total is not None


@dataclass(frozen=True)
class Interpretation:
    """One way to understand a whole sheet: its form, its players, and each step's role.

    `evidence` is its log weight, relative to taking every number for a score. `columns` works out
    the details when it is called with the players' names.
    """

    form: Form | None
    table: PlayerTable
    evidence: float
    roles: tuple[Role, ...]
    totals: tuple[float | None, ...]
    columns: Callable[[Sequence[str]], list[PlayerColumn]]
    lacking: tuple[str, ...] = ()
    """The names of the form's rows of scores in which nobody has written anything."""
    unexplained: tuple[int, ...] = ()
    """The steps that are neither scores nor sums, nor any row of the form."""
    optional: tuple[int, ...] = ()
    """The steps that any player may leave empty."""


def wrong_sum(
    name: str, what: str, cell: str, written: float, right: float, parts: Mapping[str, float]
) -> PadQuestion:
    """The question about a wrong sum. `what` names it, and `parts` maps its cells to scores."""
    message = say(
        "{name}: {what} in {cell} is {written}, but should be {right}",
        name=name,
        what=what,
        cell=cell,
        written=written,
        right=right,
    )
    if slip := slips.explained(written, right, parts):
        message = say("{message}; perhaps {slip}", message=message, slip=slip)
    return should_be(right, Problem("wrong-sum", message, (cell,)))


def should_be(right: float, problem: Problem) -> PadQuestion:
    """Asks about the problem's cell, and offers `right` as its number."""
    (cell,) = problem.cells
    answer = Answer(say("The scores are right, and make {sum}", sum=right), (f"{cell}={right}",))
    return PadQuestion(problem, (answer,), cell)
