"""One player's numbers, with their doubts settled as far as their sums allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorecam.pads import slips
from scorecam.pads.adding import SUMS, Expectation, Path, Step
from scorecam.pads.cells import NOTHING, STROKE, UNKNOWN, Place, value_of
from scorecam.results import Problem
from scorecam.words import either, say

SURE = 0.97


@dataclass(frozen=True)
class Column:
    """`paths` are the likeliest readings of the `places`, the best first."""

    places: Sequence[Place]
    steps: Sequence[Step]
    paths: Sequence[Path]

    @cached_property
    def readings(self) -> list[dict[str, float]]:
        """Of each place, now that the sums are known."""
        whole, found = sum(path.weight for path in self.paths), []
        for n in range(len(self.places)):
            chances = defaultdict[str, float](float)
            for path in self.paths:
                chances[path.texts[n]] += path.weight / whole
            found.append(dict(sorted(chances.items(), key=lambda pair: -pair[1])))
        return found

    @cached_property
    def best(self) -> Path:
        """The likeliest reading, of those that spell out the most."""
        return min(self.paths, key=lambda path: path.texts.count(UNKNOWN))

    @property
    def scores(self) -> tuple[int | None, ...]:
        """A blank before the last number is a round with no points."""
        texts = self.best.texts
        end = max((n for n, _ in self.best.scores if texts[n] != NOTHING), default=-1)
        points = dict(self.best.scores)
        turns = [
            n for n, step in enumerate(self.steps[: end + 1]) if step in (Step.SCORE, Step.LEVEL)
        ]
        return tuple(None if texts[n] == UNKNOWN else points.get(n, 0) for n in turns)

    def total(self, change: tuple[int, str] | None = None) -> int | None:
        """With another text at one step, if need be."""
        texts = dict(enumerate(self.best.texts)) | dict([change] if change else [])
        levels = [
            t
            for n, t in texts.items()
            if self.steps[n] is Step.LEVEL and t not in (NOTHING, STROKE)
        ]
        if levels:
            return value_of(levels[-1])
        values = [value_of(text) for n, text in texts.items() if self.steps[n] is Step.SCORE]
        return None if None in values else sum(filter(None, values))

    @property
    def final(self) -> int | None:
        """The step of the sum of all scores, if one is written."""
        for n in reversed(range(len(self.steps))):
            step, text = self.steps[n], self.best.texts[n]
            if step in (Step.TOTAL, Step.LEVEL) and text not in (NOTHING, STROKE):
                return n
            if step is Step.SCORE and text not in (NOTHING, STROKE):
                break
        return None

    @property
    def holds(self) -> bool | None:
        sums = [t for t, step in zip(self.best.texts, self.steps, strict=True) if step in SUMS]
        if not any(sums) and self.final is None:
            return None
        sound = sum(p.weight for p in self.paths if not p.wrong) / sum(p.weight for p in self.paths)
        if self.best.wrong:
            return False if sound < 1 - SURE else None
        return None if UNKNOWN in self.best.texts or sound < SURE else True

    def problems(self, name: str, prior: Expectation) -> Iterator[Problem]:
        best = self.best
        for n, right in best.wrong:
            earlier = [k for k in range(n) if self.steps[k] in SUMS and best.texts[k]]
            start = max(earlier, default=-1)
            parts = {self.places[k].name: score for k, score in best.scores if start < k < n}
            yield _wrong_sum(name, self.places[n].name, value_of(best.texts[n]) or 0, right, parts)
        for n, score in best.scores:
            if best.texts[n] != UNKNOWN and not prior.possible(score):
                cell = self.places[n].name
                message = say(
                    "{name} cannot have scored {score} in {cell}", name=name, score=score, cell=cell
                )
                yield Problem("impossible-score", message, (cell,))

    def falls(self, name: str) -> Iterator[Problem]:
        """Where only running totals seem to be written, these may show that they are none."""
        for n, score in self.best.scores[1:]:
            if self.steps[n] is Step.LEVEL and score < 0:
                cell = self.places[n].name
                question = say("{name}: the running total falls in {cell}", name=name, cell=cell)
                message = either(
                    say("{question}; if that is right, say --sums running", question=question),
                    question,
                )
                yield Problem("unclear-sums", message, (cell,))


def _wrong_sum(name: str, cell: str, written: int, right: int, parts: dict[str, int]) -> Problem:
    message = say(
        "{name}: the sum in {cell} is {written}, but should be {right}",
        name=name,
        cell=cell,
        written=written,
        right=right,
    )
    if slip := slips.explained(written, right, parts):
        message = say("{message}; perhaps {slip}", message=message, slip=slip)
    return Problem("wrong-sum", message, (cell,))
