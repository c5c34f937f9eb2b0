"""Finds out who each input belongs to, and combines all the inputs of one player."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Any

from scorecam.core import questions, tags
from scorecam.core.game import Game, Player, Sheet
from scorecam.core.results import Problem, RefusalError, UsageError
from scorecam.core.textform import Ruling
from scorecam.core.words import (
    counted,
    distinguishing_suffix,
    either,
    joined,
    name_key,
    reason,
    say,
    shown_path,
)
from scorecam.pipeline import limits, retakes
from scorecam.pipeline.parsing import ParsedInput

_ABOUT_ITS_CELLS = ("stray-piece", "separate-group")
"""The codes of questions that a correction of their cells answers. `hidden-place` is not among
them, because a hidden place only lies beside the cells that it names.
"""


def names_for(parsed_inputs: Sequence[ParsedInput], players: Sequence[str]) -> list[str]:
    """The player's name for each input. `players` name, in order, those without a `NAME=`."""
    unnamed = [e for e in parsed_inputs if not e.input.name or e.number]
    several = [e for e in unnamed if e.number]
    legible = [e for e in unnamed if not (e.page and e.refusal)]  # without a scan's blank pages
    takers = next((some for some in (several, legible) if len(some) == len(players)), unnamed)
    if players and len(players) != len(takers) and not any(e.refusal for e in parsed_inputs):
        names = counted("{count} name", "{count} names", len(players))
        boards = counted("{count} board", "{count} boards", len(unnamed))
        raise UsageError(
            either(
                say("--players gives {names} for {boards}", names=names, boards=boards),
                say("{names} for {boards}", names=names, boards=boards),
            )
        )
    given = dict(zip(map(id, takers), players, strict=True)) if len(players) == len(takers) else {}
    file_names = _file_names(
        {e.input.path for e in parsed_inputs if e.input.path and not e.input.name}
    )
    return [given.get(id(e)) or _own_name(e, file_names) for e in parsed_inputs]


def _file_names(paths: Set[Path]) -> dict[Path, str]:
    """A player's name for each file. Equal file names in two folders are two players, because two
    phones can both have an IMG_0412.
    """
    folders: dict[str, set[Path]] = defaultdict(set)
    for path in paths:
        folders[name_key(path.stem)].add(path.parent.absolute())
    names = {path: path.stem for path in paths}
    for path in paths:
        if len(all_folders := folders[name_key(path.stem)]) > 1:
            own = (
                distinguishing_suffix(path.parent, all_folders)
                if path.is_absolute()
                else path.parent
            )
            names[path] = (own / path.stem).as_posix()
    return names


def _own_name(parsed: ParsedInput, file_names: Mapping[Path, str]) -> str:
    given = parsed.input
    if parsed.name and (parsed.number or not given.name):
        return parsed.name
    if (tag := tags.only(parsed.tags)) and (parsed.number or not given.name):
        return tag.name
    if given.path and not given.name:
        name = file_names[given.path]
    else:
        name = (given.name or "").strip() or given.label
    return f"{name}#{parsed.number}" if parsed.number else name


@dataclass
class Entrant:
    """The inputs of one player or one turn, and the state that they combine to.

    `problems` come from outside the inputs, such as from the event. `fixes` are pairs of a cell and
    a piece. A `rival` is scored only so that others can be ranked. `fixed` has the cells that a
    person has set with a fix. `corrected` has those too, and the cells in which a typed state
    differs from its photo.
    """

    name: str
    parsed_inputs: list[ParsedInput] = field(default_factory=list)
    state: Any = None
    named: bool = False
    claimed: int | None = None
    problems: Sequence[Problem] = ()
    fixes: Sequence[tuple[str, str]] = ()
    rival: bool = False
    conflict: Problem | None = None
    corrected: set[str] = field(default_factory=set)
    fixed: frozenset[str] = frozenset()
    tag_problems: Sequence[Problem] = ()

    @property
    def ruling(self) -> Ruling | None:
        """The latest ruling. `accept` is ignored beside a mistyped correction, because it would
        accept the photo that the correction was meant to replace.
        """
        mistyped = any(e.refusal and e.refusal.code == "bad-state" for e in self.parsed_inputs)
        ruling = next((e.ruling for e in reversed(self.parsed_inputs) if e.ruling), None)
        return None if ruling and ruling.kind == "accept" and mistyped else ruling

    @property
    def player(self) -> Player[Any]:
        ruling = self.ruling
        state = None if ruling and ruling.kind == "absent" else self.state
        has_a_photo = any(parsed.detection for parsed in self.parsed_inputs)
        return Player(self.name, state, bool(ruling), self.named, ruling, self.rival, has_a_photo)

    @property
    def refusals(self) -> Iterator[Problem]:
        """Why inputs were refused. If another input gave a state, each message names its input."""
        for parsed in self.evidence:
            if refusal := parsed.refusal:
                labelled = joined(": ", [shown_path(parsed.input.label), refusal.message])
                yield replace(refusal, message=labelled) if self.state else refusal
        if self.conflict:
            yield self.conflict

    @property
    def questions(self) -> Iterator[Problem]:
        """The open questions of its photos and typed states, apart from doubts about cells."""
        for parsed in self.evidence:
            for problem in parsed.detection.problems if parsed.detection else parsed.questions:
                if problem.code not in _ABOUT_ITS_CELLS or not problem.cells:
                    yield problem
                elif cells := tuple(cell for cell in problem.cells if cell not in self.fixed):
                    yield replace(problem, cells=cells)
        yield from self.tag_problems

    def written(self, game: Game[Any], sheet: Sheet | None = None) -> str:
        """Its state in the text form, after a `question:` line for each open question that reading
        the text would not raise again.

        A question that the round has answered is missing from `sheet`, and is left out. So is the
        refusal of a mistyped correction, because this text replaces that correction.
        """
        if not self.state:
            return ""
        unread = [problem for problem in self.refusals if problem.code != "bad-state"]
        unseen = [p for p in game.unwritten(self.state) if not sheet or p in sheet.problems]
        return questions.lines([*unread, *self.questions, *unseen]) + game.write(self.state)

    @property
    def evidence(self) -> list[ParsedInput]:
        return [parsed for parsed in self.parsed_inputs if not parsed.superseded]

    @property
    def states(self) -> list[Any]:
        return [parsed.state for parsed in self.evidence if parsed.state]

    def settle(self, game: Game[Any]) -> None:
        """Combines the inputs into `state`, and notes where a correction differs from its photo."""
        try:
            if states := self.states:
                limits.check_player(len(states))
                merged = reduce(game.merged, states)
                retakes.check_one_board(game, states)
                self.state = merged
        except RefusalError as error:
            self.conflict = error.problem
        photos = [e.state for e in self.parsed_inputs if e.superseded and e.state]
        if photos and self.state:
            seen = {(piece.cell, piece.piece) for state in photos for piece in game.pieces(state)}
            self.corrected = {
                p.cell for p in game.pieces(self.state) if (p.cell, p.piece) not in seen
            }
        for typed, piece in self.fixes:
            try:
                self.correct(game, typed, piece)
            except ValueError as error:
                raise UsageError(reason(error)) from None

    def correct(self, game: Game[Any], typed: str, piece: str) -> None:
        """Applies a fix, or raises `ValueError`. It does nothing if the input was refused."""
        if self.state:
            cell = game.cell(self.state, typed)
            self.state = game.corrected(self.state, cell, piece)
            self.corrected.add(cell)
            self.fixed |= {cell}
            if not any(self.questions):
                self.state = game.questioned(self.state, is_open=False)


def tag_problems(entrant: Entrant, given: Sequence[str], known: Set[str]) -> list[Problem]:
    """The questions that an entrant's name tags raise.

    A file can be called anything, so its name contradicts a tag only if it is a player's name.
    `given` are the names from `--players`, and `known` has the keys of all the round's players.
    """
    found = []
    for parsed in entrant.parsed_inputs:
        stem = parsed.input.path.stem if parsed.input.path and not parsed.input.name else ""
        said = (parsed.input.name and not parsed.number) or entrant.name in given
        player = entrant.name if said else stem if name_key(stem) in known else None
        found += tags.problems(parsed.tags, player, is_chosen=bool(said))
    return found
