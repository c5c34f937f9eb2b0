"""Adds up the evenings' standings, for each game."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from scorecam import registry
from scorecam.events import ranking
from scorecam.events.model import Name
from scorecam.events.names import natural
from scorecam.events.outcome import Outcome
from scorecam.events.ranking import Competitor, Played, Ranked
from scorecam.events.regulations import Regulations
from scorecam.events.season import spellings
from scorecam.events.season.spellings import Question
from scorecam.events.standings import Place
from scorecam.games.game import Game
from scorecam.words import say


class Evening(NamedTuple):
    name: str
    outcome: Outcome

    @property
    def players(self) -> set[Name]:
        places = (place for table in self.outcome.standings for place in table.places)
        return {Name(place.player) for place in places if place.totals}

    def total(self, place: Place) -> int:
        """Placement points compare only within an event, so there the scores count."""
        by_place = self.outcome.event.settings.regulations.ranking == "placement"
        return sum(place.totals.values()) if by_place else int(place.total or 0)


class Record(NamedTuple):
    total: int
    evening: str


class Member(NamedTuple):
    """`record` is their best round, and `means` has the mean round of each evening."""

    name: str
    ranked: Ranked
    record: Record
    means: Mapping[str, float]


@dataclass(frozen=True)
class Table:
    game: str
    title: str
    evenings: Sequence[str]
    members: Sequence[Member]
    final: bool

    @cached_property
    def span(self) -> tuple[float, float]:
        means = [mean for member in self.members for mean in member.means.values()]
        return min(means), max(means)

    def plot(self, member: Member, width: int, height: int) -> list[tuple[int, int]]:
        (low, high), step = self.span, width / len(self.evenings)
        return [
            (
                round(step * (n + 0.5)),
                round(height * (high - member.means[name]) / (high - low or 1)),
            )
            for n, name in enumerate(self.evenings)
            if name in member.means
        ]


class Season(NamedTuple):
    """`reasons` keep it provisional. Only so many `best` evenings count, unless that is 0."""

    games: Sequence[Table]
    reasons: Sequence[str]
    best: int


def in_order(evenings: Sequence[Evening]) -> list[Evening]:
    """By their photos' times if each has any, and else by their names."""

    def time(evening: Evening) -> str:
        times = (submission.parts[0].taken for submission in evening.outcome.event.seated)
        return str(max(filter(None, times), default=""))

    by_name = sorted(evenings, key=lambda evening: (natural(evening.name), evening.name))
    return sorted(by_name, key=time) if all(map(time, evenings)) else by_name


def season(evenings: Sequence[Evening], questions: Sequence[Question], best: int) -> Season:
    stands_for = spellings.merged(questions)
    reasons = list(_reasons(evenings, questions, stands_for))
    games = (_table(game, evenings, stands_for, best, not reasons) for game in registry.games())
    return Season([table for table in games if table.members], reasons, best)


def _reasons(
    evenings: Sequence[Evening], questions: Sequence[Question], stands_for: Mapping[Name, Name]
) -> Iterator[str]:
    photos: dict[str, str] = {}
    for evening in evenings:
        if evening.outcome.queue:
            yield say("{event} is not final", event=evening.name)
        one = [stands_for.get(player, player) for player in evening.players]
        for twice in sorted(
            {player.text for player in one if one.count(player) > 1}
            if len(set(one)) < len(one)
            else ()
        ):
            yield say("{event} has {name} under two spellings", event=evening.name, name=twice)
        own = {
            f.record.sha256
            for s in evening.outcome.event.seated
            for f in s.files
            if f.record.is_photo
        }
        for earlier in sorted({photos[photo] for photo in own if photo in photos}):
            yield say("{event} has photos of {other}", event=evening.name, other=earlier)
        photos |= dict.fromkeys(own, evening.name)
    everyone = set().union(*(evening.players for evening in evenings))
    for player, other, same in questions:
        if (
            same is None
            and {player, other} <= everyone
            and stands_for.get(player, player) != stands_for.get(other, other)
        ):
            yield say("are {player} and {other} one player?", player=player, other=other)


def _table(
    game: Game[Any],
    evenings: Sequence[Evening],
    stands_for: Mapping[Name, Name],
    best: int,
    final: bool,
) -> Table:
    totals: dict[Name, dict[str, Played]] = defaultdict(dict)
    rounds: dict[Name, dict[str, list[int]]] = defaultdict(dict)
    for evening in evenings:
        tables = (table for table in evening.outcome.standings if table.game == game.name)
        for place in (place for table in tables for place in table.places if place.totals):
            player = stands_for.get(Name(place.player), Name(place.player))
            totals[player][evening.name] = Played(evening.total(place))
            rounds[player][evening.name] = list(place.totals.values())
    sign, field = (
        -1 if game.lowest_wins else 1,
        {p.key: Competitor(own) for p, own in totals.items()},
    )
    ranked, members = ranking.rank(field, Regulations(best_rounds=best), sign), []
    for player, own in rounds.items():
        records = (Record(total, name) for name, scores in own.items() for total in scores)
        record = max(records, key=lambda record: sign * record.total)
        means = {name: statistics.mean(scores) for name, scores in own.items()}
        members.append(Member(player.text, ranked[player.key], record, means))
    members.sort(key=lambda member: (member.ranked.rank, natural(member.name), member.name))
    played = [e.name for e in evenings if any(e.name in own for own in rounds.values())]
    return Table(game.name, game.title, played, members, final)
