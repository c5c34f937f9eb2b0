"""Finds tables and pads that do not fit the seating, such as a player who sits alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scorecam import registry
from scorecam.core.words import either, say, some
from scorecam.events.event import Event
from scorecam.events.model import Name
from scorecam.events.plan import seating
from scorecam.events.plan.model import OpenItem, Plan
from scorecam.events.standings import lineups
from scorecam.events.standings.finality.missing import MISSING
from scorecam.events.standings.lineups import Lineup
from scorecam.events.standings.scoring import Score

ALONE, NO_SEATING = "alone-at-a-table", "no-seating"

ScoresByTable = Mapping[tuple[Name, Name, str], Mapping[Name, Sequence[Score]]]
"""For each round, table and game, the scores of each player there."""


def scores_by_table(scores: Sequence[Score]) -> ScoresByTable:
    found: dict[tuple[Name, Name, str], dict[Name, list[Score]]] = defaultdict(dict)
    for s in scores:
        if s.player and s.game and (s.ruling != "absent" or s.turn is not None):
            found[Name(s.round), Name(s.table), s.game].setdefault(Name(s.name), []).append(s)
    return found


def implausible_tables(
    plan: Plan, tables: ScoresByTable, scores: Sequence[Score]
) -> Iterator[OpenItem]:
    """A player alone at a table, or a hall without a seating, where it matters who met whom."""
    rules = plan.regulations
    unsettled = {Name(s.round) for s in scores if s.unnamed or (MISSING in s.codes and not s.table)}
    for (round_, table, name), players in tables.items():
        game, own = registry.find(name), plan.find(round_) or plan.unsorted
        has_no_seat = bool(own.seating) and not table  # `checks` reports that for the board
        is_alone = len(players) == 1 and any(s.files for s in next(iter(players.values())))
        if is_alone and rules.counts_places and not has_no_seat and round_ not in unsettled:
            message = say(
                "nobody wins a table alone; seat this player with others, "
                "or set their score aside and give them a bye"
            )
            yield OpenItem(ALONE, next(iter(players)).text, message, round_, table, name)
        matters = rules.counts_places or own.settings.is_contested(name)
        needed = len(seating.sizes(len(players), rules.table_size, seating.TableLimits.of(game)))
        if rules.seating != "none" and not own.seating and needed > 1 and matters:
            lack = say(
                "nothing says who of its {count} players sat at which table", count=len(players)
            )
            advice = say("{lack}; fill the tables into seating.csv", lack=lack)
            yield OpenItem(NO_SEATING, "", either(advice, lack), round_, game=name)


def pads_across_tables(event: Event) -> Iterator[OpenItem]:
    """Where places count, finds pads that mix the players of different tables."""
    for round_ in event.plan.rounds if event.plan.regulations.counts_places and event.pads else ():
        plays: dict[str, set[Name]] = defaultdict(set)
        for s in event.in_round(round_.name).submissions:
            if s.column and s.parts[0].count > 1:
                plays[s.address[0]].add(s.seat.table)
        shared = Counter(table for tables in plays.values() for table in tables)
        files = [
            f
            for f, own in plays.items()
            if any(shared[t] > 1 and (len(own) > 1 or not t) for t in own)
        ]
        if files:
            lack = say(
                "the pads {files} do not each hold the players of one table", files=some(files)
            )
            advice = say("{lack}; fill the tables into seating.csv", lack=lack)
            yield OpenItem(NO_SEATING, "", either(advice, lack), round_.name)


def unused_pads(event: Event, found: Sequence[Lineup]) -> Iterator[OpenItem]:
    used = [lineups.pad_for(event, lineup.submissions[0]) for lineup in found if lineup.pad]
    for one in (one for one in event.pads if not one.gives_scores and one not in used):
        message = say("this pad is not used, since the boards here are checked against another")
        yield OpenItem("unused-pad", one.pad.source, message, one.round, one.table)
