"""The mistakes that people make when they add up a hex board."""

from collections.abc import Iterator, Sequence

from scorecam.games.claims import Slip
from scorecam.results import Item, Miss
from scorecam.words import say


def slips(items: Sequence[Item], misses: Sequence[Miss]) -> Iterator[Slip]:
    for miss in misses:
        yield Slip(miss.label, say("a broken line counted: {line}", line=miss.label), miss.points)
    for item in (item for item in items if item.points):
        yield Slip(item.label, say("forgotten: {item}", item=item.label), -item.points)
    for item in items:
        length = len(item.cells)
        if item.kind in ("line", "ray"):
            for change in (-1, 1):
                mistake = say(
                    "a length of {length} for {item}", length=length + change, item=item.label
                )
                yield Slip(item.label, mistake, change * item.points // length)
        elif item.kind == "bonus" and item.points == item.number:
            yield Slip(
                item.label,
                say("only half the bonus for {item}", item=item.label),
                -item.points // 2,
            )
        elif item.kind == "bonus":
            yield Slip(item.label, say("the full bonus for {item}", item=item.label), item.points)
