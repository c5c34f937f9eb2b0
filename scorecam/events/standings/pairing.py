"""Draws a round's seating by the regulations, and updates it when players come or go."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence

from scorecam import registry
from scorecam.core.game import round_kind_of
from scorecam.events.event import Event
from scorecam.events.model import Name
from scorecam.events.plan import seating
from scorecam.events.plan.model import Round, Seating
from scorecam.events.plan.seating import TableLimits
from scorecam.events.standings.finality.unfinished import NOT_OVER
from scorecam.events.standings.outcome import EventOutcome


def new_seating(outcome: EventOutcome, round_: Round, game: str | None) -> Seating:
    """A seating in which no table is too small. It is empty if there are too few players."""
    plan, limits = outcome.plan, TableLimits.of(registry.find(game or ""))
    players = playing(outcome.event, round_)
    if len(players) < limits.fewest:
        return {}
    if unfinished := _with_deals_to_come(outcome, round_, game):
        tables_now = {t: [p for p in own if p in players] for t, own in unfinished.seating.items()}
        return seating.adjusted(
            tables_now, [p for p in players if not unfinished.seats.get(p)], limits
        )
    earlier = defaultdict(set)
    for score in (s for s in outcome.scores if s.has_played and Name(s.round) != round_.name):
        earlier[Name(score.round), Name(score.table), score.game].add(Name(score.name))
    met = seating.meetings(earlier.values())
    sizes = seating.sizes(len(players), plan.regulations.table_size, limits)
    if plan.regulations.seating == "standings":
        own = (table.places for table in outcome.standings if table.game == game)
        ranks = {Name(place.player): place.rank for place in next(own, ())}
        players.sort(key=lambda player: ranks.get(player) or math.inf)
        tables = seating.by_standings(players, sizes, met)
    else:
        tables = seating.mixed(seating.in_rows(players, sizes), met)
    return {Name(str(number)): table for number, table in enumerate(tables, 1)}


def _with_deals_to_come(outcome: EventOutcome, round_: Round, game: str | None) -> Round | None:
    """The previous round, if its game still has deals to come, so that its tables must stay."""
    rules = registry.find(game or "")
    before = outcome.plan.rounds[: outcome.plan.position(round_.name)]
    if not (rules and before and before[-1].seating) or rules.round_kind.ends_within_round:
        return None
    open_ = (s for s in outcome.unfinished if NOT_OVER in s.codes and s.game == game)
    return before[-1] if any(Name(score.round) == before[-1].name for score in open_) else None


def playing(event: Event, round_: Round) -> list[Name]:
    """The players who need a seat in this round, in the order of the plan."""
    everyone = event.settings.players_of(round_.name.text) or event.plan.players
    excused = round_.away | event.in_round(round_.name).excused
    return [player for player in everyone if player not in excused]


def updated_seating(
    event: Event, round_: Round, joining: Sequence[Name], leaving: Collection[Name] = ()
) -> Seating:
    """The seating after `joining` and `leaving`. A player who has handed in keeps their seat."""
    index, game = event.in_round(round_.name), round_.game_rules
    theirs = (round_.seats[player] for players in index.seating.values() for player in players)
    begun = {table for table in (*index.seating, *theirs) if table}
    limits, tables, absent = TableLimits.of(game), {}, {}
    for table, players in round_.seating.items():
        staying = [player for player in players if player not in leaving or player in index.named]
        tables[table] = [p for p in staying if p not in index.excused or table in begun]
        # An absent player keeps their seat in case they turn up, unless too few others remain.
        if not 0 < len(tables[table]) < limits.fewest:
            absent[table] = [player for player in staying if player not in tables[table]]
    newcomers = [p for p in joining if p not in round_.seats and p not in index.named]
    closed = () if round_kind_of(game).admits_latecomers else begun
    finished = {table for table in begun if all(p in index.named for p in tables.get(table, ()))}
    found = dict(seating.adjusted(tables, newcomers, limits, begun, closed, finished))
    for table, players in absent.items():
        everyone, is_dissolved = [*found.get(table, ()), *players], table not in found
        if players and len(everyone) <= limits.most and not (is_dissolved and tables[table]):
            as_before = [player for player in round_.seating[table] if player in everyone]
            found[table] = list(dict.fromkeys([*as_before, *everyone]))
    return {table: found[table] for table in (*round_.seating, *found) if table in found}


def published_seating(before: Event, after: Event, round_: Round) -> Seating | None:
    """The seating that `batch` published for a round just started, if it suits the round's game."""
    players, most = playing(before, round_), TableLimits.of(round_.game_rules).most
    if not round_.is_seated or any(len(table) > most for table in round_.seating.values()):
        return None
    return updated_seating(after, round_, players, round_.seats.keys() - players)
