"""What is handed in: boards, hands, turns and pads, and the seats that they claim."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from scorecam import registry
from scorecam.core import tags
from scorecam.core.game import Game, round_kind_of
from scorecam.core.words import name_key
from scorecam.events import names
from scorecam.events.cache import digest
from scorecam.events.contents.parts import BoardSource, EventFile, FilePart, belong_together
from scorecam.pads.results import Pad


@dataclass(frozen=True)
class Name:
    """The name of a player, round or table. `Anna` and ` anna` have one `key`, and are equal."""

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
        """A sort key under which table 10 comes after table 2."""
        return names.natural(self.key), self.key


NONE = Name()
shared_name = lru_cache(4096)(Name)
"""A cached `Name`. Dictionaries are faster if each player is one object."""


class Seat(NamedTuple):
    """Where a submission sits. Its round or player is `NONE` while that is unknown."""

    round: Name = NONE
    table: Name = NONE
    player: Name = NONE
    turn: int | None = None


class PlacedBy(Enum):
    """What gave a submission its seat."""

    PATH = auto()
    ROSTER = auto()
    GUESS = auto()


@dataclass(frozen=True)
class Submission:
    """One board, hand, turn or pad's column. It has a seat, waits for one, or is set `aside`.

    It has several `parts` if differently named files show it, such as a Nexus and its Scrapyard. A
    `stray` file, such as `notes.txt`, shows no board. It is `outdated` if its photo has changed
    since a person corrected it.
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
    def files(self) -> list[EventFile]:
        own = dict.fromkeys(source.file for part in self.parts for source in part.sources)
        of_the_pad = dict.fromkeys(self.parts[0].files if self.column else ())
        return sorted(own | of_the_pad, key=lambda file: file.is_text)

    @cached_property
    def column(self) -> BoardSource | None:
        """The column that holds its score, if it comes from a pad."""
        return next((source for source in self.parts[0].sources if source.file.pad), None)

    @cached_property
    def game_rules(self) -> Game[Any] | None:
        """Its game, or None for a game of which scorecam reads only pads."""
        return registry.find(self.game or "")

    @cached_property
    def top_folder(self) -> str:
        """The key of its path's first folder: `round 1` for `Round 1/2/anna.jpg`."""
        top, slash, _ = self.address[0].partition("/")
        return name_key(top) if slash else ""

    @cached_property
    def address(self) -> tuple[str, int]:
        return self.parts[0].address

    @cached_property
    def key(self) -> str:
        """A digest of everything that its score depends on."""
        parts = [(p.index, [(f.path, f.record.key) for f in p.files]) for p in self.parts]
        pad = self.column and self.column.file.pad
        return digest(parts, self.seat, self.game, self.claimed, self.stray, self.outdated, pad)

    @cached_property
    def order(self) -> tuple[int, list[tuple[int, str]], tuple[str, int]]:
        return self.seat.turn or 0, names.natural(self.address[0]), self.address

    @cached_property
    def title(self) -> str:
        """Its player's name, or else its file's."""
        part = self.parts[0]
        stem = part.files[0].stem if self.seat.turn is None else part.files[0].stem.split("/")[-1]
        return self.seat.player.text or (f"{stem}#{part.index + 1}" if part.count > 1 else stem)

    @cached_property
    def cells(self) -> dict[str, str | None]:
        return {cell: piece for part in self.parts for cell, piece in part.cells.items()}

    @cached_property
    def owner(self) -> Name:
        """Its player, or `NONE` if it is nobody's. A starter is, whatever its file is called."""
        is_starter = self.is_at_the_start and len(self.cells) == 1
        return NONE if is_starter or self.is_nobodys else self.seat.player

    @property
    def is_nobodys(self) -> bool:
        """Whether its name says that it holds the pieces that no player at its table has."""
        return bool(self.game_rules and self.game_rules.is_nobody(self.seat.player.text))

    @property
    def is_at_the_start(self) -> bool:
        """Whether it is turn 0 of a game that has a starter, which is nobody's turn."""
        return self.seat.turn == 0 and bool(self.game_rules and self.game_rules.has_starter)

    @property
    def is_a_players_turn(self) -> bool:
        return self.seat.turn is not None and not self.is_at_the_start

    @cached_property
    def ruling(self) -> str | None:
        return None if self.outdated else next(filter(None, (p.ruling for p in self.parts)), None)

    @property
    def is_tagged(self) -> bool:
        """Whether its photo shows a name tag with its player's name."""
        tag = tags.only(self.parts[0].tags)
        return tag is not None and Name(tag.name) == self.seat.player

    @cached_property
    def is_excuse(self) -> bool:
        return self.ruling == "absent" and all(part.is_bare_ruling for part in self.parts)

    @property
    def is_ruled_out(self) -> bool:
        """Whether it is a board that a person has ruled `absent`, so that it does not count."""
        return self.ruling == "absent" and not self.is_excuse

    @property
    def is_a_turn(self) -> bool:
        """False for an unnumbered file with only a ruling, which is about a player and no turn."""
        can_be_one = round_kind_of(self.game_rules).numbers_inputs and not self.column
        return can_be_one and (self.seat.turn is not None or not self.parts[0].is_bare_ruling)

    def set_aside(self) -> "Submission":
        return Submission(self.parts, aside=True, outdated=self.outdated, placed_by=self.placed_by)

    @cached_property
    def slot(self) -> Hashable:
        """What only one submission may hold: a table's turn, or a player's seat in a round."""
        round_, table, player, turn = self.seat
        if turn is not None or self.is_nobodys:
            return round_.key, table.key, turn
        return (round_.key, self.game, player.key) if player else self.address

    @cached_property
    def duplicate_keys(self) -> list[Hashable]:
        """Its photos' SHA-256 and its layout of tiles. Another submission with one is a copy."""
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
        """The path of the text file that corrects it, whether or not that exists yet."""
        typed = (file.path for file in self.parts[0].files if file.is_text)
        return next(typed, f"{self.parts[0].files[0].stem}.txt")


@dataclass(frozen=True)
class RoundPad:
    """The score pad of a round, or of one `table`. A typed file overrides its photo.

    If no board was handed in there, the pad `gives_scores`, and each column is a submission.
    Otherwise its numbers are claims, which are checked against the boards.
    """

    round: Name
    table: Name
    files: tuple[EventFile, ...]
    pad: Pad = field(compare=False)
    gives_scores: bool = False


class RosterRow(NamedTuple):
    """`where` names the row in messages, as in `roster.csv, line 3`."""

    where: str
    file: str
    round: str
    table: str
    player: str
    claimed: int | None


def files_of(submissions: Iterable[Submission]) -> Iterator[EventFile]:
    return (file for s in submissions for part in s.parts for file in part.files)


def paths_of(submissions: Iterable[Submission]) -> tuple[str, ...]:
    return tuple(sorted(submission.address[0] for submission in submissions))


def at_one_seat(submissions: Iterable[Submission]) -> list[Submission]:
    """Merges submissions that share a seat and show the same board. Different ones stay apart."""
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
