"""One turn: whether its cards may be placed so, and what they score."""

import itertools
from collections.abc import Collection, Iterator, Sequence

from scorecam.games.claims import Slip
from scorecam.games.iota.table import DOWN, LOT, RIGHT, Place, Table, islands, names, run, span
from scorecam.games.words import listed
from scorecam.results import Item

HAND = 4


def fault(places: Collection[Place], played: Collection[Place]) -> str | None:
    """Why one turn cannot have put the `played` cards among all these `places`."""
    if not played:
        return None
    cells, first = listed(names(sorted(played))), min(played)
    if len(played) > HAND:
        return f"{len(played)} cards are new, but a turn places {HAND} at most"
    if not any(set(played) <= set(run(places, first, step)) for step in (RIGHT, DOWN)):
        return f"{cells} are new, but do not lie in one unbroken line"
    earlier = set(places) - set(played)
    if not any(beside in earlier for place in played for beside in place.neighbours()):
        return f"no earlier card touches {cells}"
    return None


def is_two_turns(places: Collection[Place], played: Sequence[Place]) -> bool:
    if len(played) > 2 * HAND:
        return False
    lasts = (c for size in range(1, len(played)) for c in itertools.combinations(played, size))
    return any(
        not fault(places, last) and not fault(set(places) - set(last), set(played) - set(last))
        for last in lasts
    )


def is_whole_without(places: Collection[Place], played: Collection[Place]) -> bool:
    return len(islands(set(places) - set(played))) == 1


def breakdown(table: Table, played: Collection[Place], *, last: bool) -> list[Item]:
    """Each doubling is an item worth all that stands above it. An unreadable card counts 0."""
    lines, items = table.through(played), []
    for line in lines:
        numbers = [table.cards[at].points if at in table.cards else 0 for at in line]
        label = f"{span(line)}: {' + '.join(map(str, numbers))}"
        items.append(Item("line", label, sum(numbers), names(line)))
    doublings = [(f"the lot {span(line)}", line) for line in lines if len(line) == LOT]
    if len(played) == HAND:
        doublings.append(("four cards played", tuple(played)))
    if last and played:
        doublings.append(("the game's last turn", ()))
    for reason, places in doublings:
        points = sum(item.points for item in items)
        items.append(Item("doubling", f"{points} x 2 for {reason}", points, names(places)))
    return items


def slips(items: Sequence[Item]) -> Iterator[Slip]:
    """Doublings multiply, so no two of these slips add up: they all concern the one turn."""
    lines = [item for item in items if item.kind == "line"]
    reasons = [item.label.partition(" for ")[2] for item in items if item.kind == "doubling"]
    total, factor = sum(item.points for item in items), 2 ** len(reasons)
    for count in range(1, len(reasons) + 1):
        which = listed(reasons, "or" if count == 1 else "and")
        some = f"{count} of " if 1 < count < len(reasons) else ""
        yield Slip("turn", f"no doubling for {some}{which}", total // 2**count - total)
    yield Slip("turn", "one doubling too many", total)
    for line in lines:
        yield Slip("turn", f"forgotten: {line.label}", -line.points * factor)
        if len(line.cells) == LOT:
            lost = total - (total - line.points * factor) // 2
            yield Slip("turn", f"forgotten, with its doubling: {line.label}", -lost)
