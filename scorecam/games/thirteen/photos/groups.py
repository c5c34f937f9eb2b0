"""Asks which groups of cards are the player's, with the counts that each answer gives."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from scorecam.core.results import Answer, Problem
from scorecam.core.words import joined, listed, say, term
from scorecam.games.thirteen.photos.counting import COLOURS, Candidate, counts, observations
from scorecam.vision.cards.assembly import LooseCard
from scorecam.vision.cards.finder import Kind

_MOST_SINGLED_OUT = 3
"""With more groups apart than this, a list of answers is slower to read than counting is."""


def of_each(
    candidates: Sequence[Candidate], cards: Sequence[LooseCard], apart: Sequence[Sequence[int]]
) -> list[int]:
    """Each candidate's group, which is its nearest card's. Those `apart` are numbered from 1."""
    numbers = {card: number for number, group in enumerate(apart, 1) for card in group}
    centres = np.array([card.outline.mean(0) for card in cards])
    nearest = (np.hypot(*(centres - one.outline.mean(0)).T).argmin() for one in candidates)
    return [numbers.get(int(card), 0) for card in nearest]


def questions(
    candidates: Sequence[Candidate], group_of: Sequence[int], risk: float
) -> Iterator[Problem]:
    def counted(groups: Collection[int]) -> Counter[str]:
        pairs = zip(candidates, group_of, strict=True)
        kinds = (Kind(int(one.probabilities.argmax())) for one, own in pairs if own in groups)
        return Counter(COLOURS[kind] for kind in kinds if kind in COLOURS)

    def without(groups: Collection[int]) -> Answer:
        kept = [one for one, own in zip(candidates, group_of, strict=True) if own not in groups]
        before, after = (
            {c: count.written(str) for c, count in counts(observations(some), risk).items()}
            for some in (candidates, kept)
        )
        fixes = (f"{c}={after[c]}" for c in after if c in asked or after[c] != before[c])
        return Answer(say("leave out {cards}", cards=_told(counted(groups))), tuple(fixes))

    if not (apart := sorted(group for group in set(group_of) if group and counted([group]))):
        return
    asked = counted(apart)
    message = say(
        "counted, but apart from the others: {cards}; are they this player's?", cards=_told(asked)
    )
    singly = [[group] for group in apart] if 1 < len(apart) <= _MOST_SINGLED_OUT else []
    choices = (groups for groups in (apart, *singly, [0]) if counted(groups))
    answers = {answer.fixes: answer for answer in map(without, choices)}
    yield Problem("separate-group", message, tuple(asked), tuple(answers.values()))


def _told(cards: Counter[str]) -> str:
    return listed(joined(": ", [term(colour), count]) for colour, count in cards.items())
