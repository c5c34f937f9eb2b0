"""Edits in which a person corrects a board's pieces, or rules on its total."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from scorecam import registry
from scorecam.core import textform
from scorecam.core.game import Game
from scorecam.core.results import RefusalError, UsageError
from scorecam.core.text import Text
from scorecam.core.textform import ABOUT
from scorecam.core.words import say
from scorecam.events import names
from scorecam.events.contents import records
from scorecam.events.contents.parts import EventFile, FilePart, parts_of
from scorecam.events.contents.records import UNTOUCHED, Reader
from scorecam.events.edits.edit import Edit, check_is_a_board
from scorecam.events.event import Event
from scorecam.events.model import Submission
from scorecam.pipeline.entrants import Entrant
from scorecam.pipeline.inputs import Input
from scorecam.pipeline.parsing import ParsedInput, of_game

_NAME = re.compile(r"^\s*name\s*:", re.IGNORECASE | re.MULTILINE)


def checked(text: str, game: str | None) -> ParsedInput:
    """Raises `RefusalError` unless this is one state or ruling, and of that game."""
    parsed, *others = Reader(game).parse(Input(text.encode(errors="replace"), ""))
    parsed = of_game(parsed, registry.named(game)) if game else parsed
    if parsed.refusal:
        raise RefusalError(parsed.refusal.code, parsed.refusal.message)
    if others:
        raise RefusalError("bad-state", say("give one state at a time"))
    return parsed


def typed_state(board: Submission) -> str:
    """The state that a person has typed for this board, or an empty string."""
    typed = [s.shown for part in board.parts for s in part.typed if s.shown.body]
    bodies = list(dict.fromkeys(shown.body for shown in typed))
    return merged(typed[0].game or "", bodies) if len(bodies) > 1 else "".join(bodies)


def merged(game: str, bodies: Sequence[str]) -> str:
    """Merges several states into one, which keeps the open questions of all."""
    rules, typed = registry.named(game), [checked(body, game) for body in bodies]
    states = {rules.write(parsed.state): parsed.state for parsed in typed}
    return Entrant("", typed, reduce(rules.merged, states.values())).written(rules)


def fix(
    event: Event, board: Submission, state: str | None, fixes: Sequence[tuple[str, str]]
) -> Edit:
    """`state` is the board as its table's scoring shows it. Each fix is a cell and a piece."""
    if not state or not checked(state, None).state:
        raise UsageError(say("there is no board to correct; give a whole state"))
    return restate(event, board, fixed(state, fixes), state)


def fixed(state: str, fixes: Sequence[tuple[str, str]]) -> str:
    """The state with these corrections, and without the questions that they answer."""
    parsed = checked(state, None)
    assert parsed.game
    entrant = Entrant("", [parsed], fixes=fixes)
    entrant.settle(parsed.game)
    return textform.compose(parsed.game.name, None, entrant.written(parsed.game), None)


def restate(event: Event, board: Submission, text: str, state: str | None = None) -> Edit:
    """Replaces the board's `state` with `text`. A ruling stays only if the two are the same."""
    parsed = checked(text, board.game if _game_is_set(event, board) else None)
    if board.ruling and not parsed.ruling and state and _same(parsed, checked(state, None)):
        return Edit(event, "correct", board.title, board)
    return _written(event, board, text.rstrip() + "\n", "correct")


def _game_is_set(event: Event, board: Submission) -> bool:
    """Whether the settings, or the other boards of its round, fix the board's game."""
    others = (s for s in event.counting if s.seat.round == board.seat.round and s is not board)
    return bool(board.files[0].record.reader.game) or any(
        s.parts[0].game for s in others if board.seat.round
    )


def _same(first: ParsedInput, second: ParsedInput) -> bool:
    game: Game[Any] | None = first.game
    if not (game and game is second.game and first.state and second.state):
        return False
    return game.write(first.state) == game.write(second.state)


def rule(event: Event, board: Submission, ruling: str) -> Edit:
    """`accept`, `absent` or `total 170`. An empty one opens the question again."""
    line = f"ruling: {' '.join(ruling.split())}\n" if ruling.strip() else ""
    if line:
        checked(line, None)
    body, typed = typed_state(board), (s.shown for part in board.parts for s in part.typed)
    game = next(filter(None, (shown.game for shown in typed)), None)
    text = textform.compose(game, None, body, None) + line if body or line else ""
    return _written(event, board, text, "rule")


def _written(event: Event, board: Submission, text: str, action: str) -> Edit:
    """Makes `text` the correction of each of the board's photos. An empty text removes it."""
    check_is_a_board(board)
    photos = [f for part in board.parts for f in part.files if not f.is_text]
    rewritten: dict[tuple[EventFile, ...], list[FilePart]] = {}
    for files in dict.fromkeys(part.files for part in board.parts):
        own = {part.index for part in board.parts if part.files == files}
        blocks = [
            _with_its_name(p, text) if p.index in own else _as_typed(p, board.outdated)
            for p in parts_of(files)
        ]
        kept = [file for file in files if not file.is_text]
        rewritten[files] = parts_of([*kept, *_correction(files, blocks, photos)])

    def renewed(submission: Submission) -> Submission:
        parts = [
            new
            for part in submission.parts
            for new in rewritten.get(part.files, [part] * part.count)[part.index : part.index + 1]
        ]
        return replace(submission, parts=tuple(parts), outdated=False)

    affected = [s for s in event.submissions if any(p.files in rewritten for p in s.parts)]
    after = {id(s): new for s in affected if (new := renewed(s)).parts}
    return Edit(
        event.replacing(affected, after.values()), action, board.title, after.get(id(board))
    )


def _with_its_name(part: FilePart, text: str) -> str:
    """Keeps the `name:` line, which may be the only thing that says whose board this is."""
    is_needed = part.name and (text or part.count > 1) and not _NAME.search(text)
    return textform.compose(None, part.name, text, None) if is_needed else text


def _as_typed(part: FilePart, outdated: bool) -> str:
    """The file's text for another of its boards. An outdated correction is dropped."""
    shown = next((source.shown for source in part.typed), None)
    if shown is None or (outdated and part.photos):
        return textform.compose(None, part.name, "", None)
    line = f"ruling: {shown.ruling}\n" if shown.ruling else ""
    return textform.compose(shown.game if shown.body else None, shown.name, shown.body, None) + line


def _correction(
    files: Sequence[EventFile], blocks: Sequence[str], photos: Sequence[EventFile]
) -> list[EventFile]:
    """One typed file in place of all earlier ones, with their comments and unreadable lines."""
    typed = [file for file in files if file.is_text]
    if not any(blocks):
        return []
    if len(blocks) > 1:
        name = files[0].stem.rpartition("/")[2]
        blocks = [block or f"name: {name}#{n}\n" for n, block in enumerate(blocks, 1)]
    about = [f"{ABOUT}{photo.record.sha256}" for photo in dict.fromkeys(photos)] or [f"{ABOUT}none"]
    body = [line for line in "---\n".join(blocks).splitlines() if not line.startswith(ABOUT)]
    remarks = [line for file in typed for line in _remarks(file) if line not in body]
    text = "".join(f"{line}\n" for line in (*about, *remarks, *body))
    kept = max(typed, key=lambda file: "last" in names.infixes(file.path), default=None)
    path, stem = (kept.path, kept.stem) if kept else (f"{files[0].stem}.txt", files[0].stem)
    record = records.typed(Text(text), files[0].record.reader)
    return [EventFile(path, stem, record, text.encode(errors="replace"))]


def _remarks(file: EventFile) -> list[str]:
    lines = [
        line
        for line in (file.record.text or "").splitlines()
        if not line.startswith((ABOUT, UNTOUCHED))
    ]
    if any(board.refused and not board.is_placeholder for board in file.record.boards):
        return [line if line.startswith("#") else f"# {line}" for line in lines]
    return [line for line in lines if line.startswith("#")]
