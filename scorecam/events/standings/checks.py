"""Finds a board's problems that only the whole event shows: copies, missing turns, wrong seats."""

import itertools
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from scorecam.core import tags
from scorecam.core.game import Game
from scorecam.core.results import Problem
from scorecam.core.words import either, quoted, say, some
from scorecam.events import names
from scorecam.events.contents.records import UNTOUCHED
from scorecam.events.event import Event
from scorecam.events.model import Name, Submission
from scorecam.events.plan.settings import Settings

UNNAMED = Problem(
    "unnamed",
    either(
        say("this photo has no player yet; name one in the roster"),
        say("this photo has no player yet"),
    ),
)
STRAY = Problem(
    "stray-file",
    either(
        say("if it is nobody's score, move it into a folder named {name}", name=names.ASIDE),
        say("if it is nobody's score, set it aside"),
    ),
)
NO_SEAT, OTHER_SEAT = "no-seat", "other-seat"
SEAT_PROBLEMS = (
    *("unnamed", "no-round", "unknown-player", NO_SEAT, OTHER_SEAT),
    *("two-tables", "seat-taken", "stray-file", "no-game"),
)
"""The codes of problems about whose a board is. A ruling on its score does not close them."""

_NO_ROUND = Problem(
    "no-round",
    either(
        say("this is in no round; move it into a round's folder, or give one in the roster"),
        say("this is in no round yet"),
    ),
)
_NO_GAME = Problem(
    "no-game",
    either(
        say("nothing says which game this total is for; add a line such as `game: iota`"),
        say("nothing says which game this total is for"),
    ),
)
_NO_FORM = Problem(
    "no-game",
    either(
        say(
            'nothing says which game this pad is for; put a line such as `game = "skyjo"` '
            "into its round's scorecam.toml"
        ),
        say("nothing says which game this pad is for"),
    ),
)
_NO_SEAT = Problem(
    NO_SEAT,
    either(
        say("this is at none of the round's tables; fill its table into seating.csv"),
        say("this is at none of the round's tables yet"),
    ),
)
_NO_START = Problem(
    "missing-turn", say("the game cannot have begun with this table, so turns are missing")
)
_UNTOUCHED = Problem("not-entered", say("nothing has been tapped in yet"))
_OTHER_RETAKE = Problem("conflict", say("the photos of this turn show different tables"))

_Found = Iterator[tuple[Submission, Problem]]


def marks(game: Game[Any], submission: Submission) -> list[str]:
    """The game's switches that a file's name turns on, as `04-ben.last.jpg` does."""
    tags = {tag for file in submission.files for tag in names.infixes(file.path)}
    return [s.name for s in game.settings if s.default is False and s.name in tags]


def starter(turns: Sequence[Submission]) -> Submission | None:
    """The submission with the starter, which is nobody's turn. Only a pass can precede it."""
    if turns[0].seat.turn is None or not (game := turns[0].game_rules) or not game.has_starter:
        return None
    return next((s for s in turns if s.cells or not s.parts[0].in_force), None)


def problems(
    event: Event, lineup: Sequence[Submission], settings: Settings, only: Submission | None = None
) -> list[list[Problem]]:
    """The problems of each submission at a table. Given `only`, the others' may be incomplete."""
    found = [list(_own(event, s)) if only is None or s is only else [] for s in lineup]
    positions = {id(submission): n for n, submission in enumerate(lineup)}
    for submission, problem in (*_unnamed(lineup, settings), *_gaps(lineup)):
        found[positions[id(submission)]].append(problem)
    return found


def _own(event: Event, submission: Submission) -> Iterator[Problem]:
    if submission.stray or submission.aside:
        yield from [STRAY] * (not submission.aside)
        return
    if submission.outdated:
        yield _outdated(submission)
    if any(UNTOUCHED in (file.record.text or "") for file in submission.files):
        yield _UNTOUCHED
    if not submission.is_ruled_out:
        yield from _of_its_tags(event, submission)
        yield from _against_the_plan(event, submission)
        yield from _of_a_shared_seat(event, submission)
        yield from itertools.islice(_copies(event, submission), 1)


def _against_the_plan(event: Event, submission: Submission) -> Iterator[Problem]:
    plan, (name, table, player, turn) = event.plan, submission.seat
    if not submission.game and submission.column:
        yield _NO_FORM
    elif not submission.game and (submission.ruling or "").startswith("total"):
        yield _NO_GAME
    if (round_ := plan.find(name)) is None:
        # Otherwise the board would count as a round that only this player had.
        if submission.game and submission.game not in plan.unsorted.expected:
            yield _NO_ROUND
    elif submission.is_excuse and turn is None:
        return
    elif round_.is_seated and (seat := round_.seats.get(player, table)) != table:
        message = say(
            "the seating has {name} at table {seat}, and not at {table}",
            name=player,
            seat=seat,
            table=table,
        )
        advice = say("{message}; move its file, or change the seating", message=message)
        yield Problem(OTHER_SEAT, either(advice, message))
    elif (
        submission.is_a_players_turn
        and table in round_.tables
        and player in round_.tables[table].guests
    ):
        # A mistyped name on a board shows as a missing player. On a turn, only this finds it.
        message = say("{name} is not among this table's players", name=player)
        yield Problem("unknown-player", message)
    elif (
        not table and (player or turn is not None) and round_.seating and player not in round_.away
    ):
        is_contested = round_.settings.is_contested(submission.game)
        if round_.is_seated or plan.regulations.counts_places or is_contested:
            yield _NO_SEAT


def _of_a_shared_seat(event: Event, submission: Submission) -> Iterator[Problem]:
    (_, table, player, turn), index = submission.seat, event.in_round(submission.seat.round)
    holders = index.by_slot.get(submission.slot, [])
    turns = index.turns.get((submission.game, player), []) if player else []
    if turn is None:
        holders = [*holders, *turns[:1]]
    elif submission.is_a_players_turn and (
        elsewhere := [s for s in turns if s.seat.table != table]
    ):
        yield _twice("two-tables", _files([submission, *elsewhere]))
    paths = sorted({holder.address[0] for holder in holders})
    if len(paths if turn is not None else holders) > 1:
        code = "two-tables" if len({s.seat.table for s in holders}) > 1 else "seat-taken"
        if turn is None:
            yield _twice(code, some(paths))
        else:
            yield Problem(code, say("several files are for this turn: {files}", files=some(paths)))


def _copies(event: Event, mine: Submission) -> Iterator[Problem]:
    """Finds the same photo or board in another submission, but for those that `_may_share` it."""
    for key in mine.duplicate_keys:
        alike = (
            s for index in event.by_round.values() for s in index.by_duplicate_key.get(key, ())
        )
        others = [s for s in alike if s is not mine and not _may_share(mine, s, key)]
        if others and isinstance(key, str):
            message = say("this is the same photo as {files}", files=_files(others))
            yield Problem("same-photo", message)
        elif others:
            message = say("this is the same board as {files}", files=_files(others))
            yield Problem("same-board", message)


def _of_its_tags(event: Event, submission: Submission) -> Iterator[Problem]:
    """Problems with the board's name tags, such as one that names another player."""
    player, name_now = submission.seat.player, event.plan.regulations.name_now
    for part in () if submission.is_at_the_start else submission.parts:
        is_chosen = bool(part.tags) and not names.parse(part.files[0].path).label
        own = [
            t._replace(name=player.text) if t.name and Name(name_now(t.name)) == player else t
            for t in part.tags
        ]
        yield from tags.problems(own, player.text, is_chosen=is_chosen)


def _files(submissions: Sequence[Submission]) -> str:
    in_order = sorted(submissions, key=lambda submission: submission.order)
    return some(dict.fromkeys(submission.address[0] for submission in in_order))


def _twice(code: str, files: str) -> Problem:
    return Problem(code, say("this player is in one round more than once: {files}", files=files))


def _may_share(first: Submission, second: Submission, key: Hashable) -> bool:
    """A pass leaves a table of turns unchanged, and one photo may show several boards."""
    if first.seat.turn is not None and first.seat[:2] == second.seat[:2]:
        return True
    return isinstance(key, str) and first.address[0] == second.address[0]


def _outdated(submission: Submission) -> Problem:
    file = [file.path for file in submission.files if not file.record.is_photo][-1]
    message = either(
        say(
            "the photo has changed since {file}; "
            "delete that file, or change it in any way to confirm it",
            file=file,
        ),
        say("the photo has changed since it was corrected; check it, and correct or rule again"),
    )
    return Problem("outdated-correction", message)


def _unnamed(table: Sequence[Submission], settings: Settings) -> _Found:
    if table[0].seat.turn is not None and settings.players:
        return
    nobodys = starter(table)
    for s in table:
        if not (s.seat.player or s is nobodys or s.stray or s.aside or s.ruling == "absent"):
            yield s, UNNAMED


def _gaps(turns: Sequence[Submission]) -> _Found:
    """Finds missing turns by their numbers, since two turns in one photo can pass for one."""
    if turns[0].seat.turn is None or (game := turns[0].game_rules) is None:
        return
    first = next((turn for turn in turns if turn.cells), turns[0])
    begins_late = not game.has_starter and turns[0].seat.turn > game.first_turn
    if begins_late or not game.can_begin_with(first.cells):
        yield first, _NO_START
    first_turns = list({turn.owner: turn for turn in reversed(turns) if turn.owner}.values())
    if len(first_turns) > (most := game.most_players or len(first_turns)):
        message = say("a table has {most_players} players at most", most_players=most)
        yield max(first_turns, key=lambda turn: turn.order), Problem("too-many-players", message)
    for before, after in itertools.pairwise(turns):
        previous, number = before.seat.turn or 0, after.seat.turn or 0
        if number > previous + 1:
            yield (
                after,
                Problem(
                    "missing-turn",
                    say("turn {number} follows turn {previous}", number=number, previous=previous),
                ),
            )
        for mark in marks(game, before) if number > previous else ():
            message = say(
                "this turn is marked {mark}, but others follow it", mark=quoted(f".{mark}.")
            )
            yield before, Problem("unclear-turn", message)
    for turn in turns:
        shown = turn.parts[0].in_force
        if len({frozenset(board.cells.values()) for board in shown if board.clear}) > 1:
            yield turn, _OTHER_RETAKE
