"""What only the whole folder shows: copies, gaps, and files without a player or a round."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from scorecam import games
from scorecam.games.hex.game import HexGame
from scorecam.games.words import name_key, some
from scorecam.results import Problem
from scorecam.tournament.folder import Submission
from scorecam.tournament.records import Record
from scorecam.tournament.seating import Table

OUTDATED = "outdated-correction"
UNNAMED = Problem("unnamed", "this photo has no player yet; name one in the roster")

_NO_ROUND = Problem(
    "no-round", "this is in no round; move it into a round's folder, or give one in the roster"
)
_NO_START = Problem(
    "missing-turn", "the game's first table holds more than the starter, so turns are missing"
)
_NOT_LAST = Problem("unclear-turn", "this turn is marked `.last.`, but others follow it")

_Found = Iterator[tuple[Submission, Problem]]
_Records = Mapping[str, Record]


def problems(
    tables: Sequence[Table], records: _Records, outdated: Sequence[Submission]
) -> dict[str, list[Problem]]:
    """By file."""
    found: dict[str, list[Problem]] = defaultdict(list)
    for submission, problem in itertools.chain(
        *map(_unnamed, tables),
        *(_gaps(table, records) for table in tables if table.in_turns),
        _without_round(tables),
        _copies(tables, records),
        _two_tables(tables, records),
        map(_outdated, outdated),
    ):
        found[submission.file].append(problem)
    return found


def _outdated(text: Submission) -> tuple[Submission, Problem]:
    advice = "delete that file, or change it in any way to confirm it"
    return text, Problem(OUTDATED, f"the photo has changed since {text.file}; {advice}")


def _unnamed(table: Table) -> _Found:
    groups = table.groups[1:] if table.in_turns else table.groups  # the starter is nobody's
    return ((s, UNNAMED) for group in groups for s in group if not table.player(s))


def _gaps(table: Table, records: _Records) -> _Found:
    """Two turns can pass for one, so only the numbers tell that a photo is missing."""
    turns = table.groups
    if len(records[turns[0][-1].file].board) > 1:
        yield turns[0][0], _NO_START
    for before, after in itertools.pairwise(turns):
        previous, number = before[0].turn, after[0].turn
        if previous is not None and number is not None and number != previous + 1:
            yield after[0], Problem("missing-turn", f"turn {number} follows turn {previous}")
        yield from ((s, _NOT_LAST) for s in before if s.is_last_turn)


def _without_round(tables: Sequence[Table]) -> _Found:
    """It would count as a round that only this player had."""
    played_in_rounds = {table.game for table in tables if table.round and table.game}
    for table in tables:
        if not table.round and table.game in played_in_rounds:
            yield from ((s, _NO_ROUND) for s in table.submissions)


def _copies(tables: Sequence[Table], records: _Records) -> _Found:
    """One player's retakes are no copies, nor is an unchanged table in a game of turns."""
    photos: dict[Hashable, dict[Hashable, Submission]] = defaultdict(dict)
    boards: dict[Hashable, dict[Hashable, Submission]] = defaultdict(dict)
    for number, table in enumerate(tables):
        boards_differ = table.game is not None and isinstance(games.named(table.game), HexGame)
        for s in (s for group in table.groups for s in _in_force(group, records)):
            record = records[s.file]
            owner = number if table.in_turns else (number, name_key(s.player or s.stem))
            if record.is_photo:
                photos[record.sha256].setdefault(owner, s)
            if boards_differ and record.board and all(record.board):
                boards[tuple(record.board)].setdefault(owner, s)
    reported = set()
    for kind, things in (("photo", photos), ("board", boards)):
        for holders in (holders.values() for holders in things.values() if len(holders) > 1):
            for mine in (s for s in holders if s.stem not in reported):
                reported.add(mine.stem)
                others = some(other.file for other in holders if other is not mine)
                yield mine, Problem(f"same-{kind}", f"this is the same {kind} as {others}")


def _in_force(group: Sequence[Submission], records: _Records) -> Sequence[Submission]:
    """The files that the score comes from: a correction, or else the photos."""
    if any(records[s.file].ruling in ("absent", "total") for s in group):
        return []
    return [s for s in group if s.is_text and records[s.file].board] or group


def _two_tables(tables: Sequence[Table], records: _Records) -> _Found:
    seats: dict[Hashable, dict[int, Submission]] = defaultdict(dict)
    for number, table in enumerate(tables):
        for first, *_ in (group for group in table.groups if not _withdrawn(group, records)):
            if player := table.player(first):
                seat = (table.game, name_key(table.round), name_key(player))
                seats[seat].setdefault(number, first)
    for files in (list(at.values()) for at in seats.values() if len(at) > 1):
        message = f"this player is in one round more than once: {some(s.file for s in files)}"
        yield from ((submission, Problem("two-tables", message)) for submission in files)


def _withdrawn(group: Sequence[Submission], records: _Records) -> bool:
    """A ruling with nothing beside it may be meant for the other table, and withdraws nothing."""
    own = [records[s.file] for s in group]
    return any(r.ruling == "absent" for r in own) and any(r.is_photo or r.board for r in own)
