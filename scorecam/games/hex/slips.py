"""The mistakes that people make when they add up a hex board."""

from collections.abc import Iterator, Sequence

from scorecam.core.claims import Slip
from scorecam.core.results import Item, Miss
from scorecam.core.words import say


def slips(items: Sequence[Item], misses: Sequence[Miss]) -> Iterator[Slip]:
    for miss in misses:
        label = say("a broken line counted: {line}", line=miss.label)
        yield Slip("broken", miss.label, label, miss.points)
    for item in (item for item in items if item.points):
        for kind, mistake, change in _of_an_item(item):
            yield Slip(kind, item.label, mistake, change)


def _of_an_item(item: Item) -> Iterator[tuple[str, str, int]]:
    length = len(item.cells)
    yield "forgotten", say("forgotten: {item}", item=item.label), -item.points
    if item.points > 0:
        yield "twice", say("added twice: {item}", item=item.label), item.points
    for change in (-1, 1) if item.kind in ("line", "ray") else ():
        label = say("a length of {length} for {item}", length=length + change, item=item.label)
        yield "length", label, change * item.points // length
    if item.kind == "line" and item.number == 1:
        yield "one-or-seven", say("its 1 read as a 7: {item}", item=item.label), (7 - 1) * length
    if item.kind == "bonus" and item.points == item.number:
        yield "bonus", say("only half the bonus for {item}", item=item.label), -item.points // 2
    elif item.kind == "bonus":
        yield "bonus", say("the full bonus for {item}", item=item.label), item.points
