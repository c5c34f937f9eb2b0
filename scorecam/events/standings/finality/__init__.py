"""Every condition of `final` that is not about a single board.

Each planned seat must be filled or excused, each game over, each table plausible, and no decision
contradicted by the scores.
"""

from collections.abc import Iterator, Sequence

from scorecam.events.event import Event
from scorecam.events.plan.model import OpenItem
from scorecam.events.standings.finality import decisions, missing, tables, unfinished
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.scoring import Score


def open_items(
    event: Event, scored: Sequence[tuple[Lineup, Sequence[Score]]], scores: Sequence[Score]
) -> Iterator[OpenItem]:
    """What keeps the standings provisional. `scores` are all lineups', and the empty seats."""
    plan, by_table = event.plan, tables.scores_by_table(scores)
    yield from plan.unplaced
    yield from missing.unplayed_rounds(plan, scores)
    for lineup, own in scored:
        if lineup.is_of_turns and lineup.game:
            yield from unfinished.unfinished_turns(plan, lineup, own)
    yield from (deals := list(unfinished.unfinished_deals(plan, by_table)))
    in_any_order = unfinished.unfinished_deals(plan, by_table, any_order=True)
    if not (deals or plan.has_an_order) and any(in_any_order):
        yield unfinished.no_order(plan)
    yield from tables.implausible_tables(plan, by_table, scores)
    yield from tables.pads_across_tables(event)
    yield from missing.names_without_numbers(event)
    yield from decisions.contradicted_decisions(plan, scores)
    yield from tables.unused_pads(event, [lineup for lineup, _ in scored])
