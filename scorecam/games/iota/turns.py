"""What the cards of one turn score."""

from collections.abc import Collection, Sequence

from scorecam.core.results import Item
from scorecam.core.squaregrid import Place, names, span
from scorecam.core.words import say
from scorecam.games.iota.cards import LOT, CardTable

HAND = 4


def breakdown(table: CardTable, played: Collection[Place], *, last: bool) -> list[Item]:
    """Each doubling is an item worth all that stands above it. An unreadable card counts 0."""
    lines, items = table.through(played), []
    for line in lines:
        numbers = [table.pieces[at].points if at in table.pieces else 0 for at in line]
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


def doublings(
    table: CardTable, played: Collection[Place], *, last: bool
) -> dict[str, Sequence[Place]]:
    """Maps the reason for each doubling to the cards that earn it."""
    lots = (line for line in table.through(played) if len(line) == LOT)
    found: dict[str, Sequence[Place]] = {
        say("the lot {line}", line=span(line)): line for line in lots
    }
    if len(played) == HAND:
        found[say("four cards played")] = tuple(played)
    if last and played:
        found[say("the game's last turn")] = ()
    return found
