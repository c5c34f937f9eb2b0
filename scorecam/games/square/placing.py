"""Where one turn may put its pieces: at most a hand, in one line that touches the grid."""

import itertools
from collections.abc import Collection, Sequence

from scorecam.core.squaregrid import DOWN, RIGHT, Place, names, run
from scorecam.core.words import listed, say


def fault(places: Collection[Place], played: Collection[Place], hand: int) -> str | None:
    """Why one turn cannot have put the `played` pieces among these `places`, or None."""
    if not played:
        return None
    cells, first = listed(names(sorted(played))), min(played)
    if len(played) > hand:
        return say(
            "{count} pieces are new, but a turn places {hand} at most", count=len(played), hand=hand
        )
    if not any(set(played) <= set(run(places, first, step)) for step in (RIGHT, DOWN)):
        return say("{cells} are new, but do not lie in one unbroken line", cells=cells)
    earlier = set(places) - set(played)
    if earlier and not any(beside in earlier for place in played for beside in place.neighbours()):
        return say("no earlier piece touches {cells}", cells=cells)
    return None


def may_be_several(places: Collection[Place], played: Sequence[Place], hand: int) -> bool:
    """Whether more were played than a hand holds, or two legal turns could have placed them."""
    if len(played) > hand:
        return True
    lasts = (c for size in range(1, len(played)) for c in itertools.combinations(played, size))
    return any(
        not fault(places, last, hand)
        and not fault(set(places) - set(last), set(played) - set(last), hand)
        for last in lasts
    )
