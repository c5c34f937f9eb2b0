"""An event's scores and standings, with all that keeps them from being final."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scorecam.core.results import Status
from scorecam.events.event import Event
from scorecam.events.model import Name
from scorecam.events.plan.model import OpenItem, Plan
from scorecam.events.standings import finality, leaderboards
from scorecam.events.standings.finality.missing import empty_seats
from scorecam.events.standings.finality.unfinished import no_order
from scorecam.events.standings.leaderboards import Standings
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.scoring import Score


@dataclass(frozen=True)
class EventOutcome:
    """`unfinished` has the open items that are no player's score, such as a round still to come."""

    event: Event
    lineups: Sequence[Lineup]
    scores: Sequence[Score]
    unfinished: Sequence[Score]
    standings: Sequence[Standings]

    @property
    def plan(self) -> Plan:
        return self.event.plan

    @cached_property
    def queue(self) -> list[tuple[Score, bool]]:
        """Each open score, with whether it could change a rank. Those that could come first."""
        decisive = {id(s) for table in self.standings for p in table.places for s in p.decisive}
        decisive |= {id(s) for s in self.scores if s.unnamed and s.game}
        still_open = (s for s in (*self.scores, *self.unfinished) if s.status is not Status.OK)
        return sorted(((s, id(s) in decisive) for s in still_open), key=lambda pair: not pair[1])


def outcome(
    event: Event, lineups: Sequence[Lineup], scored: Sequence[Sequence[Score]]
) -> EventOutcome:
    """`scored` has the scores of each lineup."""
    plan, scores = event.plan, [score for own in scored for score in own]
    scores += empty_seats(event, scores)
    scores.sort(key=lambda score: plan.position(Name(score.round)))
    items = list(finality.open_items(event, list(zip(lineups, scored, strict=True)), scores))
    if not plan.has_an_order and leaderboards.depend_on_the_order(scores, plan):
        items.append(no_order(plan))
    unfinished = list(map(_as_a_score, dict.fromkeys(items)))
    ranked = leaderboards.standings([*scores, *unfinished], plan)
    return EventOutcome(event, lineups, scores, unfinished, ranked)


def _as_a_score(item: OpenItem) -> Score:
    where = (item.round.text, item.table.text, item.game, item.subject, None, ())
    return Score(*where, Status.CHECK, reasons=[item.message], codes=[item.code])
