"""Who each exhibit belongs to, and everything that one player put in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Any

from scorecam.api.exhibits import Exhibit
from scorecam.games.game import Game, Player
from scorecam.games.textform import Ruling
from scorecam.games.words import counted, name_key
from scorecam.results import Problem, RefusalError, UsageError

_TURN_FILE = re.compile(r"\d{1,3}-(.+)")
_TURN_NUMBER = re.compile(r"\d{1,3}(?!\d)")


def names_for(exhibits: Sequence[Exhibit], players: Sequence[str]) -> list[str]:
    """`players` name, in order, the exhibits that the caller did not name with `NAME=`."""
    unnamed = [e for e in exhibits if not e.input.name or e.number]
    several = [e for e in unnamed if e.number]
    takers = several if len(several) == len(players) else unnamed
    if players and len(players) != len(takers) and not any(e.refusal for e in exhibits):
        names, boards = counted(len(players), "name"), counted(len(unnamed), "board")
        raise UsageError(f"--players gives {names} for {boards}")
    given = dict(zip(map(id, takers), players, strict=True)) if len(players) == len(takers) else {}
    file_names = _file_names({e.input.path for e in exhibits if e.input.path and not e.input.name})
    return [given.get(id(e)) or _own_name(e, file_names) for e in exhibits]


def _file_names(paths: Set[Path]) -> dict[Path, str]:
    """Two phones both have an IMG_0412, so the same name in two folders is two players."""
    folders: dict[str, set[Path]] = defaultdict(set)
    for path in paths:
        folders[name_key(path.stem)].add(path.parent.absolute())
    names = {path: path.stem for path in paths}
    namesakes = (path for path in paths if len(folders[name_key(path.stem)]) > 1)
    return names | {path: (path.parent / path.stem).as_posix() for path in namesakes}


def _own_name(exhibit: Exhibit, file_names: Mapping[Path, str]) -> str:
    given = exhibit.input
    if exhibit.name and (exhibit.number or not given.name):
        return exhibit.name
    if given.path and not given.name:
        name = file_names[given.path]
    else:
        name = (given.name or "").strip() or given.label
    return f"{name}#{exhibit.number}" if exhibit.number else name


@dataclass
class Seat:
    """One player's exhibits, and the state that they add up to."""

    name: str
    exhibits: list[Exhibit] = field(default_factory=list)
    state: Any = None
    named: bool = False
    claimed: int | None = None
    conflict: Problem | None = None
    corrected: set[str] = field(default_factory=set)

    @property
    def ruling(self) -> Ruling | None:
        """Beside a mistyped correction, `accept` would accept the photo that it overrules."""
        mistyped = any(e.refusal and e.refusal.code == "bad-state" for e in self.exhibits)
        ruling = next((e.ruling for e in reversed(self.exhibits) if e.ruling), None)
        return None if ruling and ruling.kind == "accept" and mistyped else ruling

    @property
    def player(self) -> Player[Any]:
        ruling = self.ruling
        state = None if ruling and ruling.kind == "absent" else self.state
        return Player(self.name, state, bool(ruling), self.named, ruling)

    @property
    def refusals(self) -> Iterator[Problem]:
        """Where another input gave a state, a refusal has to say which input it is about."""
        for exhibit in self.evidence:
            if refusal := exhibit.refusal:
                about = f"{exhibit.input.label}: " if self.state else ""
                yield replace(refusal, message=about + refusal.message)
        if self.conflict:
            yield self.conflict

    @property
    def evidence(self) -> list[Exhibit]:
        return [exhibit for exhibit in self.exhibits if not exhibit.superseded]

    def settle(self, game: Game[Any]) -> None:
        """Adds its exhibits up, and notes where a correction differs from its photo."""
        self.claimed = next((e.claimed for e in self.exhibits if e.claimed is not None), None)
        try:
            if states := [exhibit.state for exhibit in self.evidence if exhibit.state]:
                self.state = reduce(game.merged, states)
        except RefusalError as error:
            self.conflict = error.problem
        photos = [e.state for e in self.exhibits if e.superseded and e.state]
        if photos and self.state:
            seen = {(piece.cell, piece.piece) for state in photos for piece in game.pieces(state)}
            self.corrected = {
                p.cell for p in game.pieces(self.state) if (p.cell, p.piece) not in seen
            }


def seats(named: Sequence[tuple[str, Exhibit]]) -> list[Seat]:
    table: dict[str, Seat] = {}
    for name, exhibit in named:
        table.setdefault(name_key(name), Seat(name)).exhibits.append(exhibit)
    return list(table.values())


def turns(named: Sequence[tuple[str, Exhibit]]) -> list[Seat]:
    """A seat for each exhibit. A ruling alone is about the turn before it, if by that player."""
    table: list[Seat] = []
    for name, exhibit in named:
        given = exhibit.name if exhibit.number else exhibit.input.name or exhibit.name
        if table and _is_about(exhibit, given, table[-1]):
            table[-1].exhibits.append(exhibit)
        else:
            numbered = None if given else _TURN_FILE.fullmatch(name)
            table.append(Seat(numbered[1] if numbered else name, [exhibit], named=bool(given)))
    return table


def _is_about(exhibit: Exhibit, player: str | None, turn: Seat) -> bool:
    if exhibit.corrects:
        return True
    paths = filter(None, (exhibit.input.path, turn.exhibits[0].input.path))
    numbers = {int(number[0]) for path in paths if (number := _TURN_NUMBER.match(path.name))}
    same_player = not player or name_key(player) == name_key(turn.name)
    return bool(exhibit.ruling) and not exhibit.state and same_player and len(numbers) < 2
