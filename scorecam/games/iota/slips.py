"""The mistakes that people make when they add up a turn."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scorecam.core.claims import Slip
from scorecam.core.results import Item
from scorecam.core.words import listed, say, together
from scorecam.games.iota.cards import LOT, Card
from scorecam.games.square.rules import Run


class _Mistake(NamedTuple):
    """What it does to the sum of the lines, and to the number of doublings."""

    kind: str
    subject: str
    label: str
    points: int = 0
    doublings: int = 0


def slips(
    runs: Sequence[Run[Card]], items: Sequence[Item], reasons: Collection[str]
) -> Iterator[Slip]:
    """Doublings multiply, so each pair of mistakes is worked out as a slip of its own."""
    lines = [item for item in items if item.kind == "line"]
    points = sum(line.points for line in lines)
    mistakes = [*_in_doubling(reasons), *_in_adding(runs, lines)]
    for size in (1, 2):
        for chosen in itertools.combinations(mistakes, size):
            doublings = len(reasons) + sum(mistake.doublings for mistake in chosen)
            if doublings >= 0 and len({mistake.subject for mistake in chosen}) == size:
                reckoned = (points + sum(mistake.points for mistake in chosen)) * 2**doublings
                label = together([mistake.label for mistake in chosen])
                kind = " ".join(mistake.kind for mistake in chosen)
                yield Slip(kind, "turn", label, reckoned - points * 2 ** len(reasons), size)


def _in_doubling(reasons: Collection[str]) -> Iterator[_Mistake]:
    for missed in range(1, len(reasons) + 1):
        if missed == 1:
            which = listed(reasons, "or")
        else:
            which = (
                listed(reasons)
                if missed == len(reasons)
                else say("{missed} of {reasons}", missed=missed, reasons=listed(reasons))
            )
        label = say("no doubling for {which}", which=which)
        yield _Mistake("doubling", "doublings", label, doublings=-missed)
    yield _Mistake("doubling", "doublings", say("one doubling too many"), doublings=1)


def _in_adding(runs: Sequence[Run[Card]], lines: Sequence[Item]) -> Iterator[_Mistake]:
    for line in lines:
        label = say("forgotten: {item}", item=line.label)
        yield _Mistake("forgotten", line.label, label, -line.points)
        yield _Mistake(
            "twice", line.label, say("added twice: {item}", item=line.label), line.points
        )
        if len(line.cells) == LOT:
            label = say("forgotten, with its doubling: {line}", line=line.label)
            yield _Mistake("forgotten", line.label, label, -line.points, doublings=-1)
    crossings = Counter(cell for line in lines for cell in line.cells)
    cards = sorted(
        (at.y, at.x, at.name, card) for run in runs for at, card in zip(*run, strict=True)
    )
    twice = {cell: card.points for _, _, cell, card in cards if crossings[cell] > 1}
    if points := sum(twice.values()):
        label = say("{twice} counted once, though in two lines", twice=listed(twice))
        yield _Mistake("crossings", "crossings", label, -points)
