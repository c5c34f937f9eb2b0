"""The mistakes that people make when they add up a hex board."""

from collections.abc import Iterator, Sequence

from scorecam.games.claims import Slip
from scorecam.results import Item, Miss


def slips(items: Sequence[Item], misses: Sequence[Miss]) -> Iterator[Slip]:
    for miss in misses:
        yield Slip(miss.label, f"a broken line counted: {miss.label}", miss.points)
    for label, points in ((item.label.partition(" (")[0], item.points) for item in items):
        if points:
            yield Slip(label, f"forgotten: {label}", -points)
    for item in items:
        length = len(item.cells)
        if item.kind in ("line", "ray"):
            for change in (-1, 1):
                mistake = f"a length of {length + change} for {item.label}"
                yield Slip(item.label, mistake, change * item.points // length)
        elif item.kind == "bonus":
            halved = " half " in item.label
            mistake = f"{'the full' if halved else 'only half the'} bonus for {item.label}"
            yield Slip(item.label, mistake, item.points if halved else -item.points // 2)
