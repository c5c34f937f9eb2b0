"""Groups an event's submissions into lineups: those of one table, which are scored together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorecam.core.game import round_kind_of
from scorecam.core.options import Options
from scorecam.core.results import Problem
from scorecam.events.cache import code_digest, digest
from scorecam.events.event import Event
from scorecam.events.model import NONE, Name, RoundPad, Submission, paths_of
from scorecam.events.plan.model import Round
from scorecam.events.plan.settings import Settings
from scorecam.events.standings import checks
from scorecam.pads.claims import ClaimedScores
from scorecam.pipeline.rounds import Request


@dataclass(frozen=True)
class Lineup:
    """All that one table's scores depend on. `awaited` players have handed in nothing yet."""

    round: Name
    table: Name
    game: str | None
    submissions: Sequence[Submission]
    settings: Settings
    problems: Sequence[Sequence[Problem]]
    awaited: Sequence[Name] = ()
    pad: ClaimedScores | None = None

    @cached_property
    def key(self) -> str:
        held = [submission.key for submission in self.submissions]
        return digest(code_digest(), held, self.settings, self.problems, self.awaited, self.pad)

    @property
    def request(self) -> Request:
        settings, first = self.settings, self.submissions[0]
        if (game := first.game_rules) is None or first.column:
            return Request(pad=self.pad, best=settings.best)
        given = {s.name: settings.given[s.name] for s in game.settings if s.name in settings.given}
        given |= dict.fromkeys(checks.marks(game, self.submissions[-1]), True)
        options = Options(given=given, players=settings.players if self.is_of_turns else ())
        rules = settings.rules_of(game.name)
        return Request(game, rules, options, pad=self.pad, best=settings.best)

    @property
    def is_of_turns(self) -> bool:
        return self.submissions[0].seat.turn is not None


def _lineup_key(submission: Submission) -> Hashable:
    """A key that is equal within a lineup. A stray file, or a ruling beside turns, is alone."""
    round_, table, player, turn = submission.seat
    part, game, is_on_a_pad = submission.parts[0], submission.game_rules, bool(submission.column)
    beside_turns = turn is None and round_kind_of(game).numbers_inputs and not is_on_a_pad
    if submission.stray or submission.aside or beside_turns:
        return submission.address
    waits = not round_.key and (not player or part.count > 1)
    return round_.key, table.key, submission.game, is_on_a_pad, part.files[0].stem * waits


def lineups(event: Event) -> list[Lineup]:
    """All lineups, in the order of the plan, without what was set aside."""
    groups = _groups(submission for submission in event.submissions if not submission.aside)

    def order(lineup: Lineup) -> tuple[Any, ...]:
        first, position = lineup.submissions[0], event.plan.position(lineup.round)
        place = (position, lineup.table.natural, str(lineup.game))
        return first.stray, *place, not lineup.is_of_turns, first.order

    return sorted((_lineup(event, group) for group in groups.values()), key=order)


def lineup_of(event: Event, submission: Submission, *, alone: bool = False) -> Lineup:
    """The submission's lineup. With `alone`, the other boards' problems are not looked for."""
    is_seated = not (submission.aside or submission.stray)
    near = event.in_round(submission.seat.round).at(submission.seat.table) if is_seated else ()
    group = _groups(near or [submission])[_lineup_key(submission)]
    return _lineup(event, group, submission if alone else None)


def _groups(submissions: Iterable[Submission]) -> Mapping[Hashable, list[Submission]]:
    groups = defaultdict(list)
    for submission in submissions:
        groups[_lineup_key(submission)].append(submission)
    return groups


def _lineup(event: Event, group: Sequence[Submission], only: Submission | None = None) -> Lineup:
    submissions = sorted(group, key=lambda submission: submission.order)
    (name, table, *_), game, plan = submissions[0].seat, submissions[0].game, event.plan
    round_ = plan.find(name)
    settings = round_.settings_at(table) if round_ else plan.loose_settings(paths_of(group))
    problems = checks.problems(event, submissions, settings, only)
    is_contested = settings.is_contested(game) and not submissions[0].column
    awaited = _awaited(event, round_ or plan.unsorted, submissions) if is_contested else []
    pad = _claimed_scores(event, submissions)
    return Lineup(name, table, game, submissions, settings, problems, awaited, pad)


def pad_for(event: Event, first: Submission) -> RoundPad | None:
    """The pad to check a lineup against: its table's own, or else the whole round's."""
    round_, table = first.seat[:2]
    if first.stray or first.aside or first.column:
        return None
    checking = (one for one in event.pads if not one.gives_scores)
    own = (one for one in checking if one.round == round_ and one.table in (table, NONE))
    return max(own, key=lambda one: bool(one.table), default=None)


def _claimed_scores(event: Event, submissions: Sequence[Submission]) -> ClaimedScores | None:
    if (chosen := pad_for(event, submissions[0])) is None:
        return None
    index = event.in_round(chosen.round)
    covered = index.at(chosen.table) if chosen.table else index.submissions
    return ClaimedScores(
        chosen.pad,
        whole=sum(not (s.is_excuse or s.is_nobodys) for s in covered) <= len(submissions),
    )


def _awaited(event: Event, round_: Round, submissions: Sequence[Submission]) -> list[Name]:
    """The players still missing here. With several tables, only the seating can place them."""
    table, index = submissions[0].seat.table, event.in_round(round_.name)
    present = {s.seat.player for s in index.submissions if not s.column}
    missing = [p for p in round_.expected.get(submissions[0].game or "", ()) if p not in present]
    if len(round_.tables) > 1:
        missing = [player for player in missing if round_.seats.get(player) == table]
    unnamed = sum(not submission.seat.player for submission in submissions)
    most = submissions[0].game_rules and submissions[0].game_rules.most_players
    room = (
        max(most - sum(not (s.is_excuse or s.is_nobodys) for s in submissions), 0) if most else None
    )
    return sorted(missing, key=lambda player: player.natural)[unnamed:][:room]
