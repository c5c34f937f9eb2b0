"""Seats players at tables, and changes a seating as little as possible when players come or go."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from scorecam.core.game import Game
from scorecam.events.model import Name
from scorecam.events.plan.model import Seating

_TRIES_A_PLAYER, _MOST_TRIES = 400, 100_000
_LARGEST_TABLE = 16
"""Players in a larger group, such as a whole hall, do not count as having met."""

Meetings = Mapping[Name, Counter[Name]]
"""How often each player has sat with each other one."""


class TableLimits(NamedTuple):
    """The fewest and the most players at one table."""

    fewest: int
    most: float

    @classmethod
    def of(cls, game: Game[Any] | None) -> "TableLimits":
        """At least two, even in a game that can be played alone."""
        if game is None:
            return cls(2, math.inf)
        return cls(max(game.fewest_players, 2), game.most_players or math.inf)


def sizes(players: int, wanted: int, limits: TableLimits) -> list[int]:
    """Table sizes, as even as possible and the larger first: 10 players by 4 give 4, 3 and 3."""
    count = min(math.ceil(players / min(wanted, limits.most)), players // limits.fewest)
    return [players // count + (table < players % count) for table in range(count)]


def in_rows(players: Sequence[Name], table_sizes: Sequence[int]) -> list[list[Name]]:
    seats = iter(players)
    return [list(itertools.islice(seats, size)) for size in table_sizes]


def meetings(earlier: Iterable[Collection[Name]]) -> Meetings:
    met: dict[Name, Counter[Name]] = defaultdict(Counter)
    for table in (table for table in earlier if len(table) <= _LARGEST_TABLE):
        for player, other in itertools.permutations(table, 2):
            met[player][other] += 1
    return met


def _gain(met: Meetings, one: Sequence[Name], n: int, two: Sequence[Name], m: int) -> int:
    """How much swapping `one[n]` with `two[m]` lowers the sum of squared counts of meetings."""

    def cost(player: Name, table: Sequence[Name], seat: int) -> int:
        return sum(met[player][other] ** 2 for k, other in enumerate(table) if k != seat)

    return cost(one[n], one, n) + cost(two[m], two, m) - cost(one[n], two, m) - cost(two[m], one, n)


def mixed(start: Sequence[Sequence[Name]], met: Meetings) -> list[list[Name]]:
    """Tries random swaps of two players, and keeps each that adds no repeated meetings."""
    found, dice = list(map(list, start)), Random(0)
    seats = [(table, n) for table in found for n in range(len(table))]
    for _ in range(min(_TRIES_A_PLAYER * len(seats), _MOST_TRIES)):
        (one, n), (two, m) = (seats[int(dice.random() * len(seats))] for _ in range(2))
        if one is not two and _gain(met, one, n, two, m) >= 0:
            one[n], two[m] = two[m], one[n]
    return found


def by_standings(
    ranked: Sequence[Name], table_sizes: Sequence[int], met: Meetings
) -> list[list[Name]]:
    """Seats the best player with the next best ones whom they have not met, and so on.

    If every seating has a rematch, players are seated by rank, and those close in rank are swapped
    wherever that avoids one.
    """
    if found := _without_a_rematch(ranked, table_sizes, met):
        return found
    found, rank = in_rows(ranked, table_sizes), {player: n for n, player in enumerate(ranked)}
    seats = [(table, n) for table in found for n in range(len(table))]
    nearest_first = (
        (seats[k], seats[k + gap]) for gap in range(1, len(seats)) for k in range(len(seats) - gap)
    )
    pairs, has_swapped = list(itertools.islice(nearest_first, _MOST_TRIES)), True
    while has_swapped:
        has_swapped = False
        for (one, n), (two, m) in pairs:
            if one is not two and _gain(met, one, n, two, m) > 0:
                one[n], two[m], has_swapped = two[m], one[n], True
    return [sorted(table, key=rank.__getitem__) for table in found]


def _without_a_rematch(
    ranked: Sequence[Name], table_sizes: Sequence[int], met: Meetings
) -> list[list[Name]] | None:
    """A backtracking search, seat by seat. None if it finds nothing within `_MOST_TRIES`."""
    first_seats = [seat for size in table_sizes for seat in range(size)]
    taken: dict[int, None] = {}

    def candidates() -> Iterator[int]:
        free = [n for n in range(len(ranked)) if n not in taken]
        table = list(taken)[len(taken) - first_seats[len(taken)] :]
        if not table:
            return iter(free[:1])
        strangers = (n for n in free if not any(met[ranked[n]][ranked[k]] for k in table))
        return (n for n in strangers if n > table[-1])

    choices = [candidates()]
    for _ in range(_MOST_TRIES):
        if (chosen := next(choices[-1], None)) is not None:
            taken[chosen] = None
            if len(taken) == len(ranked):
                return in_rows([ranked[n] for n in taken], table_sizes)
            choices.append(candidates())
        elif taken:
            choices.pop()
            taken.popitem()
        else:
            break
    return None


def adjusted(
    seating: Seating,
    joining: Sequence[Name],
    limits: TableLimits,
    begun: Collection[Name] = (),
    closed: Collection[Name] = (),
    finished: Collection[Name] = (),
) -> Seating:
    """Seats the `joining` players, and fills up or dissolves tables that are too small.

    Nobody leaves a table that has `begun`, and nobody joins one that is `closed`. A `finished`
    table is joined only if no other has room.
    """
    tables = {name: list(players) for name, players in seating.items() if players}

    def with_room(but: Name | None = None) -> list[Name]:
        open_ = (name for name in tables if name not in closed and name != but)
        return sorted(
            (n for n in open_ if len(tables[n]) < limits.most),
            key=lambda n: (n in finished, size(n)),
        )

    def size(name: Name) -> int:
        return len(tables[name])

    for player in joining:
        numbers = (Name(str(n)) for n in itertools.count(1))
        fresh = (name for name in numbers if name not in (*tables, *begun))
        tables.setdefault(next(itertools.chain(with_room(), fresh)), []).append(player)
    for name in (name for name in list(tables) if name in tables and name not in closed):
        others = [other for other in tables if other != name and other not in begun]
        spare = sum(max(size(other) - limits.fewest, 0) for other in others)
        room = sum(limits.most - size(other) for other in with_room(but=name))
        if size(name) + spare >= limits.fewest:
            while size(name) < limits.fewest:
                tables[name].append(tables[max(others, key=size)].pop())
        elif name not in begun and room >= size(name):
            for player in tables.pop(name):
                tables[with_room()[0]].append(player)
        elif name in begun and others and size(name) + min(map(size, others)) <= limits.most:
            tables[name] += tables.pop(min(others, key=size))
    # A newcomer for whom only a table of their own is left stays without a seat.
    return {n: players for n, players in tables.items() if n in seating or size(n) >= limits.fewest}
