"""Finds the rounds of photos that have none, by their called tiles where there are any."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from scorecam import games
from scorecam.games.hex.draws import MOST_STRAYS
from scorecam.tournament.folder import Submission, natural
from scorecam.tournament.records import Record

_LEAST_KNOWN = 0.7
"""The share of a board's tiles that must be sure before it can be matched to a draw."""


@dataclass
class _Draw:
    game: str | None
    calls: int
    tiles: set[str]
    members: list[Submission]


def with_rounds(
    submissions: Sequence[Submission], records: Mapping[str, Record]
) -> list[Submission]:
    """Hex boards join the round with their tiles, or a new one. A folder of turns is one game."""
    if all(submission.round is not None for submission in submissions):
        return list(submissions)
    taken = {submission.round for submission in submissions}
    fresh = (str(n) for n in itertools.count(1) if str(n) not in taken)
    groups = [*_draws(submissions, records), *_series(submissions, records)]
    places: dict[str, tuple[str | None, str]] = {}
    for group in sorted(groups, key=lambda group: min(map(_age, group))):
        known = Counter((s.round, s.table) for s in group if s.round)
        place = known.most_common(1)[0][0] if known else (next(fresh), "")
        places |= {member.stem: place for member in group}

    def placed(submission: Submission) -> Submission:
        if submission.round is not None or submission.stem not in places:
            return submission
        round_, table = places[submission.stem]
        return replace(submission, round=round_, table=submission.table or table)

    return list(map(placed, submissions))


def _age(submission: Submission) -> list[tuple[int, str]]:
    """Cameras count upwards, and copying does not change that."""
    return natural(PurePosixPath(submission.file).name)


def _series(
    submissions: Sequence[Submission], records: Mapping[str, Record]
) -> list[list[Submission]]:
    by_folder = defaultdict(list)
    for s in submissions:
        if s.round is None and (game := records[s.file].game) and games.named(game).in_turns:
            by_folder[PurePosixPath(s.file).parent].append(s)
    return list(by_folder.values())


def _draws(
    submissions: Sequence[Submission], records: Mapping[str, Record]
) -> list[list[Submission]]:
    """Boards that agree exactly come together first, since unrelated draws can be close."""
    corrected = {s.stem for s in submissions if s.is_text and records[s.file].board}
    boards = []
    for submission in (s for s in submissions if s.is_text or s.stem not in corrected):
        record = records[submission.file]
        tiles = set(filter(None, record.board))
        if record.calls and len(tiles) >= _LEAST_KNOWN * len(record.board):
            boards.append(_Draw(record.game, record.calls, tiles, [submission]))
    draws: list[_Draw] = []
    for board in sorted(boards, key=lambda board: -len(board.tiles)):
        if home := _nearest(board, draws, strays=0):
            home.members += board.members
            home.tiles |= board.tiles
        else:
            draws.append(board)
    shared = [draw for draw in draws if len(draw.members) > 1]
    alone = []
    for board in (draw for draw in draws if len(draw.members) == 1):
        if home := _nearest(board, shared, strays=MOST_STRAYS):
            home.members += board.members
        else:
            alone.append(board)
    return [draw.members for draw in (*shared, *alone)]


def _nearest(board: _Draw, draws: Sequence[_Draw], strays: int) -> _Draw | None:
    fitting = (
        draw
        for draw in draws
        if draw.game == board.game
        and len(draw.tiles | board.tiles) <= max(draw.calls, board.calls) + strays
    )
    return min(fitting, key=lambda draw: len(board.tiles - draw.tiles), default=None)
