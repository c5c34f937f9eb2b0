"""Seats the players of the next round."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from scorecam.events import names
from scorecam.events.model import Event, Name
from scorecam.events.outcome import Outcome
from scorecam.games.game import Game

_TRIES_A_PLAYER, _MOST_TRIES = 400, 100_000
_LARGEST_TABLE = 16
"""Players who were all in one larger group did not meet in any sense that matters."""


def next_name(event: Event) -> str:
    numbers = [int(known.name.key) for known in event.rounds if known.name.key.isdecimal()]
    in_use = {s.address[0].split("/")[0] for s in event.submissions} | set(event.settings.files)
    candidates = map(str, itertools.count(max(numbers, default=0) + 1))
    return next(candidate for candidate in candidates if candidate not in in_use)


def tables(outcome: Outcome, game: Game[Any]) -> dict[str, list[str]]:
    """The players at each, by its name. Without a seating or enough players, there are none."""
    event, rules = outcome.event, outcome.event.settings.regulations
    excused = set(map(Name, rules.excused(next_name(event))))
    everyone = dict.fromkeys([*event.players, *(Name(late.player) for late in rules.late)])
    players = sorted(everyone.keys() - excused, key=lambda p: (names.natural(p.key), p.key))
    if rules.seating == "none" or len(players) < game.fewest_players:
        return {}
    if rules.seating == "standings":
        own = (table.places for table in outcome.standings if table.game == game.name)
        ranks = {Name(place.player): place.rank for place in next(own, ())}
        players.sort(key=lambda player: ranks.get(player) or math.inf)
    seats = iter(players)
    found = [list(itertools.islice(seats, n)) for n in sizes(len(players), rules.table_size, game)]
    if rules.seating == "mixed":
        earlier = defaultdict(set)
        for score in (score for score in outcome.scores if score.counted):
            earlier[Name(score.round), Name(score.table), score.game].add(Name(score.name))
        found = mixed(found, earlier.values())
    return {str(n): [player.text for player in table] for n, table in enumerate(found, 1)}


def sizes(players: int, wanted: int, game: Game[Any]) -> list[int]:
    """As even as can be, the larger first, and above `wanted` only where the game needs it."""
    wanted = min(wanted, game.most_players or wanted)
    count = min(math.ceil(players / wanted), players // game.fewest_players)
    return [players // count + (table < players % count) for table in range(count)]


def mixed(start: Sequence[Sequence[Name]], earlier: Iterable[set[Name]]) -> list[list[Name]]:
    """Swaps players while that lowers, or keeps, the sum of the squares of their meetings."""
    met: dict[Name, Counter[Name]] = defaultdict(Counter)
    for table in (table for table in earlier if len(table) <= _LARGEST_TABLE):
        for player, other in itertools.permutations(table, 2):
            met[player][other] += 1
    found, dice = list(map(list, start)), Random(0)
    seats = [(table, n) for table in found for n in range(len(table))]

    def cost(player: Name, table: Sequence[Name], instead_of: Name) -> int:
        return sum(met[player][other] ** 2 for other in table if other != instead_of)

    for _ in range(min(_TRIES_A_PLAYER * len(seats), _MOST_TRIES)):
        (one, n), (two, m) = (seats[int(dice.random() * len(seats))] for _ in range(2))
        first, second = one[n], two[m]
        before = cost(first, one, first) + cost(second, two, second)
        if one is not two and cost(first, two, second) + cost(second, one, first) <= before:
            one[n], two[m] = second, first
    return found
