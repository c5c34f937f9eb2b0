"""Pairs the boards in a photo with those in its further photos and in its correction."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from scorecam import registry
from scorecam.core import tags
from scorecam.core.game import round_kind_of
from scorecam.core.tags import Tag
from scorecam.core.textform import PASS
from scorecam.core.words import name_key
from scorecam.events import names
from scorecam.events.contents.records import BoardSummary, FileRecord
from scorecam.pads.results import Pad
from scorecam.pipeline import retakes


@dataclass(frozen=True)
class EventFile:
    """`path` is relative to the event's folder. Only a file not yet written has its `content`.

    If it has a `pad`, which gives a round's scores, its record has one board for each column.
    """

    path: str
    stem: str
    record: FileRecord
    content: bytes | None = field(default=None, compare=False, repr=False)
    pad: Pad | None = field(default=None, compare=False, repr=False)

    @cached_property
    def is_text(self) -> bool:
        return names.is_text(self.path)

    @cached_property
    def key(self) -> str:
        """Equal for a photo, its further photos and its correction."""
        return name_key(self.stem)


class BoardSource(NamedTuple):
    """One board in one file. If `superseded`, it is not scored; if `muted`, not shown either."""

    file: EventFile
    position: int
    superseded: bool = False
    muted: bool = False

    @property
    def shown(self) -> BoardSummary:
        return self.file.record.boards[self.position]


@dataclass(frozen=True)
class FilePart:
    """Board number `index` of the `count` boards in `files`: photos first, all of one stem."""

    files: tuple[EventFile, ...]
    index: int
    count: int
    sources: tuple[BoardSource, ...] = field(compare=False, repr=False)

    @property
    def address(self) -> tuple[str, int]:
        """Its first file's path, and the board's index in that file."""
        return self.files[0].path, self.index

    @property
    def photos(self) -> list[BoardSource]:
        return [source for source in self.sources if not source.file.is_text]

    @property
    def typed(self) -> list[BoardSource]:
        return [source for source in self.sources if source.file.is_text]

    @cached_property
    def in_force(self) -> list[BoardSummary]:
        """The states that count: the correction's, or else the photos'."""
        return [s.shown for s in self.sources if s.shown.body and not s.superseded]

    @cached_property
    def cells(self) -> dict[str, str | None]:
        return {cell: piece for shown in self.in_force for cell, piece in shown.cells.items()}

    @cached_property
    def game(self) -> str | None:
        return next(filter(None, (source.shown.game for source in reversed(self.sources))), None)

    @property
    def calls(self) -> int:
        """How many tiles were called for this board. It is 0 in a game without calls."""
        return max((shown.calls for shown in self.in_force), default=0)

    @property
    def is_of_turns(self) -> bool:
        """Whether it shows a game in which each input is one turn."""
        return round_kind_of(registry.find(self.game or "")).numbers_inputs

    @cached_property
    def own_game(self) -> str | None:
        """As `game`, but None for a pass, which could belong to any game of turns."""
        return None if any(shown.body.strip() == PASS for shown in self.in_force) else self.game

    @cached_property
    def ruling(self) -> str | None:
        return next(filter(None, (source.shown.ruling for source in reversed(self.sources))), None)

    @cached_property
    def name(self) -> str | None:
        """The name in a typed state's `name:` line."""
        return next(filter(None, (source.shown.name for source in self.sources)), None)

    @cached_property
    def tags(self) -> list[Tag]:
        """The name tags in its photos. If one photo has a clear tag, unclear ones are ignored."""
        seen = [photo.shown.tags for photo in self.photos if not photo.muted]
        clear = [own for own in seen if tags.only(own)]
        return sorted({tag for own in clear or seen for tag in own})

    @cached_property
    def taken(self) -> datetime | None:
        file = self.files[0]
        return names.time_in(file.record.taken or "") or names.time_in(file.path.rpartition("/")[2])

    @property
    def is_bare_ruling(self) -> bool:
        return bool(self.ruling) and not self.photos and not self.in_force


def parts_of(files: Sequence[EventFile]) -> list[FilePart]:
    ordered = tuple(sorted(files, key=lambda f: (f.is_text, len(f.path), names.natural(f.path))))
    sources = [BoardSource(file, n) for file in ordered for n in range(len(file.record.boards))]
    photos = _by_number([source for source in sources if not source.file.is_text])
    typed = _by_number([source for source in sources if source.file.is_text])
    boards = _boards(photos, typed)
    return [FilePart(ordered, n, len(boards), tuple(board)) for n, board in enumerate(boards)]


def _by_number(sources: Sequence[BoardSource]) -> list[list[BoardSource]]:
    boards = defaultdict(list)
    for source in sources:
        boards[source.shown.number].append(source)
    return list(boards.values())


def _boards(
    photos: list[list[BoardSource]], typed: list[list[BoardSource]]
) -> list[list[BoardSource]]:
    if not photos or not typed:
        return photos or typed
    if len(typed) == 1 < len(photos) and not any(source.shown.body for source in typed[0]):
        rulings = {source.shown.ruling for source in typed[0]}
        if rulings <= {"accept", None}:  # all of them can be accepted, but a total is one player's
            return [[*board, *typed[0]] for board in photos]
    # A person may type states for the legible pages only, and leave out the blank ones.
    legible = [board for board in photos if not board[0].shown.refused]
    paired = legible if len(legible) == len(typed) else photos
    boards = [_corrected(*pair) for pair in zip(paired, typed, strict=False)]
    uncorrected = paired[len(typed) :]
    if (len(typed) > 1 and photos[0][0].shown.page) or photos[0][0].file.pad:
        return [*boards, *uncorrected, *typed[len(paired) :]]
    # A correction replaces all that a photo shows, a neighbour's board included.
    others = (s._replace(superseded=True, muted=True) for board in uncorrected for s in board)
    return [[*boards[0], *others], *boards[1:], *typed[len(paired) :]]


def _corrected(photos: Sequence[BoardSource], typed: Sequence[BoardSource]) -> list[BoardSource]:
    """A typed state supersedes the photos. One that has only a name leaves them in force."""
    has_state = any(source.shown.body for source in typed)
    return [
        *(photo._replace(superseded=has_state) for photo in photos),
        *(s._replace(superseded=True, muted=True) if s.shown.is_placeholder else s for s in typed),
    ]


def alike(first: Mapping[str, str | None], second: Mapping[str, str | None]) -> bool:
    """Whether two sets of cells can be one board: seen twice, or a Nexus and its Scrapyard."""
    shared = first.keys() & second.keys()
    sure = [cell for cell in shared if first[cell] and second[cell]]
    agree = all(first[cell] == second[cell] for cell in sure)
    return bool(first and second) and agree and 2 * len(sure) >= len(shared)


def is_a_retake(shown: BoardSummary, cells: Mapping[str, str | None]) -> bool:
    """Like `alike`, for a photo that a person says is of this board. A tile may have moved."""
    has_moved = shown.game and retakes.shifts(registry.named(shown.game), cells, shown.cells)
    return alike(cells, shown.cells) or bool(has_moved)


def belong_together(first: FilePart, second: FilePart) -> bool:
    """Whether two parts at one seat are the same board, or a board and a ruling on it."""
    for one, other in ((first, second), (second, first)):
        if one.is_bare_ruling and one.ruling != "absent" and not other.ruling:
            return True
    corrections = [{s.file.record.sha256 for s in part.typed} for part in (first, second)]
    if first.files != second.files and corrections[0] & corrections[1]:
        return True
    withdrawn = "absent" in (first.ruling, second.ruling)
    return not withdrawn and first.game == second.game and alike(first.cells, second.cells)


def one_board(parts: Sequence[FilePart]) -> list[FilePart]:
    """A file's legible parts, if they are one board such as a Nexus and its Scrapyard."""
    legible = [part for part in parts if part.cells]
    are_turns = any(part.is_of_turns for part in legible)
    apart = all(not a.cells.keys() & b.cells.keys() for a, b in itertools.combinations(legible, 2))
    return legible if apart and not are_turns and len({part.game for part in legible}) == 1 else []
