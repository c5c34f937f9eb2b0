"""One turn: whether its cards may be placed so, and what they score."""

import itertools
from collections.abc import Collection, Sequence

from scorecam.core.results import Item
from scorecam.core.squaregrid import DOWN, RIGHT, Place, islands, names, run, span
from scorecam.core.words import listed, say
from scorecam.games.iota.table import LOT, Table

HAND = 4


def fault(places: Collection[Place], played: Collection[Place]) -> str | None:
    """Why one turn cannot have put the `played` cards among all these `places`."""
    if not played:
        return None
    cells, first = listed(names(sorted(played))), min(played)
    if len(played) > HAND:
        return say(
            "{count} cards are new, but a turn places {hand} at most", count=len(played), hand=HAND
        )
    if not any(set(played) <= set(run(places, first, step)) for step in (RIGHT, DOWN)):
        return say("{cells} are new, but do not lie in one unbroken line", cells=cells)
    earlier = set(places) - set(played)
    if not any(beside in earlier for place in played for beside in place.neighbours()):
        return say("no earlier card touches {cells}", cells=cells)
    return None


def may_be_several(places: Collection[Place], played: Sequence[Place]) -> bool:
    """Whether the cards are more than a hand, or two legal moves could have placed them."""
    if len(played) > HAND:
        return True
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
    for reason, places in doublings(table, played, last=last).items():
        points = sum(item.points for item in items)
        items.append(
            Item(
                "doubling",
                say("{points} x 2 for {reason}", points=points, reason=reason),
                points,
                names(places),
            )
        )
    return items


def doublings(table: Table, played: Collection[Place], *, last: bool) -> dict[str, Sequence[Place]]:
    """The reason for each, with its cards."""
    lots = (line for line in table.through(played) if len(line) == LOT)
    found: dict[str, Sequence[Place]] = {
        say("the lot {line}", line=span(line)): line for line in lots
    }
    if len(played) == HAND:
        found[say("four cards played")] = tuple(played)
    if last and played:
        found[say("the game's last turn")] = ()
    return found
