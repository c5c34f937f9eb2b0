"""Checks a pad against a game's turns: finds turns that differ, and passes that no photo shows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple

from scorecam.core.results import Problem
from scorecam.core.words import either, joined, name_key, say
from scorecam.pads.claims import (
    ClaimCheck,
    ClaimedScores,
    ComputedScore,
    check_boards,
    questions,
    whole,
    with_problems,
)
from scorecam.pads.results import Pad, called

_UNSEEN_PASS, _UNKNOWN, _DIFFERENT, _LACKING, _OTHER_PLAYER = 0.4, 0.1, 1.0, 1.1, 0.05
"""The edit costs of a pass that only one side has, an unknown score, a different score, a turn that
only one side has, and a turn in another player's column."""
_MOST_IN_ANY_ORDER = 4


class _Written(NamedTuple):
    column: int
    points: int | None


class _TurnAlignment(NamedTuple):
    """Pairs of a turn's index and the pad's entry for it. Either is None if it has no partner."""

    cost: float
    pairs: tuple[tuple[int | None, _Written | None], ...] = ()


def check_turns(claimed_scores: ClaimedScores, tables: Sequence[ComputedScore]) -> list[ClaimCheck]:
    """One check for each table of the game, from the cheapest alignment of turns and entries."""
    pad, turns = claimed_scores.pad, [n for n, table in enumerate(tables) if table.player]
    if len(turns) < 2 or (
        all(len(c.scores) <= 1 for c in pad.columns) and len(turns) > len(pad.columns)
    ):
        return _of_totals(claimed_scores, tables)
    ways = product(_points(pad), _orders(claimed_scores))
    best = min((_aligned(pad, *way, tables, turns) for way in ways), key=lambda a: a.cost)
    checks, owners = [ClaimCheck()] * len(tables), _owners(pad, best, tables)
    waiting: list[_Written] = []
    for turn, written in best.pairs:
        if turn is None:
            waiting += filter(None, [written])
            continue
        checks[turn] = _checked(pad, tables[turn], written, waiting, owners)
        waiting = []
    further = [_lacking(owners[one.column], one) for one in waiting if one.points != 0]
    checks[turns[-1]] = with_problems(checks[turns[-1]], *further)
    for column in range(len(pad.columns)):
        own = [(turn, w) for turn, w in best.pairs if turn is not None and w and w.column == column]
        differs = any(w.points != tables[turn].total for turn, w in own)
        last = own[-1][0] if own else turns[-1]
        checks[last] = with_problems(checks[last], *questions(pad, column, doubts=differs))
    return checks


def _points(pad: Pad) -> Iterator[Sequence[Sequence[int | None]]]:
    """Each column's points per turn: as written, and as differences of running totals."""
    scores = [list(map(whole, column.scores)) for column in pad.columns]
    yield scores
    if all(
        column.written is None and None not in own
        for column, own in zip(pad.columns, scores, strict=True)
    ):
        yield [[b - a for a, b in pairwise([0, *filter(None, own)])] for own in scores]


def _orders(claimed_scores: ClaimedScores) -> Iterator[Sequence[int]]:
    """The orders of play to try, since the columns need not be in that order."""
    columns = range(len(claimed_scores.pad.columns))
    if len(columns) <= _MOST_IN_ANY_ORDER and not claimed_scores.in_order:
        return permutations(columns)
    return ([*columns[n:], *columns[:n]] for n in columns)


def _aligned(
    pad: Pad,
    scores: Sequence[Sequence[int | None]],
    order: Sequence[int],
    tables: Sequence[ComputedScore],
    turns: Sequence[int],
) -> _TurnAlignment:
    """Aligns the turns with the pad's entries, read row by row in `order`, by edit distance."""
    written = [
        _Written(n, scores[n][row] if row < len(scores[n]) else 0)
        for row in range(max(map(len, scores)))
        for n in order
    ]
    names = [name_key(column.name) for column in pad.columns]
    row = [_TurnAlignment(0)]
    for one in written:
        row.append(_with(row[-1], None, one, _LACKING if one.points else _UNSEEN_PASS))
    for turn in turns:
        player, total = tables[turn]
        before, row = row, [_with(row[0], turn, None, _LACKING * bool(total))]
        for n, one in enumerate(written):
            cost = _UNKNOWN if None in (total, one.points) else _DIFFERENT * (total != one.points)
            cost += _OTHER_PLAYER * (name_key(player or "") in set(names) - {names[one.column]})
            is_over = turn == turns[-1] and not one.points
            options = (
                _with(before[n], turn, one, cost),
                _with(
                    row[n], None, one, 0 if is_over else _LACKING if one.points else _UNSEEN_PASS
                ),
                _with(before[n + 1], turn, None, _LACKING if total else _UNSEEN_PASS),
            )
            row.append(min(options, key=lambda option: option.cost))
    return row[-1]


def _with(
    before: _TurnAlignment, turn: int | None, written: _Written | None, cost: float
) -> _TurnAlignment:
    return _TurnAlignment(before.cost + cost, (*before.pairs, (turn, written)))


def _owners(pad: Pad, alignment: _TurnAlignment, tables: Sequence[ComputedScore]) -> list[str]:
    """Each column's player: by a typed name, or else in the order in which they first play."""
    players = list(dict.fromkeys(table.player for table in tables if table.player))
    known = {name_key(player): player for player in players}
    owners = {
        n: known[key] for n, c in enumerate(pad.columns) if (key := name_key(c.name)) in known
    }
    for turn, written in alignment.pairs:
        free = [player for player in players if player not in owners.values()]
        if written and written.column not in owners and free:
            own = None if turn is None else tables[turn].player
            owners[written.column] = (
                own if own and own in free else _likeliest_owner(free, alignment, tables, written)
            )
    return [owners.get(n, called(column.name)) for n, column in enumerate(pad.columns)]


def _likeliest_owner(
    free: Sequence[str],
    alignment: _TurnAlignment,
    tables: Sequence[ComputedScore],
    written: _Written,
) -> str:
    """The free player whom all this column's turns belong to, or else the first free player."""
    takers = [
        tables[t].player
        for t, w in alignment.pairs
        if t is not None and w and w.column == written.column
    ]
    return next((player for player in free if takers and set(takers) == {player}), free[0])


def _checked(
    pad: Pad,
    table: ComputedScore,
    written: _Written | None,
    before: Sequence[_Written],
    owners: Sequence[str],
) -> ClaimCheck:
    """Checks one turn. `before` are the pad's entries since the last turn that no photo shows."""
    problems = [_lacking(owners[one.column], one) for one in before if one.points != 0]
    passes = [
        say("the pad shows that {name} passed before this turn", name=owners[one.column])
        for one in before
        if one.points == 0
    ]
    if written is None:
        lacking = Problem("not-on-the-pad", say("the pad has no score for this turn"))
        return ClaimCheck(None, (*problems, *[lacking] * bool(table.total)), tuple(passes))
    owner = owners[written.column]
    if name_key(owner) != name_key(table.player or ""):
        whose = say("the pad gives this turn to {name}", name=owner)
        advice = either(say("put the word `pass` among the inputs"), say("enter that pass"))
        message = joined("; ", [*passes, whose, advice] if passes else [whose])
        problems.append(Problem("unseen-pass" if passes else "other-player", message))
        passes = []
    return ClaimCheck(written.points, tuple(problems), tuple(passes))


def _lacking(name: str, written: _Written) -> Problem:
    points = "?" if written.points is None else written.points
    message = say(
        "the pad has a turn of {name} for {points} that no photo shows", name=name, points=points
    )
    return Problem("missed-photo", message)


def _of_totals(claimed_scores: ClaimedScores, tables: Sequence[ComputedScore]) -> list[ClaimCheck]:
    """Checks totals only: for a single turn, or for a pad that has only each player's total."""
    last = {table.player: n for n, table in enumerate(tables) if table.player}
    if not last:
        problem = Problem("unread-pad", say("there is no turn to check the pad against"))
        return [ClaimCheck(problems=(problem,))] * len(tables)
    sums = [ComputedScore(p, sum(t.total or 0 for t in tables if t.player == p)) for p in last]
    checks = [ClaimCheck()] * len(tables)
    for (player, total), check in zip(sums, check_boards(claimed_scores, sums), strict=True):
        if len(tables) > 1 and check.claimed not in (None, total):
            message = say(
                "the pad has {claimed} for {name}, but the turns add up to {total}",
                claimed=check.claimed,
                name=player,
                total=total,
            )
            check = with_problems(check, Problem("wrong-claim", message))
        checks[last[player or ""]] = check._replace(claimed=None) if len(tables) > 1 else check
    return checks
