"""Steps in which a person has the say about a board: its pieces, claim and total."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace

from scorecam import api
from scorecam.games import textform
from scorecam.night.folder import Board, Night
from scorecam.night.steps import Draft
from scorecam.results import Entry, RefusalError, Status, UsageError

_RULING = re.compile(r"^ruling:.*\n", re.MULTILINE)
_NAME = re.compile(r"^name:.*\n", re.MULTILINE)


def state_of(entry: Entry) -> str:
    """Without its ruling, which was about the board as it stood."""
    return _RULING.sub("", entry.state or "")


def is_typed(board: Board) -> bool:
    return any(m.submission.is_text and m.record.board for m in board.members)


def checked(text: str, game: str | None) -> Entry:
    """Raises `RefusalError` unless this is one state of that game."""
    entry, *others = api.read(text.encode(errors="replace"), game=game).entries
    if entry.status is Status.REFUSED and not (entry.state and "ruling:" in entry.state):
        raise RefusalError(entry.problems[0].code, entry.problems[0].message)
    if others:
        raise RefusalError("bad-state", "give one state at a time")
    return entry


def write(draft: Draft, board: Board, text: str, also: Sequence[bytes] = ()) -> None:
    """Puts `text` beside each of the board's photos, and `also` names new ones. "" removes it."""
    if len(board.siblings) > 1:
        own = text if _NAME.search(text) else _named(text, board.entry.name)
        # A page that could not be read keeps its place, under its name alone.
        states = [entry.state or _named("", entry.name) for entry in board.siblings]
        text = "---\n".join([*states[: board.part], own, *states[board.part + 1 :]])
    fingerprints = [m.record.sha256 for m in board.photos]
    fingerprints += [hashlib.sha256(data).hexdigest() for data in also]
    data = ("".join(f"# photo: {sha}\n" for sha in fingerprints) + text).encode(errors="replace")
    typed = {m.submission.stem: m.submission for m in board.members if m.submission.is_text}
    for member in (m for m in board.members if m.submission.is_text):
        draft.drop(member.submission.file)
    for member in board.members if text else ():
        s = member.submission
        draft.put(typed.get(s.stem) or replace(s, file=f"{s.stem}.txt"), data)


def _named(text: str, name: str) -> str:
    return textform.compose(None, name, _NAME.sub("", text), None)


def fix(night: Night, board: Board, fixes: Sequence[str]) -> None:
    """Each is CELL=PIECE."""
    if not board.entry.pieces:
        raise UsageError("there is no board to correct; give a whole state")
    fixed = api.score(state_of(board.entry).encode(), game=board.result.game, fixes=fixes)
    restate(night, board, state_of(fixed.entries[0]))


def restate(night: Night, board: Board, text: str) -> None:
    checked(text, board.job.settings.game)
    draft = Draft(night)
    write(draft, board, text.rstrip() + "\n")
    draft.take("correct", board.entry.name)


def rule(night: Night, board: Board, ruling: str) -> None:
    """`accept`, `absent` or `total 170`. An empty one opens the question again."""
    line = f"ruling: {' '.join(ruling.split())}\n" if ruling.strip() else ""
    if line:
        checked(line, board.result.game)
    is_pass = "\npass\n" in state_of(board.entry) and not board.photos
    keeps_state = is_typed(board) or is_pass or len(board.siblings) > 1
    draft = Draft(night)
    write(draft, board, state_of(board.entry) * keeps_state + line)
    draft.take("rule", board.entry.name)


def claim(night: Night, board: Board, points: int | None) -> None:
    if len(board.siblings) > 1:
        raise UsageError("a claim belongs to one board, but this file shows several")
    draft = Draft(night)
    for member in board.members:
        draft.list_as(member.submission.file, claimed=points)
    draft.take("claim", board.entry.name)


def rename(draft: Draft, board: Board, player: str) -> None:
    """One of several boards in a file has its name in its state."""
    write(draft, board, _named(board.entry.state or "", player))
