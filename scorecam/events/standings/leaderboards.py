"""Each game's standings, and what could still change their ranks."""

import bisect
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from scorecam.core.results import Status
from scorecam.core.words import joined, say
from scorecam.events.model import Name
from scorecam.events.names import natural
from scorecam.events.plan.model import Plan, RankedGame
from scorecam.events.plan.regulations import TIEBREAKS, Decision, Regulations
from scorecam.events.standings import ranking
from scorecam.events.standings.ranking import Competitor, Ranked, RoundResult
from scorecam.events.standings.scoring import Score
from scorecam.pipeline.advising import share

COMBINED = "combined"


@dataclass(frozen=True)
class StandingsRow:
    """One player's line. `total` is what the ranking goes by, and `exact` is that unrounded.

    `totals` has the score of each round played. `worth` has what each round adds, such as placement
    points or a bye. `decisive` are those of the `open_scores` that could change a rank.
    """

    rank: int | None
    player: str
    total: float | None
    totals: Mapping[str, float]
    worth: Mapping[str, float]
    counted: Sequence[str]
    tiebreak: str | None
    exact: Fraction
    best_round: str | None = None
    open_scores: Sequence[Score] = ()
    decisive: Sequence[Score] = ()
    share: float | None = None
    decisions: Sequence[str] = ()

    @property
    def rounds(self) -> int:
        return len(self.totals)

    @property
    def best_total(self) -> float | None:
        return None if self.best_round is None else self.totals[self.best_round]

    @property
    def remarks(self) -> str:
        broken = [say("tie-break: {name}", name=TIEBREAKS[self.tiebreak])] if self.tiebreak else []
        return joined("; ", [*broken, *self.decisions])


@dataclass(frozen=True)
class Standings:
    """One game's standings. In the combined standings, `rounds` holds the games' titles."""

    game: str
    title: str
    places: Sequence[StandingsRow]
    final: bool
    rounds: Sequence[str]


def standings(scores: Sequence[Score], plan: Plan) -> list[Standings]:
    """An open file of unknown game could be anybody's score, so it keeps every game provisional."""
    found, played = [], {score.game for score in scores}
    for game in (game for game in plan.games.values() if game.name in played):
        final = all(s.status is Status.OK for s in scores if s.game in (game.name, None))
        rounds = _rounds(scores, game, plan)
        places = _places(_players(scores, game, plan), game, rounds, plan)
        found.append(Standings(game.name, game.title, places, final, list(rounds.values())))
    rules = plan.regulations
    return [*found, _combined(found, rules)] if rules.combined and found else found


def depend_on_the_order(scores: Sequence[Score], plan: Plan) -> bool:
    """Whether the rounds' order matters: players come or go, or the last round breaks a tie."""
    rules = plan.regulations
    if rules.late or rules.withdrawn or "last-round" not in rules.tiebreaks:
        return bool(rules.late or rules.withdrawn)
    earlier = rules.tiebreaks[: rules.tiebreaks.index("last-round")]
    without = replace(plan, regulations=replace(rules, tiebreaks=earlier, combined=False))
    ranks = ([p.rank for p in table.places if p.rank] for table in standings(scores, without))
    return any(len(set(own)) < len(own) for own in ranks)


def _rounds(scores: Sequence[Score], game: RankedGame, plan: Plan) -> dict[Name, str]:
    """The rounds in which the game is played, in order, each with one spelling of its name."""
    own = {Name(s.round): s.round for s in reversed(scores) if s.game == game.name and s.player}
    own |= {r.name: r.name.text for r in plan.rounds if r.byes and game.name in r.expected}
    return dict(sorted(own.items(), key=lambda pair: plan.position(pair[0])))


def _players(scores: Sequence[Score], game: RankedGame, plan: Plan) -> dict[Name, list[Score]]:
    """Each player's scores. A bye counts in its round's main game, unless they play another."""
    players = defaultdict(list)
    for score in (s for s in scores if s.player and s.game == game.name):
        players[Name(score.name)].append(score)
    for round_ in (round_ for round_ in plan.rounds if round_.game == game.name):
        others = {Name(s.name) for s in scores if round_.byes and s.game in round_.expected}
        players |= {player: [] for player in round_.byes if player not in {*players, *others}}
    for score in (s for s in scores if s.player and s.game is None):
        players.get(Name(score.name), []).append(score)
    return players


def _places(
    players: Mapping[Name, Sequence[Score]],
    game: RankedGame,
    rounds: Mapping[Name, str],
    plan: Plan,
) -> list[StandingsRow]:
    sign, rules = -1 if game.lowest_wins else 1, plan.regulations
    changes: dict[Name, list[Decision]] = defaultdict(list)
    for change in (d for d in plan.adjustments if d.game in ("", game.name)):
        changes[Name(change.player)].append(change)
    field = {
        name.key: _competitor(name, scores, rounds, plan, changes[name])
        for name, scores in players.items()
    }
    ranked, places = ranking.rank(field, rules, sign, next(reversed([*rounds.values()]), None)), []
    for (name, scores), contested in zip(
        players.items(), _may_change_rank(players, rules), strict=True
    ):
        unsettled = [score for score in scores if score.status is not Status.OK]
        place = _place(name.text, ranked[name.key], field[name.key])
        adjusted = (
            say("{points:+} ({reason})", points=d.points, reason=d.reason) for d in changes[name]
        )
        places.append(
            replace(
                place,
                best_round=max(place.totals, key=lambda r: sign * place.totals[r], default=None),
                open_scores=unsettled,
                decisive=[s for s in unsettled if contested and len(set(_possible_totals(s))) > 1],
                share=share((int(s.total or 0), s.best) for s in scores if s.counted and s.best),
                decisions=[*plan.remarks.get(name, ()), *adjusted],
            )
        )
    return in_order(places)


def in_order(places: Sequence[StandingsRow]) -> list[StandingsRow]:
    return sorted(places, key=lambda p: (p.rank is None, p.rank, natural(p.player), p.player))


def _place(player: str, ranked: Ranked, competitor: Competitor) -> StandingsRow:
    totals = {
        round_: float(played.total) if played.total % 1 else int(played.total)
        for round_, played in competitor.rounds.items()
    }
    return StandingsRow(ranked.rank, player, ranked.total, totals, *ranked[2:])


def _competitor(
    name: Name,
    scores: Sequence[Score],
    rounds: Mapping[Name, str],
    plan: Plan,
    changes: Sequence[Decision],
) -> Competitor:
    """A player's results by round. In a game without points, a win is worth 1."""
    played: dict[str, RoundResult] = {}
    for score in (score for score in scores if score.has_played):
        so_far = played.get(round_ := rounds[Name(score.round)], RoundResult(0))
        total = so_far.total + (score.total or 0) if score.won is None else int(score.won)
        played[round_] = RoundResult(total, Name(score.table))
    own = {rounds[r.name]: r.byes[name] for r in plan.rounds if name in r.byes and r.name in rounds}
    byes = {round_: points for round_, points in own.items() if round_ not in played}
    return Competitor(played, byes, sum(change.points or 0 for change in changes))


def _possible_totals(score: Score) -> tuple[float, float]:
    """The lowest and highest total that a score may end at. An open claim may be upheld."""
    is_open = score.status is not Status.OK
    if score.bounds is None or (is_open and score.total is None):
        return -math.inf, math.inf
    claimed = [score.claimed] if is_open and score.claimed is not None else []
    return min(*score.bounds, *claimed), max(*score.bounds, *claimed)


def _may_change_rank(players: Mapping[Name, Sequence[Score]], rules: Regulations) -> list[bool]:
    """For each player, whether their possible totals overlap another's. True unless a plain sum."""
    if rules.ranking != "sum" or rules.byes or rules.adjustments or rules.tiebreaks:
        return [True] * len(players)
    reaches = [list(map(_possible_totals, scores)) for scores in players.values()]
    spans = [(sum(low for low, _ in r), sum(high for _, high in r)) for r in reaches]
    lows, highs = sorted(low for low, _ in spans), sorted(high for _, high in spans)
    return [
        bisect.bisect_right(lows, high) - bisect.bisect_left(highs, low) > 1 for low, high in spans
    ]


def _combined(games: Sequence[Standings], rules: Regulations) -> Standings:
    """Ranks across games: each game counts as one round, with a player's rank as their score."""
    ranks: dict[Name, dict[str, RoundResult]] = defaultdict(dict)
    for table in games:
        for place in table.places:
            ranks[Name(place.player)] |= (
                {table.title: RoundResult(place.rank)} if place.rank else {}
            )
    field = {name.key: Competitor(own) for name, own in ranks.items()}
    ties = tuple(name for name in rules.tiebreaks if name != "last-round")
    ranked = ranking.rank(
        field, Regulations(ranking="placement", points=rules.points, tiebreaks=ties), -1
    )
    places = in_order([_place(name.text, ranked[name.key], field[name.key]) for name in ranks])
    final, titles = all(table.final for table in games), [table.title for table in games]
    return Standings(COMBINED, say("All games"), places, final, titles)
