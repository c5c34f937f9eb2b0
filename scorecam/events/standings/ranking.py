"""Ranks players by their results in a series of rounds."""

import bisect
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from scorecam.events.names import natural
from scorecam.events.plan.regulations import Regulations

_TieBreak: TypeAlias = Callable[[Sequence[str]], Mapping[str, float]]
"""Gives each of some tied players a value. The higher value ranks first."""


class RoundResult(NamedTuple):
    total: float | Fraction
    table: Hashable = None


@dataclass(frozen=True)
class Competitor:
    """`rounds` and `byes` are by round. A bye without points is worth the player's mean round."""

    rounds: Mapping[str, RoundResult]
    byes: Mapping[str, int | None] = field(default_factory=dict)
    adjustment: int = 0


class Ranked(NamedTuple):
    """`worth` is what each round adds, and only the `counted` rounds make up the total.

    `exact` is the total before it is rounded for people to read.
    """

    rank: int | None
    total: float | None
    worth: Mapping[str, float]
    counted: Sequence[str]
    tiebreak: str | None = None
    exact: Fraction = Fraction()


class _Finish(NamedTuple):
    """A result at a table: how many did `better`, and how many are `level`, the player included."""

    better: int
    level: int
    seats: int


def rank(
    players: Mapping[str, Competitor], rules: Regulations, sign: int, last: str | None = None
) -> dict[str, Ranked]:
    """`sign` is -1 where the lowest total wins. There, players with fewer rounds rank lower.

    `last` is the latest round, for the tie-break `last-round`.
    """
    finishes, by_place = _finishes(players, sign), rules.ranking == "placement"
    direction, found, merits = 1 if by_place else sign, {}, {}
    for name, player in players.items():
        worth = {
            round_: _points(finishes[name, round_], rules.points)
            if by_place
            else Fraction(str(own.total))
            for round_, own in player.rounds.items()
        }
        usual = sum(worth.values()) / len(worth) if worth else 0
        byes = {r: p for r, p in player.byes.items() if worth or p is not None}
        worth |= {r: Fraction(usual if p is None else p) for r, p in byes.items()}
        counted = sorted(worth, key=lambda r: (-direction * worth[r], natural(r)))
        counted = counted[: rules.best_rounds or None]
        total = sum(worth[round_] for round_ in counted) + player.adjustment
        if worth:
            merits[name] = (len(counted) if direction < 0 else 0, direction * total)
        shown = {round_: plain(value) for round_, value in worth.items()}
        found[name] = Ranked(
            None, plain(total) if worth else None, shown, counted, None, Fraction(total)
        )
    known, place = _tiebreaks(players, finishes, sign, last), 1
    steps = [(name, known[name]) for name in rules.tiebreaks]
    for _, tied in itertools.groupby(
        sorted(merits, key=merits.__getitem__, reverse=True), merits.get
    ):
        for group, tiebreak in _ties_broken(list(tied), steps):
            found |= {name: found[name]._replace(rank=place, tiebreak=tiebreak) for name in group}
            place += len(group)
    return found


def plain(value: Fraction | int) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 2)


def _finishes(players: Mapping[str, Competitor], sign: int) -> dict[tuple[str, str], _Finish]:
    tables = defaultdict(list)
    for player in players.values():
        for round_, (total, table) in player.rounds.items():
            tables[round_, table].append(-sign * total)
    for totals in tables.values():
        totals.sort()
    return {
        (name, round_): _finish(-sign * total, tables[round_, table])
        for name, player in players.items()
        for round_, (total, table) in player.rounds.items()
    }


def _finish(own: float | Fraction, in_order: Sequence[float | Fraction]) -> _Finish:
    better = bisect.bisect_left(in_order, own)
    return _Finish(better, bisect.bisect_right(in_order, own) - better, len(in_order))


def _points(finish: _Finish, points: Sequence[int]) -> Fraction:
    """Placement points. Tied players share the points of the places that they fill."""
    return Fraction(sum(points[finish.better : finish.better + finish.level]), finish.level)


def _tiebreaks(
    players: Mapping[str, Competitor],
    finishes: Mapping[tuple[str, str], _Finish],
    sign: int,
    last: str | None,
) -> dict[str, _TieBreak]:
    def best_round(name: str) -> float:
        return max(
            (sign * float(own.total) for own in players[name].rounds.values()), default=-math.inf
        )

    def wins(name: str) -> float:
        own = (finishes[name, round_] for round_ in players[name].rounds)
        return sum(finish.better == 0 and finish.seats > 1 for finish in own)

    def last_round(name: str) -> float:
        return (
            sign * float(own.total) if (own := players[name].rounds.get(last or "")) else -math.inf
        )

    def head_to_head(tied: Sequence[str]) -> dict[str, float]:
        """How often each beat one of the others at a table, less how often they lost."""
        balance = dict.fromkeys(tied, 0.0)
        for (name, _), own in _finishes({name: players[name] for name in tied}, sign).items():
            balance[name] += own.seats - own.level - 2 * own.better
        return balance

    def each(merit: Callable[[str], float]) -> _TieBreak:
        return lambda tied: {name: merit(name) for name in tied}

    return {
        "best-round": each(best_round),
        "wins": each(wins),
        "last-round": each(last_round),
        "head-to-head": head_to_head,
    }


def _ties_broken(
    tied: Sequence[str], steps: Sequence[tuple[str, _TieBreak]], decided_by: str | None = None
) -> Iterator[tuple[Sequence[str], str | None]]:
    """Splits tied players into groups, best first, each with the tie-break that decided it."""
    if len(tied) == 1 or not steps:
        yield tied, decided_by
        return
    (name, merit_of), *later = steps
    merits = merit_of(tied)
    parts = len(set(merits.values())) > 1
    for _, group in itertools.groupby(sorted(tied, key=lambda n: -merits[n]), merits.get):
        yield from _ties_broken(list(group), later, name if parts else decided_by)
