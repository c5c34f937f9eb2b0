"""Chooses the seating that a run of `batch` publishes in `seating.csv`.

A published seating stays, since people may sit by it already. Only late entries, byes and
withdrawals change it, and as little as possible.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from scorecam.core.game import round_kind_of
from scorecam.core.words import say, some
from scorecam.events.event import Event
from scorecam.events.folder.seating_history import PublishedSeating, SeatingHistory
from scorecam.events.model import Name
from scorecam.events.names import round_title
from scorecam.events.plan import order
from scorecam.events.plan.model import Plan, Round, Seating
from scorecam.events.standings import checks, pairing
from scorecam.events.standings.finality.missing import MISSING
from scorecam.events.standings.finality.tables import ALONE, NO_SEATING
from scorecam.events.standings.finality.unfinished import NOT_OVER
from scorecam.events.standings.outcome import EventOutcome

_SEATING_PROBLEMS = {checks.NO_SEAT, checks.OTHER_SEAT, NO_SEATING}
"""The codes of the problems that editing `seating.csv` can answer."""


class SeatingHandout(NamedTuple):
    """The tables of a `round`, and the players who have no table."""

    round: Name
    tables: Seating
    unseated: Sequence[Name] = ()


def handout(
    outcome: EventOutcome, history: SeatingHistory
) -> tuple[SeatingHandout | None, SeatingHistory, list[str]]:
    """The seating to publish, if any, the updated history, and notices for the organiser."""
    plan, rules = outcome.plan, outcome.plan.regulations
    notices: list[str] = [
        say("the seating for {round} counts as you have edited it", round=round_title(name.text))
        for name in history.newly_edited
    ]
    history = replace(history, shown=None, rounds=_still_valid(history, plan))
    if rules.seating == "none":
        played = {
            r: one for r, one in history.rounds.items() if order.matching(r, outcome.event.by_round)
        }
        history = replace(history, rounds=played)
    if (round_ := _round_to_seat(outcome)) is None:
        if rules.seating != "none" and plan.may_continue:
            notices.append(say("the next seating follows once this round's scores are in"))
        return None, history, notices
    was = history.of(round_.name)
    tables = _tables(outcome, round_, was)
    seated = {player for players in tables.values() for player in players}
    unseated = [p for p in pairing.playing(outcome.event, round_) if p not in seated]
    own = _without_guests(outcome.event, round_, tables)
    given = PublishedSeating(
        own,
        outcome.event.settings.listed_seating(round_.name),
        [rules.seating, rules.table_size],
        bool(was and was.is_edited),
    )
    found = SeatingHandout(round_.name, tables, unseated)
    notices += _remarks(plan, found, was, own)
    return found, history.with_round(round_.name, given), notices


def _without_guests(event: Event, round_: Round, tables: Seating) -> Seating:
    """Leaves out players who sit at a table only because their file lies in its folder."""
    listed = {p for players in event.settings.seating(round_.name).values() for p in players}
    guests = event.in_round(round_.name).named.keys() - listed
    found = {table: [p for p in players if p not in guests] for table, players in tables.items()}
    return {table: players for table, players in found.items() if players}


def _remarks(
    plan: Plan, found: SeatingHandout, was: PublishedSeating | None, now: Seating
) -> Iterator[str]:
    title = round_title(found.round.text)
    if was and was.tables and _sets(was.tables) != _sets(now):
        yield say("the seating for {round} has changed", round=title)
    if found.tables and found.unseated:
        yield say("without a table in {round}: {names}", round=title, names=some(found.unseated))
    if strangers := [p for players in now.values() for p in players if p not in plan.players]:
        yield say(
            "the seating names people who are not players yet: {names}", names=some(strangers)
        )


def _still_valid(history: SeatingHistory, plan: Plan) -> dict[Name, PublishedSeating]:
    """Drops seatings for rounds that never came, as round 1 if the evening began with `Heat`."""
    begun, to_come = list(plan.positions), (*plan.unplayed, plan.next_round.name)
    return {
        name: given
        for name, given in history.rounds.items()
        if name in to_come or order.matching(name, begun) or order.by_name([*begun, name])[1]
    }


def _sets(seating: Seating) -> set[frozenset[Name]]:
    return set(map(frozenset, seating.values()))


def _round_to_seat(outcome: EventOutcome) -> Round | None:
    """A round whose seating is in question, or else the one that is being played, or the next."""
    plan, codes = outcome.plan, defaultdict[Name, set[str]](set)
    for score, _ in outcome.queue:
        codes[Name(score.round)] |= set(score.codes)
    for round_ in plan.rounds:
        own = codes[round_.name]
        if own & _SEATING_PROBLEMS or (round_.is_seated and ALONE in own):
            return round_
    if plan.regulations.seating == "none":
        return None
    # A round's settings may have been made beforehand, so only its files say that it is played.
    played = [round_ for round_ in plan.rounds if round_.name in outcome.event.by_round]
    latest = played[-1] if played else None
    if latest and _is_in_play(latest, codes[latest.name]):
        has_boards = bool(outcome.event.in_round(latest.name).seating)
        return latest if latest.is_seated or not has_boards else None
    later = plan.rounds[plan.position(latest.name) + 1 if latest else 0 :]
    if later or plan.may_continue:
        return later[0] if later else plan.next_round
    return latest if latest and latest.is_seated else None


def _is_in_play(round_: Round, codes: Set[str]) -> bool:
    is_under_way = round_kind_of(round_.game_rules).ends_within_round and NOT_OVER in codes
    return is_under_way or bool(codes & {MISSING, checks.UNNAMED.code})


def _tables(outcome: EventOutcome, round_: Round, was: PublishedSeating | None) -> Seating:
    event, rules = outcome.event, outcome.plan.regulations
    has_boards = bool(event.in_round(round_.name).seating)
    has_other_rules = (
        was and not was.is_edited and list(was.rules) != [rules.seating, rules.table_size]
    )
    is_dropped = not was and order.matching(round_.name, event.settings.published)
    if not has_boards and (has_other_rules or is_dropped or not round_.is_seated):
        return pairing.new_seating(outcome, round_, round_.game)
    if not round_.is_seated:
        return round_.seating
    playing = pairing.playing(event, round_)
    if was and was.is_edited:  # whoever has been left out of it stays out
        late = {Name(decision.player) for decision in rules.late}
        return pairing.updated_seating(
            event, round_, [player for player in playing if player in late]
        )
    leaving = () if has_boards else round_.seats.keys() - playing
    return pairing.updated_seating(event, round_, playing, leaving)
