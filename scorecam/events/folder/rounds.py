"""Guesses a photo's round and table, from its called tiles, its name tag and its time."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import TypeAlias

from scorecam.events import names
from scorecam.events.contents.parts import alike
from scorecam.events.model import Name, PlacedBy, Submission
from scorecam.events.plan import order

_LEAST_KNOWN = 0.7
"""The share of a board's tiles that must be sure before it can be matched to a draw."""
_MOST_MISREAD = 2
"""A board with this many other tiles still joins a draw that several boards share."""
_RETAKE = timedelta(minutes=3)
"""The same cards, photographed again within this time, are a retake and not a new round."""

_Group: TypeAlias = list[Submission]
"""Boards that were played together."""
_Places: TypeAlias = dict[str, tuple[Name, Name]]
"""A round and a table for each file."""
_Addresses: TypeAlias = Set[tuple[str, int]]


def with_rounds(
    submissions: Sequence[Submission], to_guess: _Addresses, planned: Sequence[str]
) -> list[Submission]:
    """Guesses the rounds of the submissions whose addresses are in `to_guess`.

    Each joins the round of the boards that it was played with, or a new round. New rounds take the
    `planned` names first.
    """
    if not to_guess:
        return list(submissions)
    waiting, draws = [s for s in submissions if s.address in to_guess], _draws(submissions)
    shared = [draw for draw in draws if len(draw) > 1 or not draw[0].is_tagged]
    places, new = _Places(), []
    for group in (*shared, *_games_of_turns(waiting), *_deals(waiting)):
        if known := Counter(s.seat[:2] for s in group if s.seat.round).most_common(1):
            places |= {s.address[0]: known[0][0] for s in group}
        elif any(s.address in to_guess for s in group):
            new.append(group)
    found = _placed(submissions, to_guess, places | _in_new_rounds(new, submissions, planned))
    found = _placed(found, to_guess, _in_missed_rounds(found, to_guess))
    left = {s.address for s in found if s.address in to_guess and not s.seat.round}
    alone = [draw for draw in draws if draw[0].address in left]
    return _placed(found, to_guess, _in_new_rounds(alone, found, planned))


def _placed(submissions: Sequence[Submission], to_guess: _Addresses, places: _Places) -> _Group:
    def placed(s: Submission) -> Submission:
        if s.address not in to_guess or s.address[0] not in places or s.seat.round:
            return s
        round_, table = places[s.address[0]]
        seat = s.seat._replace(round=round_, table=s.seat.table or table)
        return replace(s, seat=seat, placed_by=PlacedBy.GUESS)

    return list(map(placed, submissions))


def _in_new_rounds(
    groups: Sequence[_Group], others: Sequence[Submission], planned: Sequence[str]
) -> _Places:
    """Makes rounds in order of time. Tagged groups with different players share one, as tables."""
    rounds: list[list[_Group]] = []
    latest: dict[Name, int] = {}
    for group in _by_time(groups):
        players = {s.seat.player for s in group if s.is_tagged}
        first = max((latest.get(player, -1) for player in players), default=-1) + 1
        fitting = (n for n in range(first, len(rounds)) if _side_by_side(group, rounds[n][0]))
        if (number := next(fitting, len(rounds))) == len(rounds):
            rounds.append([])
        rounds[number].append(group)
        latest |= dict.fromkeys(players, number)
    taken = order.planned({s.seat.round for s in others if s.seat.round}, planned or 0)
    numbered, have_numbers = order.by_name(taken.unplayed)
    fresh = itertools.chain(
        numbered if have_numbers else taken.unplayed,
        order.free_names([*taken.begun, *taken.unplayed], 1),
    )
    return {
        s.address[0]: (name, table)
        for name, tables in zip(fresh, rounds, strict=False)
        for group, table in zip(tables, _tables(tables), strict=True)
        for s in group
    }


def _side_by_side(first: _Group, second: _Group) -> bool:
    def is_a_table(group: _Group) -> bool:
        return sum(s.is_tagged for s in group) > max(len(group) / 2, 1)

    same_game = first[0].parts[0].game == second[0].parts[0].game
    return same_game and is_a_table(first) and is_a_table(second)


def _tables(groups: Sequence[_Group]) -> Iterator[Name]:
    """A table for each group: the one that its name tags give, or else a free number."""
    taken = {s.seat.table for group in groups for s in group}
    numbers = (Name(str(n)) for n in itertools.count(1) if Name(str(n)) not in taken)
    for group in groups:
        named = {s.seat.table for s in group if s.seat.table}
        yield named.pop() if len(named) == 1 else next(numbers) if len(groups) > 1 else Name()


def _in_missed_rounds(submissions: Sequence[Submission], to_guess: _Addresses) -> _Places:
    """Places a tagged board that fits no draw in a round where its player has none.

    That is the round nearest in time, or the only one left. Scoring then compares its tiles with
    the others' there.
    """
    held: dict[Name, _Group] = defaultdict(list)
    loose: dict[Name, _Group] = defaultdict(list)
    for s in submissions:
        if s.seat.round:
            held[s.seat.round].append(s)
        elif s.is_tagged and s.address in to_guess and (s.parts[0].calls or not s.cells):
            loose[s.seat.player].append(s)
    times = {round_: time for round_, group in held.items() if (time := _time(group))}
    found = {}
    for player, boards in loose.items():
        lacking = {r for r, group in held.items() if all(s.seat.player != player for s in group)}
        for left, board in reversed(list(enumerate(sorted(boards, key=_has_a_time), 1))):
            if taken := len(times) == len(held) and board.parts[0].taken:
                fitting = (
                    lacking & {min(times, key=lambda r: abs(times[r] - taken))} if times else set()
                )
            else:
                fitting = set(lacking) if len(lacking) == left == 1 else set()
            for round_ in fitting:
                tables = {s.seat.table for s in held[round_]}
                if board.seat.table in tables or len(tables) == 1:
                    found[board.address[0]] = (round_, min(tables, key=str))
                    lacking.remove(round_)
    return found


def _has_a_time(submission: Submission) -> bool:
    return submission.parts[0].taken is not None


def _file_order(submission: Submission) -> list[tuple[int, str]]:
    """Sorts by file name, since cameras count upwards and copying keeps names but not dates."""
    return names.natural(PurePosixPath(submission.address[0]).name)


def _time(group: Iterable[Submission]) -> datetime | None:
    """The median time of the photos, which one wrong clock does not move."""
    times = sorted(filter(None, (s.parts[0].taken for s in group)))
    return times[len(times) // 2] if times else None


def _by_time(groups: Sequence[_Group]) -> list[_Group]:
    """Sorted by time if every group has one, and otherwise by file name."""
    by_name = sorted(groups, key=lambda group: min(map(_file_order, group)))
    return sorted(by_name, key=lambda g: str(_time(g))) if all(map(_time, groups)) else by_name


def in_order(submissions: Iterable[Submission]) -> list[Submission]:
    """In the order in which they were photographed."""
    return [one for (one,) in _by_time([[submission] for submission in submissions])]


def _games_of_turns(submissions: Iterable[Submission]) -> list[_Group]:
    """Groups turns by their folder, each of which is taken for one game."""
    by_folder = defaultdict(list)
    for s in submissions:
        if s.parts[0].is_of_turns:
            by_folder[PurePosixPath(s.address[0]).parent].append(s)
    return list(by_folder.values())


def _deals(submissions: Iterable[Submission]) -> Iterator[_Group]:
    """Groups hands of cards into deals, by their name tags and times, since they share no tiles."""
    tables = defaultdict(list)
    for s in (s for s in submissions if s.is_tagged and s.parts[0].taken and not s.parts[0].calls):
        if (game := s.parts[0].game) and not s.parts[0].is_of_turns:
            tables[game, s.seat.table].append(s)
    for hands in tables.values():
        deal: _Group = []
        for hand in in_order(hands):
            deal.append(hand)
            if (own := _earlier_hand(deal)) is not None:
                cut = max(range(own + 1, len(deal)), key=lambda n: _pause(deal[n - 1], deal[n]))
                yield deal[:cut]
                del deal[:cut]
        yield deal


def _earlier_hand(deal: _Group) -> int | None:
    """The index of an earlier hand by the last hand's player. A new deal began between the two."""
    *earlier, last = deal
    for number, hand in reversed(list(enumerate(earlier))):
        if hand.seat.player == last.seat.player:
            is_a_retake = alike(hand.cells, last.cells) and _pause(hand, last) < _RETAKE
            return None if is_a_retake else number
    return None


def _pause(first: Submission, second: Submission) -> timedelta:
    start, end = first.parts[0].taken, second.parts[0].taken
    return end - start if start and end else timedelta()


@dataclass
class _TileGroup:
    game: str | None
    calls: int
    tiles: set[str]
    members: list[Submission]


def _draws(submissions: Sequence[Submission]) -> list[list[Submission]]:
    """Groups boards with the same tiles. Exact matches go first, as other draws may be close."""
    boards = []
    for s in submissions:
        calls, tiles = s.parts[0].calls, set(filter(None, s.cells.values()))
        if calls and len(tiles) >= _LEAST_KNOWN * len(s.cells):
            boards.append(_TileGroup(s.parts[0].game, calls, tiles, [s]))
    draws: list[_TileGroup] = []
    for board in sorted(boards, key=lambda board: -len(board.tiles)):
        if home := _nearest(board, draws, misread=0):
            home.members += board.members
            home.tiles |= board.tiles
        else:
            draws.append(board)
    shared = [draw for draw in draws if len(draw.members) > 1]
    alone = []
    for board in (draw for draw in draws if len(draw.members) == 1):
        if home := _nearest(board, shared, misread=_MOST_MISREAD):
            home.members += board.members
        else:
            alone.append(board)
    return [draw.members for draw in (*shared, *alone)]


def _nearest(board: _TileGroup, draws: Sequence[_TileGroup], misread: int) -> _TileGroup | None:
    fitting = (
        draw
        for draw in draws
        if draw.game == board.game
        and len(draw.tiles | board.tiles) <= max(draw.calls, board.calls) + misread
    )
    return min(fitting, key=lambda draw: len(board.tiles - draw.tiles), default=None)
