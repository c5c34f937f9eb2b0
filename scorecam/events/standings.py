"""Each game's standings, and what could still change their ranks."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorecam import registry
from scorecam.events import ranking
from scorecam.events.model import Name
from scorecam.events.names import natural
from scorecam.events.ranking import Competitor, Played, Ranked
from scorecam.events.regulations import TIEBREAKS, Regulations
from scorecam.events.scoring import Score, round_title
from scorecam.games.game import Game
from scorecam.pipeline.advising import share
from scorecam.results import Status
from scorecam.words import joined, say

COMBINED = "combined"


@dataclass(frozen=True)
class Place:
    """`total` is what the ranking goes by. `decisive` scores are open, and could move a rank.

    `totals` has the score of each round played, and `worth` what each brings, byes included.
    """

    rank: int | None
    player: str
    total: float | None
    totals: Mapping[str, int]
    worth: Mapping[str, float]
    counted: Sequence[str]
    tiebreak: str | None
    best_round: str | None = None
    open_scores: Sequence[Score] = ()
    decisive: Sequence[Score] = ()
    share: float | None = None
    decisions: Sequence[str] = field(default=())

    @property
    def rounds(self) -> int:
        return len(self.totals)

    @property
    def best_total(self) -> int | None:
        return None if self.best_round is None else self.totals[self.best_round]

    @property
    def remarks(self) -> str:
        broken = [say("tie-break: {name}", name=TIEBREAKS[self.tiebreak])] if self.tiebreak else []
        return joined("; ", [*broken, *self.decisions])


@dataclass(frozen=True)
class Standings:
    """The `rounds` of the combined standings are the games' titles."""

    game: str
    title: str
    places: Sequence[Place]
    final: bool
    rounds: Sequence[str]


def standings(scores: Sequence[Score], rules: Regulations) -> list[Standings]:
    """An open file of no known game may be anybody's score, so nothing is final beside it."""
    found = []
    for game in (game for game in registry.games() if any(s.game == game.name for s in scores)):
        final = all(s.status is Status.OK for s in scores if s.game in (game.name, None))
        rounds = {
            Name(s.round): s.round for s in reversed(scores) if s.game == game.name and s.player
        }
        places = _places(_players(scores, game), game, rounds, rules)
        found.append(
            Standings(game.name, game.title, places, final, sorted(rounds.values(), key=natural))
        )
    return [*found, _combined(found, rules)] if rules.combined and found else found


def _players(scores: Sequence[Score], game: Game[Any]) -> dict[Name, list[Score]]:
    players = defaultdict(list)
    for score in (s for s in scores if s.player and s.game == game.name):
        players[Name(score.name)].append(score)
    for score in (s for s in scores if s.player and s.game is None):
        players.get(Name(score.name), []).append(score)
    return players


def _places(
    players: Mapping[Name, Sequence[Score]],
    game: Game[Any],
    rounds: Mapping[Name, str],
    rules: Regulations,
) -> list[Place]:
    sign = -1 if game.lowest_wins else 1
    rules = replace(
        rules, adjustments=tuple(d for d in rules.adjustments if d.game in ("", game.name))
    )
    field = {name.key: _competitor(name, scores, rounds, rules) for name, scores in players.items()}
    ranked, places = ranking.rank(field, rules, sign), []
    for (name, scores), contested in zip(players.items(), _contested(players, rules), strict=True):
        unsettled = [score for score in scores if score.status is not Status.OK]
        place = _place(name.text, ranked[name.key], field[name.key])
        places.append(
            replace(
                place,
                best_round=max(place.totals, key=lambda r: sign * place.totals[r], default=None),
                open_scores=unsettled,
                decisive=[s for s in unsettled if contested and len(set(_reach(s))) > 1],
                share=share((s.total or 0, s.best) for s in scores if s.counted and s.best),
                decisions=list(_decisions(name, rounds, rules)),
            )
        )
    return in_order(places)


def in_order(places: Sequence[Place]) -> list[Place]:
    return sorted(places, key=lambda p: (p.rank is None, p.rank, natural(p.player), p.player))


def _place(player: str, ranked: Ranked, competitor: Competitor) -> Place:
    totals = {round_: played.total for round_, played in competitor.rounds.items()}
    return Place(ranked.rank, player, ranked.total, totals, *ranked[2:])


def _competitor(
    name: Name, scores: Sequence[Score], rounds: Mapping[Name, str], rules: Regulations
) -> Competitor:
    played: dict[str, Played] = {}
    for score in (s for s in scores if s.counted):
        so_far = played.get(round_ := rounds[Name(score.round)], Played(0))
        played[round_] = Played(so_far.total + (score.total or 0), Name(score.table))
    own = {rounds.get(Name(d.round)): d.points for d in rules.byes if Name(d.player) == name}
    byes = {round_: points for round_, points in own.items() if round_ and round_ not in played}
    adjustment = sum(d.points or 0 for d in rules.adjustments if Name(d.player) == name)
    return Competitor(played, byes, adjustment)


def _decisions(name: Name, rounds: Mapping[Name, str], rules: Regulations) -> Iterator[str]:
    for late in (d for d in rules.late if Name(d.player) == name):
        yield say("entered in {round}", round=round_title(late.round))
    for gone in (d for d in rules.withdrawn if Name(d.player) == name):
        yield say("withdrew before {round}", round=round_title(gone.round))
    for bye in (d for d in rules.byes if Name(d.player) == name and Name(d.round) in rounds):
        yield say("a bye in {round}", round=round_title(bye.round))
    for change in (d for d in rules.adjustments if Name(d.player) == name):
        yield say("{points:+} ({reason})", points=change.points, reason=change.reason)


def _reach(score: Score) -> tuple[float, float]:
    """The least and the most that it may come to. An open claim may yet be upheld."""
    is_open = score.status is not Status.OK
    if score.bounds is None or (is_open and score.total is None):
        return -math.inf, math.inf
    claimed = [score.claimed] if is_open and score.claimed is not None else []
    return min(*score.bounds, *claimed), max(*score.bounds, *claimed)


def _contested(players: Mapping[Name, Sequence[Score]], rules: Regulations) -> list[bool]:
    """Whether each player's possible totals overlap with another's. Beyond a plain sum, all may."""
    if rules.ranking != "sum" or rules.byes or rules.adjustments or rules.tiebreaks:
        return [True] * len(players)
    reaches = [list(map(_reach, scores)) for scores in players.values()]
    spans = [(sum(low for low, _ in r), sum(high for _, high in r)) for r in reaches]
    lows, highs = sorted(low for low, _ in spans), sorted(high for _, high in spans)
    return [
        bisect.bisect_right(lows, high) - bisect.bisect_left(highs, low) > 1 for low, high in spans
    ]


def _combined(games: Sequence[Standings], rules: Regulations) -> Standings:
    """Each game is one round at one table, in which a player's rank is their score."""
    ranks: dict[Name, dict[str, Played]] = defaultdict(dict)
    for table in games:
        for place in table.places:
            ranks[Name(place.player)] |= {table.title: Played(place.rank)} if place.rank else {}
    field = {name.key: Competitor(own) for name, own in ranks.items()}
    ties = tuple(name for name in rules.tiebreaks if name != "last-round")
    ranked = ranking.rank(field, Regulations("placement", points=rules.points, tiebreaks=ties), -1)
    places = in_order([_place(name.text, ranked[name.key], field[name.key]) for name in ranks])
    final, titles = all(table.final for table in games), [table.title for table in games]
    return Standings(COMBINED, say("All games"), places, final, titles)
