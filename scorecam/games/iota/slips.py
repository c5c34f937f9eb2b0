"""The mistakes that people make when they add up a turn."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorecam.games.claims import Slip
from scorecam.games.iota.table import LOT, Table
from scorecam.games.words import listed
from scorecam.results import Item


class _Mistake(NamedTuple):
    """What it does to the sum of the lines, and to the number of doublings."""

    subject: str
    label: str
    points: int = 0
    doublings: int = 0


def slips(table: Table, items: Sequence[Item]) -> Iterator[Slip]:
    """Doublings multiply, so each pair of mistakes is worked out as a slip of its own."""
    lines = [item for item in items if item.kind == "line"]
    reasons = [item.label.partition(" for ")[2] for item in items if item.kind == "doubling"]
    points = sum(line.points for line in lines)
    mistakes = [*_in_doubling(reasons), *_in_adding(table, lines)]
    for size in (1, 2):
        for chosen in itertools.combinations(mistakes, size):
            doublings = len(reasons) + sum(mistake.doublings for mistake in chosen)
            if doublings >= 0 and len({mistake.subject for mistake in chosen}) == size:
                reckoned = (points + sum(mistake.points for mistake in chosen)) * 2**doublings
                label = "; and ".join(mistake.label for mistake in chosen)
                yield Slip("turn", label, reckoned - points * 2 ** len(reasons), size)


def _in_doubling(reasons: Sequence[str]) -> Iterator[_Mistake]:
    for missed in range(1, len(reasons) + 1):
        if missed == 1:
            which = listed(reasons, "or")
        else:
            which = listed(reasons) if missed == len(reasons) else f"{missed} of {listed(reasons)}"
        yield _Mistake("doublings", f"no doubling for {which}", doublings=-missed)
    yield _Mistake("doublings", "one doubling too many", doublings=1)


def _in_adding(table: Table, lines: Sequence[Item]) -> Iterator[_Mistake]:
    for line in lines:
        yield _Mistake(line.label, f"forgotten: {line.label}", -line.points)
        if len(line.cells) == LOT:
            label = f"forgotten, with its doubling: {line.label}"
            yield _Mistake(line.label, label, -line.points, doublings=-1)
    crossings = Counter(cell for line in lines for cell in line.cells)
    twice = {at.name: card.points for at, card in table.cards.items() if crossings[at.name] > 1}
    if points := sum(twice.values()):
        yield _Mistake("crossings", f"{listed(twice)} counted once, though in two lines", -points)
