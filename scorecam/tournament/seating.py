"""Sorts the files into rounds and tables, by their called tiles where nothing else tells."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorecam import games
from scorecam.games.hex.draws import MOST_STRAYS
from scorecam.games.hex.game import HexGame
from scorecam.games.words import name_key
from scorecam.tournament.folder import Submission, natural
from scorecam.tournament.records import Record

_LEAST_KNOWN = 0.7
"""The share of a board's tiles that must be sure before it can be matched to a draw."""


class Table(NamedTuple):
    """The files that are scored together. `game` is None if none of them could be read."""

    round: str
    name: str
    game: str | None
    submissions: list[Submission]


@dataclass
class _Draw:
    game: str | None
    calls: int
    tiles: set[str]
    members: list[Submission] = field(default_factory=list)


def with_rounds(
    submissions: Sequence[Submission], records: Mapping[str, Record]
) -> list[Submission]:
    """Hex boards without a round join the round with their tiles, or else a new one."""
    if all(submission.round is not None for submission in submissions):
        return list(submissions)
    taken = {submission.round for submission in submissions}
    fresh = (str(n) for n in itertools.count(1) if str(n) not in taken)
    places: dict[str, tuple[str | None, str]] = {}
    draws = _draws(submissions, records)
    for draw in sorted(draws, key=lambda draw: min(map(_age, draw.members))):
        known = Counter((s.round, s.table) for s in draw.members if s.round is not None)
        place = known.most_common(1)[0][0] if known else (next(fresh), "")
        places |= {member.stem: place for member in draw.members}
    return [
        replace(s, round=places[s.stem][0], table=s.table or places[s.stem][1])
        if s.round is None and s.stem in places
        else s
        for s in submissions
    ]


def _age(submission: Submission) -> list[tuple[int, str]]:
    """Cameras count upwards, and copying does not change that."""
    return natural(submission.file.rpartition("/")[2])


def _draws(submissions: Sequence[Submission], records: Mapping[str, Record]) -> list[_Draw]:
    """Boards that agree exactly come together first, since unrelated draws can be close."""
    boards = [
        _Draw(record.game, len(record.board), tiles, [submission])
        for submission in submissions
        if (record := records[submission.file]).game
        and isinstance(games.named(record.game), HexGame)
        and len(tiles := set(filter(None, record.board))) >= _LEAST_KNOWN * len(record.board) > 0
    ]
    exact = _joined(sorted(boards, key=lambda draw: -len(draw.tiles)), slack=0)
    return _joined(sorted(exact, key=lambda draw: -len(draw.members)), slack=MOST_STRAYS)


def _joined(draws: Sequence[_Draw], slack: int) -> list[_Draw]:
    joined: list[_Draw] = []
    for draw in draws:
        homes = (
            home
            for home in joined
            if home.game == draw.game
            and len(home.tiles | draw.tiles) <= max(home.calls, draw.calls) + slack
            and (not slack or len(draw.members) == 1 < len(home.members))
        )
        if home := min(homes, key=lambda home: len(draw.tiles - home.tiles), default=None):
            home.members += draw.members
            home.tiles |= set() if slack else draw.tiles
        else:
            joined.append(draw)
    return joined


def tables(submissions: Sequence[Submission], records: Mapping[str, Record]) -> list[Table]:
    """In their natural order. A photo that nothing places in a round is a table of its own."""
    groups: dict[tuple[str, str, str], list[Submission]] = defaultdict(list)
    for s in submissions:
        unplaced = s.round is None and (not s.player or not s.table)
        key = (
            name_key(s.round or ""),
            name_key(s.table),
            (s.player and "-") or s.stem if unplaced else "",
        )
        groups[key].append(s)
    ordered = sorted(groups, key=lambda key: list(map(natural, key)))
    return [table for key in ordered for table in _by_game(groups[key], records)]


def _by_game(group: Sequence[Submission], records: Mapping[str, Record]) -> Iterator[Table]:
    """A correction says what its photo's game is. An unreadable file goes with the majority."""
    by_text_last = sorted(group, key=lambda submission: submission.is_text)
    of_stem = {s.stem: game for s in by_text_last if (game := records[s.file].game)}
    usual = next((game for game, _ in Counter(of_stem.values()).most_common(1)), None)
    members: dict[str | None, list[Submission]] = defaultdict(list)
    for submission in group:
        members[of_stem.get(submission.stem, usual)].append(submission)
    for game in sorted(members, key=str):
        yield Table(group[0].round or "", group[0].table, game, members[game])
