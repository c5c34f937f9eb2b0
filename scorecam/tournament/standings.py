"""Adds up the rounds of each game, and says what could still change the ranks."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorecam import games
from scorecam.games.words import name_key
from scorecam.results import Status
from scorecam.tournament.folder import natural
from scorecam.tournament.scoring import Score


@dataclass(frozen=True)
class Place:
    """`total` adds up the scores that are known. `decisive` ones are open, and could move a rank."""

    rank: int | None
    player: str
    total: int | None
    rounds: int
    best_round: str | None
    best_total: int | None
    open_scores: Sequence[Score]
    decisive: Sequence[Score]


@dataclass(frozen=True)
class Standings:
    game: str
    title: str
    places: Sequence[Place]
    final: bool


def missing(scores: Sequence[Score], expected: Sequence[str]) -> Iterator[Score]:
    """A score for each player who is in some rounds of a game, or `expected`, but not in all."""
    played = sorted({score.game for score in scores if score.game})
    for game in played:
        own = [score for score in scores if score.game == game and score.player]
        names = [*(expected if len(played) == 1 else ()), *(score.name for score in own)]
        players = {name_key(name): name for name in reversed(names)}
        present = {(name_key(s.round), name_key(s.name)) for s in scores if s.game in (game, None)}
        rounds = {name_key(score.round): score.round for score in own if score.round}
        for key, round_ in sorted(rounds.items(), key=lambda item: natural(item[0])):
            for name in (players[p] for p in sorted(players) if (key, p) not in present):
                advice = f"add their photo, or {name}.txt with `ruling: absent`"
                reasons = [f"{name} is missing from this round; {advice}"]
                yield Score(round_, "", game, name, name, [], Status.CHECK, reasons=reasons)


def standings(scores: Sequence[Score]) -> list[Standings]:
    found = []
    for game in (game for game in games.GAMES if any(s.game == game.name for s in scores)):
        own = [score for score in scores if score.game == game.name]
        players: dict[str, list[Score]] = defaultdict(list)
        for score in (score for score in own if score.player):
            players[name_key(score.name)].append(score)
        unread = [s for s in scores if s.game is None and s.player]
        for score in (score for score in unread if name_key(score.name) in players):
            players[name_key(score.name)].append(score)
        places = _places(list(players.values()), -1 if game.lowest_wins else 1)
        final = all(s.status is Status.OK for s in own) and not any(p.open_scores for p in places)
        found.append(Standings(game.name, game.title, places, final))
    return found


def _by_round(scores: Sequence[Score]) -> dict[str, int]:
    totals: dict[str, int] = defaultdict(int)
    for score in scores:
        if score.total is not None:
            totals[score.round] += score.total
    return totals


def _reach(scores: Sequence[Score]) -> tuple[float, float]:
    bounds = [score.bounds or (-math.inf, math.inf) for score in scores]
    return sum(low for low, _ in bounds), sum(high for _, high in bounds)


def _places(players: Sequence[Sequence[Score]], sign: int) -> list[Place]:
    """`sign` is -1 where the lowest total wins. There, a round not played must not pay off."""
    rounds = list(map(_by_round, players))
    merits = [(len(r) if sign < 0 else 0, sign * sum(r.values())) for r in rounds]
    ranked = sorted(merit for merit, played in zip(merits, rounds, strict=True) if played)
    lows, highs = (sorted(_reach(scores)[end] for scores in players) for end in (0, 1))
    places = []
    for scores, totals, merit in zip(players, rounds, merits, strict=True):
        low, high = _reach(scores)
        within_reach = bisect.bisect_right(lows, high) - bisect.bisect_left(highs, low) - 1
        unsettled = [score for score in scores if score.status is not Status.OK]
        best = max(totals, key=lambda name: sign * totals[name], default=None)
        places.append(
            Place(
                rank=1 + len(ranked) - bisect.bisect_right(ranked, merit) if totals else None,
                player=scores[0].name,
                total=sum(totals.values()) if totals else None,
                rounds=len(totals),
                best_round=best,
                best_total=None if best is None else totals[best],
                open_scores=unsettled,
                decisive=[s for s in unsettled if within_reach and len(set(_reach([s]))) > 1],
            )
        )
    return sorted(places, key=lambda p: (p.rank is None, p.rank, natural(p.player)))
