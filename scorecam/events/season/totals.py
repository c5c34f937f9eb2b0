"""Adds up the evenings' standings, for each game."""

import itertools
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from scorecam import registry
from scorecam.core.words import say
from scorecam.events.model import Name
from scorecam.events.names import natural
from scorecam.events.plan.regulations import Regulations
from scorecam.events.plays import FinishedPlay
from scorecam.events.season import spellings
from scorecam.events.season.collecting import SeasonEvening
from scorecam.events.season.spellings import SpellingQuestion
from scorecam.events.standings import ranking
from scorecam.events.standings.ranking import Competitor, Ranked, RoundResult


class BestRound(NamedTuple):
    total: float
    evening: str


class SeasonRow(NamedTuple):
    """One player. `record` is their best round, and `means` their mean score at each evening."""

    name: str
    ranked: Ranked
    record: BestRound | None
    means: Mapping[str, float]


@dataclass(frozen=True)
class SeasonStandings:
    game: str
    title: str
    evenings: Sequence[str]
    members: Sequence[SeasonRow]
    final: bool

    @cached_property
    def span(self) -> tuple[float, float]:
        means = [mean for member in self.members for mean in member.means.values()]
        return min(means, default=0), max(means, default=0)

    def plot(self, member: SeasonRow, width: int, height: int) -> list[tuple[int, int]]:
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
    """`reasons` say why it is provisional. Each player's `best` evenings count, or with 0 all."""

    games: Sequence[SeasonStandings]
    reasons: Sequence[str]
    best: int


def in_order(evenings: Sequence[SeasonEvening]) -> list[SeasonEvening]:
    """Sorted by their photos' times if all have one, and otherwise by name."""
    by_name = sorted(evenings, key=lambda one: (natural(one.name), one.name))
    have_times = all(one.evening.time for one in evenings)
    return sorted(by_name, key=lambda one: one.evening.time) if have_times else by_name


def season(
    evenings: Sequence[SeasonEvening], questions: Sequence[SpellingQuestion], best: int
) -> Season:
    stands_for = spellings.merged(questions)
    played = {game for one in evenings for game in one.evening.games}
    in_their_order = dict.fromkeys([*(game.name for game in registry.games()), *sorted(played)])
    names = [name for name in in_their_order if name in played]
    reasons = [*_about_the_evenings(evenings), *_about_the_games(evenings, names)]
    reasons += _about_the_names(evenings, questions, stands_for)
    games = (_table(name, evenings, stands_for, best, not reasons) for name in names)
    return Season([table for table in games if table.members], reasons, best)


def plays(
    evenings: Sequence[SeasonEvening], questions: Sequence[SpellingQuestion]
) -> Iterator[FinishedPlay]:
    """All finished plays, with each player under the season's spelling."""
    stands_for = spellings.merged(questions)
    for play in (play for one in evenings for play in one.evening.plays or ()):
        spelt = [stands_for.get(Name(one.player), Name(one.player)) for one in play.finishers]
        pairs = zip(play.finishers, spelt, strict=True)
        renamed = [replace(one, player=name.text) for one, name in pairs]
        yield replace(play, finishers=renamed) if len({*spelt}) == len(spelt) else play


def _about_the_evenings(evenings: Sequence[SeasonEvening]) -> Iterator[str]:
    for one in evenings:
        if not one.evening.final:
            yield say("{event} is not final", event=one.name)
        if one.has_changed:
            yield say("{event} has changed since its results were made", event=one.name)
    for earlier, later in itertools.combinations(evenings, 2):
        files = {*earlier.evening.files}
        is_repeated = 2 * len(files.intersection(later.evening.files)) > len(files)
        is_copied = {*earlier.evening.rounds} & {*later.evening.rounds} or (
            len(files) > 1 and files == {*later.evening.files}
        )
        if {*earlier.evening.photos} & {*later.evening.photos}:
            yield say(
                "{event} has some of the same photos as {other}",
                event=later.name,
                other=earlier.name,
            )
        elif is_copied or (is_repeated and earlier.folder == later.folder):
            yield say(
                "{event} repeats scores that {other} has already",
                event=later.name,
                other=earlier.name,
            )


def _about_the_games(evenings: Sequence[SeasonEvening], names: Sequence[str]) -> Iterator[str]:
    for name in names:
        own = [one.evening.games[name] for one in evenings if name in one.evening.games]
        if len({(game.by_place, game.lowest_wins) for game in own if game.players}) > 1:
            yield say(
                "the evenings of {game} were ranked in different ways, and do not add up",
                game=own[0].title,
            )


def _about_the_names(
    evenings: Sequence[SeasonEvening],
    questions: Sequence[SpellingQuestion],
    stands_for: Mapping[Name, Name],
) -> Iterator[str]:
    for one in evenings:
        spelt = Counter(stands_for.get(player, player) for player in one.evening.players)
        for twice in sorted(player.text for player, count in spelt.items() if count > 1):
            yield say("{event} has {name} under two spellings", event=one.name, name=twice)
    everyone = set().union(*(one.evening.players for one in evenings))
    for player, other, same in questions:
        if (
            same is None
            and {player, other} <= everyone
            and stands_for.get(player, player) != stands_for.get(other, other)
        ):
            yield say("are {player} and {other} one player?", player=player, other=other)


def _table(
    name: str,
    evenings: Sequence[SeasonEvening],
    stands_for: Mapping[Name, Name],
    best: int,
    final: bool,
) -> SeasonStandings:
    results = {one.name: one.evening.games[name] for one in evenings if name in one.evening.games}
    totals: dict[Name, dict[str, RoundResult]] = defaultdict(dict)
    rounds: dict[Name, dict[str, Sequence[float]]] = defaultdict(dict)
    for evening, result in results.items():
        for spelling, own in result.players.items():
            player = stands_for.get(Name(spelling), Name(spelling))
            totals[player][evening] = RoundResult(Fraction(own.total))
            rounds[player] |= {evening: own.rounds} if own.rounds else {}
    game = next(iter(results.values()))
    sign = -1 if game.lowest_wins else 1
    field = {player.key: Competitor(own) for player, own in totals.items()}
    ranked = ranking.rank(field, Regulations(best_rounds=best), 1 if game.by_place else sign)
    members = []
    for player, scored in rounds.items():
        records = (
            BestRound(total, evening) for evening, scores in scored.items() for total in scores
        )
        record = max(records, key=lambda record: sign * record.total, default=None)
        means = {evening: statistics.mean(scores) for evening, scores in scored.items()}
        members.append(SeasonRow(player.text, ranked[player.key], record, means))
    members.sort(key=lambda member: (member.ranked.rank, natural(member.name), member.name))
    played = [evening for evening, result in results.items() if result.players]
    return SeasonStandings(name, game.title, played, members, final)
