"""What only the whole event shows: copies, gaps, and boards without a seat of their own."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any

from scorecam import registry, tags
from scorecam.events import names
from scorecam.events.model import Event, Submission
from scorecam.events.records import UNTOUCHED
from scorecam.events.settings import Settings
from scorecam.games.game import Game
from scorecam.results import Problem
from scorecam.words import either, quoted, say, some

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
OF_THE_SEAT = ("unnamed", "no-round", "two-tables", "seat-taken", "stray-file", "no-game")
"""A ruling is about a board. These are about whose it is, so that no ruling closes them."""

_NO_ROUND = Problem(
    "no-round",
    either(
        say("this is in no round; move it into a round's folder, or give one in the roster"),
        say("this is in no round yet"),
    ),
)
_NO_GAME = Problem(
    "no-game", say("nothing says which game this total is for; add a line such as `game: iota`")
)
_NO_START = Problem(
    "missing-turn", say("the game's first table holds more than the starter, so turns are missing")
)
_UNTOUCHED = Problem("not-entered", say("nothing has been tapped in yet"))
_OTHER_RETAKE = Problem("conflict", say("the photos of this turn show different tables"))

_Found = Iterator[tuple[Submission, Problem]]


def marks(game: Game[Any], submission: Submission) -> list[str]:
    """The game's switches that a file's name turns on, as `04-ben.last.jpg` does."""
    tags = {tag for file in submission.files for tag in names.tags(file.path)}
    return [s.name for s in game.settings if s.default is False and s.name in tags]


def starter(turns: Sequence[Submission]) -> Submission | None:
    """It is nobody's turn. Only a pass can come before it."""
    if turns[0].seat.turn is None:
        return None
    return next((s for s in turns if s.cells or not s.parts[0].in_force), None)


class Index:
    """Finds the submissions that share a photo, a board or a seat."""

    def __init__(self, event: Event) -> None:
        self._event = event

    def problems(self, table: Sequence[Submission], settings: Settings) -> list[list[Problem]]:
        """For each submission of a table."""
        found = [list(self._own(submission)) for submission in table]
        positions = {id(submission): n for n, submission in enumerate(table)}
        for submission, problem in (*_unnamed(table, settings), *_gaps(table)):
            found[positions[id(submission)]].append(problem)
        return found

    def _own(self, submission: Submission) -> Iterator[Problem]:
        if submission.stray or submission.aside:
            yield from [STRAY] * (not submission.aside)
            return
        if submission.outdated:
            yield _outdated(submission)
        if any(UNTOUCHED in (file.record.text or "") for file in submission.files):
            yield _UNTOUCHED
        if not submission.is_withdrawn:
            yield from _of_its_tags(submission)
            yield from self._of_the_seat(submission)
            yield from itertools.islice(self._copies(submission), 1)

    def _of_the_seat(self, submission: Submission) -> Iterator[Problem]:
        # Without a round, it would count as one that only this player had.
        if not submission.seat.round and submission.game in self._games_in_rounds:
            yield _NO_ROUND
        if not submission.game and (submission.ruling or "").startswith("total"):
            yield _NO_GAME
        holders = self._holders[submission.place]
        if submission.seat.turn is None and submission.seat.player:
            holders = [*holders, *self._turns[submission.place][:1]]
        if submission.seat.turn and submission.seat.player:
            turns = self._turns[
                submission.seat.round.key, submission.game, submission.seat.player.key
            ]
            if elsewhere := [s for s in turns if s.seat.table != submission.seat.table]:
                yield _twice("two-tables", _files([submission, *elsewhere]))
        if len({holder.address[0] for holder in holders}) > 1 or (
            len(holders) > 1 and submission.seat.turn is None
        ):
            files = some(sorted({holder.address[0] for holder in holders}))
            code = "two-tables" if len({s.seat.table for s in holders}) > 1 else "seat-taken"
            if submission.seat.turn is None:
                yield _twice(code, files)
            else:
                yield Problem(code, say("several files are for this turn: {files}", files=files))

    def _copies(self, mine: Submission) -> Iterator[Problem]:
        """The boards of one photo are no copies, nor is an unchanged table in a game of turns."""
        for sign in mine.signs:
            others = [
                s for s in self._alike[sign] if s is not mine and not _may_share(mine, s, sign)
            ]
            if others and isinstance(sign, str):
                yield Problem(
                    "same-photo", say("this is the same photo as {files}", files=_files(others))
                )
            elif others:
                yield Problem(
                    "same-board", say("this is the same board as {files}", files=_files(others))
                )

    @cached_property
    def _games_in_rounds(self) -> set[str]:
        return {s.game for s in self._event.seated if s.seat.round and s.game}

    @cached_property
    def _holders(self) -> dict[Hashable, list[Submission]]:
        found = defaultdict(list)
        for submission in (s for s in self._event.seated if not s.is_withdrawn):
            found[submission.place].append(submission)
        return found

    @cached_property
    def _turns(self) -> dict[Hashable, list[Submission]]:
        """By the place that an excuse for their player would have."""
        found: dict[Hashable, list[Submission]] = defaultdict(list)
        for s in (s for s in self._event.seated if s.seat.turn is not None):
            found[s.seat.round.key, s.game, s.seat.player.key].append(s)
        return found

    @cached_property
    def _alike(self) -> dict[Hashable, list[Submission]]:
        found = defaultdict(list)
        for submission in self._event.seated:
            for sign in submission.signs:
                found[sign].append(submission)
        return found


def _of_its_tags(submission: Submission) -> Iterator[Problem]:
    """Only a person gives a camera's photo a player that no clear tag names. A starter has none."""
    for part in submission.parts if submission.seat.turn != 0 else ():
        is_chosen = bool(part.tags) and not names.alone(part.files[0].path).label
        yield from tags.problems(part.tags, submission.seat.player.text, is_chosen=is_chosen)


def _files(submissions: Sequence[Submission]) -> str:
    in_order = sorted(submissions, key=lambda submission: submission.order)
    return some(dict.fromkeys(submission.address[0] for submission in in_order))


def _twice(code: str, files: str) -> Problem:
    return Problem(code, say("this player is in one round more than once: {files}", files=files))


def _may_share(first: Submission, second: Submission, sign: Hashable) -> bool:
    if first.seat.turn is not None and first.seat[:2] == second.seat[:2]:
        return True
    return isinstance(sign, str) and first.address[0] == second.address[0]


def _outdated(submission: Submission) -> Problem:
    file = next(file.path for file in submission.files if file.is_text)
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
    """Two turns can pass for one, so only the numbers tell that a photo is missing."""
    if turns[0].seat.turn is None or turns[0].game is None:
        return
    if len(turns[0].cells) > 1:
        yield turns[0], _NO_START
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
        for mark in marks(registry.named(turns[0].game), before) if number > previous else ():
            message = say(
                "this turn is marked {mark}, but others follow it", mark=quoted(f".{mark}.")
            )
            yield before, Problem("unclear-turn", message)
    for turn in turns:
        shown = turn.parts[0].in_force
        if len({frozenset(board.cells.values()) for board in shown if board.clear}) > 1:
            yield turn, _OTHER_RETAKE
