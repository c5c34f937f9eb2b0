"""What is handed in: boards, hands, turns and pads, and the seats that they claim."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from scorecam import registry
from scorecam.core import tags
from scorecam.core.game import Game, round_kind_of
from scorecam.core.words import name_key
from scorecam.events import names
from scorecam.events.folder.cache import digest
from scorecam.events.folder.parts import BoardSource, File, FilePart, belong_together
from scorecam.pads.results import Pad


@dataclass(frozen=True)
class Name:
    """Of a player, round or table. Its identity is its `key`, however a file spells it."""

    text: str = field(default="", compare=False)
    key: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", name_key(self.text))

    def __hash__(self) -> int:
        return hash(self.key)

    def __bool__(self) -> bool:
        return bool(self.key)

    def __str__(self) -> str:
        return self.text

    @cached_property
    def natural(self) -> tuple[list[tuple[int, str]], str]:
        """A key under which table 10 comes after table 2."""
        return names.natural(self.key), self.key


NONE = Name()
shared_name = lru_cache(4096)(Name)
"""One object for a player in all rounds, which the plan then finds without comparing."""


class Seat(NamedTuple):
    """Without a round or a player, a submission waits for one. Only a turn has a `turn`."""

    round: Name = NONE
    table: Name = NONE
    player: Name = NONE
    turn: int | None = None


class PlacedBy(Enum):
    """What says where a submission sits."""

    PATH = auto()
    ROSTER = auto()
    GUESS = auto()


@dataclass(frozen=True)
class Submission:
    """One board, hand, turn or pad's column: at a seat, waiting for one, or set `aside`.

    It has several `parts` where they show one board. A `stray` file, such as notes, shows none.
    It is `outdated` if a photo is not one that its correction was made for.
    """

    parts: tuple[FilePart, ...]
    seat: Seat = Seat()  # noqa: RUF009
    game: str | None = None
    claimed: int | None = None
    aside: bool = False
    stray: bool = False
    outdated: bool = False
    placed_by: PlacedBy = field(default=PlacedBy.PATH, compare=False)

    @cached_property
    def files(self) -> list[File]:
        own = dict.fromkeys(source.file for part in self.parts for source in part.sources)
        of_the_pad = dict.fromkeys(self.parts[0].files if self.column else ())
        return sorted(own | of_the_pad, key=lambda file: file.is_text)

    @cached_property
    def column(self) -> BoardSource | None:
        """Where its score is on a pad, if it is a pad's and no board."""
        return next((source for source in self.parts[0].sources if source.file.pad), None)

    @cached_property
    def game_rules(self) -> Game[Any] | None:
        """Those of its game, unless only pads of that can be read."""
        return registry.find(self.game or "")

    @cached_property
    def top_folder(self) -> str:
        """The key of the folder in the event's own that holds it, if any does."""
        top, slash, _ = self.address[0].partition("/")
        return name_key(top) if slash else ""

    @cached_property
    def address(self) -> tuple[str, int]:
        """A file, and the board's index in it."""
        return self.parts[0].files[0].path, self.parts[0].index

    @cached_property
    def key(self) -> str:
        """Changes with all that its score depends on."""
        parts = [(p.index, [(f.path, f.record.key) for f in p.files]) for p in self.parts]
        pad = self.column and self.column.file.pad
        return digest(parts, self.seat, self.game, self.claimed, self.stray, self.outdated, pad)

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
    def owner(self) -> Name:
        """Its player. A starter is nobody's, whatever its file is called."""
        return NONE if self.seat.turn == 0 and len(self.cells) == 1 else self.seat.player

    @cached_property
    def ruling(self) -> str | None:
        return None if self.outdated else next(filter(None, (p.ruling for p in self.parts)), None)

    @property
    def is_tagged(self) -> bool:
        """Whether a name tag bears its player out."""
        tag = tags.only(self.parts[0].tags)
        return tag is not None and Name(tag.name) == self.seat.player

    @cached_property
    def is_excuse(self) -> bool:
        return self.ruling == "absent" and all(part.is_bare_ruling for part in self.parts)

    @property
    def is_ruled_out(self) -> bool:
        """A board of which a person has said that it does not count."""
        return self.ruling == "absent" and not self.is_excuse

    @property
    def is_a_turn(self) -> bool:
        """Among turns, a file with nothing but a ruling is about a player, unless numbered."""
        can_be_one = round_kind_of(self.game_rules).numbers_inputs and not self.column
        return can_be_one and (self.seat.turn is not None or not self.parts[0].is_bare_ruling)

    def set_aside(self) -> "Submission":
        return Submission(self.parts, aside=True, outdated=self.outdated, placed_by=self.placed_by)

    @cached_property
    def slot(self) -> Hashable:
        """What only one submission may hold: a turn, or else a player's place in a round."""
        round_, table, player, turn = self.seat
        if turn is not None:
            return round_.key, table.key, turn
        return (round_.key, self.game, player.key) if player else self.address

    @cached_property
    def duplicate_keys(self) -> list[Hashable]:
        """What no other submission should share: its photos' SHA-256, and its layout of tiles."""
        if self.ruling not in (None, "accept"):
            return []
        sources = [
            source for part in self.parts for source in part.sources if not source.superseded
        ]
        files = self.files if self.column else [source.file for source in sources]
        photos = {file.record.sha256 for file in files if file.record.is_photo}
        own_layout = any(source.shown.calls for source in sources) and all(self.cells.values())
        is_blank = len(set(self.cells.values())) == 1
        return [*photos, *[frozenset(self.cells.items())] * (own_layout and not is_blank)]

    @property
    def correction(self) -> str:
        """The file in which a person has the say about it."""
        typed = (file.path for file in self.parts[0].files if file.is_text)
        return next(typed, f"{self.parts[0].files[0].stem}.txt")


@dataclass(frozen=True)
class RoundPad:
    """The pad of a round, or of one `table`. Among its `files`, a typed one has the say.

    Without any board beside it, it `gives_scores`, and each of its columns is a submission.
    Otherwise its numbers are claims about the boards.
    """

    round: Name
    table: Name
    files: tuple[File, ...]
    pad: Pad = field(compare=False)
    gives_scores: bool = False


class RosterRow(NamedTuple):
    """Of a roster. `where` names its line, for messages."""

    where: str
    file: str
    round: str
    table: str
    player: str
    claimed: int | None


def paths_of(submissions: Iterable[Submission]) -> tuple[str, ...]:
    return tuple(sorted(submission.address[0] for submission in submissions))


def at_one_seat(submissions: Iterable[Submission]) -> list[Submission]:
    """Joins those that share a seat and show one board. Others there stay apart, for a person."""
    seats: dict[Hashable, list[Submission]] = defaultdict(list)
    for new in submissions:
        holders = seats[new.slot, new.seat.table]
        for n, holder in enumerate(holders if new.seat.turn is None else ()):
            if all(belong_together(mine, theirs) for mine in new.parts for theirs in holder.parts):
                parts = sorted([*holder.parts, *new.parts], key=lambda part: part.is_bare_ruling)
                claimed = new.claimed if holder.claimed is None else holder.claimed
                placed = max(holder.placed_by, new.placed_by, key=lambda placed: placed.value)
                holders[n] = replace(holder, parts=tuple(parts), claimed=claimed, placed_by=placed)
                break
        else:
            holders.append(new)
    return [submission for holders in seats.values() for submission in holders]
