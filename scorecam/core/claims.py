"""Checks a claimed score, and looks for the likeliest slips that would explain a wrong one."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorecam.core.results import Claim
from scorecam.core.words import listed, say

_MOST_EXPLANATIONS = 5
_NEARBY, _TELLING = 10, 1 / 2
"""Two mistakes can explain almost any gap. So pairs are offered only if they explain at most
`_TELLING` of the gaps within `_NEARBY` points of the real one.
"""


class Slip(NamedTuple):
    """A mistake in scoring that changes the total by `change`.

    An explanation has at most one mistake for each `subject`, such as one line of the board. A
    mistake about the whole total has no subject, and is never combined with another. All kinds
    count as equally common, so a mistake is more likely if its `kind` has few members. Mistakes
    whose changes do not simply add up are given as one, with several `parts`.
    """

    kind: str
    subject: str | None
    label: str
    change: int
    parts: int = 1


def audited(
    claimed: int, total: int | None, bounds: tuple[int, int] | None, slips: Sequence[Slip]
) -> Claim:
    if total is None:
        return Claim(claimed)
    if not (gap := claimed - total):
        return Claim(claimed, holds=True, gap=0)
    if bounds and bounds[0] <= claimed <= bounds[1]:
        return Claim(claimed, gap=gap)
    found = _single(gap, slips) or _paired(gap, slips)
    return Claim(claimed, holds=False, gap=gap, explanations=tuple(found[:_MOST_EXPLANATIONS]))


def _told(label: str, change: int) -> str:
    return say("{slip} ({change:+})", slip=label, change=change)


def _single(gap: int, slips: Sequence[Slip]) -> list[tuple[str, ...]]:
    """The explanations by one mistake. Mistakes of the same kind and size are listed as one."""
    single, fitting = [slip for slip in slips if slip.parts == 1], defaultdict(list)
    for slip in (slip for slip in single if slip.change == gap):
        fitting[slip.kind].append(slip.label)
    sizes = Counter(slip.kind for slip in single)
    kinds = sorted(fitting, key=lambda kind: -len(fitting[kind]) / sizes[kind])
    return [(_told(listed(dict.fromkeys(fitting[kind]), "or"), gap),) for kind in kinds]


def _paired(gap: int, slips: Sequence[Slip]) -> list[tuple[str, ...]]:
    single = [slip for slip in slips if slip.parts == 1 and slip.subject]
    pairs: dict[int, list[tuple[Slip, ...]]] = defaultdict(list)
    for slip in (slip for slip in slips if slip.parts == 2):
        pairs[slip.change].append((slip,))
    for first, second in itertools.combinations(single, 2):
        if first.subject != second.subject:
            pairs[first.change + second.change].append((first, second))
    nearby = range(gap - _NEARBY, gap + _NEARBY + 1)
    if sum(other in pairs for other in nearby) > _TELLING * len(nearby):
        return []
    sizes = Counter(slip.kind for slip in slips)
    likeliest = sorted(pairs[gap], key=lambda pair: math.prod(sizes[slip.kind] for slip in pair))
    return [tuple(_told(slip.label, slip.change) for slip in pair) for pair in likeliest]


def transposed(number: int) -> list[int]:
    """The numbers that result from swapping two neighbouring digits, except with a leading 0."""
    text, sign = str(abs(number)), -1 if number < 0 else 1
    texts = (text[:n] + text[n + 1] + text[n] + text[n + 2 :] for n in range(len(text) - 1))
    return [sign * int(other) for other in texts if other != text and other[0] != "0"]


def in_arithmetic(terms: Sequence[tuple[str, int]]) -> Iterator[Slip]:
    """The mistakes of writing down and adding up these labelled numbers, in any game."""
    total = sum(points for _, points in terms)
    for other in transposed(total):
        label = say("swapped digits: {wrong} for {right}", wrong=other, right=total)
        yield Slip("swap", None, label, other - total)
    for place, column in ((10, say("tens")), (100, say("hundreds"))):
        carry = sum(points % place for _, points in terms if points > 0) // place
        for lost in sorted({1, carry}) if carry else ():
            label = say("a dropped carry into the {column}", column=column)
            yield Slip("dropped-carry", None, label, -lost * place)
        if 2 * total >= place:
            yield Slip("carry", None, say("a carry too many in the {column}", column=column), place)
    for item, points in [(say("the total"), total), *(terms if len(terms) > 1 else ())]:
        yield from _misread(item, points)


def _misread(item: str, points: int) -> Iterator[Slip]:
    text = str(points)
    for n, digit in enumerate(text):
        if other := {"1": "7", "7": "1"}.get(digit):
            wrong = int(text[:n] + other + text[n + 1 :])
            label = say(
                "a {digit} read as a {other}: {wrong} for {item}",
                digit=digit,
                other=other,
                wrong=wrong,
                item=item,
            )
            yield Slip("one-or-seven", None, label, wrong - points)
