"""Adds up one player's numbers, in each way that they can be read."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from scorecam.pads import slips
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, exact, is_a_number, value_of

VAGUE_SCALE = 15
"""How far a number that cannot be read is taken to lie from a guess at it."""
CARRIED_ON = 0.7
"""How readily a wrong sum is built on, against being put right in the next."""
_STROKE_FOR_A_SUM = 0.02
_MOST_SWAY = 20
"""The most by which the pad's other scores change the odds of a reading."""
_HOPELESS = 1e-6
"""The odds against the best reading from which no sum brings another back."""


class StepKind(Enum):
    """What a row of the pad is."""

    SCORE = auto()
    SUBTOTAL = auto()
    """Of the scores since the last sum."""
    TOTAL = auto()
    """Of all scores so far."""
    COPY = auto()
    """An earlier sum, written again to be added to another."""
    LEVEL = auto()
    """A running total, whose score is not written."""
    OTHER = auto()


SUMS = (StepKind.SUBTOTAL, StepKind.TOTAL, StepKind.COPY)


class SumPath(NamedTuple):
    """One reading of a player's numbers so far, and how likely that is with its sums.

    `scores` are by their steps, and the last `open` of them are in no sum yet. `carried` is how
    far the writer's own total is off. `wrong` has the step of each sum that is a slip of its own,
    with what it should be. `vague` says that an unknown score has come since the last sum.
    """

    weight: float = 1
    texts: tuple[str, ...] = ()
    scores: tuple[tuple[int, float], ...] = ()
    total: float = 0
    open: int = 0
    carried: float = 0
    sums: tuple[float, ...] = ()
    wrong: tuple[tuple[int, float], ...] = ()
    vague: bool = False


class ScorePrior(NamedTuple):
    """Before any sum is looked at: the probability of a number, and whether a score can be.

    `may_fall` says that running totals of this game go down as well as up. With `weighs`,
    the readings are a net's, which knows nothing of the other scores.
    """

    density: Callable[[float], float]
    possible: Callable[[float], bool]
    may_fall: bool = False
    weighs: bool = False

    def as_scores(self, readings: Mapping[str, float]) -> Mapping[str, float]:
        """A reading that is like the pad's other scores gains on one that is not."""
        numbers = [text for text in readings if is_a_number(text)]
        if not self.weighs or len(numbers) < 2:
            return readings
        first = self.density(float(numbers[0]))
        odds = {text: self.density(float(text)) / first for text in numbers}
        return {
            t: p * min(max(odds.get(t, 1), 1 / _MOST_SWAY), _MOST_SWAY) for t, p in readings.items()
        }

    def usual(self, readings: Mapping[str, float]) -> float:
        """The probability of a cell's number as a score. A cell without a number has 1."""
        text = next(filter(is_a_number, readings), None)
        return 1 if text is None else self.density(float(text))


def guess_at(readings: Mapping[str, float]) -> float:
    """The likeliest value that is spelled out."""
    return value_of(next((text for text in readings if text != UNKNOWN), NOTHING)) or 0


_IMPOSSIBLE = 0.02


def advanced(
    paths: Sequence[SumPath],
    step: StepKind,
    readings: Mapping[str, float],
    prior: ScorePrior,
    most: int,
) -> list[SumPath]:
    """The likeliest few. A weight is against that of taking every number for a score."""
    guess, usual = guess_at(readings), prior.usual(readings)
    readings = prior.as_scores(readings) if step is StepKind.SCORE else readings
    options = [
        (path.weight * chance, path, text) for path in paths for text, chance in readings.items()
    ]
    least = _HOPELESS * max(weight for weight, _, _ in options)
    options = [option for option in options if option[0] >= least]
    if step not in SUMS and len(options) > most:
        whole, options = (
            sum(o[0] for o in options),
            heapq.nlargest(most, options, key=itemgetter(0)),
        )
        kept = sum(option[0] for option in options)
        options = [(weight * whole / kept, path, text) for weight, path, text in options]
    longer = []
    for weight, path, text in options:
        value, after = value_of(text), SumPath(weight, (*path.texts, text), *path[2:])
        if step is StepKind.SCORE:
            after = _scored(after, guess if value is None else value, prior, unknown=value is None)
        elif step is StepKind.LEVEL and text not in (NOTHING, STROKE):
            after = _levelled(after, guess if value is None else value, prior)
        elif step in SUMS and text != NOTHING:
            after = _summed(after, step, text, guess, usual)
        longer.append(after)
    return heapq.nlargest(most, longer, key=itemgetter(0))


def _scored(path: SumPath, score: float, prior: ScorePrior, *, unknown: bool = False) -> SumPath:
    weight, texts, scores, total, open_, carried, sums, wrong, vague = path
    weight *= 1 if unknown or prior.possible(score) else _IMPOSSIBLE
    scores = (*scores, (len(texts) - 1, score))
    return SumPath(
        weight, texts, scores, total + score, open_ + 1, carried, sums, wrong, vague or unknown
    )


def _levelled(path: SumPath, level: float, prior: ScorePrior) -> SumPath:
    fall = level < path.total and bool(path.scores) and not prior.may_fall
    path = _scored(path, exact(level - path.total), prior)
    return path._replace(weight=path.weight * (_IMPOSSIBLE if fall else 1))


def _summed(path: SumPath, step: StepKind, text: str, guess: float, usual: float) -> SumPath:
    written = value_of(text)
    recent = [score for _, score in path.scores[len(path.scores) - path.open :]]
    right = exact(sum(recent) if step is StepKind.SUBTOTAL else path.total + path.carried)
    if step is StepKind.COPY:
        right = min(path.sums, key=lambda earlier: abs(earlier - guess), default=0)
    total, carried, wrong = path.total, path.carried, path.wrong
    if written is None:
        chance = 1 if usual == 1 else slips.spread(right - guess, VAGUE_SCALE)
    elif path.vague and step is not StepKind.COPY:
        chance = slips.spread(written - right, VAGUE_SCALE)
        total += written - right
    elif written == right:
        chance = (1 - slips.WRONG) * (CARRIED_ON if path.carried else 1)
    elif step is StepKind.TOTAL and written == exact(path.total):
        chance, carried = 1 - CARRIED_ON, 0
    else:
        chance = slips.WRONG * slips.probability(written, right, recent)
        chance *= _STROKE_FOR_A_SUM * usual if text == STROKE else 1
        carried, wrong = carried + written - right, (*wrong, (len(path.texts) - 1, right))
    weight, sums = path.weight * chance / usual, (*path.sums, right if written is None else written)
    return SumPath(weight, path.texts, path.scores, total, 0, carried, sums, wrong)
