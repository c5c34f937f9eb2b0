"""Adds up the rounds of each game, and says what could still change the ranks."""

import bisect
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scorecam import registry
from scorecam.events.names import natural
from scorecam.events.scoring import Score
from scorecam.pipeline.advising import share
from scorecam.results import Status
from scorecam.words import name_key


@dataclass(frozen=True)
class Place:
    """`total` adds up the known scores. `decisive` ones are open, and could move a rank."""

    rank: int | None
    player: str
    total: int | None
    rounds: int
    best_round: str | None
    best_total: int | None
    open_scores: Sequence[Score]
    decisive: Sequence[Score]
    share: float | None


@dataclass(frozen=True)
class Standings:
    game: str
    title: str
    places: Sequence[Place]
    final: bool


def standings(scores: Sequence[Score]) -> list[Standings]:
    """An open file of no known game may be anybody's score, so nothing is final beside it."""
    found = []
    for game in (game for game in registry.games() if any(s.game == game.name for s in scores)):
        players: dict[str, list[Score]] = defaultdict(list)
        for score in (s for s in scores if s.player and s.game == game.name):
            players[name_key(score.name)].append(score)
        for score in (s for s in scores if s.player and s.game is None):
            players.get(name_key(score.name), []).append(score)
        places = _places(list(players.values()), -1 if game.lowest_wins else 1)
        final = all(s.status is Status.OK for s in scores if s.game in (game.name, None))
        found.append(Standings(game.name, game.title, places, final))
    return found


def _by_round(scores: Sequence[Score]) -> dict[str, int]:
    totals: dict[str, int] = defaultdict(int)
    for score in scores:
        if score.counted and score.total is not None:
            totals[score.round] += score.total
    return totals


def _reach(score: Score) -> tuple[float, float]:
    """The least and the most that it may come to. An open claim may yet be upheld."""
    is_open = score.status is not Status.OK
    if score.bounds is None or (is_open and score.total is None):
        return -math.inf, math.inf
    claimed = [score.claimed] if is_open and score.claimed is not None else []
    return min(*score.bounds, *claimed), max(*score.bounds, *claimed)


def _ranks(rounds: Sequence[dict[str, int]], sign: int) -> list[int | None]:
    """`sign` is -1 where the lowest total wins. There, a round not played must not pay off."""
    merits = [(len(r) if sign < 0 else 0, sign * sum(r.values())) if r else None for r in rounds]
    ranked = sorted(filter(None, merits))
    return [merit and 1 + len(ranked) - bisect.bisect_right(ranked, merit) for merit in merits]


def _contested(players: Sequence[Sequence[Score]]) -> list[bool]:
    """Whether each player's possible totals overlap with another's."""
    reaches = [list(map(_reach, scores)) for scores in players]
    spans = [(sum(low for low, _ in r), sum(high for _, high in r)) for r in reaches]
    lows, highs = sorted(low for low, _ in spans), sorted(high for _, high in spans)
    return [
        bisect.bisect_right(lows, high) - bisect.bisect_left(highs, low) > 1 for low, high in spans
    ]


def _places(players: Sequence[Sequence[Score]], sign: int) -> list[Place]:
    rounds = list(map(_by_round, players))
    rows = zip(players, rounds, _ranks(rounds, sign), _contested(players), strict=True)
    places = []
    for scores, totals, rank, contested in rows:
        unsettled = [score for score in scores if score.status is not Status.OK]
        best = max(totals, key=lambda name: sign * totals[name], default=None)
        places.append(
            Place(
                rank=rank,
                player=scores[0].name,
                total=sum(totals.values()) if totals else None,
                rounds=len(totals),
                best_round=best,
                best_total=None if best is None else totals[best],
                open_scores=unsettled,
                decisive=[s for s in unsettled if contested and len(set(_reach(s))) > 1],
                share=share((s.total or 0, s.best) for s in scores if s.counted and s.best),
            )
        )
    return sorted(places, key=lambda p: (p.rank is None, p.rank, natural(p.player)))
