"""Sorts an event's submissions into tables, which are what is scored together."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from scorecam import registry
from scorecam.events import absences, checks, names
from scorecam.events.cache import digest, engine
from scorecam.events.model import NONE, Event, Name, Submission, paths_of
from scorecam.events.settings import Settings
from scorecam.games.game import Game
from scorecam.games.options import Options
from scorecam.pads.claims import Witness
from scorecam.pipeline.rounds import Request, chosen_rules
from scorecam.results import Problem


@dataclass(frozen=True)
class Table:
    """All that its scores depend on. `awaited` players belong here, but have handed in nothing."""

    round: Name
    name: Name
    game: str | None
    submissions: Sequence[Submission]
    settings: Settings
    problems: Sequence[Sequence[Problem]]
    awaited: Sequence[Name] = ()
    pad: Witness | None = None

    @cached_property
    def key(self) -> str:
        held = [submission.key for submission in self.submissions]
        return digest(engine(), held, self.settings, self.problems, self.awaited, self.pad)

    @property
    def request(self) -> Request:
        request = _request(self.game, self.settings, self.submissions)
        return replace(request, pad=self.pad, best=self.settings.best)

    @property
    def is_over(self) -> bool:
        game, turns = self.request.game, self.submissions[0].seat.turn is not None
        return not (game and turns) or game.is_over(self.request.options)


def _request(name: str | None, settings: Settings, submissions: Sequence[Submission]) -> Request:
    if name is None:
        return Request()
    game: Game[Any] = registry.named(name)
    given = {s.name: settings.given[s.name] for s in game.settings if s.name in settings.given}
    given |= dict.fromkeys(checks.marks(game, submissions[-1]), True)
    players = settings.players if submissions[0].seat.turn is not None else ()
    return Request(game, settings.rules_of(name), Options(given=given, players=players))


def _together(submission: Submission) -> Hashable:
    """A board that waits for its round, or a ruling beside a game of turns, stands alone."""
    round_, table, player, turn = submission.seat
    part, game = submission.parts[0], submission.game
    beside_turns = turn is None and game is not None and registry.named(game).in_turns
    if submission.stray or submission.aside or beside_turns:
        return submission.address
    waits = not round_ and (not player or part.count > 1)
    return round_, table, game, part.files[0].stem * waits


def tables(event: Event) -> list[Table]:
    """In their natural order, without what was set aside."""
    groups = _groups([submission for submission in event.submissions if not submission.aside])
    index = checks.Index(event)
    found = [_table(event, index, group) for group in groups.values()]
    return sorted(found, key=_order)


def table_of(event: Event, submission: Submission) -> Table:
    near = [s for s in event.submissions if s.seat.round.key == submission.seat.round.key]
    return _table(event, checks.Index(event), _groups(near)[_together(submission)])


def _groups(submissions: Sequence[Submission]) -> Mapping[Hashable, list[Submission]]:
    groups = defaultdict(list)
    for submission in submissions:
        groups[_together(submission)].append(submission)
    return groups


def _order(table: Table) -> tuple[Any, ...]:
    first, place = table.submissions[0], map(names.natural, (table.round.key, table.name.key))
    return first.stray, *place, str(table.game), first.seat.turn is None, first.order


def _table(event: Event, index: checks.Index, group: Sequence[Submission]) -> Table:
    submissions = sorted(group, key=lambda submission: submission.order)
    (round_, name, *_), game = submissions[0].seat, submissions[0].game
    settings = event.settings.in_force(round_.text, name.text, paths_of(group))
    problems = index.problems(submissions, settings)
    request = _request(game, settings, submissions)
    awaited = _awaited(event, submissions, settings) if _is_contested(request) else []
    pad = _pad(event, submissions)
    return Table(round_, name, game, submissions, settings, problems, awaited, pad)


def _pad(event: Event, submissions: Sequence[Submission]) -> Witness | None:
    """The table's own, or else the round's, on which other tables may have columns too."""
    first = submissions[0]
    round_, table = first.seat[:2]
    own = [one for one in event.pads if one.round == round_ and one.table in (table, NONE)]
    if not own or first.stray or first.aside:
        return None
    chosen = max(own, key=lambda one: bool(one.table))
    covered = [
        s for s in event.seated if s.seat.round == round_ and chosen.table in (s.seat.table, NONE)
    ]
    return Witness(chosen.pad, whole=sum(not s.is_excuse for s in covered) <= len(submissions))


def _is_contested(request: Request) -> bool:
    game = request.game
    return game is not None and game.contested(Options(chosen_rules(request.rules, game)))


def _awaited(event: Event, submissions: Sequence[Submission], settings: Settings) -> list[Name]:
    """Among several tables, only its own list of players says that a missing one sat here."""
    round_, game = submissions[0].seat.round, submissions[0].game
    everyone = [s for s in event.seated if s.seat.round == round_ and s.game == game]
    missing = absences.missing(event, round_, game)
    if len(everyone) > len(submissions):
        own = {*map(Name, settings.players)} & {*absences.at_tables(event, round_)}
        missing = [player for player in missing if player in own]
    unnamed = sum(s.seat.player == NONE for s in submissions)
    return missing[unnamed:]
