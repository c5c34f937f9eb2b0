"""An event as one immutable value: who has handed in what, and by which rules it counts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from scorecam import registry, tags
from scorecam.events import names
from scorecam.events.cache import digest
from scorecam.events.errors import NotFoundError
from scorecam.events.parts import File, Part, belong_together
from scorecam.events.settings import Settings, Tree
from scorecam.games.game import Game
from scorecam.pads.results import Pad
from scorecam.words import name_key, quoted, say, tidy


@dataclass(frozen=True)
class Name:
    """Of a player, round or table. Its identity is its `key`, however a file spells it."""

    text: str = field(default="", compare=False)
    key: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", name_key(self.text))

    def __bool__(self) -> bool:
        return bool(self.key)

    def __str__(self) -> str:
        return self.text


NONE = Name()
PAD = "pad"
"""What a round's score pad is called, unless a player is."""


class Seat(NamedTuple):
    """Without a round or a player, a submission waits for one. Only a turn has a `turn`."""

    round: Name = NONE
    table: Name = NONE
    player: Name = NONE
    turn: int | None = None


class Placed(Enum):
    """What says where a submission sits."""

    BY_PATH = auto()
    BY_ROSTER = auto()
    BY_GUESS = auto()


@dataclass(frozen=True)
class Submission:
    """One board, hand or turn: at a seat, waiting for one, or set `aside` by a person.

    It has several `parts` where they show one board. A `stray` file, such as notes, shows none.
    It is `outdated` if a photo is not one that its correction was made for.
    """

    parts: tuple[Part, ...]
    seat: Seat = Seat()  # noqa: RUF009
    game: str | None = None
    claimed: int | None = None
    aside: bool = False
    stray: bool = False
    outdated: bool = False
    placed: Placed = field(default=Placed.BY_PATH, compare=False)

    @cached_property
    def files(self) -> list[File]:
        own = dict.fromkeys(source.file for part in self.parts for source in part.sources)
        return sorted(own, key=lambda file: file.is_text)

    @cached_property
    def address(self) -> tuple[str, int]:
        """A file, and the board's index in it."""
        return self.parts[0].files[0].path, self.parts[0].index

    @cached_property
    def key(self) -> str:
        """Changes with all that its score depends on."""
        parts = [(p.index, [(f.path, f.record.key) for f in p.files]) for p in self.parts]
        return digest(parts, self.seat, self.game, self.claimed, self.stray, self.outdated)

    @cached_property
    def order(self) -> tuple[int, list[tuple[int, str]], tuple[str, int]]:
        return self.seat.turn or 0, names.natural(self.address[0]), self.address

    @cached_property
    def title(self) -> str:
        """Its player, or else its file."""
        part = self.parts[0]
        stem = part.files[0].stem if self.seat.turn is None else part.files[0].stem.split("/")[-1]
        return self.seat.player.text or (f"{stem}#{part.index + 1}" if part.count > 1 else stem)

    @cached_property
    def cells(self) -> dict[str, str | None]:
        return {cell: piece for part in self.parts for cell, piece in part.cells.items()}

    @cached_property
    def ruling(self) -> str | None:
        return None if self.outdated else next(filter(None, (p.ruling for p in self.parts)), None)

    @property
    def is_tagged(self) -> bool:
        """Whether a name tag bears its player out."""
        tag = tags.only(self.parts[0].tags)
        return tag is not None and Name(tag.name) == self.seat.player

    @property
    def is_excuse(self) -> bool:
        return self.ruling == "absent" and all(part.is_bare_ruling for part in self.parts)

    @property
    def is_withdrawn(self) -> bool:
        """A board of which a person has said that it does not count."""
        return self.ruling == "absent" and not self.is_excuse

    @property
    def is_a_turn(self) -> bool:
        """Among turns, a file with nothing but a ruling is about a player, unless numbered."""
        in_turns = self.game is not None and registry.named(self.game).in_turns
        return in_turns and (self.seat.turn is not None or not self.parts[0].is_bare_ruling)

    def set_aside(self) -> "Submission":
        return Submission(self.parts, aside=True, outdated=self.outdated, placed=self.placed)

    @cached_property
    def place(self) -> Hashable:
        """What only one submission may hold: a turn, or else a player's place in a round."""
        round_, table, player, turn = self.seat
        if turn is not None:
            return round_.key, table.key, turn
        return (round_.key, self.game, player.key) if player else self.address

    @cached_property
    def signs(self) -> list[Hashable]:
        """What no other submission should share: its photos' SHA-256, and its layout of tiles."""
        if self.ruling not in (None, "accept"):
            return []
        sources = [
            source for part in self.parts for source in part.sources if not source.superseded
        ]
        photos = {s.file.record.sha256 for s in sources if s.file.record.is_photo}
        own_layout = any(source.shown.calls for source in sources) and all(self.cells.values())
        is_blank = len(set(self.cells.values())) == 1
        return [*photos, *[frozenset(self.cells.items())] * (own_layout and not is_blank)]

    @property
    def correction(self) -> str:
        """The file in which a person has the say about it."""
        typed = (file.path for file in self.parts[0].files if file.is_text)
        return next(typed, f"{self.parts[0].files[0].stem}.txt")


@dataclass(frozen=True)
class Round:
    """`folder` takes its new files. Its `settings` are those `stored`, with the overrides."""

    name: Name
    game: Game[Any] | None
    folder: str
    stored: Settings
    settings: Settings
    submissions: Sequence[Submission]

    def at(self, table: Name) -> list[Submission]:
        return [submission for submission in self.submissions if submission.seat.table == table]

    def folder_for(self, table: Name) -> str:
        return f"{self.folder}/{names.stem(table.text)}" if table else self.folder

    @property
    def tables(self) -> list[Name]:
        return list(dict.fromkeys(submission.seat.table for submission in self.submissions))


@dataclass(frozen=True)
class RoundPad:
    """The claims of a round, or of one `table`. Among its `files`, a typed one has the say."""

    round: Name
    table: Name
    files: tuple[File, ...]
    pad: Pad = field(compare=False)


class Row(NamedTuple):
    """Of a roster. `where` names its line, for messages."""

    where: str
    file: str
    round: str
    table: str
    player: str
    claimed: int | None


@dataclass(frozen=True)
class Event:
    """`promises` are the roster's rows that fit no file. `notices` are remarks on its files."""

    submissions: tuple[Submission, ...] = ()
    settings: Tree = field(default_factory=Tree)
    promises: tuple[Row, ...] = ()
    notices: tuple[str, ...] = ()
    pads: tuple[RoundPad, ...] = ()

    @cached_property
    def seated(self) -> list[Submission]:
        """Those that count, or will once they are settled."""
        return [s for s in self.submissions if not s.aside and not s.stray]

    @cached_property
    def announced(self) -> list[Name]:
        """The players who are expected in every round, in their order."""
        return list(dict.fromkeys(map(Name, self.settings.of("").players)))

    @cached_property
    def players(self) -> list[Name]:
        """The announced ones, and then whoever else has handed in."""
        others = dict.fromkeys(s.seat.player for s in self.seated if s.seat.player)
        in_order = sorted(others, key=lambda name: names.natural(name.key))
        return list(dict.fromkeys([*self.announced, *in_order]))

    @cached_property
    def rounds(self) -> list[Round]:
        held: dict[Name, list[Submission]] = defaultdict(list)
        for submission in (s for s in self.seated if s.seat.round):
            held[submission.seat.round].append(submission)
        folders = {self.settings.folder_of(name.text) for name in held}
        for folder in (file.folder for file in self.settings.files.values()):
            if folder not in folders and self._is_a_started_round(folder):
                held[Name(tidy(folder))] = []
        in_order = sorted(held, key=lambda name: names.natural(name.key))
        return [self._round(name, held[name]) for name in in_order]

    def _is_a_started_round(self, folder: str) -> bool:
        """Other folders with settings hold a phone's photos."""
        if not folder or "/" in folder or name_key(folder) == names.ASIDE:
            return False
        paths = (submission.address[0] for submission in self.submissions)
        return names.is_round(folder) or not any(p.startswith(f"{folder}/") for p in paths)

    def _round(self, name: Name, submissions: Sequence[Submission]) -> Round:
        paths = paths_of(submissions)
        tops = (path.split("/")[0] for path in paths if "/" in path)
        own = next((top for top in tops if name_key(top) == name.key), names.stem(name.text))
        stored = self.settings.at(name.text, None, paths)
        settings = stored.overridden(self.settings.overrides)
        played = Counter(s.game for s in submissions if s.game).most_common(1)
        game = settings.game or (played[0][0] if played else None)
        folder = self.settings.folder_of(name.text) or own
        return Round(
            name, registry.named(game) if game else None, folder, stored, settings, submissions
        )

    def settings_at(self, round_: Round, table: Name) -> Settings:
        paths = paths_of(round_.at(table) or round_.submissions)
        is_known = round_.at(table) or self.settings.folder_of(table.text, f"{round_.folder}/")
        return self.settings.in_force(round_.name.text, table.text if is_known else None, paths)

    @property
    def files(self) -> list[File]:
        parts = (part for submission in self.submissions for part in submission.parts)
        return [
            *(f for part in parts for f in part.files),
            *(f for p in self.pads for f in p.files),
        ]

    def round(self, name: str) -> Round:
        for known in self.rounds:
            if known.name == Name(name):
                return known
        raise NotFoundError("no-such-round", say("there is no round {name}", name=quoted(name)))

    def submission(self, file: str, part: int = 0) -> Submission:
        """By any of its files."""
        for found in self.submissions:
            for own in found.parts:
                if own.index == part and any(f.path == file for f in own.files):
                    return found
        raise NotFoundError(
            "no-such-board", say("the game night has no board {file}", file=quoted(file))
        )

    @property
    def has_a_player_called_pad(self) -> bool:
        """Then no file of that name is read as a score pad."""
        return Name(PAD) in (*self.players, *(Name(s.title) for s in self.submissions))

    def replacing(self, old: Iterable[Submission], new: Iterable[Submission]) -> "Event":
        gone = set(map(id, old))
        return replace(
            self, submissions=(*(s for s in self.submissions if id(s) not in gone), *new)
        )


def paths_of(submissions: Iterable[Submission]) -> list[str]:
    return sorted(submission.address[0] for submission in submissions)


def at_one_seat(submissions: Iterable[Submission]) -> list[Submission]:
    """Joins those that share a seat and show one board. Others there stay apart, for a person."""
    seats: dict[Hashable, list[Submission]] = defaultdict(list)
    for new in submissions:
        holders = seats[new.place, new.seat.table]
        for n, holder in enumerate(holders if new.seat.turn is None else ()):
            if all(belong_together(mine, theirs) for mine in new.parts for theirs in holder.parts):
                parts = sorted([*holder.parts, *new.parts], key=lambda part: part.is_bare_ruling)
                claimed = new.claimed if holder.claimed is None else holder.claimed
                placed = max(holder.placed, new.placed, key=lambda placed: placed.value)
                holders[n] = replace(holder, parts=tuple(parts), claimed=claimed, placed=placed)
                break
        else:
            holders.append(new)
    return [submission for holders in seats.values() for submission in holders]
