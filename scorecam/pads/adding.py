"""Adds up one player's numbers step by step, keeping the likeliest ways to read them."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from scorecam.pads import slips
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, exact, is_a_number, value_of

VAGUE_SCALE = 15
"""The typical distance, in points, between an unreadable number and the guess at it."""
CARRIED_ON = 0.7
"""The probability that the next sum builds on a wrong one, rather than correcting it."""
_IMPOSSIBLE, _STROKE_FOR_A_SUM = 0.02, 0.02
"""The weights of a score that the game forbids, and of a stroke in place of a sum."""
_MOST_SWAY = 20
"""The largest factor by which the pad's other scores may change a reading's probability."""
_HOPELESS = 1e-6
"""A hypothesis is dropped when its weight falls below this share of the best one's."""


class StepKind(Enum):
    """What the numbers in one step are."""

    SCORE = auto()
    SUBTOTAL = auto()
    """The sum of the scores since the last sum."""
    TOTAL = auto()
    """The sum of all scores so far."""
    COPY = auto()
    """An earlier sum, written again to be added to another."""
    LEVEL = auto()
    """A running total, whose score is not written."""
    OTHER = auto()


SUMS = (StepKind.SUBTOTAL, StepKind.TOTAL, StepKind.COPY)


class SumPath(NamedTuple):
    """A hypothesis about a player's cells so far, with its weight given the written sums.

    `scores` are (step, points) pairs, and the last `open` of them are in no sum yet. `carried` is
    the error in the writer's own total. `wrong` has the step and the right value of each sum with a
    slip of its own. `vague` says that a score since the last sum is unknown.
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
    """What scores to expect: `density` is a number's probability, `possible` the game's rule.

    `may_fall` says that running totals can go down. `weighs` says that the readings come from a
    net, which did not see the other scores, so that they are reweighted by `density`.
    """

    density: Callable[[float], float]
    possible: Callable[[float], bool]
    may_fall: bool = False
    weighs: bool = False

    def as_scores(self, readings: Mapping[str, float]) -> Mapping[str, float]:
        """Reweights the readings in favour of numbers that are like the pad's other scores."""
        numbers = [text for text in readings if is_a_number(text)]
        if not self.weighs or len(numbers) < 2:
            return readings
        first = self.density(float(numbers[0]))
        ratios = {text: self.density(float(text)) / first for text in numbers}
        return {
            t: p * min(max(ratios.get(t, 1), 1 / _MOST_SWAY), _MOST_SWAY)
            for t, p in readings.items()
        }

    def usual(self, readings: Mapping[str, float]) -> float:
        """The probability of a cell's number as a score. A cell without a number has 1."""
        text = next(filter(is_a_number, readings), None)
        return 1 if text is None else self.density(float(text))


def guess_at(readings: Mapping[str, float]) -> float:
    """The value of the likeliest reading that is not `UNKNOWN`."""
    return value_of(next((text for text in readings if text != UNKNOWN), NOTHING)) or 0


def advanced(
    paths: Sequence[SumPath],
    step: StepKind,
    readings: Mapping[str, float],
    prior: ScorePrior,
    most: int,
) -> list[SumPath]:
    """Extends the hypotheses by one cell, and keeps the `most` likeliest.

    Weights are relative to taking every number for a score.
    """
    guess, usual = guess_at(readings), prior.usual(readings)
    readings = prior.as_scores(readings) if step is StepKind.SCORE else readings
    options = [
        (path.weight * chance, path, text) for path in paths for text, chance in readings.items()
    ]
    least = _HOPELESS * max(weight for weight, _, _ in options)
    options = [option for option in options if option[0] >= least]
    if step not in SUMS and len(options) > most:
        whole = sum(option[0] for option in options)
        options = heapq.nlargest(most, options, key=itemgetter(0))
        kept = sum(option[0] for option in options)
        options = [(weight * whole / kept, path, text) for weight, path, text in options]
    longer = []
    for weight, path, text in options:
        value, after = value_of(text), SumPath(weight, (*path.texts, text), *path[2:])
        if step is StepKind.SCORE:
            after = _scored(after, guess if value is None else value, prior, unknown=value is None)
        elif step is StepKind.LEVEL and text not in (NOTHING, STROKE):
            after = _with_running_total(after, guess if value is None else value, prior)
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


def _with_running_total(path: SumPath, running: float, prior: ScorePrior) -> SumPath:
    fall = running < path.total and bool(path.scores) and not prior.may_fall
    path = _scored(path, exact(running - path.total), prior)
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
