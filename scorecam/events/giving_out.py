"""The seating that a run of `batch` gives out.

One that has been given out stays, since people may sit by it already. Only late entries, byes and
withdrawals change it, and as little as they can.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorecam.events import checks, finality, pairing
from scorecam.events.folder.seatings import Given, Memory
from scorecam.events.model import Name
from scorecam.events.names import round_title
from scorecam.events.outcome import Outcome
from scorecam.events.plan.model import Round, Seating
from scorecam.words import say

_OF_THE_SEATING = {checks.NO_SEAT, checks.OTHER_SEAT, finality.NO_SEATING}
"""An edit of `seating.csv` answers these."""


class Handout(NamedTuple):
    """The tables of a `round`, and those of its players who have none."""

    round: Name
    tables: Seating
    unseated: Sequence[Name] = ()


def handout(outcome: Outcome, memory: Memory) -> tuple[Handout | None, Memory, list[str]]:
    """Also what there is to remember from now on, and to tell the organiser."""
    plan, rules = outcome.plan, outcome.plan.regulations
    memory = replace(memory, shown=None)
    if rules.seating == "none":
        begun = (one for one in memory.rounds.items() if memory.of(plan.following.name) != one[1])
        memory = replace(memory, rounds=dict(begun))
    if (round_ := _due(outcome)) is None:
        is_waiting = rules.seating != "none" and plan.goes_on
        return None, memory, [say("the next seating follows once this round is in")] * is_waiting
    was = memory.of(round_.name)
    tables = _tables(outcome, round_, was)
    is_by_folders = not round_.is_seated and outcome.event.pile(round_.name).seating
    given = Given(
        {} if is_by_folders else tables,
        outcome.event.settings.listed_at(round_.name),
        [rules.seating, rules.table_size],
        is_edited=bool(was and was.is_edited),
    )
    seated = {player for players in tables.values() for player in players}
    unseated = [p for p in pairing.playing(outcome.event, round_) if p not in seated]
    title = round_title(round_.name.text)
    has_changed = was and was.tables and _sets(was.tables) != _sets(tables)
    notices: list[str] = (
        [say("the seating for {round} has changed", round=title)] if has_changed else []
    )
    return Handout(round_.name, tables, unseated), memory.with_round(round_.name, given), notices


def _sets(seating: Seating) -> set[frozenset[Name]]:
    return set(map(frozenset, seating.values()))


def _due(outcome: Outcome) -> Round | None:
    """A round whose seating is in question, or else the one that is being played, or the next."""
    plan, open_ = outcome.plan, [score for score, _ in outcome.queue]
    asked = {Name(score.round) for score in open_ if _OF_THE_SEATING & set(score.codes)}
    alone = {Name(score.round) for score in open_ if finality.ALONE in score.codes}
    if in_question := [
        r for r in plan.rounds if r.name in asked or (r.is_seated and r.name in alone)
    ]:
        return in_question[0]
    if plan.regulations.seating == "none":
        return None
    for latest in plan.rounds[-1:]:
        own = [score for score in open_ if Name(score.round) == latest.name]
        in_play = latest.rules is not None and latest.rules.in_turns
        awaited = {finality.MISSING, finality.NOT_PLAYED, *[finality.NOT_OVER] * in_play}
        if any(score.unnamed or awaited & set(score.codes) for score in own):
            has_boards = bool(outcome.event.pile(latest.name).seating)
            return latest if latest.is_seated or not has_boards else None
    return (
        plan.following if plan.goes_on else next((r for r in plan.rounds[-1:] if r.is_seated), None)
    )


def _tables(outcome: Outcome, round_: Round, was: Given | None) -> Seating:
    event, rules = outcome.event, outcome.plan.regulations
    has_boards = bool(event.pile(round_.name).seating)
    is_void = was and not was.is_edited and list(was.rules) != [rules.seating, rules.table_size]
    if not has_boards and (is_void or not round_.is_seated):
        return pairing.drawn(outcome, round_, round_.game)
    if not round_.is_seated:
        return round_.seating
    playing = pairing.playing(event, round_)
    is_kept = has_boards or (was is not None and was.is_edited)
    return pairing.in_step(event, round_, playing, () if is_kept else round_.seats.keys() - playing)
